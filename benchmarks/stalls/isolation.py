"""Other rooms' move latency while one client floods and another stops reading.

Each row gets a new server with the default limits, and is compared with that server's own quiet
seconds. Latency runs from sending a move to its ack. The misbehaving clients share one separate
process.
"""

import argparse
import asyncio
import os
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from itertools import cycle

import aiohttp

from benchmarks.harness import (
    Player,
    Server,
    open_room,
    percentile,
    print_heading,
    print_row,
    rematch,
    serving,
    session,
)

ROOMS, MOVE_PAUSE = 20, 0.1
GOOD_MS = 25
MOST_GROWTH_MB = 50
# Shorter than the ping timeout, so that only the cap on unsent bytes can cut the reader off.
CUT_OFF_SECONDS = 40
EVENT = '42/uno,["RR"]'
LONG_EVENT = '42/uno,["room:chat",{"text":"' + "x" * 990_000 + '"}]'

Count = Callable[[int], None]
Flood = Callable[[aiohttp.ClientSession, Count], Awaitable[None]]


async def flood_websocket(
    frame: bytes, kind: aiohttp.WSMsgType, http: aiohttp.ClientSession, count: Count
) -> None:
    player = await Player.connect(http, "uno")
    while True:
        for _ in range(100):
            await player.socket.send_frame(frame, kind)
            count(1)
        await asyncio.sleep(0)


async def flood_polling(http: aiohttp.ClientSession, count: Count) -> None:
    path = "/socket.io/?EIO=4&transport=polling"
    async with http.get(path) as response:
        path += "&sid=" + (await response.text()).split('"')[3]
    batch = [EVENT] * 2048

    async def request(method: str, packets: list[str]) -> None:
        count(len(packets))
        body = "\x1e".join(packets) or None
        async with http.request(method, path, data=body, raise_for_status=True) as response:
            await response.read()

    async def repeat(method: str, packets: list[str]) -> None:
        while True:
            await request(method, packets)

    await request("POST", ["40/uno,"])
    await asyncio.gather(repeat("GET", []), *(repeat("POST", batch) for _ in range(4)))


async def flood_http(http: aiohttp.ClientSession, count: Count) -> None:
    async def fetch() -> None:
        for path in cycle(("/api/rooms", "/api/games", "/metrics", "/healthz", "/")):
            async with http.get(path) as response:
                await response.read()
            count(1)

    await asyncio.gather(*(fetch() for _ in range(16)))


TEXT, PING = aiohttp.WSMsgType.TEXT, aiohttp.WSMsgType.PING
FLOODS: dict[str, Flood | None] = {
    "events": partial(flood_websocket, EVENT.encode(), TEXT),
    "polling": flood_polling,
    "long-text": partial(flood_websocket, LONG_EVENT.encode(), TEXT),
    "engine-pongs": partial(flood_websocket, b"3", TEXT),
    "websocket-pings": partial(flood_websocket, b"", PING),
    "http": flood_http,
    # No flood, but faster chat, until the server gives up on the client that does not read.
    "reader": None,
}


async def chat(player: Player, lines_a_second: float) -> None:
    while True:
        line = {"text": "🎲" * 500}
        await asyncio.gather(player.call("room:chat", line), asyncio.sleep(1 / lines_a_second))


async def misbehave(url: str, row: str, seconds: float) -> None:
    """Prints a line as it begins, and another with what it achieved."""
    http, flood, sent = session(url), FLOODS[row], 0

    def count(more: int) -> None:
        nonlocal sent
        sent += more

    async def keep_flooding(flood: Flood) -> None:
        while True:
            with suppress(aiohttp.ClientError, ConnectionError):
                await flood(http, count)
            await asyncio.sleep(0.1)

    room = await open_room(http, "uno", seats=4, options={"turn_seconds": 0})
    *talkers, deaf = [await Player.join(http, "uno", room, name) for name in "ABCD"]
    await talkers[0].see(deaf.view["seq"])
    deaf.stop_reading()
    print("begun", flush=True)
    began, cut_off = time.perf_counter(), False
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(chat(each, 50 if flood else 190)) for each in talkers]
        if flood:
            tasks.append(group.create_task(keep_flooding(flood)))
            await asyncio.sleep(seconds)
        else:
            with suppress(TimeoutError):
                async with asyncio.timeout(CUT_OFF_SECONDS):
                    await talkers[0].until(lambda: not talkers[0].view["seats"][3]["online"])
                    cut_off = True
        for task in tasks:
            task.cancel()
    reader = f"cut off in {time.perf_counter() - began:.0f} s" if cut_off else "never cut off"
    print(f"{sent:,} sent" if flood else reader, flush=True)
    os._exit(not (sent or cut_off))  # a polite close would wait behind the flood


