"""Lets an address's HTTP requests in one by one, so that a flood of them cannot hold the loop."""

import asyncio
from collections.abc import Container
from weakref import WeakValueDictionary

from aiohttp import web
from aiohttp.typedefs import Handler

from gamenight.transport.network import Network

GAP_SECONDS = 0.003
# A body may be thousands of packets, each to be parsed. A picture is few, hence the cap.
BYTES_A_SECOND = 500_000
LONGEST_GAP_SECONDS = 0.08


class HttpThrottle:
    def __init__(self, network: Network, sessions: Container[str]) -> None:
        self._network, self._sessions = network, sessions
        self._gates: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @web.middleware
    async def middleware(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        # A polling session has a gate of its own, so that a class behind one router can all poll.
        session = request.query.get("sid", "") if request.path == "/socket.io/" else ""
        sender = session if session in self._sessions else self._network.address(request)
        body_seconds = (request.content_length or 0) / BYTES_A_SECOND
        async with self._gates.setdefault(sender, asyncio.Lock()):
            await asyncio.sleep(GAP_SECONDS + min(LONGEST_GAP_SECONDS, body_seconds))
        return await handler(request)
