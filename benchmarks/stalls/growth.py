"""The server's time and memory for a match, a party's chat and a gallery, and for ten times each.

Time is the server's CPU time, the mean of several runs. Memory is the peak of what Python
allocates, in a run of its own, since tracing is slow. It fails if either grows over tenfold.
"""

import asyncio
import sys
from collections.abc import Awaitable, Callable

import aiohttp

from benchmarks.harness import print_heading, print_row, session
from benchmarks.stalls.client import (
    LONGEST_LINE,
    Client,
    close,
    crowd,
    relay,
    table,
    uno_without_seat_3,
)
from benchmarks.stalls.probe import ProbedServer, probed_server

SPECTATORS = 10
NOISE = 1.1
"""Work that is exactly proportional comes out on either side of tenfold."""

Work = Callable[[ProbedServer, aiohttp.ClientSession, int], Awaitable[list[Client]]]


async def fetch_replay(http: aiohttp.ClientSession, player: Client, seat: int) -> None:
    path = f"/api/matches/{(await player.view())['match']}?seat={seat}"
    async with http.get(path, raise_for_status=True) as response:
        await response.read()


async def match(server: ProbedServer, http: aiohttp.ClientSession, moves: int) -> list[Client]:
    players = await uno_without_seat_3(http, moves)
    await players[1].call("room:leave")
    await fetch_replay(http, players[0], 3)
    return players


async def chat(server: ProbedServer, http: aiohttp.ClientSession, lines: int) -> list[Client]:
    room, people = await table(http, "uno", 6, options={"start": "host"})
    for number in range(lines):
        await people[number % len(people)].call("room:chat", LONGEST_LINE)
    return people + await crowd(http, "uno", room, SPECTATORS)


async def gallery(server: ProbedServer, http: aiohttp.ClientSession, relays: int) -> list[Client]:
    room, players = await table(http, "sketch", 4, options={"countdown": 0, "seconds": 3600})
    for _ in range(relays):
        await relay(players, "A")
    spectators = await crowd(http, "sketch", room, SPECTATORS)
    await server.ask("end_time", room)
    await players[0].call("room:rematch")
    await fetch_replay(http, players[0], 1)
    return players + spectators


async def cost(server: ProbedServer, work: Work, size: int, runs: int) -> tuple[float, float]:
    """In ms and in MB."""
    seconds = 0
    async with session(server.url) as http:
        for _ in range(runs):
            before = await server.ask("cpu_seconds")
            clients = await work(server, http, size)
            seconds += await server.ask("cpu_seconds") - before
            await close(clients)
        await server.ask("trace_memory")
        clients = await work(server, http, size)
        peak = await server.ask("peak_bytes")
        await close(clients)
    return seconds / runs * 1000, peak / 1e6


async def measure() -> bool:
    print_heading("Work", "Sizes", "CPU, ms", "Growth", "Memory, MB", "Growth")
    growths = []
    async with probed_server() as server:
        await server.ask("stop_ticking")
        for name, work, usual in (
            ("UNO's moves, and the replay of a seat that left", match, 100),
            ("Lines of chat", chat, 100),
            ("Relays, their gallery and their replay", gallery, 20),
        ):
            ms, mb = await cost(server, work, usual, runs=20)
            more_ms, more_mb = await cost(server, work, 10 * usual, runs=2)
            growths += [more_ms / ms, more_mb / mb]
            print_row(
                *(name, f"{usual}, {10 * usual:,}"),
                *(f"{ms:.0f}, {more_ms:.0f}", f"{more_ms / ms:.1f}"),
                *(f"{mb:.1f}, {more_mb:.1f}", f"{more_mb / mb:.1f}"),
            )
    return max(growths) <= 10 * NOISE


if __name__ == "__main__":
    sys.exit(not asyncio.run(measure()))
