"""What is stored about a room. Only facts change it.

A room holds *people* for an evening, through any number of matches and games. A *seat* is a place
at the present game, for a person or a bot; people without one are on the *bench*. A *match* keeps
the names that it started with, whoever sits there later.
"""

from collections.abc import Mapping
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from gamenight.adapters.protocol import Listing
from gamenight.engine.game import AnyGame
from gamenight.kit.errors import GameBug
from gamenight.kit.people import Player
from gamenight.kit.rules import Frozen, Options, RunningPhase, Seat, State
from gamenight.rooms.state.party import BuiltInBot, ChatLine, Key, Party, Person

RoomPhase = Literal["waiting", "playing", "over"]
EndReason = Literal["left", "ended"]
Cause = Literal["clock", "away"]


class Setup(Frozen):
    private: bool
    options: dict[str, Any]
    by_invitation: bool = False
    """Its link is out, so it waits even when empty."""
    seats: int = 0
    """As many as were asked for; 0 in what earlier releases stored."""


class Occupant(Frozen, omit_defaults=True):
    """Who has a seat. Once a match has started, a leaver's name stays on it."""

    name: str
    id: str
    key: Key = ""
    """Empty for a bot."""
    bot: str | None = None
    team: str | None = None
    joined: int = 0
    left: bool = False
    dealt_in: bool = False
    owner: str = ""
    """For a resident bot, the hash of the secret that the seat was given to."""

    def built_in(self, game: AnyGame) -> BuiltInBot | None:
        """Read from the name, which stays when another bot has to play on."""
        if not self.bot or self.owner:
            return None
        stem, _, number = self.name.rpartition(" ")
        kind = next((each for each in game.bots if bot_stem(each.title()) == stem), None)
        return BuiltInBot(kind, int(number)) if kind and number.isdecimal() else None


def bot_stem(kind: str) -> str:
    """A bot's name is this and a number."""
    return f"{kind} bot"


class MadeFor(Frozen):
    """The `moves` that were made for a person since their own last one, and why the latest was."""

    seat: Seat
    seq: int
    cause: Cause
    moves: int


class RoomMatch(msgspec.Struct):
    id: str
    names: dict[Seat, str]
    people: dict[Seat, Person]
    """Those for whom it counts, as they were when they took their seat or came back."""
    state: State
    facts: int = 0
    """How many of the game's facts it has had."""
    left: dict[Seat, bool] = {}
    """Who has left during it, and whether a bot plays on for them."""
    reason: EndReason | None = None
    """Why it ended, if not by the rules."""
    last_moves: dict[Seat, int] = {}
    """The seq of the last move that each player made themselves."""
    made_for: dict[Seat, MadeFor] = {}
    paused: bool = False
    turns_owed: dict[Key, tuple[int, int]] = {}
    """Everybody's `waited` and `streak` before it began."""
    bots: dict[Seat, BuiltInBot] = {}

    def built_in(self) -> list[BuiltInBot | None] | None:
        """Beside `names`, if there are any."""
        return list(map(self.bots.get, self.names)) if self.bots else None


