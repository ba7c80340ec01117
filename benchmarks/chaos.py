"""Keeps mixed rooms playing through `kill -9` and dropped connections, then audits the journal.

    python -m benchmarks.chaos [--rooms 50] [--kills 100] [--seed 1]

The seed fixes the schedule of kills and each player's chance, but not how they interleave.
"""

import argparse
import asyncio
import re
import socket
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import aiohttp

from benchmarks.chaos_audit import Claims, Findings, audit
from benchmarks.chaos_player import Evening, Player

PATIENCE = 60
MOVES_TO_PROVE_PROGRESS = 3


class Kind(NamedTuple):
    game: str
    people: int
    bots: list[str]
    options: dict[str, Any]
    idler: bool = False


KINDS = (
    Kind("uno", 3, [], {}),
    Kind("mankomania", 2, [], {"dice": "client"}),
    Kind("sketch", 4, [], {"seconds": 5, "countdown": 0}),
    Kind("tictactoe", 2, [], {"wins": 1}),
    Kind("uno", 1, ["smart", "random"], {}),
    Kind("mankomania", 2, ["smart"], {"dice": "client"}),
    Kind("sketch", 3, ["random"] * 3, {"seconds": 5, "countdown": 0, "bot_delay": 0.5}),
    Kind("tictactoe", 1, ["random"], {"wins": 2}),
    Kind("uno", 2, ["random", "smart"], {}),
    Kind("tictactoe", 2, [], {"turn_seconds": 0.3}, idler=True),
)


class Server:
    """`gamenight serve`, again and again on one port and one folder."""

    def __init__(self, folder: Path) -> None:
        self.data, self.log, self.port = folder / "data", folder / "server.log", steady_port()
        self.process: asyncio.subprocess.Process | None = None

    async def launch(self) -> None:
        # No stand-in may move for a dropped player: the audit would take that for a doubled move.
        flags = ["--host", "127.0.0.1", "--testing", "--limit", "away_seconds=3600"]
        with self.log.open("ab") as log:
            self.process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "gamenight", "serve", *flags),
                *("--port", str(self.port), "--data", self.data),
                stdout=asyncio.subprocess.PIPE,
                stderr=log,
            )

    async def ready(self) -> None:
        assert self.process and self.process.stdout
        if not await asyncio.wait_for(self.process.stdout.readline(), PATIENCE):
            raise RuntimeError(f"The server did not start:\n{self.log.read_text()[-2000:]}")

    async def kill(self) -> None:
        process, self.process = self.process, None
        if process is None:
            return
        if process.returncode is not None:
            raise RuntimeError(f"The server ended by itself:\n{self.log.read_text()[-2000:]}")
        process.kill()
        await process.wait()

    def errors(self) -> list[str]:
        return re.findall(r'.*(?:Traceback|"level":"error").*', self.log.read_text())


def steady_port() -> int:
    """Below the ports that the system hands out, so that none takes it between two lives."""
    for port in Random().sample(range(20_000, 30_000), 20):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise RuntimeError("Found no free port.")


@dataclass
class Table:
    kind: Kind
    room: str
    players: list[Player]

    def forget_progress(self) -> None:
        for player in self.players:
            player.acks, player.saw_an_end = 0, False

    def made_progress(self) -> bool:
        """Turns came round again, past any bots, and a Relay Sketch clock ran out."""
        moves = sum(player.acks for player in self.players)
        ended = self.kind.game != "sketch" or any(player.saw_an_end for player in self.players)
        return moves >= MOVES_TO_PROVE_PROGRESS and ended


@dataclass
class Report:
    database: Path
    claims: Claims
    findings: Findings
    stuck: list[str]
    errors: list[str]
    summary: str

    @property
    def faults(self) -> list[str]:
        return [*self.findings.lost, *self.findings.doubled, *self.stuck, *self.errors]


async def open_table(evening: Evening, kind: Kind, chance: Random) -> Table:
    options = {"turn_seconds": 0, "bot_delay": 0.1, **kind.options}
    seats = kind.people + len(kind.bots)
    plan = {"game": kind.game, "seats": seats, "bots": kind.bots, "options": options}
    async with evening.http.post("/api/rooms", json=plan) as response:
        if response.status != 201:
            raise RuntimeError(f"Cannot open {plan}: {await response.text()}")
        room = (await response.json())["room"]
    players = [
        Player(evening, kind.game, room, f"Player {number + 1}", Random(chance.random()))
        for number in range(kind.people)
    ]
    players[-1].idle = kind.idler
    if options["turn_seconds"]:
        evening.claims.turn_clocks.add(room)
    return Table(kind, room, players)


