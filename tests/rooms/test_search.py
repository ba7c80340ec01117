"""The bot `search` at a live table."""

import threading

import pytest

from gamenight.engine.search.thinking import Thinking
from gamenight.games.uno.moves import Catch
from tests.games.uno.positions import seated
from tests.games.uno.test_house_rooms import catchers
from tests.rooms.helpers import resume, sync
from tests.rooms.test_game_bugs import blamed, faulty
from tests.support.player import PATIENCE
from tests.support.residents import register

AT_ONCE = {"seed": 1, "bot_delay": 0}


class Gate:
    """Holds each search in its thread until `open` is set."""

    def __init__(self):
        self.open, self.threads = threading.Event(), []

    def hold(self):
        self.threads.append(threading.current_thread())
        assert self.open.wait(PATIENCE)


@pytest.fixture
def gate(monkeypatch):
    gate, best_move = Gate(), Thinking.best_move
    monkeypatch.setattr(Thinking, "best_move", lambda it: gate.hold() or best_move(it))
    monkeypatch.setattr("gamenight.rooms.bots.thoughts.SEARCH_TURN_SECONDS", PATIENCE)
    yield gate
    gate.open.set()


async def marked_against(night, bot):
    _, (ann,) = await night.table("tictactoe", 1, bots=[bot], options=AT_ONCE)
    await ann.ok(*(await ann.sees(lambda view: view["legal"]))["legal"][0])
    return ann


def answered(view):
    return "o" in view["state"]["cells"]


async def test_searches_take_turns_off_the_loop_and_hold_up_no_other_bot(night, gate):
    waiting = [await marked_against(night, "search") for _ in range(2)]
    await night.eventually(lambda: gate.threads)
    await (await marked_against(night, "smart")).sees(answered)
    assert len(gate.threads) == 1
    assert gate.threads[0] is not threading.current_thread()
    assert not night.server.hub.services.thinking.locked()
    gate.open.set()
    for ann in waiting:
        view = await ann.sees(answered)
        assert (view["state"]["cells"][4], view["seats"][1]["name"]) == ("o", "Search bot 1")


async def test_it_thinks_again_if_another_was_quicker_to_catch(night, monkeypatch):
    gate = Gate()

    def catches_if_it_can(thinking):
        gate.hold()
        return Catch() if Catch() in thinking._view.legal else thinking._view.legal[0]

    monkeypatch.setattr(Thinking, "best_move", catches_if_it_can)
    hands = ("R-S B-2", "R-3 R-4", "R-8 R-9")
    room, (ann, bob) = await seated(night, *hands, bots=["search"], catch=True, bot_delay=1)
    await ann.ok("SC", f"{room}-1-R-S-0")
    await night.settle()
    until = night.clock.now() + 30
    while night.clock.fire_next(until):
        pass
    await night.eventually(lambda: gate.threads)
    await bob.ok("CATCH")
    gate.open.set()
    view = await ann.sees(lambda view: view["state"]["counts"][2] == 1)
    assert (await catchers(ann), view.get("stand_ins")) == ([2], None)


async def test_random_stands_in_if_the_sample_raises(serve, tmp_path, caplog):
    file, line = faulty(tmp_path, "    discs = {(x, y)", "True", "raise KeyError(7)")
    night = await serve(games=(file,))
    _, (ann,) = await night.table("connect4", 1, bots=["search"], options=AT_ONCE)
    await ann.ok("drop", 1)
    await night.eventually(lambda: any(each.exc_info for each in caplog.records))
    await night.advance(1)
    assert (await sync(ann))["stand_ins"] == [{"seat": 2, "cause": "failed"}]
    assert ann.view["legal"]
    assert blamed(caplog) == {("connect4", str(file), line)}


async def test_a_stored_seat_of_a_resident_called_search_stays_a_residents(night, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.delitem(night.server.hub.services.games["tictactoe"].bots, "search")
        await register(night, "tictactoe", "search")
        token = (await marked_against(night, "search")).token
    await night.restart()
    view = await (await resume(night, "tictactoe", token)).sees(answered)
    assert view["stand_ins"] == [{"seat": 2, "cause": "offline"}]
