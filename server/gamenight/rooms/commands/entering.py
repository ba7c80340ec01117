"""Letting people in: joining, watching and resuming.

These commands come from outside a room, so the hub first has to find one for their `entry`.
"""

from collections.abc import Mapping
from typing import Literal

from msgspec.structs import replace

from gamenight.adapters import protocol
from gamenight.adapters.messages import Record, RoomCode
from gamenight.kit.errors import ErrorCode, Refused
from gamenight.kit.rules import Seat
from gamenight.rooms import messages
from gamenight.rooms.base import identity
from gamenight.rooms.client import Client
from gamenight.rooms.commands import absence, playing, seating
from gamenight.rooms.live.context import RoomContext
from gamenight.rooms.messages import Device, LanguageTag, WatchRequest
from gamenight.rooms.requests import SOMEBODY_GOES, Command, Decision, FromClient
from gamenight.rooms.state import facts, published, teams
from gamenight.rooms.state.party import Key, Person
from gamenight.rooms.state.state import Occupant
from gamenight.rooms.tell import effects

Taste = Literal["any table", "usual rules", "published"]
"""Which waiting rooms a client can be sent to."""


class Door(Command):
    """A command that needs no place in a room."""

    def entry(self, client: Client, wants_views: bool) -> "Entry":
        raise NotImplementedError


class JoinRequest(Record):
    name: str
    room: RoomCode | None = None
    team: str | None = None
    bench: bool = False
    device: Device | None = None
    language: LanguageTag | None = None


class Join(Door, tag="room:join"):
    """Sit down under `name`; without `room`, in the oldest waiting public room or a new one. If
    your `team` is full, you join another. With `bench` you wait there when no seat is free. A game
    may deal its words in your `language`."""

    request: JoinRequest

    def entry(self, client: Client, wants_views: bool) -> "Entry":
        asked = self.request
        return Joining(
            client,
            None if asked.room == "" else asked.room,
            asked.name,
            asked.team,
            wants_views=True,
            bench=asked.bench,
            device=asked.device,
            language=identity.primary_subtag(asked.language),
        )


class ResumeRequest(Record):
    token: str
    bench: bool = False
    leave: bool = False
    language: LanguageTag | None = None


class Resume(Door, tag="room:resume"):
    """Take your place back by its `token`, also after a server restart. The game's events for the
    present position are sent again. An older connection of yours gets the error `replaced`. `bench`
    and `language` are as for `room:join`. With `leave` you give the place up instead, so no match
    starts for your being back."""

    request: ResumeRequest

    def entry(self, client: Client, wants_views: bool) -> "Entry":
        code, _, secret = self.request.token.partition(".")
        kind = LeavingAbsent if self.request.leave else Resuming
        return kind(client, code, secret, wants_views, self.request)


class Spectate(Door, tag="room:watch"):
    """Get the public view, and the chat unless the room is locked or you were removed from it. A
    spectator cannot move, chat or vote. A game may word its table in your `language`, and lay it
    out for a `big_screen`."""

    request: WatchRequest

    def entry(self, client: Client, wants_views: bool) -> "Entry":
        return Watching(client, self.request.room, self.request)


class Ping(Door, tag="room:ping"):
    """Answered at once, to show that the connection is alive."""

    def entry(self, client: Client, wants_views: bool) -> "Entry":
        return protocol.Ignore()


