"""When to kill: the one server on SQLite, or one of several on Redis."""

import asyncio
import os
import re
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random

from benchmarks.chaos.player import Evening
from benchmarks.chaos.servers import Server, is_listening
from benchmarks.chaos.tables import Table, find_stuck

# sqlite.org/walformat.html: a checkpoint locks this byte of the -shm file.
CHECKPOINT_LOCK = 121


class Kills:
    def __init__(
        self, servers: list[Server], evening: Evening, tables: list[Table], chance: Random
    ) -> None:
        self.servers, self.evening, self.tables, self.chance = servers, evening, tables, chance
        self.moments: Counter[str] = Counter()
        """What the kills found the server at, whatever they were aimed at."""
        self.stuck: list[str] = []

    async def kill_the_only_server(self, number: int, database: Path) -> None:
        (server,), evening, chance = self.servers, self.evening, self.chance
        if number % 10 in (3, 4):
            await asyncio.sleep(chance.uniform(0, server.start_seconds))
            moment = "between moves" if is_listening(server.port) else "while starting"
        else:
            await server.ready()
            evening.server_up.set()
            if number % 30 == 29:
                # A restart puts 5 s on every clock, so only a long life sees one run out.
                await asyncio.gather(asyncio.sleep(6), self._check_rooms())
            await self._wait_for_moves(chance.randint(1, 80))
            if number % 10 == 2:
                hit = await asyncio.to_thread(_wait_for_a_checkpoint, database, chance.random())
                moment = "in a checkpoint" if hit else "between moves"
            else:
                moment = await self._wait_for_an_event(number)
        evening.server_up.clear()
        self._restart(server, moment)

    async def kill_a_node(self, number: int) -> None:
        """Mostly the one with the most rooms: after a takeover the others may have none."""
        for server in self.servers:
            await server.ready()
        if number % 5 == 4:
            await asyncio.sleep(self.chance.uniform(3.5, 4.5))  # about when the last lease lapses
        else:
            await self._check_rooms()
            await asyncio.sleep(self.chance.uniform(0.2, 1.5))
        rooms = {server: await self._count_rooms(server) for server in self.servers}
        busiest = max(self.servers, key=rooms.__getitem__)
        server = self.chance.choice(self.servers) if number % 4 == 3 else busiest
        await self._wait_for_an_event(number)
        self._restart(server, "with rooms" if rooms[server] else "without rooms")

    def _restart(self, server: Server, moment: str) -> None:
        server.kill()
        server.launch()
        self.moments[moment] += 1

    async def _check_rooms(self) -> None:
        """With no drops meanwhile, since a new connection might set a stuck room going."""
        self.evening.dropping = False
        without_clocks = [table for table in self.tables if not table.kind.idler]
        self.stuck += await find_stuck(without_clocks, Table.plays_on)
        self.evening.dropping = True

    async def _wait_for_moves(self, count: int) -> None:
        """Not for a time, so that a life on a slow machine is as eventful."""
        acked, deadline = self.evening.claims.acked, time.monotonic() + 3
        enough = len(acked) + count
        while len(acked) < enough and time.monotonic() < deadline:
            await asyncio.sleep(0.02)

    async def _wait_for_an_event(self, number: int) -> str:
        evening = self.evening
        aims = [(evening.party_event_sent, "just after a switch or start")] if number % 2 else []
        for sent, moment in (*aims, (evening.move_sent, "just after a move or vote")):
            sent.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(sent.wait(), 0.5)
                time.sleep(self.chance.uniform(0, 0.001))  # the event loop's timers are too coarse
                return moment
        return "between moves"

    async def _count_rooms(self, server: Server) -> float:
        async with self.evening.http.get(f"{server.url}/metrics") as response:
            counts = re.findall(r"^gamenight_rooms\b.* (\S+)$", await response.text(), re.MULTILINE)
        return sum(map(float, counts))


def _wait_for_a_checkpoint(database: Path, milliseconds_into_it: float) -> bool:
    """Whether one is under way on return."""
    deadline = time.monotonic() + 5
    with Path(f"{database}-shm").open("r+b", buffering=0) as index:
        index.seek(CHECKPOINT_LOCK)
        while not _is_locked(index.fileno()) and time.monotonic() < deadline:
            time.sleep(0.0002)
        time.sleep(milliseconds_into_it / 1000)
        return _is_locked(index.fileno())


def _is_locked(file: int) -> bool:
    try:
        os.lockf(file, os.F_TEST, 1)
    except (BlockingIOError, PermissionError):
        return True
    return False
