"""The real process under signals, a failing disk, a locked database and a damaged room."""

import asyncio
import json
import resource
import socket
import sqlite3
from contextlib import closing, contextmanager
from types import SimpleNamespace

import aiohttp
import pytest

from tests.support import raw
from tests.support.player import Player
from tests.support.process import serving


@pytest.fixture
async def connect():
    players = []

    async def one(served, game, transport="websocket"):
        players.append(player := await Player(game).connect(served.url, transport))
        return player

    yield one
    for player in players:
        await player.drop()


async def request(served, method, path, **options):
    async with aiohttp.request(method, served.url + path, **options) as response:
        return response.status, await response.json()


async def open_room(served, game, **plan):
    status, body = await request(served, "POST", "/api/rooms", json={"game": game, **plan})
    assert status == 201, body
    return body["room"]


async def seated(connect, served, game, room, name="Ann", transport="websocket"):
    player = await connect(served, game, transport)
    await player.ok("room:join", {"room": room, "name": name})
    return player


async def pair(connect, served, transports=("websocket", "websocket"), **options):
    """Two people at tic-tac-toe, the first of them on turn."""
    room = await open_room(served, "tictactoe", options=options)
    first = await seated(connect, served, "tictactoe", room, "Ann", transports[0])
    second = await seated(connect, served, "tictactoe", room, "Ben", transports[1])
    await first.sees(lambda view: view["legal"])
    return first, second


async def resumed(connect, served, player):
    back = await connect(served, player.view["game"])
    await back.ok("room:resume", {"token": player.token})
    await back.sees(lambda view: True)
    return back


def position(view):
    return view["match"], view["seq"], view["state"]


def logged(served, event):
    lines = map(json.loads, served.stderr.splitlines())
    return [line for line in lines if line["event"] == event]


def small_window(address):
    line = socket.socket(*address[:3])
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    return line


async def test_sigterm_ends_the_process_at_once_whoever_is_connected(tmp_path, connect):
    roomy = ("--limit", "chat_length=500000", "--limit", "unsent_bytes=100000000")
    with serving("--data", tmp_path, "--testing", *roomy) as served:
        first, _ = await pair(connect, served, ("websocket", "polling"))
        await first.ok(*first.view["legal"][0])

        room = await open_room(served, "uno")
        talker = await seated(connect, served, "uno", room)
        connector = aiohttp.TCPConnector(socket_factory=small_window)
        async with aiohttp.ClientSession(served.url, connector=connector) as http:
            deaf = await raw.socket(SimpleNamespace(http=http))
            assert (await deaf.call("room:watch", {"room": room}))["ok"]
            deaf.ws._conn.transport.pause_reading()
            await raw.poll(SimpleNamespace(http=http))  # and never polls again
            for _ in range(16):  # more than the kernel's buffers take
                await talker.ok("room:chat", {"text": "x" * 400_000})

            served.process.terminate()
            assert await asyncio.to_thread(served.process.wait, 3) == 0

    with serving("--data", tmp_path) as served:
        assert position((await resumed(connect, served, first)).view) == position(first.view)


@contextmanager
def full_disk(served, database):
    """No write may reach past a file's first 4 KB, which leaves room only for the log."""
    if not hasattr(resource, "prlimit"):
        pytest.skip("Only Linux can limit another process.")
    pid = served.process.pid
    before = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (4096, before[1]))
    yield
    resource.prlimit(pid, resource.RLIMIT_FSIZE, before)


@contextmanager
def locked_database(served, database):
    with closing(sqlite3.connect(database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


def stored(database):
    with closing(sqlite3.connect(database)) as db:
        return list(db.iterdump())


@pytest.mark.parametrize("outage", [full_disk, locked_database])
async def test_failing_commits_are_refused_reported_and_heal(tmp_path, connect, outage):
    database = tmp_path / "gamenight.db"
    with serving("--data", tmp_path, "--testing") as served:
        first, second = await pair(connect, served)
        timed, _ = await pair(connect, served, turn_seconds=0.3, wins=15)
        options = {"bot_delay": 0.3, "turn_seconds": 0}
        room = await open_room(served, "mankomania", seats=4, bots=["random"] * 3, options=options)
        with_bots = await seated(connect, served, "mankomania", room)
        before, began_at = first.view, with_bots.all("room:view")[0][0]["seq"]

        with outage(served, database):
            data = stored(database)
            assert await first.refused(*before["legal"][0]) == "unavailable"
            status, body = await request(served, "GET", "/healthz")
            assert (status, body["error"]) == (503, "unavailable")
            status, body = await request(served, "POST", "/api/rooms", json={"game": "uno"})
            assert (status, body["error"]) == (503, "unavailable")
            # A failed bot or clock shows nowhere, so outlast both in real time.
            await asyncio.sleep(0.6)
            clock_stood_at = timed.view["seq"]
            assert stored(database) == data
            assert first.view == before
            assert second.view["seq"] == before["seq"]

        assert await request(served, "GET", "/healthz") == (200, {"ok": True})
        assert (await first.ok(*before["legal"][0]))["seq"] == before["seq"] + 1
        await with_bots.sees(lambda view: view["seq"] == began_at + 3)
        await timed.sees(lambda view: view["seq"] > clock_stood_at)
        assert logged(served, "commits are failing")
        assert logged(served, "commits work again")


async def test_unreadable_rooms_are_set_aside_while_the_others_load(tmp_path, connect):
    with serving("--data", tmp_path) as served:
        players = [(await pair(connect, served))[0] for _ in range(3)]
        for player in players:
            await player.ok(*player.view["legal"][0])
        served.process.kill()
    garbled, sound, nonsense = players
    damage = {
        garbled.view["room"]: b'{"seq":\xff',
        nonsense.view["room"]: b'{"seq":%d,"at":0,"facts":[{"type":"marked","seat":1,"cell":99}]}'
        % nonsense.view["seq"],
    }
    with closing(sqlite3.connect(tmp_path / "gamenight.db")) as db, db:
        for room, entry in damage.items():
            change = "UPDATE journal SET entry = ? WHERE room = ? AND seq = ?"
            assert db.execute(change, (entry, room, sound.view["seq"])).rowcount == 1

    for reported in (list(damage), []):
        with serving("--data", tmp_path) as served:
            assert [line["room"] for line in logged(served, "room set aside")] == reported
            assert (await request(served, "GET", "/healthz"))[0] == 200
            assert position((await resumed(connect, served, sound)).view) == position(sound.view)
            late = await connect(served, "tictactoe")
            assert await late.refused("room:resume", {"token": garbled.token}) == "unknown_token"

    with closing(sqlite3.connect(tmp_path / "gamenight.db")) as db:
        assert set(db.execute("SELECT room, entry FROM set_aside")) > set(damage.items())
