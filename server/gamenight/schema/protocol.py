"""Every namespace's events with their schemas: what the document and the typings are made of."""

from collections.abc import Mapping
from typing import NamedTuple

import msgspec

from gamenight.adapters.messages import Message, event_name
from gamenight.engine.game import AnyGame
from gamenight.kit.errors import ErrorCode
from gamenight.rooms import messages, residents
from gamenight.rooms.commands import parsing
from gamenight.rooms.commands.claiming import Claim
from gamenight.rooms.commands.entering import Join, Resume, Spectate
from gamenight.rooms.commands.switching import Switch
from gamenight.rooms.state.state import EndReason, RoomPhase
from gamenight.schema.shapes import Schema, Shapes, record, ref, row, summary, titled

_OUTGOING: tuple[type[Message], ...] = (*messages.OUTGOING, *residents.OUTGOING)
_BY_GAME: tuple[type[Message], ...] = (messages.ViewChanged, messages.PartyChanged, residents.Ask)
_ACKS: dict[type[Message], str] = {
    Join: "SeatAck",
    Resume: "SeatAck",
    Spectate: "RoomAck",
    Claim: "RoomAck",
    Switch: "SwitchAck",
}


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
    parts: Mapping[str, Schema] = {}
    """A game's `state`, `view`, `party`, `options` and `position`."""


def view_of(state: Schema, move: Schema, game: Schema) -> Schema:
    """`room:view` in a game whose state is `state`."""
    votes = record({"rematch": {"type": "array", "items": {"type": "integer"}}})
    states = {"waiting": ref("WaitingState"), "playing": state, "over": {"allOf": [state, votes]}}
    phases = [record({"phase": {"enum": [phase]}, "state": it}) for phase, it in states.items()]
    own = record({"game": game, "legal": {"type": "array", "items": move}})
    return {"allOf": [ref("ViewFields"), own, {"anyOf": phases}]}


def party_of(options: Schema) -> Schema:
    return {"allOf": [ref("PartyFields"), record({"options": options})]}


def ack_of(fields: Schema) -> Schema:
    return {"anyOf": [{"allOf": [record({"ok": {"enum": [True]}}), fields]}, ref("Refusal")]}


class Protocol:
    def __init__(self, games: Mapping[str, AnyGame]) -> None:
        self._shapes = Shapes()
        self._define_shared(list(games))
        # What all games share comes first, and so gets its names without a game's prefix.
        incoming: list[type[Message]] = [*parsing.incoming(), *residents.INCOMING]
        self._room_client = [self._received(kind) for kind in incoming]
        self._room_server = {kind: self._sent(kind) for kind in _OUTGOING if kind not in _BY_GAME}
        rooms = [self._sent(messages.Rooms)]
        self.lobby = Namespace("lobby", "Lobby", "Lobby", "/lobby", [], rooms)
        self.games = [self._namespace(game) for game in games.values()]
        self.schemas = dict(sorted(self._shapes.named.items()))
        # The layers that declare these fields know no particular game, so they say `str`.
        for name in ("Destination", "Listing"):
            self.schemas[name]["properties"]["game"] = ref("GameId")
        self.schemas["Listing"]["properties"]["phase"] = ref("Phase")
        self.schemas["PastMatch"]["properties"]["reason"] = self._shapes.of(EndReason)

    def _define_shared(self, game_ids: list[str]) -> None:
        define, of, fields = self._shapes.define, self._shapes.of, self._shapes.fields
        game = define("GameId", {"enum": game_ids})
        error = define("ErrorCode", of(ErrorCode))
        refusal = {"ok": {"enum": [False]}, "error": error, "message": of(str)}
        wording = {"reason": of(str), "values": of(dict[str, str | float])}
        define("Refusal", record(refusal | wording, optional=list(wording)))
        define("Ack", ack_of(define("Committed", record({"seq": of(int)}, optional=["seq"]))))
        last_move = record({"last_move": of(int)}, optional=["last_move"])
        define("SeatAck", ack_of(define("Entered", {"allOf": [of(messages.Ticket), last_move]})))
        define("RoomAck", ack_of(record({"room": of(str)})))
        define("SwitchAck", ack_of(record({"room": of(str), "game": game})))
        of(messages.WaitingState)
        define("Move", {"type": "array", "items": [titled("event", of(str))], "minItems": 1})
        define("Phase", of(RoomPhase))
        define("ViewFields", fields(messages.RoomView, without=("game", "state", "legal")))
        define("PartyFields", fields(messages.PartyView, without=("options",)))
        define("QuestionFields", fields(residents.SeatQuestion, without=("view",)))

    def _namespace(self, game: AnyGame) -> Namespace:
        define, of = self._shapes.define, self._shapes.of
        name = self._shapes.prefix = game.protocol.type_name or game.id.title().replace("_", "")
        state, options = of(game.view_type, name="State"), self._options(game)
        client = [*map(self._received, game.protocol.incoming), *self._room_client]
        move = define(f"{name}Move", {"anyOf": [*map(self._listed, game.protocol.incoming)]})
        parts = {
            "state": state,
            "view": define(f"{name}View", view_of(state, move, {"enum": [game.id]})),
            "party": define(f"{name}Party", party_of(options)),
            "options": options,
        }
        if game.position:
            parts["position"] = of(game.position, True, "Position")
        question = {"allOf": [ref("QuestionFields"), record({"view": state})]}
        own = dict(zip(_BY_GAME, (parts["view"], parts["party"], question), strict=True))
        server = [self._sent(kind) for kind in game.protocol.outgoing]
        server += [self._room_server.get(kind) or _carrying(kind, own[kind]) for kind in _OUTGOING]
        return Namespace(game.id, game.title, name, game.namespace, client, server, parts)

    def _options(self, game: AnyGame) -> Schema:
        options = self._shapes.of(game.options, True, "Options")
        fields = self._shapes.named[options["$ref"].rpartition("/")[2]] if options else {}
        for name in game.content if fields else ():
            # Content may also be given as the text of a file, and null is the game's own.
            forms = [fields["properties"][name], self._shapes.of(str | None)]
            fields["properties"][name] = {
                "anyOf": [form for each in forms for form in each.get("anyOf", [each])]
            }
        return options

    def _listed(self, kind: type[Message]) -> Schema:
        """An entry of `legal`."""
        event = titled("event", {"enum": [event_name(kind)]})
        fields = msgspec.structs.fields(kind)
        fewest = sum(field.required for field in fields) - kind.blanks
        return row([event, *self._shapes.arguments(kind, False).get("items", ())], 1 + fewest)

    def _received(self, kind: type[Message]) -> Event:
        arguments = self._shapes.arguments(kind, True)
        return Event(event_name(kind), summary(kind), arguments, _ACKS.get(kind, "Ack"))

    def _sent(self, kind: type[Message]) -> Event:
        return Event(event_name(kind), summary(kind), self._shapes.arguments(kind, False))


def _carrying(kind: type[Message], argument: Schema) -> Event:
    arguments = row([titled(kind.__struct_fields__[0], argument)], 1)
    return Event(event_name(kind), summary(kind), arguments)
