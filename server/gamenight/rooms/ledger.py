"""What is stored about a room, and the facts that change it.

`Started` restates the whole room, so a fold can begin at the latest match. These facts are stored:
their tags and fields never change meaning.
"""

from typing import Any

import msgspec
from msgspec.structs import replace

from gamenight.kit.game import AnyGame
from gamenight.kit.protocol import Listing
from gamenight.kit.rules import Fact, Options, Player, State
from gamenight.rooms.messages import Phase


class Setup(msgspec.Struct, frozen=True):
    private: bool
    options: dict[str, Any]
    by_invitation: bool = False
    """Its link is out, so it waits even when empty."""


class Occupant(msgspec.Struct, frozen=True, omit_defaults=True):
    name: str
    id: str
    key: str = ""
    """The hash of the seat token's secret; empty for a bot."""
    bot: str | None = None
    team: str | None = None
    joined: int = 0
    left: bool = False
    dealt_in: bool = False

    @property
    def person(self) -> bool:
        return not self.bot and not self.left


class Ledger:
    setup: Setup
    options: Options

    def __init__(self, game: AnyGame) -> None:
        self.game = game
        self.seats: dict[int, Occupant | None] = {}
        self.host: int | None = None
        self.votes: set[int] = set()
        self.match: str | None = None
        self.matches_begun = 0
        self.state: State | None = None
        self.previous: State | None = None
        self.moves = 0
        self.moved_to: tuple[str, str] | None = None

    @property
    def phase(self) -> Phase:
        if self.state is None:
            return "waiting"
        return "playing" if self.state.winners is None else "over"

    def apply(self, fact: Fact[Any]) -> None:
        if isinstance(fact, RoomFact):
            fact.apply(self)
        else:
            fact.apply(self.state)
            self.moves += 1

    def occupant(self, seat: int) -> Occupant:
        occupant = self.seats[seat]
        assert occupant is not None
        return occupant

    def occupants(self) -> dict[int, Occupant]:
        return {seat: each for seat, each in self.seats.items() if each and not each.left}

    def people(self) -> dict[int, Occupant]:
        return {seat: each for seat, each in self.seats.items() if each and each.person}

    def free_seats(self) -> list[int]:
        return [seat for seat, each in self.seats.items() if not each or each.left]

    def seat_of(self, key: str) -> int:
        return next((seat for seat, each in self.seats.items() if each and each.key == key), 0)

    def players(self) -> dict[int, Player]:
        """The seats as a game sees them. Until a match starts, bots fill whichever team is
        shorter, so that people may choose freely."""
        teams = {seat: each.team for seat, each in self.occupants().items()}
        for seat, team in teams.items():
            if self.game.teams and team is None:
                teams[seat] = min(self.game.teams, key=list(teams.values()).count)
        return {
            seat: Player(o.name, o.id, bool(o.bot), teams.get(seat, o.team), o.joined, o.left)
            for seat, o in self.seats.items()
            if o
        }

    def listing(self, room: str) -> Listing | None:
        if self.moved_to:
            return None
        return Listing(room, self.game.id, self.phase, len(self.seats), len(self.occupants()))

    def change(self, seat: int, **fields: Any) -> None:
        self.seats[seat] = replace(self.occupant(seat), **fields)

    def set_up(self, setup: Setup) -> None:
        self.setup, self.options = setup, msgspec.convert(setup.options, self.game.options)


class RoomFact(Fact[Any]):
    pass


class Opened(RoomFact, frozen=True, tag="room.opened"):
    setup: Setup
    seats: int

    def apply(self, ledger: Ledger) -> None:
        ledger.set_up(self.setup)
        ledger.seats = dict.fromkeys(range(1, self.seats + 1))


class Seated(RoomFact, frozen=True, tag="room.seated"):
    seat: int
    occupant: Occupant

    def apply(self, ledger: Ledger) -> None:
        ledger.seats[self.seat] = self.occupant


class Left(RoomFact, frozen=True, tag="room.left"):
    """Once a match has started the name stays on the seat, for the result's sake."""

    seat: int
    stand_in: str | None = None

    def apply(self, ledger: Ledger) -> None:
        ledger.votes.discard(self.seat)
        if ledger.state is None:
            ledger.seats[self.seat] = None
        elif self.stand_in:
            ledger.change(self.seat, bot=self.stand_in, key="")
        else:
            ledger.change(self.seat, left=True)


class Returned(RoomFact, frozen=True, tag="room.returned"):
    seat: int
    id: str

    def apply(self, ledger: Ledger) -> None:
        ledger.change(self.seat, id=self.id, left=False)


class TeamChosen(RoomFact, frozen=True, tag="room.team_chosen"):
    seat: int
    team: str

    def apply(self, ledger: Ledger) -> None:
        ledger.change(self.seat, team=self.team)


class HostChanged(RoomFact, frozen=True, tag="room.host_changed"):
    seat: int | None

    def apply(self, ledger: Ledger) -> None:
        ledger.host = self.seat


class Voted(RoomFact, frozen=True, tag="room.voted"):
    """For starting: being ready before a match, or a rematch after one."""

    seat: int
    yes: bool

    def apply(self, ledger: Ledger) -> None:
        ledger.votes = ledger.votes | {self.seat} if self.yes else set()


class Started(RoomFact, frozen=True, tag="room.started"):
    match: str
    number: int
    setup: Setup
    seats: list[Occupant]
    host: int | None

    def apply(self, ledger: Ledger) -> None:
        ledger.set_up(self.setup)
        ledger.seats = dict(enumerate(self.seats, 1))
        ledger.host, ledger.votes = self.host, set()
        ledger.match, ledger.matches_begun = self.match, self.number + 1
        ledger.state, ledger.previous = ledger.game.new_state(ledger.options, len(self.seats)), None
        ledger.moves = 0


class Reopened(RoomFact, frozen=True, tag="room.reopened"):
    """Too few are left for a rematch, so the room waits for more."""

    def apply(self, ledger: Ledger) -> None:
        ledger.seats.update(dict.fromkeys(ledger.free_seats()))
        ledger.previous, ledger.state, ledger.match = ledger.state, None, None
        ledger.votes = set()


class Switched(RoomFact, frozen=True, tag="room.switched"):
    room: str
    game: str

    def apply(self, ledger: Ledger) -> None:
        ledger.moved_to = (self.room, self.game)


class Closed(RoomFact, frozen=True, tag="room.closed"):
    def apply(self, ledger: Ledger) -> None:
        """The journal drops the room with this entry, so there is nothing to fold."""


FACTS = (
    Opened,
    Seated,
    Left,
    Returned,
    TeamChosen,
    HostChanged,
    Voted,
    Started,
    Reopened,
    Switched,
    Closed,
)