class Joining(FromClient):
    """Without `room`, any that is waiting will do, or a new one with `defaults` as its options.
    With `hold` only a name and a place are kept."""

    room: RoomCode | None
    name: str | None = None
    team: str | None = None
    hold: bool = False
    wants_views: bool = False
    defaults: Mapping[str, object] = {}
    bench: bool = False
    device: str | None = None
    language: str | None = None

    triggers = {"start"}

    @property
    def published_only(self) -> bool:
        """It comes by the game's own events, not by `room:join`."""
        return not self.wants_views

    @property
    def taste(self) -> Taste:
        """Whoever can wait is taken for a person, who can read a table's house rules."""
        if self.published_only:
            return "published"
        return "any table" if self.bench else "usual rules"

    def decide(self, room: RoomContext) -> Decision:
        client, state = self.client, room.state
        check_game(room, client)
        if self.published_only:
            published.check_open_to_published(room.code, state)
        device = identity.device_key(self.device)
        _check_may_enter(room, device, self.name)
        if lost := _earlier_try(room, device, self.name):
            yield from _give_up(room, lost)
        if self.room is None and (absent := seating.keys_holding_up(room)):
            yield from seating.FreeSeat(absent[0]).decide(room)
        own_seat = _seat_left_by(room, Person("", self.name or "", device=device))
        # Quick match is for a seat, so it goes on to another room instead.
        seated = seating.has_free_seat(room, besides=client) or (
            self.room is not None and (bool(own_seat) or seating.table_can_grow(room))
        )
        if not (seated or (self.bench and self.room is not None)):
            raise seating.no_free_seat(room)
        name = self.name
        # Two strangers must not miss each other for having the same name.
        if name and self.bench and self.room is None:
            name = identity.unique(name, seating.names_in(room), room.services.limits.name_length)
        _check_newcomer(room, client, name)
        if self.hold:
            yield effects.HoldPlace(client, self.name or "")
            return

        teams.check_name(state.game, self.team)
        seat = (own_seat or seating.next_seat(room)) if seated else 0
        name = name or identity.numbered("Player", seat, seating.names_in(room))
        secret = identity.new_id()
        key = identity.key_of(secret)
        person = Person(
            key,
            name,
            self.bench,
            self.published_only,
            device,
            muted=any(each.muted for each in _others_on(room, device)),
            untimed=client.untimed,
            language=self.language,
        )
        if person != Person(key, name):
            yield facts.PersonChanged(person)
        yield effects.Admit(client, secret, self.wants_views)
        if not seated:
            return
        if own_seat:
            yield facts.SeatTaken(seat, replace(state.occupant(seat), key=key, name=name))
            yield from resume_seat(room, client, seat, was_away=True)
            return
        yield from seating.seat_newcomer(room, Occupant(name, client.id, key), self.team)
        team = state.occupant(seat).team
        if state.phase == "over" and self.published_only:
            # Nothing will ask this client about a rematch, and the others would wait for it.
            yield facts.Answered(key, yes=True)
        yield effects.Notify(protocol.Seated(None if self.team == team else self.team), client)


def _seat_left_by(room: RoomContext, person: Person) -> Seat:
    """With a second seat in one match, somebody could vote for themselves, and would score anew."""
    state = room.state
    earlier = state.party.as_leaver(person)
    if not (earlier and state.phase == "playing" and state.game.late_joins) or state.game.leave:
        return 0
    return state.seat_of(earlier.key)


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


def _removed(code: ErrorCode) -> Refused:
    return Refused(code, "The host has removed you from this room.", "removed_earlier")


def check_not_removed(room: RoomContext, device: str, name: str | None) -> None:
    for each in room.state.party.access.removed:
        same_device = device and device == each.device
        if same_device or (name and identity.same_name(name, each.name)):
            raise _removed("kicked")


def _check_may_enter(room: RoomContext, device: str, name: str | None) -> None:
    check_not_removed(room, device, name)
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
    if name:
        seating.check_name(name, seating.names_in(room, besides=client))


class ByCode(FromClient):
    """It is for the room with this code, but for no place in it."""

    room: RoomCode


class Watching(ByCode):
    asked: WatchRequest

    def decide(self, room: RoomContext) -> Decision:
        check_game(room, self.client)
        limit, watchers = room.services.limits.spectators, room.presence.watchers
        if len(watchers) >= limit and self.client not in watchers:
            raise Refused(
                "room_full",
                f"Room {room.code} has its {limit} spectators.",
                "too_many_spectators",
                {"room": room.code, "limit": limit},
            )
        yield effects.AdmitWatcher(self.client, self.asked)


def check_game(room: RoomContext, client: Client) -> None:
    """Checked in the queue, since a switch may have been ahead of the request."""
    game = room.state.game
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


