"""The house rules that a host may choose, and the state of an UNO match.

Hands, draw pile and discards always hold the 108 cards between them. The last discard is the top
card as it was held; `top` is that card as it was played, with a wild's colour.
"""

from collections.abc import Sequence
from copy import copy
from typing import Annotated, Literal, Self

import msgspec

from gamenight import kit
from gamenight.games.pace import bot_wait
from gamenight.games.uno.cards import GOES_ON, Card
from gamenight.kit import NOBODY, Seat

Reason = Literal["stuck", "choice", "card", "no_uno", "caught", "bluff", "challenge"]


class Options(kit.Options, kw_only=True):
    auto_draw: bool = True
    stack: bool = False
    challenge: bool = False
    catch: bool = False
    seven_zero: bool = False
    draw_until_playable: bool = False
    target: Annotated[int, msgspec.Meta(ge=0, le=10_000)] = 0


class HouseRules(msgspec.Struct, frozen=True, gc=False):
    """The options that change how UNO is played, as a view shows them."""

    auto_draw: bool
    stack: bool
    challenge: bool
    catch: bool
    seven_zero: bool
    draw_until_playable: bool
    target: int


NAMES = HouseRules.__struct_fields__
STANDARD = msgspec.convert(Options(), HouseRules, from_attributes=True)


def house_rules(options: Options) -> HouseRules:
    rules = msgspec.convert(options, HouseRules, from_attributes=True)
    # A view leaves out only the very object that is its default.
    return STANDARD if rules == STANDARD else rules


class Event(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """What everyone at the table saw. `seat` did it; `by` made them, or they did it to `other`."""

    type: Literal[
        "turned",
        "played",
        "drew",
        "passed",
        "skipped",
        "refilled",
        "left",
        "swapped",
        "rotated",
        "challenged",
        "caught",
        "scored",
        "dealt",
    ]
    seat: Seat = 0
    card: Card | None = None
    count: int = 0
    reason: Reason | None = None
    by: Seat = 0
    other: Seat = 0
    guilty: bool = False
    points: int = 0
    counts: tuple[int, ...] = ()
    hand_number: int = 0


BEAT_MS = {
    "turned": 700,
    "played": 650,
    "drew": 900,
    "passed": 500,
    "skipped": 650,
    "refilled": 600,
    "left": 700,
    "swapped": 1000,
    "rotated": 1000,
    "challenged": 900,
    "caught": 900,
    "scored": 2200,
    "dealt": 1000,
}
"""How long the app shows an event. A test holds this to the app's own table."""


def shown_ms(events: Sequence[Event]) -> int:
    """The app shows a draw together with the turn that it ends, and a deal all at once."""
    total, last = 0, ""
    for event in events:
        with_draw = last == "drew" and event.type in ("passed", "skipped")
        with_deal = last in ("dealt", "turned") and event.type == "turned"
        if not (with_draw or with_deal):
            total += BEAT_MS[event.type]
        last = event.type
    return total


class State(kit.State):
    options: Options
    rules: HouseRules = STANDARD
    hands: dict[Seat, list[Card]] = {}
    playing: list[Seat] = []
    pile: list[Card] = []
    discards: list[Card] = []
    top: Card = ""
    played_by: Seat = NOBODY
    direction: int = 1
    drawn: Card | None = None

    owed: int = 0
    """Cards that the seat on turn must take, unless it answers or challenges."""
    bluffed: bool | None = None
    """The verdict that a challenge would get; None while there can be none."""
    colour_before: str = ""
    """The colour that the top card was played on."""
    swapping: bool = False
    catchable: Seat = NOBODY
    scores: dict[Seat, int] = {}
    hand_number: int = 1
    starter: Seat = 1

    log: list[Event] = []
    log_starts_at: int = 0
    """How many events came before the log's first. Only a sampled state lacks any."""
    last_moved_at: dict[Seat, int] = {}
    new_cards: dict[Seat, int] = {}
    """How many cards, at the front of each hand, have come since its seat last moved."""

    def __post_init__(self) -> None:
        self.rules = house_rules(self.options)

    def __deepcopy__(self, memo: object) -> Self:
        """For a search, which copies all the time. Cards and events cannot change."""
        twin = copy(self)
        twin.hands = {seat: hand[:] for seat, hand in self.hands.items()}
        twin.playing, twin.log = self.playing[:], self.log[:]
        twin.pile, twin.discards = self.pile[:], self.discards[:]
        twin.scores, twin.new_cards = self.scores.copy(), self.new_cards.copy()
        twin.last_moved_at, twin.winners = self.last_moved_at.copy(), copy(self.winners)
        return twin

    def seats_with_optional_moves(self) -> Sequence[Seat]:
        return self.others(self.catchable) if self.catchable else ()

    def bot_waits(self, seat: Seat) -> float:
        return bot_wait(self.options, shown_ms(self.log[max(self.last_moved_at.values()) :]))

    def hands_played_out(self) -> int:
        return self.hand_number - 1

    def after(self, seat: Seat) -> Seat:
        while True:
            seat = (seat - 1 + self.direction) % len(self.hands) + 1
            if seat in self.playing:
                return seat

    def others(self, seat: Seat) -> list[Seat]:
        return [each for each in self.playing if each != seat]

    def can_play(self, seat: Seat) -> bool:
        return not GOES_ON[self.top].isdisjoint(self.hands[seat])

    def note_move(self, seat: Seat) -> None:
        """For every move but a catch, before its first event."""
        self.last_moved_at[seat] = len(self.log)
        self.new_cards[seat] = 0
        self.catchable = NOBODY

    def drop_debt(self) -> None:
        self.owed, self.bluffed = 0, None
