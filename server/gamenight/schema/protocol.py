"""Every namespace's events with their schemas: what the document and the typings are made of."""

from collections.abc import Mapping
from typing import NamedTuple

import msgspec

from gamenight.adapters.messages import Message, event_name
from gamenight.engine.game import AnyGame
from gamenight.kit.errors import ErrorCode
from gamenight.rooms import messages, residents
from gamenight.rooms.commands import parsing
from gamenight.rooms.commands.entering import Join, Resume
from gamenight.rooms.state.state import RoomPhase
from gamenight.schema.shapes import Schema, Shapes, record, ref, row, summary, titled


class Event(NamedTuple):
    """`arguments` is an array's schema. `ack` names the answer's, for what a client sends."""

    name: str
    summary: str
    arguments: Schema
    ack: str | None = None


class Namespace(NamedTuple):
    id: str
    title: str
    type_name: str
    address: str
    client: list[Event]
    server: list[Event]
    position: Schema | None = None


def view_of(state: Schema) -> Schema:
    """`room:view` in a game whose state is `state`."""
    votes = record({"rematch": {"type": "array", "items": {"type": "integer"}}})
    states = {"waiting": ref("WaitingState"), "playing": state, "over": {"allOf": [state, votes]}}
    phases = [record({"phase": {"enum": [phase]}, "state": it}) for phase, it in states.items()]
    return {"allOf": [ref("ViewFields"), {"anyOf": phases}]}


def ack_of(fields: Schema) -> Schema:
    return {"anyOf": [{"allOf": [record({"ok": {"enum": [True]}}), fields]}, ref("Refusal")]}


class Protocol:
    def __init__(self, games: Mapping[str, AnyGame]) -> None:
        self._shapes = Shapes()
        self._define_shared(list(games))
        # What all games share comes first, and so gets its names without a game's prefix.
        incoming: list[type[Message]] = [*parsing.incoming(), *residents.INCOMING]
        self._room_client = [self._received(kind) for kind in incoming]
        self._room_server = {
            kind: self._sent(kind) for kind in messages.OUTGOING if kind is not messages.ViewChanged
        }
        self._resident_server = [self._sent(kind) for kind in residents.OUTGOING]
        rooms = [self._sent(messages.Rooms)]
        self.lobby = Namespace("lobby", "Lobby", "Lobby", "/lobby", [], rooms)
        self.games = [self._namespace(game) for game in games.values()]
        self.schemas = dict(sorted(self._shapes.named.items()))
        # The layers that declare these fields know no particular game, so they say `str`.
        for name in ("Destination", "Listing", "ViewFields"):
            self.schemas[name]["properties"]["game"] = ref("GameId")
        self.schemas["Listing"]["properties"]["phase"] = ref("Phase")

    def _define_shared(self, game_ids: list[str]) -> None:
        define, of = self._shapes.define, self._shapes.of
        define("GameId", {"enum": game_ids})
        error = define("ErrorCode", of(ErrorCode))
        refusal = {"ok": {"enum": [False]}, "error": error, "message": of(str)}
        wording = {"reason": of(str), "values": of(dict[str, str | float])}
        define("Refusal", record(refusal | wording, optional=list(wording)))
        define("Ack", ack_of(define("Committed", record({"seq": of(int)}, optional=["seq"]))))
        define("SeatAck", ack_of(of(messages.Ticket)))
        of(messages.WaitingState)
        move = define("Move", {"type": "array", "items": [titled("event", of(str))], "minItems": 1})
        define("Phase", of(RoomPhase))
        fields = {each.name: of(each.type) for each in msgspec.structs.fields(messages.RoomView)}
        legal = {"type": "array", "items": move}
        optional = ["table", "made_for", "stand_ins"]
        define("ViewFields", record({**fields, "legal": legal}, optional=optional))

    def _namespace(self, game: AnyGame) -> Namespace:
        name = self._shapes.prefix = game.protocol.type_name or game.id.title().replace("_", "")
        state = self._shapes.of(game.view_type, name="State")
        arguments = row([titled("view", self._shapes.define(f"{name}View", view_of(state)))], 1)
        view = Event(event_name(messages.ViewChanged), summary(messages.ViewChanged), arguments)
        client = [*map(self._received, game.protocol.incoming), *self._room_client]
        server = [self._sent(kind) for kind in game.protocol.outgoing]
        server += [self._room_server.get(kind, view) for kind in messages.OUTGOING]
        server += self._resident_server
        position = self._shapes.of(game.position, True, "Position") if game.position else None
        return Namespace(game.id, game.title, name, game.namespace, client, server, position)

    def _received(self, kind: type[Message]) -> Event:
        ack = "SeatAck" if kind in (Join, Resume) else "Ack"
        return Event(event_name(kind), summary(kind), self._shapes.arguments(kind, True), ack)

    def _sent(self, kind: type[Message]) -> Event:
        return Event(event_name(kind), summary(kind), self._shapes.arguments(kind, False))
