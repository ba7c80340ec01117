"""The host's role, and its say over who is in the room."""

from msgspec.structs import replace

from gamenight.adapters.messages import Record
from gamenight.adapters.protocol import RosterChanged
from gamenight.kit.errors import Refused, quoted, shortened
from gamenight.rooms.base import identity
from gamenight.rooms.client import Client
from gamenight.rooms.commands import seating
from gamenight.rooms.live.context import RoomContext
from gamenight.rooms.messages import Name, Named
from gamenight.rooms.requests import SEATS_CHANGE, Command, Decision, Request
from gamenight.rooms.state import facts
from gamenight.rooms.state.party import LEAVERS_KEPT, Person
from gamenight.rooms.tell import effects


def not_host() -> Refused:
    return Refused("not_host", "Only the host can do that.", "host_only")


def is_muted() -> Refused:
    return Refused("chat_blocked", "The host has muted you.", "muted")


def person_meant(room: RoomContext, client: Client, name: str | None) -> Person:
    """The sender, or whoever the host names."""
    party = room.state.party
    person = party.people[client.key] if name is None else person_named(room, name)
    if client.key not in (person.key, party.host):
        raise Refused(
            "not_host", "Only the host can do that for somebody else.", "host_only_for_others"
        )
    return person


def person_named(room: RoomContext, name: str) -> Person:
    # The exact spelling first: a stored room may hold two names that count as the same.
    for person in sorted(room.state.party.people.values(), key=lambda each: each.name != name):
        if identity.same_name(person.name, name):
            return person
    raise Refused(
        "bad_request",
        f"Nobody here is called {quoted(name)}.",
        "unknown_name",
        {"name": shortened(name)},
    )


class KickRequest(Record):
    seat: int | None = None
    name: Name | None = None

    def __post_init__(self) -> None:
        if (self.seat is None) == (self.name is None):
            raise ValueError("Give either seat or name")


class Kick(Command, tag="room:kick"):
    """Host: remove a person or a bot, by `seat` or `name`. They get the error `kicked`. During a
    match it counts as leaving."""

    request: KickRequest

    who = "host"
    triggers = SEATS_CHANGE
    changes_seats = True

    def decide(self, room: RoomContext, client: Client) -> Decision:
        state, asked = room.state, self.request
        who = (asked.name or "") if asked.seat is None else asked.seat
        bots = {each.name: seat for seat, each in state.occupants().items() if each.bot}
        if isinstance(who, str) and who in bots and not identity.is_taken(who, state.party.names()):
            who = bots[who]
        if isinstance(who, str):
            person = person_named(room, who)
        elif who not in state.occupants():
            raise Refused(
                "bad_request",
                f"Nobody is in seat {quoted(who)}.",
                "seat_empty",
                {"seat": shortened(who)},
            )
        elif key := state.occupant(who).key:
            person = state.party.people[key]
        else:
            yield from seating.vacate(room, who)
            return
        if person.key == client.key:
            raise Refused("bad_request", "The host leaves with room:leave.")

        if person.key == state.party.absent_host:
            raise Refused("not_host", "You only stand in for them as host.", "only_standing_in")

        yield from seating.remove(room, person.key, for_good=True)
        # A published protocol's client may have no name but that of its seat.
        if not person.published_only:
            removed = (
                *state.party.access.removed,
                Person(person.key, person.name, device=person.device),
            )
            yield facts.AccessChanged(replace(state.party.access, removed=removed[-LEAVERS_KEPT:]))
        if theirs := room.presence.online.get(person.key):
            yield effects.Dismiss(
                theirs, Refused("kicked", "The host has removed you from the room.", "removed")
            )


class Allow(Command, tag="room:allow"):
    """Host: let somebody who was removed come back."""

    request: Named

    who = "host"

    def decide(self, room: RoomContext, client: Client) -> Decision:
        access, name = room.state.party.access, self.request.name
        others = tuple(each for each in access.removed if not identity.same_name(each.name, name))
        if others == access.removed:
            raise Refused(
                "bad_request",
                f"Nobody called {quoted(name)} has been removed.",
                "not_removed",
                {"name": shortened(name)},
            )
        yield facts.AccessChanged(replace(access, removed=others))


class RenameRequest(Record):
    to: Name
    name: Name | None = None


class Rename(Command, tag="room:rename"):
    """Change your name `to` another. The host may `name` somebody else. The score follows, and
    finished matches keep their names."""

    request: RenameRequest

    def decide(self, room: RoomContext, client: Client) -> Decision:
        state, person = room.state, person_meant(room, client, self.request.name)
        name = identity.clean_text(self.request.to, "name", room.services.limits.name_length)
        if person.muted and client.key != state.party.host:
            raise is_muted()
        if not identity.same_name(name, person.name):
            # Nor that of a leaver on the scoreboard or at the table, who may come back.
            party, seated = state.party, filter(None, state.seats.values())
            left = [each.name for each in (*party.leavers.values(), *party.access.removed)]
            taken = [*seating.names_in(room), *left, *(each.name for each in seated)]
            seating.check_name(name, taken)
        if name != person.name:
            yield facts.Renamed(person.key, name)
            yield effects.Notify(RosterChanged(room.info, only_a_name=True))


class LockRequest(Record):
    locked: bool


class Lock(Command, tag="room:lock"):
    """Host: let nobody new join. Those who are in can still resume."""

    request: LockRequest

    who = "host"

    def decide(self, room: RoomContext, client: Client) -> Decision:
        access = room.state.party.access
        if access.locked != self.request.locked:
            yield facts.AccessChanged(replace(access, locked=self.request.locked))


class HandOver(Command, tag="room:host"):
    """Host: hand the role to somebody else."""

    request: Named

    who = "host"

    def decide(self, room: RoomContext, client: Client) -> Decision:
        key, absent = person_named(room, self.request.name).key, room.state.party.absent_host
        yield facts.HostChosen(key, None if key == absent else absent)


class PassHost(Request):
    """The host has been away for too long."""

    def decide(self, room: RoomContext) -> Decision:
        return pass_host(room)


def pass_host(room: RoomContext) -> Decision:
    """To whoever came first, of those who are there and can use the role. Whoever can wait on the
    bench is taken for a person, and so comes before a program. A host who is only absent gets it
    back."""
    party, attentive = room.state.party, room.presence.attentive()
    owner = party.absent_host or (party.host if party.host in party.people else None)
    people = party.people.values()
    best = min(
        people,
        key=lambda each: (each.key not in attentive, each.published_only, not each.bench),
        default=None,
    )
    key = best.key if best else None
    yield facts.HostChosen(key, None if key == owner else owner)
