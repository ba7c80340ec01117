"""The facts that change a room. They are stored: their tags and fields never change meaning."""

from collections.abc import Mapping
from typing import ClassVar

from gamenight.kit.game import AnyGame
from gamenight.kit.rules import Fact, Frozen, Seat, State
from gamenight.rooms.state import Key, Match, Occupant, Party, Person, RoomState, Setup


class RoomFact(Frozen, tag_field="type"):
    restates: ClassVar[bool] = False
    """It holds the whole room, so a fold can begin with it."""
    changes_people: ClassVar[bool] = True

    def apply(self, room: RoomState) -> None:
        raise NotImplementedError


AnyFact = RoomFact | Fact[State]


def apply(fact: AnyFact, room: RoomState, games: Mapping[str, AnyGame]) -> None:
    if isinstance(fact, RoomFact):
        if isinstance(fact, Switched):
            room.game = games[fact.game]
        fact.apply(room)
    else:
        assert room.match
        fact.apply(room.match.state)
        room.match.facts += 1


class Opened(RoomFact, tag="room.opened"):
    setup: Setup
    seats: int

    def apply(self, room: RoomState) -> None:
        room.set_up(self.setup)
        room.seats = dict.fromkeys(range(1, self.seats + 1))


class Seated(RoomFact, tag="room.seated"):
    """A newcomer thereby joins the party."""

    seat: Seat
    occupant: Occupant

    def apply(self, room: RoomState) -> None:
        room.seats[self.seat] = self.occupant
        _admit(room, self.occupant)


class Left(RoomFact, tag="room.left"):
    """The seat's person or bot has left the room."""

    seat: Seat
    stand_in: str | None = None

    def apply(self, room: RoomState) -> None:
        key = room.occupant(self.seat).key
        room.party.people.pop(key, None)
        room.votes.discard(key)
        if room.match is None:
            room.seats[self.seat] = None
        elif self.stand_in:
            room.change_seat(self.seat, bot=self.stand_in, key="")
        else:
            room.change_seat(self.seat, left=True)


class Returned(RoomFact, tag="room.returned"):
    seat: Seat
    id: str

    def apply(self, room: RoomState) -> None:
        room.change_seat(self.seat, id=self.id, left=False)
        _admit(room, room.occupant(self.seat))


class TeamChosen(RoomFact, tag="room.team_chosen"):
    seat: Seat
    team: str

    def apply(self, room: RoomState) -> None:
        room.change_seat(self.seat, team=self.team)


class HostChosen(RoomFact, tag="room.host_chosen"):
    key: Key | None

    def apply(self, room: RoomState) -> None:
        room.party.host = self.key


class Voted(RoomFact, tag="room.voted"):
    """For starting: being ready before a match, or a rematch after one. A no clears all votes."""

    changes_people: ClassVar[bool] = False

    seat: Seat
    yes: bool

    def apply(self, room: RoomState) -> None:
        room.votes = room.votes | {room.occupant(self.seat).key} if self.yes else set()


class Started(RoomFact, tag="room.started", omit_defaults=True):
    """Earlier releases stored no `party`: it was those seated, and `host` was a seat."""

    restates: ClassVar[bool] = True

    match: str
    number: int
    setup: Setup
    seats: list[Occupant]
    host: Seat | None = None
    party: Party | None = None

    def apply(self, room: RoomState) -> None:
        room.set_up(self.setup)
        room.seats = dict(enumerate(self.seats, 1))
        room.party = self.party.copy() if self.party else self._party_of_seats()
        names = {seat: each.name for seat, each in enumerate(self.seats, 1)}
        room.match = Match(self.match, names, room.game.new_state(room.options, len(names)))
        room.matches_begun, room.previous, room.votes = self.number + 1, None, set()

    def _party_of_seats(self) -> Party:
        by_arrival = sorted(self.seats, key=lambda each: each.joined)
        people = {each.key: Person(each.key, each.name) for each in by_arrival if each.key}
        return Party(people, self.seats[self.host - 1].key if self.host else None)


class Reopened(RoomFact, tag="room.reopened"):
    """Too few are left for a rematch, so the room waits for more."""

    def apply(self, room: RoomState) -> None:
        room.seats.update(dict.fromkeys(room.free_seats()))
        room.previous, room.match = room.match.state if room.match else None, None
        room.votes = set()


class Switched(RoomFact, tag="room.game_chosen"):
    """The room waits for a match of `game`, with all seats free."""

    restates: ClassVar[bool] = True

    game: str
    number: int
    setup: Setup
    seats: int
    party: Party

    def apply(self, room: RoomState) -> None:
        Opened(self.setup, self.seats).apply(room)
        room.party, room.votes = self.party.copy(), set()
        room.match, room.matches_begun, room.previous = None, self.number, None


class Closed(RoomFact, tag="room.closed"):
    def apply(self, room: RoomState) -> None:
        room.closed = True


class HostSeatChanged(RoomFact, tag="room.host_changed"):
    """Stored by earlier releases, in which only a seat could be host."""

    seat: Seat | None

    def apply(self, room: RoomState) -> None:
        room.party.host = room.occupant(self.seat).key if self.seat else None


class MovedAway(RoomFact, tag="room.switched"):
    """Stored by earlier releases, whose switch opened another room."""

    room: str
    game: str

    def apply(self, room: RoomState) -> None:
        room.moved_to = (self.room, self.game)


def _admit(room: RoomState, occupant: Occupant) -> None:
    if occupant.key:
        room.party.people.setdefault(occupant.key, Person(occupant.key, occupant.name))
