"""One WebSocket: the upgrade from polling, and reading."""

import asyncio
import time
from functools import partial
from typing import Any

from aiohttp import WSMsgType, web
from engineio.async_drivers import aiohttp as driver
from engineio.packet import NOOP, Packet

from gamenight.rooms.base.throttle import Bucket
from gamenight.transport.socketio.inbox import MESSAGES_A_TURN, InboxResponse

UPGRADE_SECONDS = 10
_ANSWER_TO_CLOSE_SECONDS = 1
_PACKET_TYPES = frozenset("0123456")
_PONG, _MESSAGE, _UPGRADE = "3", "4", "5"
# A well-behaved client sends next to none of these.
_CONTROL_PAUSE_SECONDS = 0.002


async def open_and_close(request: web.Request) -> web.WebSocketResponse:
    response = web.WebSocketResponse(compress=False, timeout=_ANSWER_TO_CLOSE_SECONDS)
    await response.prepare(request)
    await response.close()
    return response


class WebSocket(driver.WebSocket):  # type: ignore[misc]
    async def __call__(self, environ: dict[str, Any]) -> web.WebSocketResponse:
        # Compression costs about 90 KB a connection, and our messages are tiny.
        size = self.server.max_http_buffer_size
        self._sock = InboxResponse(
            max_msg_size=size, compress=False, timeout=_ANSWER_TO_CLOSE_SECONDS, autoping=False
        )
        request = environ["aiohttp.request"]
        await self._sock.prepare(request)
        self._transport, self._pings = request.transport, Bucket(10, 50, time.monotonic())
        sid = request.query.get("sid")
        if not sid or await self._upgrade(sid):
            await self.handler(self)
        return self._sock

    async def _upgrade(self, sid: str) -> bool:
        """The library's own upgrade stops the polls too early, and for good if it fails."""
        socket = self.server.sockets.get(sid)
        if socket is None:
            return False
        self.server.on_websocket(sid, self._transport)
        try:
            async with asyncio.timeout(UPGRADE_SECONDS):
                upgraded = await self._probe(socket) and await self._receive() == _UPGRADE
        except OSError:  # a timeout is one too
            upgraded = False
        socket.upgrading = False
        if upgraded:
            socket.connected = False  # so the library takes it for a WebSocket from the start
        else:
            self.server.on_websocket(sid, None)
        return upgraded

    async def _probe(self, socket: Any) -> bool:
        if await self._receive() != "2probe":
            return False
        socket.upgrading = True
        if self.server.is_polled(socket):
            socket.queue.put_nowait(Packet(NOOP))
        await self.send("3probe")
        return True

    async def wait(self) -> str | bytes:
        """The next packet for the library's reader."""
        if (socket := self.handler.__self__).upgraded:
            packet = await self._deliver_messages(socket)
        else:
            packet = await self._receive()
        if isinstance(packet, str) and packet[0] != _MESSAGE:
            await asyncio.sleep(_CONTROL_PAUSE_SECONDS)
        return packet

    async def _deliver_messages(self, socket: Any) -> str | bytes:
        """The library spends a task and a timer on each packet. Text messages and pongs need
        neither, so they go straight to their handler. Returns the first other packet."""
        server, inbox = self.server, self._sock.inbox
        take, in_a_row = partial(server.take_event, socket.sid), 0
        pings = socket.queue.pings
        while True:
            if inbox:
                inbox.offer_to(take)
            packet = await self._receive()
            if isinstance(packet, str) and packet[0] == _MESSAGE:
                await server.handlers["message"](socket.sid, packet[1:])
                in_a_row += 1
                if in_a_row % MESSAGES_A_TURN == 0:
                    await asyncio.sleep(0)  # they may all have been waiting in the buffer
            elif packet == _PONG and pings.unanswered:
                socket.schedule_ping()
            else:
                return packet

    async def _receive(self) -> str | bytes:
        while True:
            kind, data, _ = await self._sock.receive()
            if kind is WSMsgType.TEXT and data[:1] in _PACKET_TYPES:
                return str(data)
            if kind is WSMsgType.BINARY:
                return bytes(data)
            if kind not in (WSMsgType.PING, WSMsgType.PONG):
                # A frame that is no packet would kill the reader and leave the socket open.
                raise OSError("the WebSocket has ended")
            # aiohttp would answer any number of pings without letting another room run.
            if not self._pings.take(time.monotonic()):
                self._transport.abort()
                raise OSError("too many pings")
            if kind is WSMsgType.PING:
                await self._sock.pong(data)
