"""The SDK and its bots in an evening whose host pauses, ends, renames and approves."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

import pytest

import gamenight_client as sdk
from gamenight_client import BlockingClient, Client, run_bot
from gamenight_client.runner import play
from tests.client.test_client import restart_in_place
from tests.compatibility.test_released_examples import RELEASED
from tests.rooms.helpers import arrive, follow, move, party, resume, sync, watch
from tests.support.player import PATIENCE
from tests.support.residents import QUICK, residing

ONE_BOARD = {"seed": 1, "wins": 1}


def soon(awaitable):
    return asyncio.wait_for(awaitable, PATIENCE)


def refusals(night):
    [counter] = night.server.hub.metrics.refusals.collect()
    totals = (each for each in counter.samples if each.name.endswith("_total"))
    return sum(each.value for each in totals if "illegal_move" in each.labels.values())


async def play_out(player):
    while not (view := await player.sees(lambda view: view["legal"] or view["result"]))["result"]:
        await player.ok(*view["legal"][0])
    return view


class Thinker:
    """A bot whose first move waits for the test."""

    def __init__(self):
        self.asked, self.may_answer, self.calls = asyncio.Event(), asyncio.Event(), 0

    async def bot(self, view):
        self.calls += 1
        self.asked.set()
        await self.may_answer.wait()
        return view.legal[0]


@asynccontextmanager
async def bot_on_the_bench(night, room, name="Bot"):
    async with Client("tictactoe", night.url) as client:
        await client.join(name, room, bench=True)
        playing = asyncio.create_task(play(client, lambda view, *_: view.legal[0], 1))
        yield playing
        playing.cancel()


async def test_the_host_pauses_renames_and_ends(night):
    room = await night.create("uno", seats=2, options={"seed": 1})
    async with Client("uno", night.url) as ann, Client("uno", night.url) as bo:
        await ann.join("Ann", room)
        await bo.join("Bo", room)
        for command in (bo.pause(), bo.end(), bo.rename("Fool", "Ann")):
            with pytest.raises(sdk.Refused, match="Only the host can do that"):
                await command
        await ann.pause()
        assert (ann.view.paused, ann.view.legal) == (True, [])
        with pytest.raises(sdk.IllegalMove, match="paused") as own:
            await ann.emit("DC")
        with pytest.raises(sdk.IllegalMove) as impatient:
            await bo.emit("DC", wait=False)
        assert own.value.reason == impatient.value.reason == "paused"
        await ann.pause(False)
        assert ann.view.legal and not ann.view.paused
        await bo.rename("Bob")
        await ann.rename("Robert", "Bob")
        await ann.end()
        assert (ann.view.result.names, ann.view.result.reason) == (["Ann", "Robert"], "ended")


@pytest.mark.parametrize("mishap", [None, "restart", "switch"])
async def test_a_claim_waits_for_its_approval_and_the_place_outlasts_a_restart(night, mishap):
    game = "uno" if mishap == "switch" else "tictactoe"
    room, (ann, bo) = await party(night, "tictactoe", 2)
    await night.drop(bo)
    async with Client("tictactoe", night.url) as client:
        claiming = asyncio.create_task(client.claim("P2", room))
        await ann.until(lambda: ann.party["claims"])
        if mishap == "restart":
            await restart_in_place(night)
            ann = await resume(night, game, ann.token)
        elif mishap == "switch":
            await ann.ok("room:switch", {"game": game})
            [ann] = await follow(night, [ann])
        await ann.until(lambda: ann.party["claims"])
        assert client.view is None and not claiming.done()
        await ann.ok("room:approve", {"name": "P2"})
        view = await soon(claiming)
        assert (view.game, view.you, client.party.you) == (game, 2, "P2")
        await client.next_view()
        await restart_in_place(night)
        assert (await soon(client.next_view())).you == 2


async def test_the_blocking_client_claims_approves_and_stops(night):
    room, (ann, _) = await party(night, "uno", 2, seats=2)
    await ann.ok("room:start")
    await night.drop(ann)

    def script():
        with BlockingClient("uno", night.url) as new, BlockingClient("uno", night.url) as third:
            with pytest.raises(sdk.NameTaken, match="online"):
                new.claim("P2", room)
            third.join("Cy", room, bench=True)
            with ThreadPoolExecutor() as pool:
                for approved in (False, True):
                    claiming = pool.submit(new.claim, "P1", room, timeout=PATIENCE)
                    while not third.next_party(timeout=PATIENCE).claims:
                        pass
                    third.approve("P1", approved)
                    assert approved or claiming.exception().code == "forbidden"
            assert claiming.result().state.hand == ann.view["state"]["hand"]
            new.pause()
            assert new.view.paused and new.party.is_host
            new.rename("Ann")
            new.end()
            return new.view.result

    result = await asyncio.to_thread(script)
    assert (result.names, result.reason) == (["Ann", "P2"], "ended")


async def test_a_claim_that_is_cancelled_is_withdrawn(night):
    room, (ann, bo) = await party(night, "uno", 2)
    await night.drop(bo)
    async with Client("uno", night.url) as client:
        claiming = asyncio.create_task(client.claim("P2", room))
        await ann.until(lambda: ann.party["claims"])
        claiming.cancel()
        await ann.until(lambda: not ann.party["claims"])
        assert (await client.join("Cy", room)).you == 3


@pytest.mark.parametrize("then", ["goes on", "is ended"])
async def test_a_bot_rides_out_a_pause_that_begins_while_it_thinks(night, then):
    room, (ann,) = await night.table("tictactoe", 1, seats=2, options=ONE_BOARD)
    thinker = Thinker()
    bot = asyncio.create_task(run_bot("tictactoe", thinker.bot, night.url, room=room))
    await ann.sees(lambda view: view["legal"])
    await move([ann])
    await soon(thinker.asked.wait())
    await ann.ok("room:pause")
    thinker.may_answer.set()
    await night.eventually(lambda: refusals(night))
    await ann.ok("room:rename", {"to": "Ann"})
    await night.advance(600)
    assert refusals(night) == 1
    if then == "goes on":
        await ann.ok("room:pause", {"paused": False})
        await ann.sees(lambda view: view["legal"])
        assert thinker.calls == 1
    else:
        await ann.ok("room:end")
        await ann.ok("room:rematch")
        await ann.sees(lambda view: not view["result"])
    view = await play_out(ann)
    assert [each.match for each in await soon(bot)] == [view["match"]]


async def test_a_released_bot_rides_out_a_pause_and_an_end(night):
    room, (ann,) = await night.table("tictactoe", 1, seats=2, options=ONE_BOARD)
    file = f"{RELEASED}/python/tictactoe_bot.py:bot"
    bot = asyncio.create_task(run_bot("tictactoe", file, night.url, room=room))
    await ann.sees(lambda view: view["legal"])
    for event in ("room:pause", "room:end", "room:start", "room:pause"):
        await ann.ok(event)
    await ann.ok("room:pause", {"paused": False})
    view = await play_out(ann)
    assert [each.match for each in await soon(bot)] == [view["match"]]


async def test_a_script_that_moves_whenever_it_can_only_finds_a_pause_slow(night):
    room, (ann,) = await night.table("tictactoe", 1, seats=2, options=ONE_BOARD)
    async with Client("tictactoe", night.url) as client:
        await client.join("Bo", room)
        await sync(ann)
        await move([ann])
        while not (view := await client.next_view()).legal:
            pass
        await ann.ok("room:pause")
        moving = asyncio.create_task(client.emit(*view.legal[0]))
        await night.eventually(lambda: refusals(night))
        await ann.ok("room:pause", {"paused": False})
        assert (await soon(moving))["seq"] == view.seq + 3


async def test_a_resident_is_not_blamed_for_a_pause(night):
    thinker = Thinker()
    async with residing(night, "tictactoe", thinker.bot) as lines:
        _, (ann,) = await night.table("tictactoe", 1, bots=["Ada"], options=QUICK | ONE_BOARD)
        await move([ann])
        await soon(thinker.asked.wait())
        await ann.ok("room:pause")
        await night.advance(600)
        thinker.may_answer.set()
        await ann.ok("room:pause", {"paused": False})
        await play_out(ann)
        assert lines.empty()
        assert not any("stand_ins" in view for (view,) in ann.all("room:view"))


async def test_a_bot_on_the_bench_votes(night):
    room, (ann, bo) = await party(night, "tictactoe", 2)
    await ann.ok("room:start")
    async with bot_on_the_bench(night, room):
        await asyncio.gather(play_out(ann), play_out(bo))
        for each in (ann, bo):
            await each.ok("room:rematch")
        view = await ann.sees(lambda view: not view["result"])
        assert "Bot" in [seat["name"] for seat in view["seats"]]


@pytest.mark.parametrize("person", ["comes later", "was asleep"])
async def test_bots_that_stand_in_for_the_host_pass_the_role_to_a_person(night, person):
    room, (ann, bo) = await party(night, "tictactoe", 2)
    await ann.ok("room:start")
    await ann.ok("room:pause")
    async with bot_on_the_bench(night, room), bot_on_the_bench(night, room, "Bot 2"):
        screen = await watch(night, "tictactoe", room)
        for each in (ann, bo):
            await night.drop(each)
        await night.advance(50)
        await screen.until(lambda: screen.party["host"] == "Bot 2")
        if person == "comes later":
            heir = await arrive(night, "tictactoe", room, "Cy")
        else:
            heir = await resume(night, "tictactoe", bo.token)
        await heir.until(lambda: heir.party["host"] == heir.party["you"])
        assert (heir.party["absent_host"], heir.view["paused"]) == ("P1", True)
        await heir.ok("room:pause", {"paused": False})


async def test_a_bot_lifts_the_pause_of_a_host_who_has_left(night):
    room, (ann,) = await night.table("uno", 1, seats=3, bots=["random"], options=QUICK)
    thinker = Thinker()
    bot = asyncio.create_task(run_bot("uno", thinker.bot, night.url, room=room))
    await ann.sees(lambda view: view["match"])
    await ann.ok("room:pause")
    await ann.ok("room:leave")
    thinker.may_answer.set()
    [result] = await soon(bot)
    assert result.winners
