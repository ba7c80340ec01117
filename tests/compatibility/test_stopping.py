"""The released clients of the published protocols, beside a host who pauses, renames and ends."""

import asyncio

import pytest

from tests.clients_js.test_package import node
from tests.compatibility.test_released_examples import RELEASED
from tests.rooms.helpers import FEWEST, arrive, party, resume, sync, watch
from tests.transport.tcp.clients import UNPACED, Console, opening
from tests.transport.tcp.test_games import play_by_frames, play_by_views

DOORS = {
    "uno": lambda room, name: [("JG", room)],
    "mankomania": lambda room, name: [("JOIN_ROOM", room)],
    "sketch": lambda room, name: [("SUBMITNAME", name, room), ("SUBMITTEAM", "A")],
}


async def by_its_own_door(night, game, room, name):
    client = await night.connect(game)
    for event in DOORS[game](room, name):
        await client.ok(*event)
    return client


async def news(client):
    """Since the last call."""
    await client.call("room:ping")
    heard = [(name, *args) for name, args in client.log if name != "IA"]
    client.log.clear()
    return heard


@pytest.mark.parametrize("game", DOORS)
async def test_only_a_protocol_with_names_tells_of_a_rename_and_the_next_match_is_as_any(
    night, game
):
    room, (ann, *_) = await party(night, game, FEWEST[game] - 1, seats=FEWEST[game])
    script = await by_its_own_door(night, game, room, "Script")
    await news(script)
    await ann.ok("room:start")
    start = [name for name, *_ in await news(script)]
    await ann.ok("room:pause")
    await night.advance(600)
    assert await news(script) == []

    for old, new in ((ann.view["people"][-1]["name"], "Robot"), ("P1", "Ann")):
        await ann.ok("room:rename", {"name": old, "to": new})
        heard = await news(script)
        assert len(heard) == (game == "sketch")
        assert all(name == start[0] and new in str(rest) for name, *rest in heard)
    await ann.ok("room:pause", {"paused": False})
    assert await news(script) == []
    await ann.ok("room:end")
    assert [name for name, *_ in await news(script)] == ["OUT", "RESTART"] * (game == "sketch")
    await ann.ok("room:start")
    assert [name for name, *_ in await news(script)][:3] == start[:3]


async def test_a_tcp_client_plays_the_match_after_an_ended_one(serve):
    night = await serve(**UNPACED)
    room, (ann,) = await party(night, "uno", 1, seats=2)
    console = await Console.to(night)
    assert await console.ask(f"UNOJG{room}!") == "UNOOK!"
    await ann.ok("room:start")
    await console.content("RI")
    await ann.ok("room:pause")
    await ann.ok("room:rename", {"name": "Player 2", "to": "Console!"})
    await ann.ok("room:end")
    await ann.ok("room:start")
    heard = len(console.log)
    winner, winners = await asyncio.gather(play_by_frames(console), play_by_views(ann))
    assert (console.log[heard], winners) == (f"UNOGS{room}-2!", [winner])


@pytest.mark.slow
@pytest.mark.parametrize("game", ["uno", "mankomania"])
async def test_a_released_client_plays_the_match_after_an_ended_one(night, game):
    short = {"money": 200_000} if game == "mankomania" else {}
    room, (ann,) = await party(night, game, 1, seats=2, **short)
    where = {"GAMENIGHT_URL": night.url, "GAMENIGHT_ROOM": room}
    async with node(RELEASED / f"js/{game}.js", **where) as script:
        await ann.sees(lambda view: len(view["people"]) == 2)
        for event in ("room:start", "room:pause", "room:end", "room:start", "room:pause"):
            await ann.ok(event)
        await ann.ok("room:rename", {"name": "Player 2", "to": "Robot"})
        await ann.ok("room:pause", {"paused": False})
        assert await play_by_views(ann)
        said, errors = await script.communicate()
    assert (script.returncode, b"won" in said) == (0, True), errors


@pytest.mark.slow
async def test_the_released_sketch_client_takes_a_pause_a_new_name_and_an_end(night):
    room, (ann, *_) = await party(night, "sketch", 1, seats=4, bots=["random"] * 2, bot_delay=0)
    where = {"GAMENIGHT_URL": night.url, "GAMENIGHT_ROOM": room}
    async with node(RELEASED / "js/sketch.js", **where) as script:
        await ann.sees(lambda view: len(view["people"]) == 2)
        for event in ("room:start", "room:pause"):
            await ann.ok(event)
        await ann.ok("room:rename", {"name": "Example 1", "to": "Robot"})
        await ann.ok("room:pause", {"paused": False})
        await ann.ok("room:end")
        _, errors = await script.communicate()
    assert script.returncode == 0, errors


async def test_a_tictactoe_client_plays_on_beside_a_pause_and_restarts_after_an_end(night):
    script = await night.connect("tictactoe")
    await script.ok("BOARD", opening())
    room = script.all("room:seat")[0][0]["room"]
    ann = await arrive(night, "tictactoe", room, "Ann")
    await script.ok("room:host", {"name": "Ann"})
    await ann.ok("room:sit_out")
    await ann.ok("room:pause")
    await ann.ok("room:rename", {"name": "Player 1", "to": "Robot"})
    board = next(rest[0] for name, *rest in await news(script) if name == "BOARD")
    board[board.index("")] = "x"
    await script.ok("BOARD", board)
    await night.advance(600)
    assert await news(script) == []
    await ann.ok("room:pause", {"paused": False})
    assert (await script.next("BOARD"))[0].count("o") == 2
    await ann.ok("room:end")
    assert (await news(script))[-1] == ("GAME_OVER", {"won": False})
    await script.ok("BOARD", opening())
    await script.until(lambda: script.all("BOARD"))


async def test_a_published_client_does_not_stand_in_for_the_host_once_a_person_is_back(night):
    room, (ann, bo) = await party(night, "uno", 2, seats=3)
    await by_its_own_door(night, "uno", room, "Script")
    await ann.ok("room:start")
    await ann.ok("room:pause")
    for each in (ann, bo):
        await night.drop(each)
    await night.advance(50)
    bo = await resume(night, "uno", bo.token)
    await night.settle()
    assert (await sync(bo))["paused"]
    assert (bo.party["host"], bo.party["absent_host"]) == ("P2", "P1")


async def test_a_pause_ends_when_its_host_leaves_only_published_clients_behind(night):
    room, (ann,) = await party(night, "uno", 1, seats=3, bots=["random"])
    await by_its_own_door(night, "uno", room, "Script")
    for event in ("room:start", "room:pause", "room:leave"):
        await ann.ok(event)
    await night.settle()
    view = (await watch(night, "uno", room)).view
    assert (view["phase"], view["paused"]) == ("playing", False)
