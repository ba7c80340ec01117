"""The start-up check that the libraries still have the undocumented members this package uses.

Most are overridden or assigned, so the loss of one would otherwise lift a limit without a word.
"""

from operator import attrgetter
from types import SimpleNamespace

import socketio
from aiohttp import web, web_ws
from engineio import async_socket

from gamenight.settings import CannotStart

REQUIRED = (
    "socketio._binary_packet",
    "socketio._engineio_server_class",
    "socketio._handle_ack",
    "socketio._handle_connect",
    "socketio._handle_disconnect",
    "socketio._handle_eio_connect",
    "socketio._handle_eio_disconnect",
    "socketio._handle_eio_message",
    "socketio._handle_event",
    "socketio.manager.basic_leave_room",
    "engineio._async",
    "engineio._bad_request",
    "engineio._make_response",
    "engineio._ok",
    "engineio.create_queue",
    "engineio.handlers",
    "engineio.ping_interval_grace_period",
    "socket._websocket_handler.__self__",
    "socket.closed",
    "socket.connected",
    "socket.last_ping",
    "socket.poll",
    "socket.queue",
    "socket.schedule_ping",
    "socket.sid",
    "socket.upgraded",
    "socket.upgrading",
    "aiohttp.WebSocketReader",
    "RequestHandler._message_tail",
    "RequestHandler._payload_parser",
    "WebSocketResponse._max_msg_size",
    "WebSocketResponse._parser",
    "WebSocketResponse._post_start",
    "WebSocketResponse._reader",
)


def check_libraries() -> None:
    server = socketio.AsyncServer(async_mode="aiohttp")
    samples = SimpleNamespace(
        socketio=server,
        engineio=server.eio,
        socket=async_socket.AsyncSocket(server.eio, ""),
        aiohttp=web_ws,
        RequestHandler=web.RequestHandler,
        WebSocketResponse=web.WebSocketResponse(),
    )
    if gone := ", ".join(hook for hook in REQUIRED if not _has(samples, hook)):
        raise CannotStart(
            f"The installed Socket.IO libraries lack {gone}: "
            "reinstall gamenight to get the versions it needs."
        )


def _has(root: object, path: str) -> bool:
    try:
        attrgetter(path)(root)
    except AttributeError:
        return False
    return True
