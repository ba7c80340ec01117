"""Listening in on every event. While nobody listens, it is not in the way."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple

import msgspec

from gamenight.adapters.messages import Message
from gamenight.rooms.client import Client

Direction = Literal["in", "out", "ack"]


class Crossing(NamedTuple):
    """`data` is `[name, *arguments]`, or an ack's body whether or not the client asked for it."""

    client: Client
    direction: Direction
    data: Any


Listener = Callable[[Crossing], None]


def as_received(message: Message) -> Any:
    codec = msgspec.msgpack if message.binary else msgspec.json
    return codec.decode(codec.encode(message))


class _TappedLink:
    def __init__(self, client: Client) -> None:
        self._client, self._inner = client, client.link

    def answer(self, ack: int, body: dict[str, Any]) -> None:
        self._inner.answer(ack, body)

    def watch_closely(self) -> None:
        self._inner.watch_closely()

    def send(self, message: Message) -> None:
        if self._client.tap:
            self._client.tap(self._client, "out", as_received(message))
        self._inner.send(message)


class Wiretap:
    def __init__(self, clients: Mapping[str, Client]) -> None:
        self._clients = clients
        self._listeners: list[Listener] = []
        self.turned_away: list[Callable[[str], None]] = []

    def turn_away(self, attempt: str) -> None:
        """`attempt` is a noun phrase for a connection that never became a client."""
        for listener in self.turned_away:
            listener(attempt)

    def listen(self, listener: Listener) -> Callable[[], None]:
        """Returns the way to stop."""
        self._listeners.append(listener)
        for client in self._clients.values():
            self.attach(client)
        return lambda: self._listeners.remove(listener)

    def attach(self, client: Client) -> None:
        if self._listeners and client.tap is None:
            client.tap, client.link = self._report, _TappedLink(client)

    def _report(self, client: Client, direction: Direction, data: Any) -> None:
        for listener in self._listeners:
            listener(Crossing(client, direction, data))
