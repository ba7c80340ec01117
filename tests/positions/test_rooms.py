"""What holds for a position in any game."""

import asyncio
import json
import re

import pytest

from gamenight_client import BlockingClient, Client, Refused
from gamenight_client.arena import recording
from gamenight_client.arena.stepping import step_through
from gamenight_client.games import known_games
from tests.positions.helpers import playing_at, refusal
from tests.rooms.helpers import finish, resume, sync, watch
from tests.support.docs import split_at
from tests.support.own_games import CONNECT_FOUR

_, DOCS = split_at("clients/testing.md", "Set positions")
PLANS = {plan["game"]: plan for plan in map(json.loads, re.findall(r"```json\n(.*)\n", DOCS))}
UNO = PLANS["uno"]["position"]
PEOPLE = {"uno": 1, "tictactoe": 2, "mankomania": 2, "sketch": 6}


def at_the_docs_position(game, state):
    match game:
        case "uno":
            return (state["hand"], state["counts"]) == (["R-5"], [1, 2])
        case "tictactoe":
            return (state["cells"][:4], state["wins"]) == (["x", "x", "", "o"], [2, 0])
        case "mankomania":
            return (state["players"][0]["money"], state["turn"]) == (5000, 2)
    return (state["teams"]["A"]["task"], state["teams"]["B"]["score"]) == ("guess", 3)


async def fill(nights, game, room):
    players = [await nights[n % len(nights)].join(game, room, f"P{n}") for n in range(PEOPLE[game])]
    for player in players:
        await player.sees(lambda view: view["phase"] == "playing")
    return players


@pytest.mark.parametrize("game", PEOPLE)
async def test_it_outlasts_restarts_and_is_where_the_replay_begins(night, game, capsys):
    room = await night.create(**PLANS[game], options={"seed": 1})
    await night.restart()
    players = await fill([night], game, room)
    states = [each.view["state"] for each in players]
    assert at_the_docs_position(game, states[0])

    await night.restart()
    players = [await resume(night, game, each.token) for each in players]
    await sync(*players)
    assert [each.view["state"] for each in players] == states
    await (night.advance(100) if game == "sketch" else finish(players))
    view = await players[0].sees(lambda view: view["result"])

    url = f"{night.url}/api/matches/{view['match']}?seat=1"
    replay = await asyncio.to_thread(recording.load, url, 1, known_games(()))
    assert replay.recording.steps[0].state == states[0]
    step_through(replay)
    shown = {"uno": "red 5", "tictactoe": " X | X | 3", "mankomania": "5,000", "sketch": "3 points"}
    assert shown[game] in capsys.readouterr().out.partition("Step 2")[0]


async def test_it_works_through_redis_and_another_node(redis, serve):
    nodes = [await serve(redis=redis.url), await serve(redis=redis.url)]
    rooms = {game: await nodes[0].create(**plan) for game, plan in PLANS.items()}
    await nodes[0].restart()
    for game, room in rooms.items():
        players = await fill(nodes, game, room)
        assert at_the_docs_position(game, players[0].view["state"])
    [picture] = filter(None, (each.view["state"]["picture"] for each in players))
    for node in nodes:
        async with node.http.get(picture) as response:
            assert (await response.read()).startswith(b"\x89PNG")


async def test_it_needs_the_testing_flag(serve):
    assert "needs serve --testing" in await refusal(await serve(testing=False), "uno", UNO)


@pytest.mark.parametrize("restart", [False, True])
async def test_a_rematch_is_dealt_as_usual(night, restart):
    _, players = await playing_at(night, "uno", UNO)
    await finish(players)
    if restart:
        await night.restart()
        players = [await resume(night, "uno", each.token) for each in players]
    for player in players:
        await player.ok("room:rematch")
    assert min((await sync(*players))["state"]["counts"]) >= 7


async def test_a_switch_drops_it(night):
    room = await night.create("uno", position=UNO)
    host = await night.join("uno", room, "Ann")
    await host.ok("room:switch", {"game": "uno", "seats": 2})
    await resume(night, "uno", host.token)
    bo = await night.join("uno", room, "Bo")
    view = await bo.sees(lambda view: view["phase"] == "playing")
    assert min(view["state"]["counts"]) >= 7


async def test_the_host_cannot_start_it_short_of_players(night):
    position = {**UNO, "hands": [*UNO["hands"], ["B-1"]]}
    _, (host, _) = await night.table("uno", 2, seats=3, position=position)
    assert (await host.call("room:start"))["message"].startswith("The position is for 3 players")


async def test_hidden_cards_reach_only_their_seat(night):
    room = await night.create("uno", position={**UNO, "pile": ["Y-9"]})
    host = await night.join("uno", room, "Ann", bench=True)
    spectator = await watch(night, "uno", room)
    listed = [await night.get(path) for path in ("/api/rooms", f"/api/rooms/{room}")]
    other = await night.join("uno", room, "Bo")
    await sync(host, other, spectator)
    assert host.party["options"]

    def cards_in(heard):
        return set(re.findall(r"'([RGBYW]-\w)'", repr(heard)))

    assert cards_in(host.log) == {"R-3", "R-5"}
    assert cards_in(other.log) == {"R-3", "G-1", "G-2"}
    assert cards_in(spectator.log) == {"R-3"}
    assert cards_in(listed) == set()


async def test_both_python_clients_take_a_position(night):
    def blocking():
        with BlockingClient("uno", night.url) as client:
            client.join("Ann", client.create_room(position=UNO, bots=["random"]))
            return client.play("smart")

    [result] = await asyncio.to_thread(blocking)
    assert result.won
    async with Client("uno", night.url) as client:
        await client.join("Ann", await client.create_room(position=UNO, bots=["random"]))
        assert (await client.next_view()).state.hand == ["R-5"]
        with pytest.raises(Refused, match="no card 'X-1'"):
            await client.create_room(position={**UNO, "top": "X-1"})


def connect_four_with_positions(folder, old="", new=""):
    [hook] = re.findall(r"```python\n(.*?)```", DOCS, re.DOTALL)
    hooked = f"{hook.replace(old, new)}\nGAME = Game(begin_at=begin_at,"
    file = folder / "connect_four.py"
    file.write_text(CONNECT_FOUR.read_text().replace("GAME = Game(", hooked))
    return (file,)


async def test_the_docs_give_a_game_of_ones_own_positions(serve, tmp_path):
    plain = await serve(games=(CONNECT_FOUR,))
    assert await refusal(plain, "connect4", {}) == "Connect Four cannot begin at a set position."

    night = await serve(games=connect_four_with_positions(tmp_path))
    assert "column 8" in await refusal(night, "connect4", {"columns": [1, 8]})
    assert "already over" in await refusal(night, "connect4", {"columns": [1, 2] * 3 + [1]})
    assert "at columns[0]" in await refusal(night, "connect4", {"columns": ["one"]})
    _, (ann, _) = await playing_at(night, "connect4", {"columns": [1, 2] * 3})
    await ann.ok("drop", 1)
    assert ann.view["result"]["winners"] == [1]


async def test_a_bug_in_the_hook_is_logged_and_makes_no_room(serve, tmp_path, caplog):
    night = await serve(games=connect_four_with_positions(tmp_path, "yield Turn(1)", "1 / 0"))
    status, answer = await night.post(
        "/api/rooms", {"game": "connect4", "position": {"columns": []}}
    )
    assert (status, answer["error"], night.server.hub.rooms) == (503, "unavailable", {})
    assert "failed at a position" in caplog.text
    caplog.clear()
