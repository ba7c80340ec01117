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
    """Vote for another match. It starts, under a new match id, once all who would play have
    voted or are away."""

    triggers = {"latecomers", *SEATS_CHANGE}

    def decide(self, room: RoomContext, client: Client) -> Decision:
        state, person = room.state, room.state.party.people[client.key]
        # From the bench, a yes that comes late still says "count me in".
        if state.phase != "over" and not person.bench:
            raise _no_vote_now()
        if person.is_out:
            yield facts.PersonChanged(replace(person, sitting_out=False, declined=False))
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
        state, request = room.state, self.request or SitOutRequest()
        person = hosting.person_meant(room, client, request.name)
        if person.key != client.key and not person.bench:
            raise Refused(
                "illegal_move",
                f"{person.name}'s client cannot wait on the bench.",
                "cannot_bench",
                {"name": person.name},
            )
        if person.sitting_out != request.out or person.declined:
            changed = replace(person, sitting_out=request.out, declined=False, bench=True)
            yield facts.PersonChanged(changed)
        if request.out and state.phase == "waiting" and (seat := state.seat_of(person.key)):
            yield from seating.bench(seat)


class CloseVote(Request):
    """Those who are still to be heard have had their time to answer."""

    phases = {"over"}

    def decide(self, room: RoomContext) -> Decision:
        return _play_again(room)


def if_all_in(room: RoomContext) -> Decision:
    """Once all votes are in, the rematch starts, or the room waits for more people."""
    yield from seating.dismiss_stand_ins(room)
    if _seats_have_voted(room) and not _unheard_on_the_bench(room):
        yield from _play_again(room)


def waits_only_for_the_bench(room: RoomContext) -> bool:
    return _seats_have_voted(room) and _unheard_on_the_bench(room)


def waits_only_for_a_few(room: RoomContext) -> bool:
    """Four in five have answered, in a game that loses nothing by starting without the rest."""
    state = room.state
    if not (state.game.late_joins and _is_wanted(room)):
        return False
    unheard = _unheard_in_seats(room)
    # Somebody who said no and cannot step aside is not overruled.
    return 4 * len(unheard) <= len(state.votes) and state.votes.keys().isdisjoint(unheard)


def _play_again(room: RoomContext) -> Decision:
    state = room.state
    for key in state.seated_people():
        if state.votes.get(key) is False and not state.party.people[key].bench:
            yield from seating.remove(room, key)  # they said no, and have gone away
    seats = lineup.next_seats(room)
    yield from starting.start(room, seats) if seats else _reopen(room)


def _seats_have_voted(room: RoomContext) -> bool:
    return _is_wanted(room) and not _unheard_in_seats(room)


def _is_wanted(room: RoomContext) -> bool:
    return any(yes and key in room.presence.online for key, yes in room.state.votes.items())


def _unheard_in_seats(room: RoomContext) -> list[Key]:
    state, away = room.state, room.presence.away

    def answered(key: Key) -> bool:
        person, vote = state.party.people[key], state.votes.get(key)
        return key in away or person.sitting_out or (vote is not None and (vote or person.bench))

    return [key for key in state.seated_people() if not answered(key)]


def _unheard_on_the_bench(room: RoomContext) -> bool:
    """Whether somebody there would get a seat, and has yet to say if they want it."""
    state = room.state
    heard = state.votes.keys() | state.seated_people().keys()
    if heard >= state.party.people.keys():
        return False
    seats = lineup.next_seats(room, with_unheard=True) or ()
    return any(each.key and each.key not in heard for each in seats)


def _reopen(room: RoomContext) -> Decision:
    state = room.state
    yield from starting.sit_out_decliners(room)
    yield facts.Reopened()
    for key, seat in state.seated_people().items():
        if state.party.people[key].is_out:
            yield from seating.bench(seat)
    yield from seating.fill_seats(room)
