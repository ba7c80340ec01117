"""A real server that times its own event loop, and the way to start and ask it.

A stall is the time between two ticks of a timer that is due every millisecond. It is taken both by
the wall clock and as the CPU time of the loop's thread, which other programs disturb far less.
"""

import asyncio
import gc
import json
import sys
import time
import tracemalloc
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.chaos.servers import own_redis
from gamenight.rooms.commands.playing import EndTime
from gamenight.server import Server, run
from gamenight.settings import Settings

SECRET = "the password and the admin token"
TICK_SECONDS = 0.001
BUSY_SECONDS = 0.0004
QUIET_TICKS, MOST_TICKS = 4, 300


class Probe:
    """In the server's process. Each line on stdin names one of the public methods."""

    def __init__(self, server: Server) -> None:
        self._server, self._loop = server, asyncio.get_running_loop()
        self._wall, self._cpu = time.perf_counter(), time.thread_time()
        self._longest_wall = self._longest_cpu = 0.0
        self._quiet_ticks = 0
        self._task = self._loop.create_task(self._answer())
        self._tick()

    def _tick(self) -> None:
        wall, cpu = time.perf_counter(), time.thread_time()
        self._longest_wall = max(self._longest_wall, wall - self._wall)
        self._longest_cpu = max(self._longest_cpu, cpu - self._cpu)
        self._quiet_ticks = 0 if cpu - self._cpu > BUSY_SECONDS else self._quiet_ticks + 1
        self._wall, self._cpu = wall, cpu
        self._timer = self._loop.call_later(TICK_SECONDS, self._tick)

    async def _answer(self) -> None:
        lines = asyncio.StreamReader()
        await self._loop.connect_read_pipe(lambda: asyncio.StreamReaderProtocol(lines), sys.stdin)
        print(json.dumps(self._server.url), flush=True)
        async for line in lines:
            name, *arguments = json.loads(line)
            print(json.dumps(await getattr(self, name)(*arguments)), flush=True)
        raise KeyboardInterrupt  # the benchmark has gone

    async def stall(self) -> tuple[float, float]:
        """The longest since the last call, in ms of CPU and of wall time. It first waits for the
        loop to come to rest, so that work which was put off counts too."""
        self._quiet_ticks = 0
        for _ in range(MOST_TICKS):
            if self._quiet_ticks < QUIET_TICKS:
                await asyncio.sleep(TICK_SECONDS)
        longest = self._longest_cpu * 1000, self._longest_wall * 1000
        self._longest_wall = self._longest_cpu = 0
        return longest

    async def requests(self) -> list[str]:
        """Every route, and every event with its game."""
        routes = [each for each in self._server.app.router.routes() if each.method != "HEAD"]
        catalogs = self._server.hub.catalogs
        return [
            *(f"{each.method} {each.resource.canonical}" for each in routes if each.resource),
            *(f"{game} {event}" for game, catalog in catalogs.items() for event in catalog.kinds),
        ]

    async def end_time(self, room: str) -> None:
        """As the game's clock would, an hour later."""
        self._server.hub.rooms[room].submit(EndTime())

    async def full_collection(self) -> float:
        """In ms of CPU time."""
        began = time.thread_time()
        gc.unfreeze()
        gc.collect()
        return (time.thread_time() - began) * 1000

    async def stop_ticking(self) -> None:
        """Or the ticks would count as the server's work."""
        self._timer.cancel()

    async def cpu_seconds(self) -> float:
        return time.process_time()

    async def trace_memory(self) -> None:
        tracemalloc.start()

    async def peak_bytes(self) -> int:
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return peak


class ProbedServer:
    """In the benchmark's process."""

    url: str

    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self._process = process

    async def ask(self, *question: object) -> Any:
        assert self._process.stdin
        self._process.stdin.write(json.dumps(question).encode() + b"\n")
        return await self.answer()

    async def answer(self) -> Any:
        assert self._process.stdout
        return json.loads(await self._process.stdout.readline())


@asynccontextmanager
async def probed_server(redis: bool = False) -> AsyncIterator[ProbedServer]:
    """On a free loopback port. A traceback in its log fails the benchmark."""
    pipe = asyncio.subprocess.PIPE
    with (
        TemporaryDirectory() as scratch,
        (Path(scratch) / "log").open("a+") as log,
        ExitStack() as stack,
    ):
        urls = [stack.enter_context(own_redis(Path(scratch)))] if redis else []
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-m", __name__, scratch, *urls, stdin=pipe, stdout=pipe, stderr=log
        )
        try:
            server = ProbedServer(process)
            server.url = await server.answer()
            yield server
        finally:
            if process.returncode is None:
                process.kill()
            await process.wait()
            log.seek(0)
            if "Traceback" in (logged := log.read()) or '"stack":' in logged:
                raise RuntimeError(f"The server failed:\n{logged[-4000:]}")


if __name__ == "__main__":
    # Testing allows set positions, and lifts the limits on an address, which stands in for many.
    data, redis = Path(sys.argv[1]) / "data", next(iter(sys.argv[2:]), None)
    poll = Path(__file__).with_name("poll.py")
    settings = Settings(
        data=data,
        redis=redis,
        port=0,
        testing=True,
        password=SECRET,
        admin_token=SECRET,
        games=(poll,),
    )
    probes: list[Probe] = []  # the loop alone would not keep it
    run(settings, lambda server: probes.append(Probe(server)))
