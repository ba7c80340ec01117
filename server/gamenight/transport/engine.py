"""python-engineio, with remedies for its defaults. Tests in tests/transport pin each one."""

import asyncio
from typing import Any

import engineio
from aiohttp import WSMsgType, web
from engineio.async_drivers import aiohttp as driver
from engineio.payload import Payload

# At the default of 16, a larger polling POST is dropped whole and still answered 200.
Payload.max_decode_packets = 10_000

_PACKET_TYPES = frozenset("0123456")


class _WebSocket(driver.WebSocket):  # type: ignore[misc]
    async def __call__(self, environ: dict[str, Any]) -> web.WebSocketResponse:
        # Compression costs about 90 KB a connection, and our messages are tiny.
        size = self.server.max_http_buffer_size
        self._sock = web.WebSocketResponse(max_msg_size=size, compress=False, timeout=1)
        request = environ["aiohttp.request"]
        await self._sock.prepare(request)
        self.server.on_websocket(request)
        await self.handler(self)
        return self._sock

    async def wait(self) -> str | bytes:
        message = await self._sock.receive()
        # A frame that is no packet would kill the library's reader and leave the socket open.
        if message.type is WSMsgType.BINARY or (
            message.type is WSMsgType.TEXT and message.data[:1] in _PACKET_TYPES
        ):
            data: str | bytes = message.data
            return data
        raise OSError("the WebSocket has ended")


class _Body:
    """The library reads a POST once, and so gets only its first TCP segment."""

    def __init__(self, body: bytes) -> None:
        self._body = body

    async def read(self, length: int) -> bytes:
        return self._body


async def _translate(request: web.Request) -> dict[str, Any]:
    environ: dict[str, Any] = driver.translate_request(request)
    if request.method == "POST":
        body = await request.read()
        try:
            Payload(encoded_payload=body.decode())
        except (ValueError, LookupError):
            # The library would log a traceback, drop every packet and answer 200.
            raise web.HTTPBadRequest(text="The body is not an Engine.IO payload.") from None
        environ["wsgi.input"], environ["CONTENT_LENGTH"] = _Body(body), str(len(body))
    return environ


class Outbox(asyncio.Queue[Any]):
    """A connection's unsent packets. It knows their size, and hands them out in small batches,
    because a stock Python client hangs up on a poll that holds more than 16."""

    BATCH = 16

    def __init__(self) -> None:
        super().__init__()
        self.size = 0
        self._taken = 0

    def put_nowait(self, item: Any) -> None:
        self.size += _size(item)
        super().put_nowait(item)

    async def get(self) -> Any:
        self._taken = 0
        return await super().get()

    def get_nowait(self) -> Any:
        if self._taken == self.BATCH:
            raise asyncio.QueueEmpty
        item = super().get_nowait()
        self._taken += 1
        self.size -= _size(item)
        return item

    def end(self) -> None:
        """Drop what is unsent, and release whoever is waiting for more."""
        while not self.empty():
            super().get_nowait()
            self.task_done()
        self.size = 0
        self.put_nowait(None)


def _size(packet: Any) -> int:
    return len(packet.data) if packet and isinstance(packet.data, str | bytes) else 0


class Engine(engineio.AsyncServer):  # type: ignore[misc]
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._async = {**driver._async, "websocket": _WebSocket, "translate_request": _translate}

    def create_queue(self) -> Outbox:
        return Outbox()
