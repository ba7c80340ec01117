"""The way out to one connection of the client under test."""

import asyncio
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any

from gamenight.adapters.messages import Message
from gamenight.rooms.client import Client, Link
from gamenight.transport.socketio.server import Sockets

PONG_SECONDS = 2


class Wire:
    """A link that knows when the client has dealt with what it was sent, and that can be cut.
    If `stepwise`, it holds each event back until the client has dealt with the one before."""

    client: Client

    def __init__(
        self,
        link: Link,
        sockets: Sockets,
        stepwise: bool,
        delivered: Callable[[Client, Message], None],
    ) -> None:
        self._link, self._sockets, self._delivered = link, sockets, delivered
        self._stepwise = stepwise
        self.dead = False
        self._held: deque[Callable[[], None]] = deque()
        self._unconfirmed = False
        self._answers_pings = True

    def send(self, message: Message) -> None:
        self._pass_on(partial(self._deliver, message))

    def answer(self, ack: int, body: dict[str, Any]) -> None:
        self._pass_on(partial(self._link.answer, ack, body))

    def watch_closely(self) -> None:
        """A client that thinks for long must not count as away."""

    def _pass_on(self, write: Callable[[], None]) -> None:
        if self.dead:
            return
        if self._stepwise:
            self._held.append(write)
        else:
            write()

    def _deliver(self, message: Message) -> None:
        self._unconfirmed = True
        self._delivered(self.client, message)
        self._link.send(message)

    async def step(self) -> bool:
        """False once the client has dealt with everything."""
        if self.dead or not (self._held or self._unconfirmed):
            return False
        if self._held:
            self._held.popleft()()
        self._unconfirmed = False
        if self._answers_pings:
            try:
                async with asyncio.timeout(PONG_SECONDS):
                    # Libraries answer a ping before they run the handlers that it was behind.
                    await self._sockets.round_trip(self.client)
                    await self._sockets.round_trip(self.client)
            except TimeoutError:
                self._answers_pings = False
        return True

    def cut(self) -> None:
        self.dead = True
        self._sockets.cut(self.client)
