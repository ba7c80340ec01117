"""Decisions about people, most of them the host's: remove, allow, lock, mute, hand over."""

from msgspec.structs import replace

from gamenight.kit.errors import Refused, quoted, shortened
from gamenight.rooms import requests
from gamenight.rooms.base import identity
from gamenight.rooms.commands import seating
from gamenight.rooms.live.context import RoomContext
from gamenight.rooms.state import facts
from gamenight.rooms.state.party import LEAVERS_KEPT, Person
from gamenight.rooms.tell import effects
from gamenight.rooms.tell.effects import Decision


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


def kick(room: RoomContext, request: requests.Kick) -> Decision:
    state, who = room.state, request.who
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
    if person.key == request.client.key:
        raise Refused("bad_request", "The host leaves with room:leave.")

    yield from seating.remove(room, person.key, for_good=True)
    # A published protocol's client may have no name but that of its seat.
    if not person.own_door:
        removed = (*state.party.access.removed, Person("", person.name, device=person.device))
        yield facts.AccessChanged(replace(state.party.access, removed=removed[-LEAVERS_KEPT:]))
    if client := room.presence.online.get(person.key):
        yield effects.Dismiss(
            client, Refused("kicked", "The host has removed you from the room.", "removed")
        )


def allow(room: RoomContext, request: requests.Allow) -> Decision:
    access = room.state.party.access
    others = tuple(
        each for each in access.removed if not identity.same_name(each.name, request.name)
    )
    if others == access.removed:
        raise Refused(
            "bad_request",
            f"Nobody called {quoted(request.name)} has been removed.",
            "not_removed",
            {"name": shortened(request.name)},
        )
    yield facts.AccessChanged(replace(access, removed=others))


def lock(room: RoomContext, request: requests.Lock) -> Decision:
    access = room.state.party.access
    if access.locked != request.locked:
        yield facts.AccessChanged(replace(access, locked=request.locked))


def mute(room: RoomContext, request: requests.Mute) -> Decision:
    person = person_named(room, request.name)
    if person.muted != request.muted:
        yield facts.PersonChanged(replace(person, muted=request.muted))


def hand_over(room: RoomContext, request: requests.HandOver) -> Decision:
    yield facts.HostChosen(person_named(room, request.name).key)


def sit_out(room: RoomContext, request: requests.SitOut) -> Decision:
    """During or after a match it counts from the next one."""
    state, sender = room.state, request.client.key
    person = (
        state.party.people[sender] if request.name is None else person_named(room, request.name)
    )
    if person.key != sender:
        if sender != state.party.host:
            raise Refused(
                "not_host", "Only the host can do that for somebody else.", "host_only_for_others"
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
