"""The AsyncAPI 3 document, written from the server's side: it receives what a client sends."""

import json
from collections.abc import Mapping
from importlib.metadata import version

from gamenight.engine.game import AnyGame
from gamenight.schema.protocol import Event, Namespace, Protocol
from gamenight.schema.shapes import Schema, ref

_DESCRIPTION = (
    "Socket.IO, on the path /socket.io/. A channel is a namespace and a message's name is the "
    "event's. A payload lists the event's arguments, which are emitted separately and never as one "
    "array. A reply is the one argument of the ack callback. A string of the format binary is a "
    "binary attachment."
)
_ACKS = {
    "Ack": "The answer to an event. For a move it has the `seq` that the move made.",
    "SeatAck": "The answer to `room:join` and `room:resume`.",
    "RoomAck": "The answer to `room:watch` and `room:claim`.",
    "SwitchAck": "The answer to `room:switch`.",
}


def document(games: Mapping[str, AnyGame]) -> Schema:
    protocol = Protocol(games)
    namespaces = [*protocol.games, protocol.lobby]
    return {
        "asyncapi": "3.0.0",
        "info": {
            "title": "Game Night",
            "version": version("gamenight"),
            "description": _DESCRIPTION,
        },
        "defaultContentType": "application/json",
        "channels": {each.id: _channel(each) for each in namespaces},
        "operations": {
            _key(namespace, event): _operation(namespace, event)
            for namespace in namespaces
            for event in (*namespace.client, *namespace.server)
        },
        "components": {
            "messages": {name: {"summary": it, "payload": ref(name)} for name, it in _ACKS.items()},
            "schemas": protocol.schemas,
        },
    }


def document_text(games: Mapping[str, AnyGame]) -> str:
    return json.dumps(document(games), indent=2)


def _key(namespace: Namespace, event: Event) -> str:
    sender = "client" if event.ack else "server"
    return f"{namespace.id}.{sender}.{event.name.replace(':', '.')}"


def _channel(namespace: Namespace) -> Schema:
    messages: dict[str, Schema] = {}
    for event in (*namespace.client, *namespace.server):
        message = {"name": event.name, "summary": event.summary, "payload": event.arguments}
        messages[_key(namespace, event)] = message
        if event.ack:
            messages[event.ack] = {"$ref": f"#/components/messages/{event.ack}"}
    return {"address": namespace.address, "title": namespace.title, "messages": messages}


def _operation(namespace: Namespace, event: Event) -> Schema:
    def on_channel(message: str) -> Schema:
        channel = f"#/channels/{namespace.id}"
        return {
            "channel": {"$ref": channel},
            "messages": [{"$ref": f"{channel}/messages/{message}"}],
        }

    operation = on_channel(_key(namespace, event))
    if event.ack:
        return {"action": "receive", **operation, "reply": on_channel(event.ack)}
    return {"action": "send", **operation}