async def drop_connections(players: list[Player], chance: Random) -> None:
    while True:
        await asyncio.sleep(chance.expovariate(len(players) / 30))
        chance.choice(players).drop()


async def kill_repeatedly(server: Server, evening: Evening, kills: int, chance: Random) -> None:
    """Starts with the server up, and leaves it starting."""
    for life in range(kills):
        if life % 10 == 3:
            await asyncio.sleep(chance.uniform(0, 1))  # while it starts, or just after
        else:
            if life:
                await server.ready()
            evening.server_up.set()
            # A restart puts 5 s on every clock, so only a long life sees one run out.
            await asyncio.sleep(chance.uniform(6, 7) if life % 10 == 9 else chance.uniform(0.1, 2))
            if life % 2 == 0:
                await until_a_move_is_in_flight(evening, chance.uniform(0, 0.001))
        evening.server_up.clear()
        await server.kill()
        await server.launch()


async def until_a_move_is_in_flight(evening: Evening, head_start: float) -> None:
    evening.move_sent.clear()
    with suppress(TimeoutError):
        await asyncio.wait_for(evening.move_sent.wait(), 1)
    time.sleep(head_start)  # the event loop's timers are too coarse


async def find_stuck(tables: list[Table]) -> list[str]:
    for table in tables:
        table.forget_progress()
    deadline = time.monotonic() + PATIENCE
    while tables and time.monotonic() < deadline:
        await asyncio.sleep(0.1)
        tables = [table for table in tables if not table.made_progress()]
    return [f"room {table.room} is stuck: {table.kind} {table.players[0].view}" for table in tables]


async def play(server: Server, evening: Evening, rooms: int, kills: int, seed: int) -> list[str]:
    """Returns the stuck rooms."""
    chance = Random(seed)
    await server.ready()
    evening.server_up.set()
    tables = [await open_table(evening, kind, chance) for kind in islice(cycle(KINDS), rooms)]
    players = [player for table in tables for player in table.players]
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(player.play()) for player in players]
        async with asyncio.timeout(PATIENCE):
            for player in players:
                await player.seated.wait()
        tasks.append(group.create_task(drop_connections(players, Random(chance.random()))))
        try:
            await kill_repeatedly(server, evening, kills, chance)
            if kills:
                await server.ready()
            evening.server_up.set()
            stuck = await find_stuck(tables)
        finally:
            evening.over = True
        await server.kill()
        for task in tasks:
            task.cancel()
    return stuck


async def run(folder: Path, rooms: int, kills: int, seed: int) -> Report:
    server, began = Server(folder), time.monotonic()
    url, unlimited = f"http://127.0.0.1:{server.port}", aiohttp.TCPConnector(limit=0)
    async with aiohttp.ClientSession(url, connector=unlimited) as http:
        evening = Evening(http)
        await server.launch()
        try:
            stuck = await play(server, evening, rooms, kills, seed)
        finally:
            with suppress(RuntimeError):
                await server.kill()
    database, claims, errors = server.data / "gamenight.db", evening.claims, server.errors()
    found = audit(database, claims)
    pictures = sum(move.what.startswith("picture") for _, move in claims.acked)
    summary = (
        f"{rooms} rooms, {kills} kills, seed {seed}, {time.monotonic() - began:.0f} s\n"
        f"{evening.drops} dropped connections, {evening.resumes} resumes\n"
        f"{len(claims.acked)} acked moves, {pictures} of them pictures; "
        f"{found.matches} finished matches\n"
        f"{claims.unanswered.total()} moves unanswered, {found.stored_unanswered} of them stored\n"
        f"refusals: {dict(evening.refusals)}; {len(errors)} errors in the server's log\n"
        f"{len(found.lost)} lost, {len(found.doubled)} doubled, {len(stuck)} stuck"
    )
    return Report(database, claims, found, stuck, errors, summary)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    for name, default in (("rooms", 50), ("kills", 100), ("seed", 1)):
        parser.add_argument(f"--{name}", type=int, default=default, help="default: %(default)s")
    asked = parser.parse_args()
    if asked.rooms < 1 or asked.kills < 0:
        parser.error("--rooms is at least 1, and --kills at least 0")
    with TemporaryDirectory(prefix="gamenight-chaos-") as folder:
        report = asyncio.run(run(Path(folder), asked.rooms, asked.kills, asked.seed))
    print(*report.faults[:20], report.summary, sep="\n")
    return 1 if report.faults else 0


if __name__ == "__main__":
    sys.exit(main())
