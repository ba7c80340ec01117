"""Event maps for socket.io-client."""

import json
import re
from collections.abc import Iterator, Mapping

from gamenight.engine.game import AnyGame
from gamenight.schema.protocol import Event, Namespace, Protocol, ack_of, party_of, view_of
from gamenight.schema.shapes import USUALLY, Schema, ref

_HEAD = """\
// Generated from Game Night's own types. Do not edit.

// Without this line, a declaration file exports every name in it.
export {};

/** A `Buffer` in Node.js, an `ArrayBuffer` in a browser. */
export type Binary = ArrayBuffer | Uint8Array;

/** An event with these arguments, and then an ack callback or none. */
type Answered<Args extends unknown[], Answer = Ack> = (
  ...args: Args | [...Args, ack: (answer: Answer) => void]
) => void;"""

# The other names follow the server's class names, which may change.
_EXPORTED = re.compile(
    r"GameId|ErrorCode|Refusal|Ticket|Entered|SeatAck|Listing|ChatLine|\w*Move|\w+(State|Options|Position)"
)
_RESERVED = ("new",)
_PLAIN = {"integer": "number", None: "unknown"}


def declarations(games: Mapping[str, AnyGame]) -> str:
    protocol = Protocol(games)
    members = "".join(f"  {game.id}: {{ {'; '.join(_parts(game))} }};\n" for game in protocol.games)
    view = view_of(ref("State"), ref("Legal"), ref("Id"))
    party = party_of(ref("Options"))
    blocks = [
        _HEAD,
        f"export interface Games {{\n{members}}}",
        f"export type Ack<Fields = Committed> = {_type(ack_of(ref('Fields')))};",
        f"export type RoomView<State = unknown, Legal = Move, Id = GameId> = {_type(view)};",
        f"export type Party<Options = Record<string, unknown>> = {_type(party)};",
        *(block for each in (*protocol.games, protocol.lobby) for block in _event_maps(each)),
        *(_declaration(name, schema) for name, schema in protocol.schemas.items() if name != "Ack"),
    ]
    return "\n\n".join(blocks) + "\n"


def _parts(game: Namespace) -> Iterator[str]:
    yield f"client: {game.type_name}ClientEvents"
    yield f"server: {game.type_name}ServerEvents"
    yield from (f"{part}: {_type(schema)}" for part, schema in game.parts.items())
    if "position" not in game.parts:
        yield "position: never"


def _event_maps(namespace: Namespace) -> Iterator[str]:
    for side, events in (("Client", namespace.client), ("Server", namespace.server)):
        if events:
            members = "".join(
                f"  /** {event.summary.replace('*/', '* /')} */\n"
                f"  {json.dumps(event.name)}: {_function(event)};\n"
                for event in events
            )
            yield f"export interface {namespace.type_name}{side}Events {{\n{members}}}"


def _function(event: Event) -> str:
    named = [_parameter(item) for item in event.arguments.get("items", [])]
    if not event.ack:
        return f"({', '.join(named)}) => void"
    # One tuple for each length, so that the callback may follow any of them.
    lengths = range(event.arguments["minItems"], len(named) + 1)
    forms = " | ".join(f"[{', '.join(named[:length])}]" for length in lengths)
    return f"Answered<{forms}>" if event.ack == "Ack" else f"Answered<{forms}, {event.ack}>"


def _parameter(schema: Schema, optional: bool = False) -> str:
    name = schema["title"]
    return f"{name}{'_' * (name in _RESERVED)}{'?' * optional}: {_type(schema)}"


def _declaration(name: str, schema: Schema) -> str:
    export = "export " if _EXPORTED.fullmatch(name) else ""
    if "properties" in schema:
        members = "".join(f"  {member};\n" for member in _members(schema))
        return f"{export}interface {name} {{\n{members}}}"
    if schema.get("allOf", [None])[0] == ref("ViewFields"):
        _, own, phases = schema["allOf"]
        state, fields = phases["anyOf"][1]["properties"]["state"], own["properties"]
        given = state, fields["legal"]["items"], fields["game"]
        return f"type {name} = RoomView<{', '.join(map(_type, given))}>;"
    return f"{export}type {name} = {_type(schema)};"


def _members(schema: Schema) -> Iterator[str]:
    # A dict with a fixed set of keys has them all, as a `Record` of those keys would.
    required = schema["properties"] if "propertyNames" in schema else schema.get("required", ())
    for name, value in schema["properties"].items():
        key = name if name.isidentifier() else json.dumps(name)
        yield f"{key}{'' if name in required else '?'}: {_type(value)}"


def _type(schema: Schema) -> str:
    schema = schema.get(USUALLY, schema)
    match schema:
        case {"$ref": str(path)}:
            return path.rpartition("/")[2]
        case {"enum": values}:
            return " | ".join(map(json.dumps, values))
        case {"anyOf": options}:
            return " | ".join(dict.fromkeys(map(_type, options)))
        case {"allOf": parts}:
            return " & ".join(map(_operand, parts))
        case {"format": "binary"}:
            return "Binary"
        case {"properties": _}:
            return f"{{ {'; '.join(_members(schema))} }}"
        case {"additionalProperties": value}:
            return f"Record<string, {_type(value)}>"
        case {"items": [{"title": _}, *_] as items, "minItems": fewest, "maxItems": _}:
            return f"[{', '.join(_parameter(it, at >= fewest) for at, it in enumerate(items))}]"
        case {"items": list(items), "maxItems": _}:
            return f"[{', '.join(map(_type, items))}]"
        case {"items": list(items)}:
            return f"[{', '.join(map(_parameter, items))}, ...args: unknown[]]"
        case {"items": item}:
            return f"{_operand(item)}[]"
        case {"type": "array"}:
            return "[]"
    kind = schema.get("type")
    return _PLAIN.get(kind, str(kind))


def _operand(schema: Schema) -> str:
    alternatives = schema.get("anyOf") or schema.get("enum") or ()
    return f"({_type(schema)})" if len(alternatives) > 1 else _type(schema)
