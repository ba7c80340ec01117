"""A game from a file has a room's whole life, and its faults stay its own."""

import shutil

import pytest

from tests.rooms.helpers import finish, move, playing, resume, sync, watch
from tests.support.player import Player
from tests.support.process import serving
from tests.support.programs import ROOT

EXAMPLE = ROOT / "server/examples/connect_four.py"
GAME = "connect4"


@pytest.fixture
async def night(serve):
    return await serve(games=(EXAMPLE,))


async def seat_two(night, **options):
    return await playing(night, GAME, 2, **options)


async def test_the_first_legal_move_finishes_it_and_a_rematch_follows(night):
    room, players = await seat_two(night)
    spectator = await watch(night, GAME, room)
    assert players[0].view["legal"] == [["drop", column] for column in range(1, 8)]
    assert (players[1].view["legal"], spectator.view["legal"]) == ([], [])
    await finish(players)
    first = players[0].view
    assert first["result"]["winners"] == [1]
    _, match = await night.get(f"/api/matches/{first['match']}?seat=1")
    assert match["steps"][-1]["table"] == first["table"]
    assert first["table"]["news"] == "P1 drops in column 4."
    for player in players:
        await player.ok("room:rematch")
    assert (await sync(*players))["phase"] == "playing"


async def test_only_listed_moves_reach_the_rules(night):
    _, (ann, bo) = await seat_two(night)
    assert await bo.refused("drop", 1) == "not_your_turn"
    assert await ann.refused("drop", 8) == "illegal_move"
    assert await ann.refused("drop", "1") == "bad_request"
    assert await ann.refused("drop") == "bad_request"


async def test_the_clock_and_a_bot_move_for_those_who_do_not(night):
    _, (ann, bo) = await seat_two(night)
    await night.advance(60)
    assert (await sync(bo))["state"]["last"]["seat"] == 1
    await bo.ok("room:leave")
    await night.advance(1)
    view = await sync(ann)
    assert (view["state"]["last"]["seat"], view["seats"][1]["bot"]) == (2, True)


async def test_seats_that_move_at_once_share_one_clock(serve):
    [file] = (ROOT / "server/examples/high-water").rglob("high_water.py")
    night = await serve(games=(file,))
    _, (ann, *_) = await playing(night, "high_water", 4)
    before = ann.view
    await night.advance(60)
    view = await sync(ann)
    assert (view["seq"], view["seconds_left"]) == (before["seq"] + 4, 60)


@pytest.fixture(params=["sqlite", "redis"])
def store(request, tmp_path):
    url = request.getfixturevalue("redis").url if request.param == "redis" else None
    return {"data": tmp_path / "data", "redis": url}


async def test_rooms_wait_untouched_for_a_missing_game(serve, store, caplog):
    night = await serve(games=(EXAMPLE,), **store)
    _, done = await seat_two(night)
    await finish(done)
    room, players = await seat_two(night)
    await move(players)
    await night.stop()

    night = await serve(**store)
    (said,) = (each for each in caplog.records if "missing game" in each.message)
    assert (said.game, said.count) == (GAME, 2)
    status, body = await night.get(f"/api/rooms/{room}")
    assert (status, GAME in body["message"]) == (503, True)
    assert (await night.get(f"/api/matches/{done[0].view['match']}"))[0] == 404
    assert (await night.get("/api/rooms"))[1]["rooms"] == []
    await finish((await playing(night, "uno"))[1])
    await night.advance(3600)
    await night.stop()

    night = await serve(games=(EXAMPLE,), **store)
    back = [await resume(night, GAME, player.token) for player in players]
    assert await sync(*back) == players[0].view
    await finish(back)


@pytest.mark.slow
async def test_a_copy_outside_the_checkout_survives_a_kill_and_a_start_without_it(tmp_path):
    file = shutil.copy(EXAMPLE, tmp_path)
    flags = ("--data", tmp_path / "data")
    with serving(*flags, "--game", file) as server:
        players = [await Player(GAME).connect(server.url) for _ in range(2)]
        for name, player in zip("AB", players, strict=True):
            await player.ok("room:join", {"name": name})
        await sync(*players)
        for _ in range(3):
            await move(players)
        server.process.kill()
    with serving(*flags) as server:
        assert GAME in server.process.stdout.readline()
    with serving(*flags, "--game", file) as server:
        back = [await Player(GAME).connect(server.url) for _ in players]
        for player, before in zip(back, players, strict=True):
            await player.ok("room:resume", {"token": before.token})
            assert player.view["state"] == before.view["state"]
        await finish(back)
        for player in (*players, *back):
            await player.drop()
