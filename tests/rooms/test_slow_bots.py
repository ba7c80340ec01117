import asyncio
import threading
from random import Random

import pytest

from gamenight.games.sketch import bots
from gamenight.kit import doodles
from gamenight.storage.journal import StorageError
from tests.rooms.helpers import hand_on, resume, sync
from tests.support.player import PATIENCE

OPTIONS = {"seed": 1, "countdown": 0, "category": "home", "bot_delay": 1}


class Gate:
    """Holds team A's bot in its thread until `open` is set, and keeps the views that it got."""

    def __init__(self):
        self.open, self.views = threading.Event(), []

    def __call__(self, view, chance, memory):
        if view.team == "A":
            self.views.append(view)
            assert self.open.wait(PATIENCE)
        return bots.smart(view, chance, memory)


@pytest.fixture
def gate(monkeypatch):
    monkeypatch.setitem(bots.BOTS, "smart", gate := Gate())
    yield gate
    gate.open.set()


async def ann_has_drawn(night, seats=4, **options):
    _, (ann,) = await night.table(
        "sketch", 1, bots=["smart"] * (seats - 1), options=OPTIONS | options
    )
    word = (await ann.sees(lambda view: view["phase"] == "playing"))["state"]["word"]
    await hand_on(ann, png := doodles.draw(word, Random(99)))
    return ann, png


async def bot_is_thinking(night, gate):
    ann, png = await ann_has_drawn(night, seconds=20)
    await night.settle()
    until = night.clock.now() + 1
    while night.clock.fire_next(until):
        pass
    await night.eventually(lambda: gate.views)
    return ann, png


async def answers(ann):
    return [each for each in (await sync(ann))["state"]["gallery"] if each["team"] == "A"]


@pytest.mark.slow
@pytest.mark.parametrize("seats", [4, 6])
async def test_one_person_plays_a_match_with_bots(night, seats):
    ann, _ = await ann_has_drawn(night, seats, seconds=5, fair_bots=False)
    await night.advance(5)
    view = await sync(ann)
    assert view["phase"] == "over"
    assert [len(relay["pictures"]) for relay in await answers(ann)] == [seats // 2 - 1]
    assert ann.all("SCORE")[-1] == (1, 2 if seats == 4 else 1)
    for relay in view["state"]["gallery"]:
        async with night.http.get(relay["pictures"][-1]["url"]) as response:
            assert (await response.read()).startswith(b"\x89PNG")


async def test_a_bot_without_a_name_looks_at_the_picture(night):
    _, (ann,) = await night.table("sketch", 1, seats=4)
    await ann.ok("room:add_bot", {})
    assert ann.view["seats"][-1]["name"].startswith("Smart")


async def test_the_room_goes_on_while_a_bot_thinks_once(gate, night):
    ann, png = await bot_is_thinking(night, gate)
    await ann.ok("room:resume", {"token": ann.token})
    assert await answers(ann) == []
    gate.open.set()
    await ann.next("ANSWERCORRECT")
    assert [(view.png, view.word) for view in gate.views] == [(png, None)]


async def test_a_move_that_comes_after_the_end_is_dropped(gate, night, caplog):
    ann, _ = await bot_is_thinking(night, gate)
    until = night.clock.now() + 20
    while night.clock.fire_next(until):
        pass
    await ann.next("OUT")
    [room] = night.server.hub.rooms.values()
    assert not room.bots.thoughts
    gate.open.set()
    await night.advance(1)
    assert await answers(ann) == []
    assert not [record for record in caplog.records if record.levelname == "ERROR"]


async def test_a_bot_stops_with_the_room_and_goes_on_with_it(gate, night):
    ann, _ = await bot_is_thinking(night, gate)
    await night.drop(ann)
    gate.open.set()
    await night.advance(5)
    ann = await resume(night, "sketch", ann.token)
    assert await answers(ann) == []
    await night.advance(1)
    assert [relay["correct"] for relay in await answers(ann)] == [True]


async def test_a_bot_goes_on_after_a_restart(gate, night):
    ann, png = await bot_is_thinking(night, gate)
    await night.restart()
    gate.open.set()
    ann = await resume(night, "sketch", ann.token)
    await night.advance(1)
    assert [relay["correct"] for relay in await answers(ann)] == [True]
    assert [view.png for view in gate.views] == [png, png]


async def test_a_bot_tries_again_after_a_failed_commit(night, monkeypatch):
    ann, _ = await ann_has_drawn(night, 6)
    loop, failed = asyncio.get_running_loop(), []

    def fail(write, done):
        failed.append(write)
        loop.call_soon(done, StorageError("full"))

    with monkeypatch.context() as patch:
        patch.setattr(night.server.journal, "append", fail)
        await night.advance(3)
    assert any(write.pictures for write in failed)
    assert await answers(ann) == []
    await night.advance(5)
    assert [(len(each["pictures"]), each["correct"]) for each in await answers(ann)] == [(2, True)]
