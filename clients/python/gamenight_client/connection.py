"""One Socket.IO connection, from its handshake until it drops."""

import asyncio
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

import aiohttp
import socketio
from engineio.payload import Payload

from gamenight_client.changes import Changes, Missed
from gamenight_client.errors import ConnectionLost, Unreachable

# At its default of 16, python-engineio hangs up on a longer poll.
Payload.max_decode_packets = max(Payload.max_decode_packets, 10_000)

ANSWER_SECONDS = 30


class Connection:
    def __init__(
        self, http: aiohttp.ClientSession, namespace: str, on_event: Callable[..., None]
    ) -> None:
        self._namespace, self._on_event, self._changes = namespace, on_event, Changes()
        self.dropped: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._socket = socketio.AsyncClient(
            reconnection=False, handle_sigint=False, http_session=http
        )
        self._socket.on("*", on_event, namespace=namespace)
        self._socket.on("room:change", self._follow, namespace=namespace)
        self._socket.on("disconnect", self.drop, namespace=namespace)

    def _follow(self, *change: Any) -> None:
        try:
            whole = self._changes.whole(*change)
        except Missed:
            self.drop()
        else:
            self._on_event(*whole)

    def drop(self, *_: object) -> None:
        if not self.dropped.done():
            self.dropped.set_result(None)

    async def open(self, url: str, transport: str, auth: dict[str, str] | None = None) -> None:
        try:
            await self._socket.connect(
                url,
                socketio_path=f"{urlsplit(url).path}/socket.io",
                namespaces=[self._namespace],
                auth={"changes": True, **(auth or {})},
                transports=[transport],
                wait_timeout=ANSWER_SECONDS,
            )
        except (socketio.exceptions.ConnectionError, aiohttp.ClientError, ValueError, OSError):
            raise Unreachable(f"No Game Night server answers at {url}.") from None

    async def call(self, event: str, args: tuple[Any, ...]) -> dict[str, Any]:
        answer: asyncio.Future[Any] = asyncio.get_running_loop().create_future()
        try:
            await self._socket.emit(event, args, self._namespace, callback=answer.set_result)
        except socketio.exceptions.BadNamespaceError:
            self.drop()
        either = (answer, self.dropped)
        await asyncio.wait(either, timeout=ANSWER_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        if not answer.done():
            self.drop()
            raise ConnectionLost(f"The connection dropped before {event} was answered.")
        ack: dict[str, Any] = answer.result()
        return ack

    async def close(self) -> None:
        await self._socket.disconnect()
        self.drop()
