"""Sends a request, and notes the longest stall of the server's loop that came of it."""

import io
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any

import aiohttp
import msgspec

from benchmarks.harness import Json
from benchmarks.stalls.client import (
    Client,
    close,
)
from benchmarks.stalls.probe import SECRET, ProbedServer

ADMIN = {"Authorization": f"Bearer {SECRET}"}


class Bench:
    def __init__(self, server: ProbedServer, http: aiohttp.ClientSession) -> None:
        self.server, self.http = server, http
        self.longest: dict[tuple[str, str], tuple[float, float]] = {}
        """In ms of CPU and of wall time, by request and case."""
        self.notes: list[str] = []

    async def _note(self, request: str, case: str = "") -> None:
        cpu, wall = await self.server.ask("stall")
        before = self.longest.get((request, case), (0, 0))
        self.longest[request, case] = max(before[0], cpu), max(before[1], wall)

    @asynccontextmanager
    async def timing(self, request: str, case: str = "") -> AsyncIterator[None]:
        # Nothing goes uncounted, so a garbage collection cannot slip between two rows.
        await self._note("all that sets the scenes")
        yield
        await self._note(request, case)

    async def emit(self, client: Client, *event: object, case: str = "") -> Json:
        async with self.timing(row_of(f"{client.game} {event[0]}"), case):
            return await client.call(*event)

    async def fetch(
        self, route: str, path: str = "", case: str = "", status: int = 0, **options: Any
    ) -> bytes:
        """`route` is as the router has it, such as `GET /api/rooms/{room}`."""
        method, template = route.split()
        async with (
            self.timing(route, case),
            self.http.request(method, path or template, **options) as response,
        ):
            body = await response.read()
        if not (response.status == status if status else response.ok):
            raise RuntimeError(f"{route} gave {response.status}: {body[:200]!r}")
        return body

    async def fetch_json(self, route: str, case: str, body: object) -> Json:
        """Sent in UTF-8, as a browser does. aiohttp would escape it to twice the size."""
        answer = await self.fetch(route, case=case, data=io.BytesIO(msgspec.json.encode(body)))
        return msgspec.json.decode(answer, type=Json)

    async def clear(self, room: str, clients: Sequence[Client]) -> None:
        path = f"/api/admin/rooms/{room}"
        await self.fetch("DELETE /api/admin/rooms/{room}", path, headers=ADMIN)
        await close(clients)


def row_of(request: str) -> str:
    """The events that all games share have one row each."""
    return re.sub(r"^\w+ (?=room:|resident:)", "", request)
