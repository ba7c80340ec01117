"""One room and all its seats.

Each seat is a bare `Line`, since a `Client` would retry refusals and reconnect, hiding both.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from time import perf_counter
from typing import Any

from gamenight.kit.game import AnyGame
from gamenight_client.errors import ConnectionLost, Refused, Unreachable
from gamenight_client.line import Line
from gamenight_client.load.tally import Tally
from gamenight_client.load.target import Target

AFTER_REFUSAL_SECONDS = 0.05
SILENCE_SECONDS = 10


class Table:
    def __init__(self, target: Target, game: AnyGame, tally: Tally) -> None:
        self._target, self._game, self._tally = target, game, tally
        self._lines: list[Line] = []
        self._views: dict[Line, dict[str, Any]] = {}
        self._seq = 0
        self._leaving = False
        self._news = asyncio.Event()

    async def open(self) -> None:
        # Connections first, so that a refused one leaves no empty room behind.
        for seat in range(max(self._game.seats)):
            line = Line(self._target.http, self._game.namespace, partial(self._receive, seat))
            line.dropped.add_done_callback(lambda _: self._news.set())
            self._lines.append(line)
            try:
                await line.open(self._target.url, "websocket")
            except Unreachable:
                self._lines.pop()
                raise await self._target.handshake_fault() from None
        room = await self._target.create_room(self._game, len(self._lines))
        for seat, line in enumerate(self._lines, 1):
            await _ask(line, "room:join", {"room": room, "name": f"Load {seat}"})
        self._tally.rooms += 1
        self._tally.connections += len(self._lines)

    async def play(self, due: float, gap: float, end: float) -> None:
        """A move every `gap` seconds from `due` until `end`, each after the ack of the last."""
        while max(due, perf_counter()) < end:
            await asyncio.sleep(due - perf_counter())
            try:
                async with asyncio.timeout(SILENCE_SECONDS):
                    await self._step()
            except Refused as refusal:
                self._tally.error(refusal.code, refusal.message)
                await asyncio.sleep(AFTER_REFUSAL_SECONDS)
            # A room that has fallen behind does not make up for it in a burst.
            due = max(due + gap, perf_counter() - gap)

    async def leave(self) -> None:
        self._leaving = True  # a match won by forfeit is not a finished one
        for line in self._lines:
            if line in self._views and not line.dropped.done():
                with suppress(ConnectionLost):
                    while (await line.call("room:leave", ())).get("error") == "rate_limited":
                        await asyncio.sleep(AFTER_REFUSAL_SECONDS)
        await asyncio.gather(*(line.close() for line in self._lines))

    async def _step(self) -> None:
        await self._until(lambda: self._next() is not None)
        line = self._next()
        assert line is not None
        view = self._views[line]
        if view["result"]:
            await self._rematch(view["match"])
            await self._step()
            return
        sent = perf_counter()
        ack = await _ask(line, *view["legal"][0])
        self._tally.move(perf_counter() - sent)
        self._seq = ack["seq"]

    async def _rematch(self, finished: str) -> None:
        for line in self._lines:
            await _ask(line, "room:rematch")
        await self._until(lambda: all(view["match"] != finished for view in self._views.values()))

    def _next(self) -> Line | None:
        """A seat that has seen the last move, and can move or knows that the match is over."""
        for line, view in self._views.items():
            if view["seq"] >= self._seq and (view["legal"] or view["result"]):
                return line
        return None

    async def _until(self, condition: Callable[[], bool]) -> None:
        while not any(line.dropped.done() for line in self._lines):
            if condition():
                return
            self._news.clear()
            await self._news.wait()
        raise ConnectionLost

    def _receive(self, seat: int, event: str, *args: Any) -> None:
        if event != "room:view":
            return
        line, view = self._lines[seat], args[0]
        before = self._views.get(line)
        if seat == 0 and view["result"] and before and not before["result"] and not self._leaving:
            self._tally.matches += 1
        self._views[line] = view
        self._news.set()


async def _ask(line: Line, event: str, *args: Any) -> dict[str, Any]:
    ack = await line.call(event, args)
    if not ack["ok"]:
        raise Refused(ack["error"], ack["message"])
    return ack
