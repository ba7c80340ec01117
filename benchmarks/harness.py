"""What the server's benchmarks share: a real `gamenight serve`, and a light player.

Linux only: memory and CPU time come from /proc.
"""

import asyncio
import math
import os
import re
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

import aiohttp
import msgspec

PATIENCE = 60
Json = dict[str, Any]


@dataclass
class Server:
    process: subprocess.Popen[str]
    url: str
    start_seconds: float
    """From launching the process to its ready line."""

    def megabytes(self, field: str = "VmRSS") -> float:
        """Resident memory now, or with `VmHWM` at its peak."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition(f"{field}:")[2].split()[0]) * 1024 / 1e6

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


@contextmanager
def serving(*flags: str, data: Path | None = None) -> Iterator[Server]:
    """A server on a free loopback port. A traceback in its log fails the benchmark."""
    # Unwind on SIGTERM as on Ctrl+C, or the server would outlive the benchmark.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    environment = {name: v for name, v in os.environ.items() if not name.startswith("GAMENIGHT_")}
    with TemporaryDirectory() as scratch, (Path(scratch) / "log").open("a+") as log:
        command = [sys.executable, "-m", "gamenight", "serve", "--port", "0", *flags]
        command += ["--data", str(data or Path(scratch) / "data")]
        launched = time.perf_counter()
        with subprocess.Popen(
            command, env=environment, stdout=subprocess.PIPE, stderr=log, text=True
        ) as process:
            try:
                assert process.stdout
                if url := re.search(r"http://[^\s/]+", process.stdout.readline()):
                    yield Server(process, url[0], time.perf_counter() - launched)
                    process.terminate()
                process.wait(PATIENCE)
            finally:
                process.kill()
        log.seek(0)
        logged = log.read()
        if not url or re.search('Traceback|"stack":', logged):
            raise RuntimeError(f"The server failed:\n{logged[-4000:]}")


def session(url: str) -> aiohttp.ClientSession:
    return aiohttp.ClientSession(url, connector=aiohttp.TCPConnector(limit=0))


async def open_room(http: aiohttp.ClientSession, game: str, **plan: object) -> str:
    async with http.post("/api/rooms", json={"game": game, **plan}) as response:
        body = await response.json()
    if response.status != 201:
        raise RuntimeError(f"No room: {body}")
    return str(body["room"])


class Player:
    """Just enough Socket.IO over a WebSocket to play; a full client would cost more CPU than the
    server that it measures."""

    def __init__(self, socket: aiohttp.ClientWebSocketResponse, game: str) -> None:
        self.socket = socket
        self.view: Json = {}
        self._namespace = f"/{game},"
        self._ids = count()
        self._acks: dict[int, Json] = {}
        self._news = asyncio.Event()
        self._reader = asyncio.create_task(self._read())
        self._reader.add_done_callback(lambda _: self._news.set())

    @classmethod
    async def connect(cls, http: aiohttp.ClientSession, game: str) -> Self:
        socket = await http.ws_connect("/socket.io/?EIO=4&transport=websocket")
        await socket.receive_str()
        await socket.send_str(f"40/{game},")
        await socket.receive_str()
        return cls(socket, game)

    @classmethod
    async def join(cls, http: aiohttp.ClientSession, game: str, room: str, name: str) -> Self:
        player = await cls.connect(http, game)
        await player.call("room:join", {"room": room, "name": name})
        await player.until(lambda: player.view)
        return player

    async def _read(self) -> None:
        async for message in self.socket:
            if message.type is not aiohttp.WSMsgType.TEXT:
                continue
            frame, body = message.data, message.data.partition(",")[2]
            if frame == "2":
                await self.socket.send_str("3")
            elif frame.startswith("43"):
                bracket = body.index("[")
                self._acks[int(body[:bracket])] = msgspec.json.decode(body[bracket:])[0]
                self._news.set()
            elif body.startswith('["room:view"'):
                self.view = msgspec.json.decode(body)[1]
                self._news.set()

    async def until(self, condition: Callable[[], object]) -> None:
        async with asyncio.timeout(PATIENCE):
            while not condition():
                if self._reader.done():
                    raise ConnectionError("The server hung up.")
                self._news.clear()
                await self._news.wait()

    async def call(self, *event: object) -> Json:
        """Emit an event and return its ack. A refusal is an error."""
        ack = next(self._ids)
        await self.socket.send_str(f"42{self._namespace}{ack}{msgspec.json.encode(event).decode()}")
        await self.until(lambda: ack in self._acks)
        answer = self._acks.pop(ack)
        if not answer["ok"]:
            raise RuntimeError(f"{event[0]} was refused: {answer}")
        return answer

    async def see(self, seq: int) -> None:
        await self.until(lambda: self.view["seq"] >= seq)

    def stop_reading(self) -> None:
        self._reader.cancel()

    async def close(self) -> None:
        await self.socket.close()
        self._reader.cancel()


async def rematch(players: Sequence[Player]) -> None:
    finished = players[0].view["match"]
    for player in players:
        await player.call("room:rematch")
    for player in players:
        await player.until(lambda each=player: each.view["match"] != finished)


def percentile(values: Sequence[float], percent: float) -> float:
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_heading(*cells: str) -> None:
    print_row(*cells)
    print("|---" * len(cells) + "|")
