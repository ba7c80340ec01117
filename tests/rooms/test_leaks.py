import asyncio
from collections import deque

import pytest

from gamenight.settings import Limits
from tests.support.raw import socket

OURS = ("gamenight.server", "gamenight.rooms", "gamenight.transport", "socketio", "engineio")


def table_sizes(server):
    """The size of every collection that the server's objects hold, by attribute path."""
    sizes, seen, queue = {}, set(), deque([("server", server)])
    while queue:
        path, value = queue.popleft()
        if id(value) in seen:
            continue
        seen.add(id(value))
        if isinstance(value, dict | list | set | deque):
            if value:
                sizes[path] = len(value)
            if isinstance(value, dict):
                queue.extend((f"{path}[{key}]", each) for key, each in value.items())
        elif type(value).__module__.startswith(OURS):
            queue.extend(
                (f"{path}.{k}", each) for k, each in getattr(value, "__dict__", {}).items()
            )
    return sizes


@pytest.mark.slow
async def test_a_thousand_connect_and_drop_cycles_leave_nothing_behind(serve):
    limits = Limits(rooms_per_minute=10_000, wrong_codes_per_minute=10_000)
    night = await serve(testing=False, limits=limits)
    visits = [
        ("/uno", "CG", "2"),
        ("/uno", "JG", "1"),
        ("/uno", "room:join", {"name": "Ann"}),
        ("/tictactoe", "BOARD", ["x"] + [""] * 8),
        ("/sketch", "SUBMITNAME", "Ann"),
        ("/lobby", "hello"),
    ]

    async def visit(namespace, *event):
        client = await socket(night, namespace)
        await client.call(*event)
        await client.ws.close()

    async def rounds(count):
        for _ in range(count):
            await asyncio.gather(*(visit(*each) for each in visits))
        await night.eventually(lambda: not night.server.hub.clients)
        await night.advance(31 * 60)
        await night.get("/healthz")
        return table_sizes(night.server) | {"tasks": len(asyncio.all_tasks())}

    # The first round fills what is made on first use, but may not get to a move in every game.
    night.server.hub.metrics.moves.by_game.update(dict.fromkeys(night.server.hub.catalogs, 0))
    start = await rounds(1)
    assert await rounds(1000 // len(visits) + 1) == start
    assert (night.server.hub.rooms, night.clock.pending()) == ({}, 0)
