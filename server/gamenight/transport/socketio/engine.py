"""python-engineio, with remedies for its defaults. Each one has its test."""

import asyncio
import re
from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

import engineio
from aiohttp import web
from engineio.async_drivers import aiohttp as driver
from engineio.packet import CLOSE, NOOP, Packet
from engineio.payload import Payload

from gamenight.rooms.base.pacing import Quota
from gamenight.transport.socketio.outbox import Outbox
from gamenight.transport.socketio.websocket import WebSocket, open_and_close

MOST_PACKETS = 2048
# At the default of 16, a larger polling POST is dropped whole and still answered 200.
Payload.max_decode_packets = max(Payload.max_decode_packets, MOST_PACKETS)

_CONTROLS_A_POST = 8
_HANDSHAKES_A_TURN = 20
"""When the Wi-Fi is back, a whole crowd connects at once."""
_PACKET = re.compile(r"[0-6].*|b[A-Za-z0-9+/]*={0,2}", re.DOTALL)


class _Body:
    """The library reads a POST once, and so gets only its first TCP segment."""

    def __init__(self, body: bytes) -> None:
        self._body = body

    async def read(self, length: int) -> bytes:
        return self._body


def _is_payload(body: bytes) -> bool:
    try:
        packets = body.decode().split("\x1e", MOST_PACKETS)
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
    # Of a repeated parameter, the library must see the value that was checked here.
    environ["QUERY_STRING"] = urlencode({name: request.query[name] for name in request.query})
    if request.method == "POST":
        body = await request.read()
        environ["wsgi.input"], environ["CONTENT_LENGTH"] = _Body(body), str(len(body))
    return environ


def _route(app: web.Application, engine: "Engine", path: str) -> None:
    app.router.add_route("*", path, engine.handle_request)


def _abandoned(request: web.Request) -> bool:
    return request.transport is None or request.transport.is_closing()


async def _end(socket: Any) -> None:
    """Ends a polling session, and tells a waiting poll so."""
    if not socket.upgraded:
        socket.queue.put_nowait(Packet(CLOSE))
        await socket.close(wait=False, abort=True)


class Engine(engineio.AsyncServer):  # type: ignore[misc]
    # The library builds the engine, so the Socket.IO server sets these afterwards.
    screen: Callable[[web.Request], str | None]
    on_websocket: Callable[[str, asyncio.Transport | None], None]
    take_event: Callable[[str, str], bool]

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._async = {
            **driver._async,
            "create_route": _route,
            "translate_request": _translate,
            "websocket": WebSocket,
        }
        # A session may have one request of each kind at a time: "GET", "POST" and "websocket".
        self._under_way: set[tuple[str, str]] = set()
        self._handshakes = Quota(_HANDSHAKES_A_TURN)

    def is_polled(self, socket: Any) -> bool:
        return (socket.sid, "GET") in self._under_way

    async def handle_request(self, request: web.Request) -> Any:
        if "sid" not in request.query:
            await self._handshakes.wait()
        if _abandoned(request):
            raise web.HTTPRequestTimeout  # delivered after the client gave up on it
        if objection := self.screen(request):
            return await self._refuse(request, f"The server turned away {objection}.")
        socket = self.sockets.get(request.query.get("sid"))
        if socket is None or request.method == "OPTIONS":
            return await super().handle_request(request)
        kind = "websocket" if request.query["transport"] == "websocket" else request.method
        taken = (socket.sid, kind) in self._under_way
        if kind == "websocket" and (taken or socket.upgraded):
            return await open_and_close(request)
        if taken:
            await _end(socket)
            return await self._refuse(request, f"This session has another {kind} under way.")
        self._under_way.add((socket.sid, kind))
        try:
            if kind == "GET":
                return await self._poll(request, socket)
            if kind == "POST":
                return await self._post(request, socket)
            return await super().handle_request(request)
        finally:
            self._under_way.discard((socket.sid, kind))

    async def _poll(self, request: web.Request, socket: Any) -> Any:
        response = await super().handle_request(request)
        if _abandoned(request) and not socket.upgrading:
            await _end(socket)  # or the next poll would go on as if nothing were missing
        return response

    async def _post(self, request: web.Request, socket: Any) -> Any:
        try:
            body = await request.read()
        except (web.HTTPRequestEntityTooLarge, ConnectionError):
            await _end(socket)
            raise
        if not _is_payload(body):
            # The library would log a traceback, drop every packet and answer 200.
            await _end(socket)
            return await self._refuse(request, "The body is not an Engine.IO payload.")
        return await super().handle_request(request)

    async def _refuse(self, request: web.Request, reason: str) -> Any:
        """With the CORS headers, so that a page on another origin can read the reason."""
        environ = driver.translate_request(request)
        return await self._make_response(self._bad_request(reason), environ)

    def _ok(self, packets: list[Packet] | None = None, **options: Any) -> Any:
        """The library answers a POST in capitals, and an ended poll with no packet at all."""
        if packets is None:
            return {**super()._ok(**options), "response": b"ok"}
        return super()._ok(packets or [Packet(NOOP)], **options)

    def create_queue(self) -> Outbox:
        return Outbox()
