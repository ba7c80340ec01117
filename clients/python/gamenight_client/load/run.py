"""A run: open the rooms, play, leave. Each stage has a deadline."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from functools import partial
from time import perf_counter, process_time
from typing import NamedTuple

import aiohttp

from gamenight.engine.game import AnyGame
from gamenight_client.errors import ConnectionLost, Refused, Unreachable
from gamenight_client.load.room import Room
from gamenight_client.load.tally import Tally
from gamenight_client.load.target import Target

OPENING_AT_ONCE = 8
GRACE_SECONDS = 2
TICK_SECONDS = 0.1
_SILENT = "The server stopped answering a room."


class Plan(NamedTuple):
    url: str
    game: AnyGame
    rooms: int
    seconds: float
    rate: float
    """Moves a second in all rooms together; 0 is unpaced."""


class Run:
    def __init__(
        self, plan: Plan, show: Callable[[Tally], None], password: str | None = None
    ) -> None:
        self._plan, self._show, self._password = plan, show, password
        self._tally = Tally()
        self._rooms: list[Room] = []
        self._seated: list[Room] = []

    async def measure(self) -> Tally:
        """When cancelled, as Ctrl+C does, it still leaves its rooms and returns what it has."""
        async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http:
            target = Target(http, self._plan.url, self._password)
            try:
                await target.greet(self._plan.game)
                await self._open(target)
                await self._play()
            except asyncio.CancelledError:
                self._tally.interrupted = True
            finally:
                leaving = [asyncio.create_task(room.leave()) for room in self._rooms]
                await _finish(leaving, GRACE_SECONDS + len(leaving) / 50)
        return self._tally

    async def _open(self, target: Target) -> None:
        async def open_rooms() -> None:
            while len(self._rooms) < self._plan.rooms and not self._tally.errors:
                self._rooms.append(room := Room(target, self._plan.game, self._tally))
                await room.open()
                self._seated.append(room)
                self._show(self._tally)

        openers = [self._start(open_rooms) for _ in range(OPENING_AT_ONCE)]
        for _ in range(await _finish(openers, 10 + self._plan.rooms / 10)):
            self._tally.error("timeout", "A room did not open in time.")

    async def _play(self) -> None:
        if not self._seated:
            return
        plan, tally = self._plan, self._tally
        start, cpu_at_start = perf_counter(), process_time()
        end, step = start + plan.seconds, 1 / plan.rate if plan.rate else 0
        gap = step * len(self._seated)
        playing = [
            self._start(partial(room.play, start + number * step, gap, end))
            for number, room in enumerate(self._seated)
        ]
        try:
            ticks, overslept = 0, 0.0
            while (now := perf_counter()) < end:
                if tally.errors and all(task.done() for task in playing):
                    break
                pause = min(TICK_SECONDS, end - now)
                await asyncio.sleep(pause)
                ticks, overslept = ticks + 1, overslept + perf_counter() - now - pause
                tally.seconds, tally.lateness = perf_counter() - start, overslept / ticks
                tally.cpu_seconds = process_time() - cpu_at_start
                self._show(tally)
        except asyncio.CancelledError:
            await _finish(playing, 0)
            raise
        for _ in range(await _finish(playing, GRACE_SECONDS)):
            tally.error("timeout", _SILENT)

    def _start(self, job: Callable[[], Awaitable[None]]) -> asyncio.Task[None]:
        async def counting_faults() -> None:
            try:
                await job()
            except Refused as refusal:
                self._tally.error(refusal.code, refusal.message)
            except Unreachable as fault:
                self._tally.error("unreachable", str(fault))
            except ConnectionLost:
                self._tally.error("connection_lost", "A connection dropped; its room stopped.")
            except TimeoutError:
                self._tally.error("timeout", _SILENT)

        return asyncio.create_task(counting_faults())


async def _finish(tasks: Collection[asyncio.Task[None]], seconds: float) -> int:
    """Cancel the tasks that are not done within `seconds`, and return how many those were."""
    if not tasks:
        return 0
    try:
        done, late = await asyncio.wait(tasks, timeout=seconds)
    finally:
        for task in tasks:
            task.cancel()
    for task in done:
        task.result()
    return len(late)
