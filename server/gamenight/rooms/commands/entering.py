"""Decisions that let people in: joining, watching and resuming."""

from msgspec.structs import replace

from gamenight.adapters import protocol
from gamenight.kit.errors import Refused
from gamenight.kit.rules import Seat
from gamenight.rooms import messages, requests
from gamenight.rooms.base import identity
from gamenight.rooms.client import Client
from gamenight.rooms.commands import playing as moves
from gamenight.rooms.commands import seating, teams
from gamenight.rooms.commands.parsing import seat_lost
from gamenight.rooms.live.context import RoomContext
from gamenight.rooms.state import facts, published
from gamenight.rooms.state.party import Key, Person
from gamenight.rooms.state.state import Occupant
from gamenight.rooms.tell import effects
from gamenight.rooms.tell.effects import Decision


class MovedOn(Refused):
    """The token is good, but on another game's namespace."""

    def __init__(self, client: Client, destination: messages.Destination) -> None:
        super().__init__("unknown_token", "The group has moved to another game.", "group_moved")
        self.client, self.destination = client, destination


def join(room: RoomContext, request: requests.Join) -> Decision:
    client, state = request.client, room.state
    _check_game(room, request)
    if request.own_door:
        published.check_open_to_own_door(room.code, state)
    device = identity.device_key(request.device)
    _check_may_enter(room, device, request.name)
    if lost := _earlier_try(room, device, request.name):
        yield from _give_up(room, lost)
    # Quick match is for a seat, so it goes on to another room instead.
    seated = seating.has_free_seat(room, besides=client) or (
        request.room is not None and seating.table_can_grow(room)
    )
    if not (seated or (request.bench and request.room is not None)):
        raise seating.no_free_seat(room)
    _check_newcomer(room, client, request.name)
    if request.hold:
        yield effects.HoldPlace(client, request.name or "")
        return

    teams.check_team(room, request.team)
    seat = seating.next_seat(room) if seated else 0
    name = request.name or identity.numbered("Player", seat, seating.names_in(room))
    secret = identity.new_id()
    key = identity.key_of(secret)
    person = Person(
        key,
        name,
        request.bench,
        request.own_door,
        device,
        muted=any(each.muted for each in _others_on(room, device)),
        untimed=client.untimed,
        language=request.language,
    )
    if person != Person(key, name):
        yield facts.PersonChanged(person)
    yield effects.Admit(client, secret, request.wants_views)
    if not seated:
        return
    if state.phase == "playing":
        yield from seating.seat_late(room, Occupant(name, client.id, key))
        return
    team = teams.team_with_room(room, request.team)
    yield from seating.place(room, seat, Occupant(name, client.id, key, team=team))
    if state.phase == "over" and request.own_door:
        # Nothing will ask this client about a rematch, and the others would wait for it.
        yield facts.Answered(key, yes=True)
    yield effects.Notify(protocol.Seated(None if request.team == team else request.team), client)


def _others_on(room: RoomContext, device: str) -> list[Person]:
    party = room.state.party
    known = (*party.people.values(), *party.leavers.values())
    return [each for each in known if device and each.device == device]


def _earlier_try(room: RoomContext, device: str, name: str | None) -> Key | None:
    """The place of a join whose answer, and so whose token, never reached this device."""
    state = room.state
    if not (device and name):
        return None
    for key, person in state.party.people.items():
        if person.device == device and identity.same_name(person.name, name):
            in_a_match = state.phase == "playing" or state.stalled
            return None if in_a_match and state.seat_of(key) else key
    return None


def _check_may_enter(room: RoomContext, device: str, name: str | None) -> None:
    for each in room.state.party.access.removed:
        same_device = device and device == each.device
        if same_device or (name and identity.same_name(name, each.name)):
            raise Refused("kicked", "The host has removed you from this room.", "removed_earlier")
    if room.state.party.access.locked:
        raise Refused(
            "room_full",
            f"The host has locked room {room.code}.",
            "room_locked",
            {"room": room.code},
        )


def _check_newcomer(room: RoomContext, client: Client, name: str | None) -> None:
    if len(room.state.party.people) >= (limit := room.services.limits.people):
        raise Refused(
            "room_full",
            f"Room {room.code} has its {limit} people.",
            "too_many_people",
            {"room": room.code, "limit": limit},
        )
    if name and identity.is_taken(name, seating.names_in(room, besides=client)):
        raise Refused(
            "name_taken",
            f"Somebody in this room is already called {name}.",
            "name_in_use",
            {"name": name},
        )


