"""The facts that change a room. They are stored: their tags and fields never change meaning."""

from collections.abc import Mapping
from typing import Any, ClassVar

from msgspec.structs import replace

from gamenight.engine.game import AnyGame
from gamenight.kit.rules import Fact, Frozen, Seat, State
from gamenight.rooms.state.party import (
    CHAT_LINES_KEPT,
    Access,
    ChatLine,
    History,
    Key,
    Party,
    PastMatch,
    Person,
)
from gamenight.rooms.state.state import (
    Cause,
    EndReason,
    MadeFor,
    Occupant,
    RoomMatch,
    RoomState,
    Setup,
)


class RoomFact(Frozen, tag_field="type"):
    restates: ClassVar[bool] = False
    """It holds the whole room, so a fold can begin with it."""
    changes_people: ClassVar[bool] = True
    archived: ClassVar[bool] = True
    """It stays in the record of a finished match."""

    def apply(self, room: RoomState) -> None:
        raise NotImplementedError


AnyFact = RoomFact | Fact[State]


def apply(fact: AnyFact, room: RoomState, games: Mapping[str, AnyGame]) -> None:
    if isinstance(fact, RoomFact):
        if isinstance(fact, Switched):
            room.game = games[fact.game]
        fact.apply(room)
    else:
        apply_to_match(fact, room)


def apply_to_match(fact: Fact[State], room: RoomState) -> bool:
    """True if it has ended the match."""
    match = room.match
    assert match
    before = match.state.winners
    fact.apply(match.state)
    match.facts += 1
    if match.made_for and (phase := match.state.kit.phase) and phase.secret:
        match.made_for.clear()  # or an entry that goes would tell who has moved
    if before is not None or match.state.winners is None:
        return False
    _count_result(room, match, match.state.winners)
    return True


def _count_result(room: RoomState, match: RoomMatch, winners: list[Seat]) -> None:
    party, match.paused = room.party, False
    party.forget_declines()
    if match.reason == "ended":
        for key in match.turns_owed.keys() & party.people.keys():
            waited, streak = match.turns_owed[key]
            party.change(key, waited=waited, streak=streak)
    else:
        keys = {seat: each.key for seat, each in match.people.items()}
        # A seat that was left has won without its person.
        party.count_result(
            keys.values(), [keys[seat] for seat in (keys.keys() & winners) - match.left.keys()]
        )
        if scores := match.state.scores_to_beat():
            party.count_scores(room.game.id, scores)
        if turns := match.state.turns_had():
            party.count_turns(room.game.id, [match.names[seat] for seat in turns])
    # Scripts play thousands of matches, and never look back.
    if room.is_party:
        names = list(match.names.values())
        party.remember(
            PastMatch(match.id, room.game.id, names, winners[:], match.reason, match.built_in())
        )


class Opened(RoomFact, tag="room.opened", omit_defaults=True):
    setup: Setup
    seats: int
    position: Mapping[str, Any] | None = None

    def apply(self, room: RoomState) -> None:
        room.set_up(self.setup)
        room.seats = dict.fromkeys(range(1, self.seats + 1))
        room.position = self.position


class SeatTaken(RoomFact, tag="room.seated"):
    """A newcomer thereby joins the party, and a latecomer the match."""

    seat: Seat
    occupant: Occupant

    def apply(self, room: RoomState) -> None:
        room.seats[self.seat] = self.occupant
        key, name = self.occupant.key, self.occupant.name
        if key and key not in room.party.people:
            room.party.add(Person(key, name))
        if room.match and room.phase == "playing" and self.seat not in room.match.names:
            room.match.names[self.seat], room.match.people[self.seat] = name, room.party.people[key]


class Left(RoomFact, tag="room.left", omit_defaults=True):
    """The seat's person or bot has left the room."""

    seat: Seat
    stand_in: str | None = None
    for_good: bool = False
    """Their token will not bring them back, even where the game would let it."""

    def apply(self, room: RoomState) -> None:
        key = room.occupant(self.seat).key
        Departed(key).apply(room)
        if room.match and room.phase == "playing":
            room.match.left[self.seat] = bool(self.stand_in)
        if room.match is None:
            room.seats[self.seat] = None
        elif self.stand_in:
            room.change_seat(self.seat, bot=self.stand_in, key="")
        else:
            room.change_seat(self.seat, left=True, key="" if self.for_good else key)