class MovedOn(Refused):
    """The token is good, but on another game's namespace."""

    def __init__(self, client: Client, destination: messages.Destination) -> None:
        super().__init__("unknown_token", "The group has moved to another game.", "group_moved")
        self.client, self.destination = client, destination


def seat_lost() -> Refused:
    return Refused("unknown_token", "That seat is no longer yours.", "seat_lost")


def place_moved(code: ErrorCode) -> Refused:
    return Refused(code, "Your place has moved to another device.", "place_moved")


class Resuming(FromClient):
    room: str
    secret: str
    wants_views: bool
    asked: ResumeRequest

    def decide(self, room: RoomContext) -> Decision:
        client, state, game = self.client, room.state, room.state.game
        key = identity.key_of(self.secret)
        seat, running = state.seat_of(key), state.phase == "playing"
        # In a game that follows people and has no `leave`, a leaver may take their seat back.
        may_return = seat and running and game.follows_people and not game.leave
        if any(each.key == key for each in state.party.access.removed):
            raise _removed("unknown_token")
        if key not in state.party.people and not may_return:
            moved = any(each.former_key == key for each in state.party.people.values())
            raise place_moved("unknown_token") if moved else seat_lost()
        if game is not client.game:
            raise self.moved_on(room.code, game.id)
        if client.room == room.code and client.key not in ("", key):
            raise _already_here()
        if key not in state.party.people and state.match:
            name, known_as = state.occupant(seat).name, state.match.people[seat]
            _check_may_enter(room, known_as.device, name)
            _check_newcomer(room, client, name)

        yield effects.Admit(client, self.secret, self.wants_views)
        if seat:
            was_away = key in room.presence.away or key in room.presence.unseen
            yield from resume_seat(room, client, seat, was_away)
        if language := identity.primary_subtag(self.asked.language):
            yield from _change_language(room, key, language)
        person = state.party.people[key]
        if self.asked.bench and not person.bench:
            yield facts.PersonChanged(replace(person, bench=True, published_only=False))
        yield from take_free_seat(room, person)
        yield from absence.welcome_back(room, key)

    def moved_on(self, code: str, game: str) -> MovedOn:
        token = identity.token(code, self.secret)
        return MovedOn(self.client, messages.Destination(code, game, token))


def resume_seat(room: RoomContext, client: Client, seat: Seat, was_away: bool) -> Decision:
    before, game = room.state.occupant(seat), room.state.game
    renamed = protocol.IdChanged(before.id, client.id)
    if before.left or (before.id != client.id and game.protocol.tell(renamed)):
        yield facts.Returned(seat, client.id)
    if before.left or was_away:
        yield from playing.tell_rules(room, seat, "back")
    if before.id != client.id:
        yield effects.Notify(renamed)
    yield effects.ShowPosition(client)
    if before.left:
        yield effects.ShowRoster()


def take_free_seat(room: RoomContext, person: Person) -> Decision:
    """For somebody who comes back to the bench of a waiting room."""
    wants_one = not (room.state.seat_of(person.key) or person.is_out)
    if wants_one and room.state.phase == "waiting" and seating.has_free_seat(room):
        yield from seating.seat_person(room, person)


def _change_language(room: RoomContext, key: Key, language: str) -> Decision:
    person = room.state.party.people[key]
    if language != person.language:
        yield facts.PersonChanged(replace(person, language=language))
        yield from playing.tell_rules(room, room.state.seat_of(key), "language")


class LeavingAbsent(Resuming):
    """Leaving by token, without coming back first."""

    triggers = SOMEBODY_GOES
    changes_seats = True

    def decide(self, room: RoomContext) -> Decision:
        key = identity.key_of(self.secret)
        if key not in room.state.party.people:
            raise seat_lost()
        yield from _give_up(room, key)


def _give_up(room: RoomContext, key: Key) -> Decision:
    yield from seating.remove(room, key)
    if client := room.presence.online.get(key):
        yield effects.Dismiss(
            client, Refused("replaced", "You have left on another connection.", "left_elsewhere")
        )


Entry = Joining | ByCode | Resuming | protocol.Ignore