def watch(room: RoomContext, request: requests.Watch) -> Decision:
    _check_game(room, request)
    limit, watchers = room.services.limits.spectators, room.presence.watchers
    if len(watchers) >= limit and request.client not in watchers:
        raise Refused(
            "room_full",
            f"Room {room.code} has its {limit} spectators.",
            "too_many_spectators",
            {"room": room.code, "limit": limit},
        )
    yield effects.AdmitWatcher(request.client, request.asked)


def _check_game(room: RoomContext, request: requests.Join | requests.Watch) -> None:
    """Checked in the queue, since a switch may have been ahead of the request."""
    game, client = room.state.game, request.client
    if room.state.moved_to:
        raise Refused("no_such_room", "That group has moved to another game.", "group_moved")
    if game is not client.game:
        where = f"connect to {game.namespace}"
        raise Refused(
            "no_such_room",
            f"Room {room.code} plays {game.title}: {where}.",
            "other_game",
            {"room": room.code, "game": game.id, "detail": where},
        )
    if client.key and client.room == room.code:
        raise _already_here()


def _already_here() -> Refused:
    return Refused("already_seated", "You already have a place in this room.", "already_here")


def resume(room: RoomContext, request: requests.Resume) -> Decision:
    client, state, game = request.client, room.state, room.state.game
    key = identity.key_of(request.secret)
    seat, playing = state.seat_of(key), state.phase == "playing"
    # Where the rules have no word on leaving but one on absence, a leaver is only away.
    may_return = seat and playing and game.people and not game.leave
    if key not in state.party.people and not may_return:
        raise seat_lost()
    if state.moved_to or game is not client.game:
        raise _moved_on(room, request)
    if client.room == room.code and client.key not in ("", key):
        raise _already_here()
    if key not in state.party.people and state.match:
        name, known_as = state.occupant(seat).name, state.match.people[seat]
        _check_may_enter(room, known_as.device, name)
        _check_newcomer(room, client, name)

    yield effects.Admit(client, request.secret, request.wants_views)
    if seat:
        yield from _resume_seat(room, client, seat)
    if request.language:
        yield from _change_language(room, key, request.language)
    person = state.party.people[key]
    if request.bench and not person.bench:
        yield facts.PersonChanged(replace(person, bench=True, own_door=False))
    if (
        not (seat or person.sitting_out)
        and state.phase == "waiting"
        and seating.has_free_seat(room)
    ):
        yield from seating.seat_person(room, person)
    yield from welcome_back(room)


def _change_language(room: RoomContext, key: Key, language: str) -> Decision:
    person = room.state.party.people[key]
    if language != person.language:
        yield facts.PersonChanged(replace(person, language=language))
        yield from moves.tell_rules(room, room.state.seat_of(key), "language")


def leave_absent(room: RoomContext, request: requests.LeaveAbsent) -> Decision:
    key = identity.key_of(request.secret)
    if key not in room.state.party.people:
        raise seat_lost()
    if room.state.moved_to:
        raise _moved_on(room, request)
    yield from _give_up(room, key)


def _give_up(room: RoomContext, key: Key) -> Decision:
    yield from seating.remove(room, key)
    if client := room.presence.online.get(key):
        yield effects.Dismiss(
            client, Refused("replaced", "You have left on another connection.", "left_elsewhere")
        )


def _moved_on(room: RoomContext, request: requests.Resume) -> MovedOn:
    code, game = room.state.moved_to or (room.code, room.state.game.id)
    token = identity.token(code, request.secret)
    return MovedOn(request.client, messages.Destination(code, game, token))


def welcome_back(room: RoomContext) -> Decision:
    access = room.state.party.access
    if access.abandoned:
        yield facts.AccessChanged(replace(access, abandoned=False))
    if room.state.phase != "playing" or room.state.game.late_joins:
        yield effects.Next(requests.Review())  # the start may have been waiting for them


def _resume_seat(room: RoomContext, client: Client, seat: Seat) -> Decision:
    before, game = room.state.occupant(seat), room.state.game
    renamed = protocol.IdChanged(before.id, client.id)
    if before.left or (before.id != client.id and game.protocol.tell(renamed)):
        yield facts.Returned(seat, client.id)
    # After a restart nobody knows who was away, so the rules may hear of it once too often.
    yield from moves.tell_rules(room, seat, "back")
    if before.id != client.id:
        yield effects.Notify(renamed)
    yield effects.ShowPosition(client)
    if before.left:
        yield effects.ShowRoster()
