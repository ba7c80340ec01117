"""Keeps mixed rooms playing through `kill -9` and dropped connections, then audits the journal.

    python -m benchmarks.chaos [--rooms 10] [--kills 1000] [--seed 1]
    python -m benchmarks.chaos --redis [--kills 100]
    python -m benchmarks.chaos --power-cuts [--kills 200] [--no-flush]

The seed fixes the schedule of kills and each player's chance, but not how they interleave.
"""

import argparse
import asyncio
import os
import signal
import sys
import time
from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import aiohttp

from benchmarks.chaos.audit import Claims, Findings, audit
from benchmarks.chaos.kills import Kills
from benchmarks.chaos.player import Evening, Player
from benchmarks.chaos.servers import PATIENCE, Server, own_redis
from benchmarks.chaos.stores import Stored, read_redis, read_sqlite
from benchmarks.chaos.tables import KINDS, Table, find_stuck, open_table
from benchmarks.disk import Disk

NODES = 3


@dataclass
class Report:
    stored: Stored
    claims: Claims
    findings: Findings
    stuck: list[str]
    errors: list[str]
    summary: str

    @property
    def faults(self) -> list[str]:
        found = self.findings
        return [*found.lost, *found.doubled, *self.stuck, *self.stored.damage, *self.errors]


async def drop_connections(players: list[Player], chance: Random) -> None:
    while True:
        await asyncio.sleep(chance.expovariate(len(players) / 30))
        chance.choice(players).drop()


async def kill_repeatedly(kills: Kills, count: int, database: Path | None) -> None:
    evening = kills.evening
    evening.dropping = True
    for number in range(count):
        if database:
            await kills.kill_the_only_server(number, database)
        else:
            await kills.kill_a_node(number)
        if kills.stuck:
            return
        if number % 50 == 49:
            print(f"{number + 1} kills, {len(evening.claims.acked)} acked moves", file=sys.stderr)
    for server in kills.servers:
        await server.ready()
    evening.dropping, evening.ending = False, True
    evening.server_up.set()
    for table in kills.tables:
        for player in table.players:
            player.wake()
    kills.stuck += await find_stuck(kills.tables, Table.gets_on)


async def play(
    servers: list[Server],
    evening: Evening,
    rooms: int,
    count: int,
    seed: int,
    database: Path | None,
) -> Kills:
    chance = Random(seed)
    for server in servers:
        server.launch()
    for server in servers:
        await server.ready()
    evening.server_up.set()
    tables = [await open_table(evening, kind, chance) for kind in islice(cycle(KINDS), rooms)]
    players = [player for table in tables for player in table.players]
    kills = Kills(servers, evening, tables, Random(chance.random()))
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(drop_connections(players, chance))]
        try:
            async with asyncio.timeout(PATIENCE):
                for player in players:
                    tasks.append(group.create_task(player.play()))
                    await player.joined.wait()
            await kill_repeatedly(kills, count, database)
        finally:
            for player in players:
                player.done = True
        for server in servers:
            server.kill()
        for task in tasks:
            task.cancel()
    return kills


async def run(
    folder: Path,
    rooms: int,
    kills: int,
    seed: int,
    redis: bool = False,
    disk: Disk | None = None,
    flushing: bool = True,
) -> Report:
    data = disk.root / "data" if disk else folder
    began, database = time.monotonic(), None if redis else data / "gamenight.db"
    with ExitStack() as running:
        url = running.enter_context(own_redis(folder)) if redis else None
        logs = [folder / f"{n}.log" for n in range(NODES if redis else 1)]
        servers = [Server(log, data, url, disk, flushing) for log in logs]
        for server in servers:
            running.callback(server.close)
        async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http:
            evening = Evening(http, [server.url for server in servers])
            made = await play(servers, evening, rooms, kills, seed, database)
        stored = read_redis(url) if url else read_sqlite(database)
    claims, errors = evening.claims, [line for server in servers for line in server.errors()]
    found = audit(stored, claims)
    moves = Counter(move.what.split()[0] for _, move in claims.acked)
    matches = Counter(archive["game"] for archive in stored.archives.values())
    checked = (
        "rooms set aside" if redis else "rooms set aside, repairs or complaints of integrity_check"
    )
    summary = (
        f"{rooms} rooms, seed {seed}, {time.monotonic() - began:.0f} s\n"
        f"kills: {tally(made.moments)}\n"
        f"dropped connections: {evening.drops}\n"
        f"acked moves: {tally(moves)}\n"
        f"acked room events: {tally(evening.room_events)}\n"
        f"finished matches: {tally(matches)}\n"
        f"unanswered moves: {claims.unanswered.total()}, {found.stored_unanswered} of them stored\n"
        f"refusals: {tally(evening.refusals)}\n"
        f"{len(errors)} errors logged, {len(stored.damage)} {checked}\n"
        f"{len(found.lost)} lost, {len(found.doubled)} doubled, {len(made.stuck)} stuck"
    )
    return Report(stored, claims, found, made.stuck, errors, summary)


def tally(counts: Counter[str]) -> str:
    return f"{counts.total()} ({', '.join(f'{n} {what}' for what, n in counts.most_common())})"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    kind = parser.add_mutually_exclusive_group().add_argument
    kind("--redis", action="store_true", help=f"{NODES} nodes on a Redis of its own")
    kind("--power-cuts", action="store_true", help="each kill drops all that was not flushed")
    parser.add_argument("--no-flush", action="store_true", help="shows that cuts can lose moves")
    parser.add_argument("--kills", type=int, help="default: 1000; 100 on Redis; 200 power cuts")
    for name, default in (("rooms", len(KINDS)), ("seed", 1)):
        parser.add_argument(f"--{name}", type=int, default=default, help="default: %(default)s")
    asked = parser.parse_args()
    usual = 100 if asked.redis else 200 if asked.power_cuts else 1000
    kills = usual if asked.kills is None else asked.kills
    if asked.rooms < 1 or kills < 0:
        parser.error("--rooms is at least 1, and --kills at least 0")
    # Unwind on SIGTERM as on Ctrl+C, or the servers would outlive the run.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with TemporaryDirectory(prefix="gamenight-chaos-") as name:
        folder = Path(name)
        disk = Disk(folder / "disk") if asked.power_cuts else None
        os.environ |= disk.environment if disk else {}
        report = asyncio.run(
            run(folder, asked.rooms, kills, asked.seed, asked.redis, disk, not asked.no_flush)
        )
    print(*report.faults[:20], report.summary, sep="\n")
    return 1 if report.faults else 0