class Departed(RoomFact, tag="room.departed"):
    """Somebody on the bench has left the room."""

    key: Key

    def apply(self, room: RoomState) -> None:
        room.party.remove(self.key)
        room.votes.pop(self.key, None)


class PersonChanged(RoomFact, tag="room.person"):
    """Somebody has arrived, or something about them has changed."""

    person: Person

    def apply(self, room: RoomState) -> None:
        earlier = room.party.add(self.person)
        if earlier and room.match:  # a match that they left still counts for them
            for seat, each in room.match.people.items():
                if each.key == earlier.key:
                    room.match.people[seat] = self.person


class Benched(RoomFact, tag="room.benched"):
    """In a waiting room, the seat's person goes to the bench."""

    seat: Seat

    def apply(self, room: RoomState) -> None:
        room.votes.pop(room.occupant(self.seat).key, None)
        room.seats[self.seat] = None


class AccessChanged(RoomFact, tag="room.access"):
    access: Access

    def apply(self, room: RoomState) -> None:
        room.party.access = self.access


class Returned(RoomFact, tag="room.returned"):
    seat: Seat
    id: str

    def apply(self, room: RoomState) -> None:
        room.change_seat(self.seat, id=self.id, left=False)
        back, match = room.occupant(self.seat), room.match
        if match and back.key not in room.party.people:
            # They may have been in since under another token, which must not shed a muting.
            person = replace(match.people[self.seat], key=back.key, name=back.name)
            match.people[self.seat] = room.party.leavers.get(back.key, person)
            room.party.add(match.people[self.seat])
        if match:
            match.left.pop(self.seat, None)


class TeamChosen(RoomFact, tag="room.team_chosen"):
    seat: Seat
    team: str | None

    def apply(self, room: RoomState) -> None:
        room.change_seat(self.seat, team=self.team)


class HostChosen(RoomFact, tag="room.host_chosen", omit_defaults=True):
    key: Key | None
    stands_in_for: Key | None = None

    def apply(self, room: RoomState) -> None:
        room.party.host, room.party.absent_host = self.key, self.stands_in_for


class Paused(RoomFact, tag="room.paused"):
    paused: bool

    def apply(self, room: RoomState) -> None:
        assert room.match
        room.match.paused = self.paused


class Renamed(RoomFact, tag="room.renamed"):
    key: Key
    name: str

    def apply(self, room: RoomState) -> None:
        room.party.change(self.key, name=self.name)
        if seat := room.seat_of(self.key):
            room.change_seat(seat, name=self.name)
            if room.match and room.phase == "playing":
                room.match.names[seat] = self.name


class PlaceMoved(RoomFact, tag="room.place_moved"):
    """Somebody goes on under another token, and so under another key."""

    old_key: Key
    person: Person

    def apply(self, room: RoomState) -> None:
        old, new = self.old_key, self.person.key
        if seat := room.seat_of(old):
            room.change_seat(seat, key=new)
        room.party.replace_key(old, self.person)
        if old in room.votes:
            room.votes[new] = room.votes.pop(old)
        if match := room.match:
            match.people |= {n: self.person for n, each in match.people.items() if each.key == old}
            if old in match.turns_owed:
                match.turns_owed[new] = match.turns_owed.pop(old)


class Voted(RoomFact, tag="room.voted"):
    """A published protocol's vote, in which one no clears all others."""

    changes_people: ClassVar[bool] = False

    seat: Seat
    yes: bool

    def apply(self, room: RoomState) -> None:
        room.votes = (room.votes if self.yes else {}) | {room.occupant(self.seat).key: self.yes}


class Answered(RoomFact, tag="room.answered"):
    """Being ready before a match, or wanting another after one."""

    changes_people: ClassVar[bool] = False

    key: Key
    yes: bool

    def apply(self, room: RoomState) -> None:
        room.votes[self.key] = self.yes


