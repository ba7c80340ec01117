"""python-engineio, with remedies for its defaults. Tests in tests/transport pin each one."""

import asyncio
import re
import time
from typing import Any

import engineio
from aiohttp import WSMsgType, web
from engineio.async_drivers import aiohttp as driver
from engineio.payload import Payload

from gamenight.rooms.throttle import Bucket

MOST_PACKETS = 2048
# At the default of 16, a larger polling POST is dropped whole and still answered 200.
Payload.max_decode_packets = max(Payload.max_decode_packets, MOST_PACKETS)

_PACKET_TYPES = frozenset("0123456")
_MESSAGE = "4"
_MESSAGES_A_TURN = 16
# A well-behaved client sends one of these a heartbeat, and two to upgrade.
_CONTROL_PAUSE_SECONDS = 0.002
_CONTROLS_A_POST = 8
_PACKET = re.compile(r"[0-6].*|b[A-Za-z0-9+/]*={0,2}", re.DOTALL)


class _WebSocket(driver.WebSocket):  # type: ignore[misc]
    async def __call__(self, environ: dict[str, Any]) -> web.WebSocketResponse:
        # Compression costs about 90 KB a connection, and our messages are tiny.
        size = self.server.max_http_buffer_size
        self._sock = web.WebSocketResponse(
            max_msg_size=size, compress=False, timeout=1, autoping=False
        )
        request = environ["aiohttp.request"]
        await self._sock.prepare(request)
        self._transport, self._pings = request.transport, Bucket(10, 50, time.monotonic())
        self.server.on_websocket(request)
        await self.handler(self)
        return self._sock

    async def wait(self) -> str | bytes:
        """The next packet for the library's reader, which spends a task and a timer on each. Text
        messages need neither, so once the upgrade is done they go straight to their handler."""
        socket, deliver = self.handler.__self__, self.server.handlers["message"]
        in_a_row = 0
        while True:
            kind, data, _ = await self._sock.receive()
            if kind is WSMsgType.TEXT and data[:1] == _MESSAGE and socket.upgraded:
                await deliver(socket.sid, data[1:])
                in_a_row += 1
                if in_a_row % _MESSAGES_A_TURN == 0:
                    await asyncio.sleep(0)  # they may all have been waiting in the buffer
            elif kind is WSMsgType.BINARY:
                return bytes(data)
            elif kind is WSMsgType.TEXT and data[:1] in _PACKET_TYPES:
                await asyncio.sleep(_CONTROL_PAUSE_SECONDS)
                return str(data)
            # aiohttp would answer any number of pings without letting another room run.
            elif kind in (WSMsgType.PING, WSMsgType.PONG) and self._pings.take(time.monotonic()):
                if kind is WSMsgType.PING:
                    await self._sock.pong(data)
            else:
                # A frame that is no packet would kill the reader and leave the socket open.
                if kind in (WSMsgType.PING, WSMsgType.PONG):
                    self._transport.abort()
                raise OSError("the WebSocket has ended")


class _Body:
    """The library reads a POST once, and so gets only its first TCP segment."""

    def __init__(self, body: bytes) -> None:
        self._body = body

    async def read(self, length: int) -> bytes:
        return self._body


def _is_payload(body: bytes) -> bool:
    try:
        packets = body.decode().split("\x1e", MOST_PACKETS) if body else []
    except UnicodeError:
        return False
    return (
        len(packets) <= MOST_PACKETS
        and all(
            _PACKET.fullmatch(each) and (each[0] != "b" or len(each) % 4 == 1) for each in packets
        )
        and all(len(each) < 20 for each in packets if each[0] not in "4b")
        and sum(each[0] not in "4b" for each in packets) <= _CONTROLS_A_POST
    )


async def _translate(request: web.Request) -> dict[str, Any]:
    environ: dict[str, Any] = driver.translate_request(request)
    if request.method == "POST":
        body = await request.read()
        if not _is_payload(body):
            # The library would log a traceback, drop every packet and answer 200.
            raise web.HTTPBadRequest(text="The body is not an Engine.IO payload.")
        environ["wsgi.input"], environ["CONTENT_LENGTH"] = _Body(body), str(len(body))
    return environ


class Outbox(asyncio.Queue[Any]):
    """A connection's unsent packets. It knows their size, and hands them out in small batches,
    because a stock Python client hangs up on a poll that holds more than 16."""

    BATCH = 16

    def __init__(self) -> None:
        super().__init__()
        self.size = 0
        self.drained = False
        """Its reader has sent all that it took, and is waiting for more."""
        self._taken = 0

    def put_nowait(self, item: Any) -> None:
        self.drained = False
        self.size += _size(item)
        super().put_nowait(item)

    async def get(self) -> Any:
        self._taken, self.drained = 0, self.empty()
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
    return byte_length(packet.data) if packet and isinstance(packet.data, str | bytes) else 1


def byte_length(data: str | bytes) -> int:
    return len(data if isinstance(data, bytes) or data.isascii() else data.encode())


class Engine(engineio.AsyncServer):  # type: ignore[misc]
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._async = {**driver._async, "websocket": _WebSocket, "translate_request": _translate}
        self._posting: set[str] = set()

    async def handle_request(self, request: web.Request) -> Any:
        if request.method != "POST":
            return await super().handle_request(request)
        # As the protocol says, a second POST ends the session: it would double its share.
        sid = request.query.get("sid", "")
        if sid in self._posting:
            if socket := self.sockets.get(sid):
                await socket.close(wait=False, abort=True)
            raise web.HTTPBadRequest(text="This session has another POST under way.")
        self._posting.add(sid)
        try:
            return await super().handle_request(request)
        finally:
            self._posting.discard(sid)

    def start_background_task(self, target: Any, *args: Any) -> asyncio.Task[Any]:
        task: asyncio.Task[Any] = super().start_background_task(target, *args)
        if target.__name__ == "_send_ping":
            target.__self__.next_ping = task  # so that a closed socket need not outlive it
        return task

    def create_queue(self) -> Outbox:
        return Outbox()
