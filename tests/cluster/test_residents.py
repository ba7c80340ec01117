"""A resident bot on one node, and its rooms on another."""

import asyncio

import pytest

from gamenight.settings import Limits
from tests.rooms.helpers import move
from tests.support.player import PATIENCE
from tests.support.residents import against_ada, answer, bots_of, own_turn, refusal_of, register

pytestmark = pytest.mark.slow


async def until_listed(node, listed=True):
    async with asyncio.timeout(PATIENCE):
        while ("Ada" in await bots_of(node, "tictactoe")) != listed:
            await node.server.hub.registrar.round()


async def test_a_resident_plays_on_every_node_and_may_come_back_to_another(nodes):
    here, there = nodes
    ada = await register(there, "tictactoe", want="end")
    assert await refusal_of(here, "tictactoe", "ADA") == "name_taken"
    await until_listed(here)
    ann = await against_ada(here)
    await answer(ada, {"type": "mark", "cell": 7})
    assert (await own_turn(ann))["state"]["cells"][7] == "o"

    await move([ann])
    await answer(ada, 99)
    await ada.next("resident:fault")
    assert (await own_turn(ann))["stand_ins"] == [{"seat": 2, "cause": "failed"}]

    await (await against_ada(here)).ok("room:end")
    assert (await ada.next("resident:end"))[0]["reason"] == "ended"

    await there.stop()
    await ann.sees(lambda view: view["stand_ins"] == [{"seat": 2, "cause": "offline"}])
    assert await refusal_of(here, "tictactoe", "Ada") == "name_taken"
    ada = await register(here, "tictactoe")
    await against_ada(here)
    await ada.next("resident:ask")


async def test_a_name_is_free_on_all_nodes_after_leaving_or_after_its_time(redis, serve):
    limits = Limits(resident_hold_seconds=0.001)
    here, there = [await serve(redis=redis.url, limits=limits) for _ in range(2)]
    ada = await register(there, "tictactoe")
    await ada.ok("resident:leave")
    later = await register(here, "tictactoe", secret="the secret of a later run")
    await until_listed(there)
    await here.drop(later)
    await until_listed(there, False)
    request = {"name": "Ada", "secret": "the secret of the last run"}
    async with asyncio.timeout(PATIENCE):
        while not (await ada.call("resident:register", request))["ok"]:
            await there.server.hub.registrar.round()