class RoomState:
    setup: Setup
    options: Options

    def __init__(self, game: AnyGame) -> None:
        self.game = game
        self.party = Party()
        self.chat: list[ChatLine] = []
        self.other_options: dict[str, dict[str, Any]] = {}
        """By game, those that it last had here."""
        self.seats: dict[Seat, Occupant | None] = {}
        self.votes: dict[Key, bool] = {}
        """Who is ready for the first match, or does or does not want another."""
        self.match: RoomMatch | None = None
        self.position: Mapping[str, Any] | None = None
        """Where the first match will begin. It may hold every hand, so no client is shown it."""
        self.matches_begun = 0
        self.previous: State | None = None
        """The last match's, while the room waits again."""
        self.moved_to: tuple[str, str] | None = None
        """The code and game that an earlier release's switch sent everybody to."""
        self.stalled = False
        """The game's code cannot read what is stored, so the room is folded without its match."""
        self.closed = False

    @property
    def phase(self) -> RoomPhase:
        if self.match is None:
            return "waiting"
        return "playing" if self.match.state.winners is None else "over"

    @property
    def paused(self) -> bool:
        return self.match is not None and self.match.paused

    @property
    def game_phase(self) -> RunningPhase | None:
        """The running match's, unless it is in a turn."""
        rules = self.match.state if self.match else None
        return rules.kit.phase if rules and rules.winners is None else None

    def occupant(self, seat: Seat) -> Occupant:
        occupant = self.seats[seat]
        assert occupant is not None
        return occupant

    def occupants(self) -> dict[Seat, Occupant]:
        return {seat: each for seat, each in self.seats.items() if each and not each.left}

    def seated_people(self) -> dict[Key, Seat]:
        return {each.key: seat for seat, each in self.occupants().items() if each.key}

    def free_seats(self) -> list[Seat]:
        return [seat for seat, each in self.seats.items() if not each or each.left]

    def seat_of(self, key: Key | None) -> Seat:
        """Also of a leaver whose name is still on it; 0 for none."""
        if not key:
            return 0
        return next((seat for seat, each in self.seats.items() if each and each.key == key), 0)

    def players(self) -> dict[Seat, Player]:
        """The seats as a game sees them. Until a match starts, bots fill whichever team is
        shorter, so that people may choose freely."""
        teams = {seat: each.team for seat, each in self.occupants().items()}
        names = self.game.teams.at(len(self.seats))
        for seat, team in teams.items():
            if names and team is None:
                teams[seat] = min(names, key=list(teams.values()).count)
        return {
            seat: self._player(each, teams.get(seat, each.team))
            for seat, each in self.seats.items()
            if each
        }

    def _player(self, who: Occupant, team: str | None) -> Player:
        person = self.party.people.get(who.key)
        language = person.language if person else None
        bot, published = bool(who.bot), bool(person and person.published_only)
        return Player(who.name, who.id, bot, team, who.joined, who.left, language, published)

    def listing(self, room: str, usual: Options) -> Listing | None:
        if self.closed:
            return None
        game, seats, taken = self.game.id, len(self.seats), len(self.occupants())
        extended = bool(self.beyond_protocol)
        return Listing(room, game, self.phase, seats, taken, extended, self.changes_rules(usual))

    def changes_rules(self, usual: Options) -> bool:
        """The options that all games share set the pace, and are no rules."""
        own = {*usual.__struct_fields__} - {
            *Options.__struct_fields__,
            *self.game.protocol.dialects,
        }
        return any(getattr(self.options, name) != getattr(usual, name) for name in own)

    @property
    def beyond_protocol(self) -> str | None:
        """What the game's published protocol could not play here."""
        return self.game.protocol.cannot_play(len(self.seats), self.options)

    @property
    def is_open_to_all(self) -> bool:
        return not (self.setup.private or self.party.access.locked)

    @property
    def listed(self) -> bool:
        return self.is_open_to_all and not (self.party.access.abandoned or self.stalled)

    @property
    def is_party(self) -> bool:
        return any(map(self.is_party_for, self.party.people))

    def is_party_for(self, key: Key) -> bool:
        """Whoever can wait for a seat, or for the host's word, has come for an evening with others.
        The room keeps their role for longer, and keeps the others waiting for them less."""
        return self.options.start == "host" or self.party.people[key].bench

    def check_match(self) -> None:
        """Raises if the rules have left it in a state that cannot be played or shown."""
        if self.match is None:
            return
        rules = self.match.state
        named = rules.awaited() if rules.winners is None else rules.winners
        if rules.winners is not None:
            self.game.scores(rules)
        if not all(map(self.seats.__contains__, named)):
            raise GameBug("The rules wait for a seat, or let one win, that does not exist.")

    def change_seat(self, seat: Seat, **fields: Any) -> None:
        self.seats[seat] = replace(self.occupant(seat), **fields)

    def set_up(self, setup: Setup) -> None:
        self.setup, self.options = setup, msgspec.convert(setup.options, self.game.options)
