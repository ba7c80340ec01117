"""Who wants to play the next match."""

from msgspec.structs import replace

from gamenight.adapters import protocol
from gamenight.adapters.messages import Record
from gamenight.kit.errors import Refused
from gamenight.rooms.client import Client
from gamenight.rooms.commands import hosting, seating, starting
from gamenight.rooms.live import lineup
from gamenight.rooms.live.context import RoomContext
from gamenight.rooms.messages import Name
from gamenight.rooms.requests import SEATS_CHANGE, Command, Decision, Request
from gamenight.rooms.state import facts
from gamenight.rooms.state.party import Key
from gamenight.rooms.tell import effects


class Rematch(Command, tag="room:rematch"):
    """Vote for another match. It starts, under a new match id, once every seated person has
    voted or is away."""

    triggers = {"latecomers", *SEATS_CHANGE}

    def decide(self, room: RoomContext, client: Client) -> Decision:
        state, person = room.state, room.state.party.people[client.key]
        # From the bench, a yes that comes late still says "count me in".
        if state.phase != "over" and not person.bench:
            raise _no_vote_now()
        if person.sitting_out:
            yield facts.PersonChanged(replace(person, sitting_out=False))
        if state.phase == "over" and not state.votes.get(client.key):
            yield facts.Answered(client.key, yes=True)


class Decline(Command, tag="room:decline"):
    """Vote against another match. With `bench` you sit that one out, and the others can play on."""

    triggers = {"rematch"}

    def decide(self, room: RoomContext, client: Client) -> Decision:
        state = room.state
        if state.phase != "over":
            raise _no_vote_now()
        if not state.party.people[client.key].bench:
            # They cannot step aside, so there is no rematch.
            yield facts.Voted(client.seat, yes=False)
            yield effects.Notify(protocol.RematchDeclined())
        elif state.votes.get(client.key) is not False:
            yield facts.Answered(client.key, yes=False)


def _no_vote_now() -> Refused:
    message = "There is a vote on playing again only after a match."
    return Refused("illegal_move", message, "no_vote_now")


class SitOutRequest(Record):
    out: bool = True
    name: Name | None = None


class SitOut(Command, tag="room:sit_out"):
    """Stay on the bench from the next match on, until `out` is false. The host may `name`
    somebody else."""

    request: SitOutRequest | None = None

    triggers = {"latecomers", *SEATS_CHANGE}
    changes_seats = True

    def decide(self, room: RoomContext, client: Client) -> Decision:
        state, sender, request = room.state, client.key, self.request or SitOutRequest()
        person = (
            state.party.people[sender]
            if request.name is None
            else hosting.person_named(room, request.name)
        )
        if person.key != sender:
            if sender != state.party.host:
                raise Refused(
                    "not_host",
                    "Only the host can do that for somebody else.",
                    "host_only_for_others",
                )
            if not person.bench:
                raise Refused(
                    "illegal_move",
                    f"{person.name}'s client cannot wait on the bench.",
                    "cannot_bench",
                    {"name": person.name},
                )
        if person.sitting_out != request.out:
            yield facts.PersonChanged(replace(person, sitting_out=request.out, bench=True))
        if request.out and state.phase == "waiting" and (seat := state.seat_of(person.key)):
            yield from seating.bench(seat)


class CloseVote(Request):
    """The last few have had their time to answer."""

    phases = {"over"}

    def decide(self, room: RoomContext) -> Decision:
        return _follow_vote(room)


def if_all_in(room: RoomContext) -> Decision:
    yield from seating.dismiss_stand_ins(room)
    if _is_wanted(room) and not _unheard(room):
        yield from _follow_vote(room)


def lacks_only_a_few(room: RoomContext) -> bool:
    """Four in five have answered, in a game that loses nothing by starting without the rest."""
    state = room.state
    if not (state.phase == "over" and state.game.late_joins and _is_wanted(room)):
        return False
    unheard = _unheard(room)
    # Somebody who said no and cannot step aside is not overruled.
    return 4 * len(unheard) <= len(state.votes) and state.votes.keys().isdisjoint(unheard)


def _follow_vote(room: RoomContext) -> Decision:
    """The rematch starts, or the room waits for more people."""
    state = room.state
    for key in state.seated_people():
        if state.votes.get(key) is False and not state.party.people[key].bench:
            yield from seating.remove(room, key)  # they said no, and have gone away
    seats = lineup.next_seats(room)
    yield from starting.start(room, seats) if seats else _reopen(room)


def _is_wanted(room: RoomContext) -> bool:
    return any(yes and key in room.presence.online for key, yes in room.state.votes.items())


def _unheard(room: RoomContext) -> list[Key]:
    """The seated people whom a rematch waits for."""
    state, away = room.state, room.presence.away

    def answered(key: Key) -> bool:
        person, vote = state.party.people[key], state.votes.get(key)
        return key in away or person.sitting_out or (vote is not None and (vote or person.bench))

    return [key for key in state.seated_people() if not answered(key)]


def _reopen(room: RoomContext) -> Decision:
    state = room.state
    yield from starting.sit_out_decliners(room)
    yield facts.Reopened()
    for key, seat in state.seated_people().items():
        if state.party.people[key].sitting_out:
            yield from seating.bench(seat)
    yield from seating.fill_seats(room)
