"""The one dispatcher: every event of every transport finds its room here, and is answered."""

import logging
from collections.abc import Callable, Mapping
from itertools import islice
from typing import Any

from msgspec.structs import replace

from gamenight.adapters import protocol
from gamenight.adapters.messages import Catalog, Message
from gamenight.engine.game import AnyGame
from gamenight.kit.errors import Refused
from gamenight.rooms import residents
from gamenight.rooms.base import identity
from gamenight.rooms.changes import ChangeLink
from gamenight.rooms.client import Call, Client, Link
from gamenight.rooms.commands import parsing
from gamenight.rooms.commands.absence import Back, Disconnect, FallSilent
from gamenight.rooms.commands.entering import ByCode, Joining, LeavingAbsent, Resuming, seat_lost
from gamenight.rooms.commands.seating import GiveUpPlace
from gamenight.rooms.hub.admin import Admin
from gamenight.rooms.hub.directory import Directory, Plan
from gamenight.rooms.hub.registrar import Registrar
from gamenight.rooms.hub.wiretap import Wiretap
from gamenight.rooms.requests import Event
from gamenight.rooms.services import server_failed

log = logging.getLogger(__name__)

_RESIDENT_EVENTS = frozenset(residents.INCOMING)

LONGEST_ROUND_TRIP = 1
"""The seconds that a move is credited at most, since a client could feign a slow line."""


class Hub:
    def __init__(self, directory: Directory, registrar: Registrar) -> None:
        self.registrar, self.admin = registrar, Admin(directory)
        self.directory, self.services, self.rooms = directory, directory.services, directory.rooms
        self.metrics = self.services.metrics
        self.clients: dict[str, Client] = {}
        self.wiretap = Wiretap(self.clients)
        self.catalogs = {
            game.id: Catalog((*parsing.incoming(), *residents.INCOMING, *game.protocol.incoming))
            for game in directory.games.values()
        }

    def connect(
        self, id: str, game: AnyGame, address: str, link: Link, auth: Mapping[str, object] = {}
    ) -> Client:
        """`auth` is what the client has sent with its handshake."""
        wants_changes = auth.get("changes") is True
        client = self.admit(id, game, address, ChangeLink(link) if wants_changes else link)
        client.wants_changes = wants_changes
        client.password = self.services.password.attempt(auth.get("password"), address)
        client.notify(protocol.Connected())
        return client

    def admit(self, id: str, game: AnyGame, address: str, link: Link) -> Client:
        self.clients[id] = Client(id, game, address, link, self)
        self.wiretap.attach(self.clients[id])
        return self.clients[id]

    def disconnect(self, client: Client) -> None:
        client.hang_up()

    def forget(self, client: Client) -> None:
        """The connection is gone, and all its events are answered."""
        if self.clients.get(client.id) is client:
            del self.clients[client.id]
        self.registrar.forget(client)
        if room := self.rooms.get(client.room or ""):
            room.submit(Disconnect(client))

    def note_silence(self, client: Client, silent: bool) -> None:
        """A closely watched connection has stopped answering, or answers again."""
        if (room := self.rooms.get(client.room or "")) and client.key:
            room.submit(FallSilent(client) if silent else Event(client, Back()))

    def step_out(self, client: Client) -> None:
        """Leave the present room, if any, at once: the client is entering another."""
        if room := self.rooms.get(client.room or ""):
            key = client.key
            room.presence.remove(client)
            room.submit(GiveUpPlace(key))

    def handle(self, call: Call) -> None:
        self._answering(call, self._dispatch)

    def _dispatch(self, call: Call) -> None:
        message = self._parse(call)
        if type(message) in _RESIDENT_EVENTS:
            self.registrar.handle(call, message)
        else:
            self._route(call)

    def _answering(self, call: Call, step: Callable[[Call], None]) -> None:
        try:
            step(call)
        except Refused as refusal:
            call.refuse(refusal)
        except Exception:
            log.exception("dispatch failed")
            call.refuse(server_failed())

    def _parse(self, call: Call) -> Message:
        if call.message is None:
            call.message = self.catalogs[call.client.game.id].parse(call.event)
        return call.message

    def _route(self, call: Call) -> None:
        message = self._parse(call)
        if door := parsing.door(call, message):
            self._enter(call, door)
        elif room := self.rooms.get(call.client.room or ""):
            if call.client.key in room.presence.timeouts:
                room.submit(Event(call.client, Back()))
            delay = min(call.client.round_trip, LONGEST_ROUND_TRIP)
            room.submit(Event(call.client, message, room.services.clock.now() - delay), call)
        else:
            raise parsing.not_seated()

    def _enter(self, call: Call, door: parsing.Outside) -> None:
        client = call.client
        call.enters = not isinstance(door, LeavingAbsent)
        match door:
            case Joining():
                self._join(call, door)
            case ByCode():
                self.check_free(client)
                self.directory.find(door.room, client.address).submit(door, call)
            case Resuming():
                # First, or the error would tell a guesser whether the code is in use.
                if client.room != door.room:
                    self.check_free(client)
                self.directory.check_game_is_here(door.room)
                if door.room not in self.rooms:
                    raise seat_lost()
                self.rooms[door.room].submit(door, call)
            case protocol.Open(seats, private, bots, options, move):
                self.check_free(client)
                plan = Plan(client.game.id, seats, private, bots, options)
                self.directory.open(plan, client.address, call, Joining(client, None), move)
            case protocol.ListRooms(limit):
                playable = self.directory.waiting(client.game, "published")
                client.notify(protocol.RoomsListed(list(islice(playable, limit))))
                call.accept()
            case protocol.Ignore():
                call.accept()

    def _join(self, call: Call, join: Joining) -> None:
        client = call.client
        self.check_free(client)
        if join.name is not None:
            limit = self.services.limits.name_length
            join = replace(join, name=identity.clean_text(join.name, "name", limit))
        if join.room is None:
            _QuickMatch(self.directory, call, join).try_next()
        else:
            self.directory.find(join.room, client.address).submit(join, call)

    def check_free(self, client: Client) -> None:
        room = self.rooms.get(client.room or "")
        if room and client.key and room.state.phase != "over":
            raise Refused(
                "already_seated",
                f"You are seated in room {room.code}: leave it first.",
                "seated_elsewhere",
                {"room": room.code},
            )


class _QuickMatch:
    """A caller that goes on to the next waiting room if one has no place when its turn comes."""

    def __init__(self, directory: Directory, call: Call, join: Joining) -> None:
        self._directory, self._call, self._join = directory, call, join
        self.arrived = call.arrived
        self._tried: set[str] = set()

    def try_next(self) -> None:
        client = self._call.client
        if room := self._directory.quick_match(self._join, besides=self._tried):
            self._tried.add(room.code)
            room.submit(self._join, self)
            return
        try:
            self._directory.open(Plan(client.game.id), client.address, self._call, self._join)
        except Refused as refusal:
            self._call.refuse(refusal)

    def confirm(self, room: str) -> None:
        self._call.confirm(room)

    def accept(self, body: dict[str, Any] | None = None) -> None:
        self._call.accept(body)

    def refuse(self, reason: Refused) -> None:
        # A dialogue that holds a place asks for another name instead, as its protocol says.
        name_in_the_way = reason.code == "name_taken" and not self._join.hold
        if name_in_the_way or reason.code in ("room_full", "no_such_room", "kicked"):
            self.try_next()
        else:
            self._call.refuse(reason)