class MovedItself(RoomFact, tag="room.moved_itself"):
    """This entry's move is the player's own, not one made for them."""

    changes_people: ClassVar[bool] = False

    seat: Seat
    seq: int

    def apply(self, room: RoomState) -> None:
        assert room.match
        room.match.last_moves[self.seat] = self.seq
        room.match.made_for.pop(self.seat, None)


class MovedFor(RoomFact, tag="room.moved_for"):
    """This entry's move is made for a person."""

    changes_people: ClassVar[bool] = False

    seat: Seat
    seq: int
    cause: Cause

    def apply(self, room: RoomState) -> None:
        assert room.match
        if (phase := room.game_phase) and phase.secret:
            return  # the move has opened that phase, in which `made_for` stays empty
        earlier = room.match.made_for.get(self.seat)
        moves = earlier.moves + 1 if earlier else 1
        room.match.made_for[self.seat] = MadeFor(self.seat, self.seq, self.cause, moves)


class EndedEarly(RoomFact, tag="room.ended_early"):
    reason: EndReason

    def apply(self, room: RoomState) -> None:
        assert room.match
        room.match.reason, past = self.reason, room.party.matches
        if past and past[-1].match == room.match.id:
            room.party.matches = [*past[:-1], replace(past[-1], reason=self.reason)]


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
        people = {
            seat: room.party.people.get(each.key, Person(each.key, each.name))
            for seat, each in enumerate(self.seats, 1)
            if each.key
        }
        owed = {key: (each.waited, each.streak) for key, each in room.party.people.items()}
        room.party.count_start([each.key for each in people.values()])
        room.match = RoomMatch(
            self.match,
            names,
            people,
            room.game.new_state(room.options, len(names)),
            turns_owed=owed,
            bots={
                seat: bot
                for seat, each in enumerate(self.seats, 1)
                if (bot := each.built_in(room.game))
            },
        )
        room.matches_begun, room.previous, room.votes = self.number + 1, None, {}
        room.position, room.stalled = None, False

    def _party_of_seats(self) -> Party:
        by_arrival = sorted(self.seats, key=lambda each: each.joined)
        people = {each.key: Person(each.key, each.name) for each in by_arrival if each.key}
        return Party(people, self.seats[self.host - 1].key if self.host else None)


class Reopened(RoomFact, tag="room.reopened"):
    """Too few are left for a rematch, so the room waits for more."""

    def apply(self, room: RoomState) -> None:
        room.seats.update(dict.fromkeys(room.free_seats()))
        room.previous, room.match = room.match.state if room.match else None, None
        room.votes = {}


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
        room.party, room.votes, room.stalled = self.party.copy(), {}, False
        room.match, room.matches_begun, room.previous = None, self.number, None


class Said(RoomFact, tag="room.said"):
    changes_people: ClassVar[bool] = False
    archived: ClassVar[bool] = False

    line: ChatLine

    def apply(self, room: RoomState) -> None:
        room.chat = [*room.chat, self.line][-CHAT_LINES_KEPT:]


class Remembered(RoomFact, tag="room.remembered", omit_defaults=True):
    """Follows a restatement, with what the room keeps but a match's record must not hold."""

    archived: ClassVar[bool] = False

    chat: list[ChatLine]
    other_options: dict[str, dict[str, Any]]
    history: History | None = None
    """Earlier releases stored it in the restatement."""

    def apply(self, room: RoomState) -> None:
        room.chat, room.other_options = self.chat, self.other_options
        if history := self.history:
            room.party.matches, room.party.leavers = history.matches[:], dict(history.leavers)


def restating(
    restatement: "Started | Switched", room: RoomState, other_options: dict[str, dict[str, Any]]
) -> list[RoomFact]:
    """With the fact that has to follow it, if the room has anything to remember."""
    party = room.party
    history = History(party.matches[:], dict(party.leavers))
    remembered = Remembered(room.chat, other_options, history)
    has_any = room.chat or other_options or party.matches or party.leavers
    return [restatement, remembered] if has_any else [restatement]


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
