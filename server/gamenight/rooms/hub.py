"""The one dispatcher: every event of every transport comes here, and is answered."""

import logging
from collections.abc import Callable
from functools import partial
from itertools import islice

from gamenight.kit import protocol as wire
from gamenight.kit.errors import Refused
from gamenight.kit.game import AnyGame
from gamenight.kit.messages import Catalog, Message
from gamenight.kit.rules import Upload
from gamenight.rooms import hosting, identity, matches, messages, seating
from gamenight.rooms.client import Call, Client, Link
from gamenight.rooms.directory import Directory, Plan
from gamenight.rooms.room import Room
from gamenight.rooms.wiretap import Wiretap

log = logging.getLogger(__name__)

_ROOM_EVENTS = frozenset(messages.INCOMING)
_NOT_PLAIN_MOVES = (wire.Quit, wire.Ready, wire.PickTeam, wire.Vote, Upload)


class Hub:
    def __init__(self, directory: Directory) -> None:
        self.directory, self.house, self.rooms = directory, directory.house, directory.rooms
        self.clients: dict[str, Client] = {}
        self.wiretap = Wiretap(self.clients)
        self.catalogs = {
            game.id: Catalog((*messages.INCOMING, *game.protocol.incoming))
            for game in directory.games.values()
        }

    def connect(self, id: str, game: AnyGame, address: str, link: Link) -> Client:
        client = self.admit(id, game, address, link)
        client.notify(wire.Connected())
        return client

    def admit(self, id: str, game: AnyGame, address: str, link: Link) -> Client:
        self.clients[id] = Client(id, game, address, link, self._handle, self.house.metrics)
        self.wiretap.attach(self.clients[id])
        return self.clients[id]

    def disconnect(self, client: Client) -> None:
        """Takes effect after the events that the client has already sent."""
        client.receive(Call(client, [], None))

    def _handle(self, call: Call) -> None:
        self._answering(call, self._route)

    def _answering(self, call: Call, step: Callable[[Call], None]) -> None:
        try:
            step(call)
        except Refused as refusal:
            call.refuse(refusal)
        except Exception:
            log.exception("dispatch failed")
            call.refuse(Refused("unavailable", "The server could not do that."))

    def _parse(self, call: Call) -> Message:
        if call.message is None:
            call.message = self.catalogs[call.client.game.id].parse(call.event)
        return call.message

    def _route(self, call: Call) -> None:
        client, room = call.client, call.client.room
        if not call.event:
            if self.clients.get(client.id) is client:
                del self.clients[client.id]
            if room:
                room.submit(partial(_drop, room, client))
            call.accept()
            return
        message = self._parse(call)
        if type(message) in _ROOM_EVENTS:
            entered = self._enter_by_room_event(call, message)
        elif entered := bool(door := client.game.protocol.door(message, bool(client.seat))):
            self._enter_by_door(call, door)
        if entered:
            return
        if room is None:
            raise _not_seated()
        room.submit(partial(self._inside, room, client, message), call)

    def _enter_by_room_event(self, call: Call, message: Message) -> bool:
        client = call.client
        match message:
            case messages.Join(request):
                typed = None if request.room == "" else request.room
                self._enter(call, wire.Enter(typed, request.name, request.team), True)
            case messages.Watch(request):
                room = self._find(client, request.room)
                room.submit(partial(seating.watch, room, client), call)
            case messages.Resume(request):
                code, _, secret = request.token.partition(".")
                found = self.rooms.get(code)
                # First, or the error would tell a guesser whether the code is in use.
                if client.room is not found:
                    check_free(client)
                if found is None or found.game is not client.game:
                    raise Refused("unknown_token", "That seat is no longer yours.")
                found.submit(partial(seating.resume, found, client, secret), call)
            case _:
                return False
        return True

    def _enter_by_door(self, call: Call, door: wire.Door | None) -> None:
        client, game = call.client, call.client.game
        match door:
            case wire.Enter():
                self._enter(call, door, wants_views=False)
            case wire.Open(seats, private, bots, options, move):
                check_free(client)

                def sit_and_move(room: Room) -> None:
                    seating.sit(room, client, None, None, wants_views=False)
                    if move:
                        matches.play(room, room.ledger.host or 1, move)
                        room.step.reply["seq"] = room.seq + 1

                plan = Plan(game.id, seats, private, bots, dict(options))
                self.directory.open(plan, client.address, sit_and_move, call)
            case wire.ListRooms(limit):
                client.notify(wire.RoomsListed(list(islice(self.directory.waiting(game), limit))))
                call.accept()
            case _:
                call.accept()

    def _find(self, client: Client, code: str | int) -> Room:
        check_free(client)
        room = self.directory.find(code, client.address, client.game)
        if client.seat and client.room is room:
            raise Refused("already_seated", f"You already have seat {client.seat} in this room.")
        return room

    def _enter(self, call: Call, entry: wire.Enter, wants_views: bool) -> None:
        client, name = call.client, entry.name
        check_free(client)
        if name is not None:
            name = identity.clean_text(name, "name", self.house.limits.name_length)
        take_place: Callable[[Room], None] = (
            partial(seating.hold, client=client, name=name or "")
            if entry.hold
            else partial(
                seating.sit, client=client, name=name, team=entry.team, wants_views=wants_views
            )
        )
        if entry.room is not None:
            room = self._find(client, entry.room)
            room.submit(partial(take_place, room), call)
        elif waiting := self.directory.quick_match(client.game):
            waiting.expected += 1
            job = partial(self._quick_match, waiting, call, take_place)
            waiting.submit(job, call, if_closed=partial(self._handle, call))
        else:
            plan = Plan(client.game.id)
            self.directory.open(plan, client.address, take_place, call, defaults=entry.defaults)

    def _quick_match(self, room: Room, call: Call, take_place: Callable[[Room], None]) -> None:
        room.expected -= 1
        try:
            take_place(room)
        except Refused as refusal:
            if refusal.code not in ("room_full", "no_such_room"):
                raise
            # It filled up while this entrant was in the queue: look for another.
            room.step.call = None
            room.step.then.append(partial(self._handle, call))

    def _inside(self, room: Room, client: Client, message: Message) -> None:
        """Runs in the room's queue, where the seat and the state are settled."""
        if client.room is not room:
            raise _not_seated()
        seat = client.seat
        if isinstance(message, messages.Leave):
            seating.leave(room, client)
        elif not seat:
            _without_seat(room, client, message)
        elif type(message) not in _ROOM_EVENTS:
            self._act(room, client, message)
        elif isinstance(message, messages.Say):
            _chat(room, seat, message.request.text)
        elif isinstance(message, messages.Rematch):
            matches.vote(room, seat, yes=True)
        else:
            hosting.command(self.directory, room, client, message)

    def _act(self, room: Room, client: Client, message: Message, checked: bool = False) -> None:
        seat = client.seat
        if client.room is not room or not seat:
            raise _not_seated()
        action = room.game.protocol.interpret(message, room.scene, seat)
        if not isinstance(action, _NOT_PLAIN_MOVES):
            room.scene.running()
            matches.play(room, seat, action)
            return
        match action:
            case wire.Quit():
                seating.leave(room, client)
            case wire.Ready():
                matches.get_ready(room, seat)
            case wire.PickTeam(team):
                seating.change_team(room, seat, team)
            case wire.Vote(yes, move):
                matches.vote(room, seat, yes, move)
            case Upload(png) if checked:
                matches.play_picture(room, seat, png)
            case Upload():
                matches.check_upload(room, action, partial(self._act, room, client, message, True))


def _not_seated() -> Refused:
    return Refused("not_seated", "You have no seat: join a room first.")


def check_free(client: Client) -> None:
    room = client.room
    if room and client.seat and room.ledger.phase != "over":
        raise Refused("already_seated", f"You are seated in room {room.code}: leave it first.")


def _drop(room: Room, client: Client) -> None:
    if client.room is room:
        seating.drop(room, client)


def _without_seat(room: Room, client: Client, message: Message) -> None:
    hold = room.audience.holds.get(client)
    if hold is None or type(message) in _ROOM_EVENTS:
        raise _not_seated()
    choice = room.game.protocol.interpret(message, room.scene, 0)
    if not isinstance(choice, wire.PickTeam):
        raise _not_seated()
    seating.sit(room, client, hold.name, choice.team, wants_views=False)


def _chat(room: Room, seat: int, text: str) -> None:
    text = identity.clean_text(text.replace("\n", " "), "message", room.house.limits.chat_length)
    if room.ledger.state and not room.ledger.state.chat_is_open():
        raise Refused("chat_blocked", "Chat is closed until the match is over.")
    line = messages.Chat(messages.ChatLine(seat, room.ledger.occupant(seat).name, text))
    room.step.then.append(lambda: room.audience.broadcast(line))
