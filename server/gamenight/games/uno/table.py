"""The state of an UNO match and the facts that change it.

Hands, draw pile and discards always hold the 108 cards between them. The last discard is the top
card as it was held; `top` is that card as it was played, with a wild's colour.
"""

from typing import Literal

import msgspec

from gamenight.games.uno.cards import GOES_ON, HELD_AS, Card
from gamenight.kit.rules import (
    Countdown,
    Fact,
    Seat,
    State,
    turn_clock,
)

Reason = Literal["stuck", "choice", "card", "no_uno"]


class Event(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """What everyone at the table saw."""

    type: Literal["turned", "played", "drew", "passed", "skipped", "refilled", "left"]
    seat: Seat = 0
    card: Card | None = None
    count: int = 0
    reason: Reason | None = None


class Table(State):
    hands: dict[Seat, list[Card]] = {}
    playing: list[Seat] = []
    pile: list[Card] = []
    discards: list[Card] = []
    top: Card = ""
    direction: int = 1
    drawn: Card | None = None
    log: list[Event] = []
    last_moved_at: dict[Seat, int] = {}

    def countdown(self) -> Countdown | None:
        return turn_clock(self.options, self.turns)

    def after(self, seat: Seat) -> Seat:
        while True:
            seat = (seat - 1 + self.direction) % len(self.hands) + 1
            if seat in self.playing:
                return seat

    def can_play(self, seat: Seat) -> bool:
        return not GOES_ON[self.top].isdisjoint(self.hands[seat])


class Dealt(Fact[Table], tag="dealt"):
    hands: list[list[Card]]
    discards: list[Card]
    pile: list[Card]

    def apply(self, table: Table) -> None:
        table.hands = {seat: list(hand) for seat, hand in enumerate(self.hands, 1)}
        table.playing = list(table.hands)
        table.pile = list(self.pile)
        table.discards = list(self.discards)
        table.top = self.discards[-1]
        table.log = [Event("turned", 0, card) for card in self.discards]
        table.last_moved_at = dict.fromkeys(table.hands, 0)


class Played(Fact[Table], tag="played"):
    seat: Seat
    card: Card

    def apply(self, table: Table) -> None:
        held = HELD_AS[self.card]
        table.hands[self.seat].remove(held)
        table.discards.append(held)
        table.top = self.card
        table.last_moved_at[self.seat] = len(table.log)
        table.log.append(Event("played", self.seat, self.card))


class Drew(Fact[Table], tag="drew"):
    seat: Seat
    cards: list[Card]
    reason: Reason

    def apply(self, table: Table) -> None:
        del table.pile[len(table.pile) - len(self.cards) :]
        table.hands[self.seat][:0] = self.cards
        if self.reason == "choice":
            table.drawn = self.cards[0] if self.cards else None
            table.last_moved_at[self.seat] = len(table.log)
        table.log.append(Event("drew", self.seat, None, len(self.cards), self.reason))


class Refilled(Fact[Table], tag="refilled"):
    """The discards under the top card, shuffled, go under what is left of the draw pile."""

    cards: list[Card]

    def apply(self, table: Table) -> None:
        table.pile[:0] = self.cards
        del table.discards[:-1]
        table.log.append(Event("refilled", count=len(self.cards)))


class Reversed(Fact[Table], tag="reversed"):
    def apply(self, table: Table) -> None:
        table.direction = -table.direction


class Skipped(Fact[Table], tag="skipped"):
    seat: Seat

    def apply(self, table: Table) -> None:
        table.log.append(Event("skipped", self.seat))


class Passed(Fact[Table], tag="passed"):
    seat: Seat
    kept_card: bool = False

    def apply(self, table: Table) -> None:
        if self.kept_card:
            table.last_moved_at[self.seat] = len(table.log)
        table.log.append(Event("passed", self.seat))


class Turn(Fact[Table], tag="turn"):
    seat: Seat

    def apply(self, table: Table) -> None:
        table.turn = self.seat
        table.drawn = None
        table.turns += 1


class Left(Fact[Table], tag="left"):
    seat: Seat

    def apply(self, table: Table) -> None:
        table.discards[:0] = table.hands[self.seat]
        table.hands[self.seat] = []
        table.playing.remove(self.seat)
        table.log.append(Event("left", self.seat))


class Won(Fact[Table], tag="won"):
    seat: Seat

    def apply(self, table: Table) -> None:
        table.winners = [self.seat]
