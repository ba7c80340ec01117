"""Every namespace's events with their schemas: what the document and the typings are made of."""

from typing import NamedTuple

import msgspec

from gamenight.games.registry import all_games
from gamenight.kit.errors import ErrorCode
from gamenight.kit.game import AnyGame
from gamenight.kit.messages import Message, event_name
from gamenight.rooms import messages
from gamenight.rooms.state import Phase
from gamenight.schema.shapes import Schema, Shapes, record, ref, row, summary, titled, type_prefix


class Event(NamedTuple):
    """`arguments` is an array's schema. `ack` names the answer's, for what a client sends."""

    name: str
    summary: str
    arguments: Schema
    ack: str | None = None


class Namespace(NamedTuple):
    id: str
    title: str
    address: str
    client: list[Event]
    server: list[Event]


def view_of(state: Schema) -> Schema:
    """`room:view` in a game whose state is `state`."""
    votes = record({"rematch": {"type": "array", "items": {"type": "integer"}}})
    states = {"waiting": ref("WaitingState"), "playing": state, "over": {"allOf": [state, votes]}}
    phases = [record({"phase": {"enum": [phase]}, "state": it}) for phase, it in states.items()]
    return {"allOf": [ref("ViewFields"), {"anyOf": phases}]}


def ack_of(fields: Schema) -> Schema:
    return {"anyOf": [{"allOf": [record({"ok": {"enum": [True]}}), fields]}, ref("Refusal")]}


class Protocol:
    def __init__(self) -> None:
        games = all_games()
        self._shapes = Shapes()
        self._define_shared(list(games))
        self.games = [self._namespace(game) for game in games.values()]
        self.lobby = Namespace("lobby", "Lobby", "/lobby", [], [self._sent(messages.Rooms)])
        self.schemas = dict(sorted(self._shapes.named.items()))
        # The layers that declare these fields know no particular game, so they say `str`.
        for name in ("Destination", "Listing", "ViewFields"):
            self.schemas[name]["properties"]["game"] = ref("GameId")
        self.schemas["Listing"]["properties"]["phase"] = ref("Phase")

    def _define_shared(self, game_ids: list[str]) -> None:
        define, of = self._shapes.define, self._shapes.of
        define("GameId", {"enum": game_ids})
        error = define("ErrorCode", of(ErrorCode))
        define("Refusal", record({"ok": {"enum": [False]}, "error": error, "message": of(str)}))
        define("Ack", ack_of(define("Committed", record({"seq": of(int)}, optional=["seq"]))))
        define("SeatAck", ack_of(of(messages.Ticket)))
        of(messages.WaitingState)
        move = define("Move", {"type": "array", "items": [titled("event", of(str))], "minItems": 1})
        define("Phase", of(Phase))
        fields = {each.name: of(each.type) for each in msgspec.structs.fields(messages.RoomView)}
        legal = {"type": "array", "items": move}
        define("ViewFields", record({**fields, "legal": legal}, optional=["table"]))

    def _namespace(self, game: AnyGame) -> Namespace:
        view = view_of(self._shapes.of(game.view_type))
        view = self._shapes.define(f"{type_prefix(game.id)}View", view)
        incoming: list[type[Message]] = [*game.protocol.incoming, *messages.INCOMING]
        outgoing: list[type[Message]] = [*game.protocol.outgoing, *messages.OUTGOING]
        client = [self._received(kind) for kind in incoming]
        server = [
            Event(event_name(kind), summary(kind), row([titled("view", view)], 1))
            if kind is messages.View
            else self._sent(kind)
            for kind in outgoing
        ]
        return Namespace(game.id, game.title, game.namespace, client, server)

    def _received(self, kind: type[Message]) -> Event:
        ack = "SeatAck" if kind in (messages.Join, messages.Resume) else "Ack"
        return Event(event_name(kind), summary(kind), self._shapes.arguments(kind, True), ack)

    def _sent(self, kind: type[Message]) -> Event:
        return Event(event_name(kind), summary(kind), self._shapes.arguments(kind, False))
