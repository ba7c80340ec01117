"""Whether finished matches cost the server memory, or time at start-up.

The first part plays real matches against the built-in bot. The second copies their archives under
new ids, and times a start with them against a start with none.
"""

import argparse
import asyncio
import os
import sqlite3
import statistics
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import aiohttp

from benchmarks.harness import (
    Player,
    Server,
    open_room,
    print_heading,
    print_row,
    rematch,
    serving,
    session,
)
from gamenight.storage.sqlite.file import DATABASE
from gamenight.storage.sqlite.format import checksum

PLAYERS, MATCHES_A_ROOM, UNO_EVERY = 8, 4, 25
SAMPLES, WARM_UP_SAMPLES = 10, 2
FLAT_MB = 2
STARTS = 5
# Half of the rooms are abandoned rather than left; by default those would stay for 30 minutes.
FLAGS = ("--testing", "--limit", "empty_room_seconds=1")


async def finish_match(player: Player) -> None:
    while True:
        await player.until(lambda: player.view["legal"] or player.view["phase"] == "over")
        if player.view["phase"] == "over":
            return
        ack = await player.call(*player.view["legal"][0])
        await player.see(ack["seq"])


async def visit(http: aiohttp.ClientSession, number: int) -> None:
    """A new room and connection, a match and its rematches."""
    game, options = ("tictactoe", {"wins": 1}) if number % UNO_EVERY else ("uno", {})
    options = {**options, "bot_delay": 0}
    room = await open_room(http, game, seats=2, bots=["random"], options=options)
    player = await Player.join(http, game, room, f"Player {number}")
    await finish_match(player)
    for _ in range(MATCHES_A_ROOM - 1):
        await rematch([player])
        await finish_match(player)
    if number % 2:
        await player.call("room:leave")
    await player.close()


def stored_matches(data: Path) -> int:
    with closing(sqlite3.connect(data / DATABASE)) as database:
        return int(database.execute("SELECT count(*) FROM matches").fetchone()[0])


async def measure_memory(server: Server, data: Path, matches: int) -> bool:
    async def keep_visiting(numbers: Iterator[int]) -> None:
        for number in numbers:
            await visit(http, number)

    print_heading("Finished matches", "RSS MB", "Server CPU s")
    print_row(0, f"{server.megabytes():.1f}", f"{server.cpu_seconds():.1f}")
    rooms, sizes = max(1, matches // SAMPLES // MATCHES_A_ROOM), []
    async with session(server.url) as http:
        for first in range(0, SAMPLES * rooms, rooms):
            numbers = iter(range(first, first + rooms))
            await asyncio.gather(*(keep_visiting(numbers) for _ in range(PLAYERS)))
            sizes.append(server.megabytes())
            print_row(
                f"{stored_matches(data):,}", f"{sizes[-1]:.1f}", f"{server.cpu_seconds():.1f}"
            )
    await asyncio.sleep(2)  # the last abandoned rooms close, so that only history is left
    growth = max(sizes[WARM_UP_SAMPLES:]) - sizes[WARM_UP_SAMPLES - 1]
    flat = growth < FLAT_MB
    print(
        f"\nGrowth after the first {WARM_UP_SAMPLES * rooms * MATCHES_A_ROOM:,} matches: "
        f"{growth:.1f} MB, {'flat' if flat else 'not flat'} (under {FLAT_MB} MB is flat)\n"
    )
    return flat


def copy_matches(data: Path, total: int) -> None:
    with closing(sqlite3.connect(data / DATABASE)) as database:
        database.create_function("checksum", 2, checksum)
        played = stored_matches(data)
        for days in count(1):
            copied = database.execute(
                "INSERT INTO matches SELECT match || '-' || ?1, ended - ?1 * 86400, archive,"
                " checksum(match || '-' || ?1, archive)"
                " FROM matches WHERE rowid <= ? LIMIT max(0, ? - (SELECT count(*) FROM matches))",
                (days, played, total),
            )
            database.commit()
            if not copied.rowcount:
                return


def measure_start(empty: Path, full: Path) -> bool:
    cases = {
        "none": (empty, ()),
        "history": (full, ()),
        "history, `--keep-days 3650`": (full, ("--keep-days", "3650")),
    }
    with serving(data=empty):
        pass  # creating the database is not part of a start
    starts: dict[str, list[tuple[float, float]]] = {case: [] for case in cases}
    for _ in range(STARTS):
        for case, (data, flags) in cases.items():
            with serving(*flags, data=data) as server:
                starts[case].append((server.start_seconds, server.cpu_seconds()))
    print_heading("Start-up", "Matches", "File MB", "Median s", "CPU s", "× none", "Verdict")
    baseline, passed = statistics.median(seconds for seconds, _ in starts["none"]), []
    for case, (data, _) in cases.items():
        seconds, cpu = map(statistics.median, zip(*starts[case], strict=True))
        passed.append(seconds <= 2 * baseline)
        print_row(
            case,
            f"{stored_matches(data):,}",
            f"{(data / DATABASE).stat().st_size / 1e6:.0f}",
            *(f"{figure:.2f}" for figure in (seconds, cpu, seconds / baseline)),
            "ok" if passed[-1] else "slow",
        )
    return all(passed)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--played", type=int, default=10_000, help="matches to play")
    parser.add_argument("--stored", type=int, default=100_000, help="matches to start with")
    arguments, began = parser.parse_args(), time.perf_counter()
    with TemporaryDirectory() as scratch:
        empty, full = Path(scratch) / "empty", Path(scratch) / "full"
        with serving(*FLAGS, data=full) as server:
            flat = asyncio.run(measure_memory(server, full, arguments.played))
        copy_matches(full, arguments.stored)
        quick = measure_start(empty, full)
    print(f"\nTook {time.perf_counter() - began:.0f} s; load average {os.getloadavg()[0]:.1f}")
    return not (flat and quick)


if __name__ == "__main__":
    sys.exit(main())
