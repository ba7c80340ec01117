import pytest

from tests.rooms.helpers import (
    BOARD_GAMES,
    EMPTY_SEAT,
    X_IN_CORNER,
    move,
    playing,
    resume,
    sync,
    watch,
)


async def marks(player):
    return 9 - (await sync(player))["state"]["cells"].count("")


@pytest.mark.parametrize("game", BOARD_GAMES)
async def test_the_server_moves_when_the_turn_clock_runs_out(night, game):
    _, (ann, _) = await playing(night, game, turn_seconds=10)
    before = ann.view
    assert before["seconds_left"] == 10
    await night.advance(9.9)
    assert await sync(ann) == before
    await night.advance(0.1)
    view = await sync(ann)
    assert view["state"] != before["state"]
    assert view["seconds_left"] == 10


async def test_a_move_restarts_the_clock_and_a_reload_does_not(night):
    _, (ann, bo) = await playing(night, "tictactoe")
    await night.advance(50)
    await move([ann, bo])
    await night.advance(40)
    await night.drop(bo)
    assert (await resume(night, "tictactoe", bo.token)).view["seconds_left"] == 20
    await night.advance(19)
    assert await marks(ann) == 1
    await night.advance(1)
    assert await marks(ann) == 2


@pytest.mark.parametrize(
    ("people", "body"), [(2, {"options": {"turn_seconds": 0}}), (1, {"bots": ["random"]})]
)
async def test_without_a_turn_clock_a_player_may_think_for_ever(night, people, body):
    _, (ann, *_) = await night.table("tictactoe", people, **body)
    await night.advance(7200)
    assert await marks(ann) == 0
    assert ann.view["seconds_left"] is None


async def test_a_bot_waits_for_its_delay(night):
    _, (ann,) = await night.table("tictactoe", 1, bots=["random"])
    await ann.ok("BOARD", X_IN_CORNER)
    await night.advance(0.79)
    assert await marks(ann) == 1
    await night.advance(0.02)
    assert await marks(ann) == 2


async def test_an_absent_seats_moves_are_made_for_it_until_it_returns(night):
    _, (ann, bo) = await playing(night, "tictactoe", turn_seconds=0)
    await night.drop(ann)
    await night.advance(29)
    assert await marks(bo) == 0
    await night.advance(2)
    assert await marks(bo) == 1
    await move([bo])
    await night.advance(1)
    assert await marks(bo) == 3
    await resume(night, "tictactoe", ann.token)
    await move([bo])
    await night.advance(600)
    assert await marks(bo) == 4


async def test_a_bot_takes_over_from_a_mankomania_leaver(night):
    _, (ann, bo) = await playing(night, "mankomania", turn_seconds=0)
    await ann.ok("room:leave")
    await night.advance(1)
    view = await sync(bo)
    assert view["seats"][0]["bot"]
    assert (view["host"], view["state"]["waiting_for"]) == (2, [2])


async def test_a_waiting_seat_is_freed_after_a_minute(night):
    _, (ann, bo) = await night.table("uno", 2, seats=4)
    await night.drop(bo)
    await night.advance(59)
    assert (await sync(ann))["seats"][1] == {"name": "P2", "bot": False, "online": False}
    await night.advance(1)
    assert (await sync(ann))["seats"][1] == EMPTY_SEAT
    late = await night.connect("uno")
    assert await late.refused("room:resume", {"token": bo.token}) == "unknown_token"


async def test_a_waiting_seat_is_kept_by_returning_or_by_the_start(night):
    room, (ann, bo, cy) = await night.table("uno", 3, seats=4, options={"turn_seconds": 0})
    await night.drop(bo)
    await night.advance(50)
    await resume(night, "uno", bo.token)
    await night.drop(cy)
    await night.advance(50)
    await night.join("uno", room, "Di")
    assert (await sync(ann))["phase"] == "waiting"  # not with somebody absent, unless the host says
    await ann.ok("room:start")
    await night.advance(50)
    assert (await sync(ann))["phase"] == "playing"
    assert (await resume(night, "uno", cy.token)).view["you"] == 3


async def test_a_waiting_seat_taken_by_a_games_own_door_is_freed_at_once(night):
    room, (ann,) = await night.table("uno", 1, seats=4)
    classic = await night.connect("uno")
    await classic.ok("JG", room)
    await night.drop(classic)
    assert (await sync(ann))["seats"][1] == EMPTY_SEAT


@pytest.mark.parametrize("game", ["uno", "sketch"])
async def test_a_room_with_nobody_online_stands_still(night, game):
    room, players = await playing(night, game)
    spectator = await watch(night, game, room)
    await night.advance(10)
    for player in players:
        await night.drop(player)
    before = await sync(spectator)
    await night.advance(29 * 60)
    assert (await sync(spectator))["state"] == before["state"]
    back = await resume(night, game, players[0].token)
    assert back.view["state"] == players[0].view["state"]
    assert back.view["seconds_left"] == players[0].view["seconds_left"] - 10
    await night.advance(120)
    assert (await sync(back))["state"] != players[0].view["state"]


async def test_bots_do_not_play_on_alone(night):
    _, (ann,) = await night.table("tictactoe", 1, bots=["random"])
    await ann.ok("BOARD", X_IN_CORNER)
    await night.drop(ann)
    await night.advance(600)
    back = await resume(night, "tictactoe", ann.token)
    assert await marks(back) == 1
    await night.advance(1)
    assert await marks(back) == 2


async def test_a_room_with_nobody_online_closes_after_half_an_hour(night):
    room, players = await playing(night, "uno")
    spectator = await watch(night, "uno", room)
    for player in players:
        await night.drop(player)
    await night.advance(30 * 60 - 1)
    assert (await night.get(f"/api/rooms/{room}"))[0] == 200
    await night.advance(1)
    assert (await night.get(f"/api/rooms/{room}"))[0] == 404
    assert (await spectator.next("ERROR"))[1] == "no_such_room"
    assert await spectator.refused("room:resume", {"token": players[0].token}) == "unknown_token"


async def test_a_room_that_nobody_comes_to_is_gone_with_its_timers(night):
    timers = night.clock.pending()
    await night.create("uno", bots=["random"])
    assert night.clock.pending() > timers
    await night.advance(30 * 60)
    assert (night.server.hub.rooms, night.clock.pending()) == ({}, timers)
    await night.restart()
    assert night.server.hub.rooms == {}