async def play(http: aiohttp.ClientSession, delay: float, latencies: list[float]) -> None:
    await asyncio.sleep(delay)
    room = await open_room(http, "uno", seats=2)
    players = [await Player.join(http, "uno", room, name) for name in "AB"]
    await players[0].see(players[1].view["seq"])
    while True:
        await asyncio.sleep(MOVE_PAUSE)
        if players[0].view["phase"] == "over":
            await rematch(players)
        mover = next(player for player in players if player.view["legal"])
        sent = time.perf_counter()
        ack = await mover.call(*mover.view["legal"][0])
        latencies.append((time.perf_counter() - sent) * 1000)
        for player in players:
            await player.see(ack["seq"])


async def measure(server: Server, row: str, seconds: float) -> bool:
    latencies: list[float] = []
    async with session(server.url) as http, asyncio.TaskGroup() as group:
        rooms = [
            group.create_task(play(http, MOVE_PAUSE * n / ROOMS, latencies)) for n in range(ROOMS)
        ]
        await asyncio.sleep(1)
        latencies.clear()
        await asyncio.sleep(seconds)
        quiet, before = latencies.copy(), server.megabytes()

        command = (sys.executable, "-m", __spec__.name, row)
        command += (f"--seconds={seconds}", f"--child={server.url}")
        child = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE)
        assert child.stdout
        await child.stdout.readline()
        latencies.clear()
        cpu, began = server.cpu_seconds(), time.perf_counter()
        achieved = (await child.stdout.readline()).decode().strip()
        busy = (server.cpu_seconds() - cpu) / (time.perf_counter() - began)
        # Moves that are still waiting for their acks must count too.
        async with http.get("/healthz"):
            await asyncio.sleep(MOVE_PAUSE)
        failed = await child.wait()
        loud, after, peak = latencies.copy(), server.megabytes(), server.megabytes("VmHWM")
        for room in rooms:
            room.cancel()

    fast = percentile(loud, 99) < max(2 * percentile(quiet, 99), GOOD_MS)
    faults = {"slow": not fast, "grew": peak - before > MOST_GROWTH_MB, "incomplete": failed}
    print_row(
        row,
        achieved,
        *(f"{percentile(each, 50):.1f} / {percentile(each, 99):.1f}" for each in (quiet, loud)),
        len(loud),
        f"{busy:.0%}",
        f"{before:.0f} / {peak:.0f} / {after:.0f}",
        f"{os.getloadavg()[0]:.1f}",
        ", ".join(fault for fault, found in faults.items() if found) or "ok",
    )
    return not any(faults.values())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", help=f"any of {', '.join(FLOODS)}; all by default")
    parser.add_argument("--seconds", type=float, default=5, help="of quiet, and of each flood")
    parser.add_argument("--child", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if unknown := set(arguments.rows) - set(FLOODS):
        parser.error(f"no such row: {', '.join(sorted(unknown))}")
    if arguments.child:
        asyncio.run(misbehave(arguments.child, arguments.rows[0], arguments.seconds))
    print_heading(
        *("Row", "Offender", "Quiet p50 / p99 ms", "Flooded p50 / p99 ms", "Moves", "Server CPU"),
        *("RSS before / peak / after MB", "Load", "Verdict"),
    )
    passed = []
    for row in arguments.rows or FLOODS:
        # Filling a stalled reader's queue takes more chat than a room allows.
        with serving(*([] if FLOODS[row] else ["--testing"])) as server:
            passed.append(asyncio.run(measure(server, row, arguments.seconds)))
    return not all(passed)


if __name__ == "__main__":
    sys.exit(main())
