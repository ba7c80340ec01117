import asyncio
import json
import re
import signal
import subprocess

import pytest

from gamenight_client import BotFailed, run_bot, uno
from tests.client.test_client import restart_in_place
from tests.games.uno.positions import ALL_RULES, lay_out
from tests.support.ports import free_port
from tests.support.process import GAMENIGHT, PATIENCE, environment, gamenight
from tests.support.programs import ROOT

EXAMPLES = ROOT / "clients/python/examples"
QUICK = {"bot_delay": 0, "seed": 1}


async def command(*arguments):
    return await asyncio.to_thread(gamenight, *arguments)


@pytest.mark.slow
async def test_the_readme_bot_in_the_arena_and_at_a_server(night, tmp_path):
    text = re.search(r"```python\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)[1]
    assert len(text.splitlines()) <= 10
    (file := tmp_path / "mybot.py").write_text(text)

    arena = await command(
        "arena", "uno", f"{file}:bot", "random", "--games", 600, "--seed", 1, "--json"
    )
    assert json.loads(arena.stdout)["bots"][0]["low"] > 0.5

    room = await night.create("uno", seats=3, bots=["random"], options=QUICK)
    where = ("--url", night.url, "--room", room)
    live = await command("bot", "uno", f"{file}:bot", *where, "--count", 2, "--matches", 2)
    assert (live.returncode, live.stderr) == (0, "")
    reports = re.findall(r"(mybot|mybot 2) (?:won|lost): \S+match=(\S+)", live.stdout)
    assert len(reports) == len(set(reports)) == 4
    for _, match in reports:
        assert (await night.get(f"/api/matches/{match}"))[0] == 200
    replay = await command("replay", f"{night.url}/api/matches/{match}")
    assert (replay.returncode, replay.stderr) == (0, "")
    assert "mybot 2" in replay.stdout


@pytest.mark.slow
async def test_four_of_a_bot_share_one_table(night):
    live = await command("bot", "uno", "smart", "--count", 4, "--url", night.url)
    assert (live.returncode, live.stderr) == (0, "")
    seats = re.findall(r"(.+) has seat \d in \S+room=(\S+)", live.stdout)
    assert [name for name, _ in seats] == ["smart", "smart 2", "smart 3", "smart 4"]
    assert len({room for _, room in seats}) == 1


@pytest.mark.parametrize(("game", "bots", "tables"), [("uno", 4, 1), ("tictactoe", 6, 3)])
async def test_equal_bots_that_start_together_fill_tables(night, game, bots, tables):
    playing = asyncio.gather(*(run_bot(game, "random", night.url) for _ in range(bots)))
    results = await asyncio.wait_for(playing, PATIENCE)
    assert len({result.room for [result] in results}) == tables


@pytest.mark.parametrize("game", ["uno", "tictactoe", "mankomania"])
async def test_an_example_finishes_its_game(night, game):
    room = await night.create(game, seats=2, bots=["random"], options=QUICK)
    [result] = await run_bot(game, f"{EXAMPLES}/{game}_bot.py:bot", night.url, room=room)
    _, match = await night.get(f"/api/matches/{result.match}")
    assert match["result"]["winners"] == result.winners
    assert match["seats"][0]["name"] == f"{game}_bot"


async def test_the_sketch_example_hands_pictures_down_a_relay(night):
    room = await night.create("sketch", options={"countdown": 0})
    watcher = await night.connect("sketch")
    await watcher.ok("room:watch", {"room": room})
    bot = f"{EXAMPLES}/sketch_bot.py:bot"
    team = asyncio.gather(*(run_bot("sketch", bot, night.url, room=room) for _ in range(6)))
    await watcher.until(lambda: any(min(score) >= 2 for score in watcher.all("SCORE")))
    night.clock.fire_next(night.clock.now() + 100)
    await night.advance(100)
    assert len({result.match for (result,) in await team}) == 1
    assert all(
        relay["correct"]
        for relay in (await watcher.sees(lambda v: v["result"]))["state"]["gallery"]
    )


async def test_a_bot_plays_through_a_restart_and_sees_every_card_once(night):
    room = await night.create("uno", seats=2, bots=["random"], options=QUICK)
    played = []

    async def bot(view, memory):
        played.extend(event.card for event in view.events if event.type == "played")
        memory["turns"] = memory.get("turns", 0) + 1
        if memory["turns"] == 3:
            await restart_in_place(night)
        return view.legal[0]

    [result] = await run_bot("uno", bot, night.url, room=room)
    _, match = await night.get(f"/api/matches/{result.match}")
    truth = [f["card"] for step in match["steps"] for f in step["facts"] if f["type"] == "played"]
    assert len(played) > 6
    assert played == truth[: len(played)]


@pytest.mark.parametrize(
    ("bot", "complaint"),
    [
        (lambda view: 1 / 0, r"raised ZeroDivisionError: .*test_bots.py, line \d+\)"),
        (lambda view: "R-5", "not one of view.legal"),
        (lambda view: uno.Play("W-C"), "was refused: Play a wild with its colour"),
    ],
)
async def test_a_faulty_bot_is_named_and_leaves(night, bot, complaint):
    room = await night.create("uno", seats=2, bots=["random"], options=QUICK)
    with pytest.raises(BotFailed, match=complaint):
        await run_bot("uno", bot, night.url, room=room)
    assert room not in night.server.hub.rooms


@pytest.mark.slow
async def test_each_reason_not_to_play_is_one_line(night, tmp_path):
    (broken := tmp_path / "broken.py").write_text("x = 1\nimport no_such_module\n")
    here = ("--url", night.url)
    for arguments, reason in [
        (("uno", "random", "--url", f"http://127.0.0.1:{free_port()}"), "No Game Night server"),
        (("uno", "random", *here, "--room", "12345678"), "There is no room"),
        (("uno", f"{broken}:bot", *here), "No module named 'no_such_module' (line 2)"),
        (("uno", f"{EXAMPLES}/uno_bot.py:best", *here), "has no function 'best'"),
        (("chess", "random", *here), "There is no game 'chess'"),
    ]:
        done = await command("bot", *arguments)
        assert done.returncode == 1
        [line] = done.stderr.splitlines()
        assert reason in line


@pytest.mark.slow
async def test_ctrl_c_leaves_the_seat(night):
    room, (ann,) = await night.table("uno", 1, seats=3)
    arguments = ("bot", "uno", "random", "--url", night.url, "--room", room)
    process = await asyncio.create_subprocess_exec(
        *GAMENIGHT, *arguments, env=environment({}), stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )
    assert b"has seat 2" in await process.stdout.readline()
    process.send_signal(signal.SIGINT)
    _, errors = await process.communicate()
    assert (process.returncode, errors) == (130, b"")
    await ann.sees(lambda view: view["seq"] == 4 and view["seats"][1]["name"] is None)


async def test_the_uno_bots_finish_a_match_under_all_house_rules(night):
    room = await night.create("uno", seats=3, options=QUICK | ALL_RULES)
    bots = [f"{EXAMPLES}/uno_bot.py:bot", "smart", "random"]
    results = await asyncio.gather(*(run_bot("uno", bot, night.url, room=room) for bot in bots))
    assert sum(result.won for (result,) in results) == 1


@pytest.mark.parametrize("answer", [uno.Catch(), None])
async def test_a_bot_plays_on_after_a_catch_that_came_too_late_or_that_it_let_go(night, answer):
    offered, overtaken = asyncio.Event(), asyncio.Event()

    async def slow_catcher(view):
        if view.turn == view.seat:
            return view.legal[0]
        offered.set()
        await overtaken.wait()
        return answer

    room, (ann, bob) = await night.table("uno", 2, seats=3, options=QUICK | {"catch": True})
    playing = asyncio.create_task(run_bot("uno", slow_catcher, night.url, room=room))
    await ann.sees(lambda view: view["phase"] == "playing")
    table = night.server.hub.rooms[room].state.match.state
    lay_out(table, "R-1 B-2", "R-3 B-4 B-6", "R-8")
    await ann.ok("SC", f"{room}-1-R-1-0")
    await asyncio.wait_for(offered.wait(), 15)
    await bob.ok("SC", f"{room}-2-R-3-0")
    overtaken.set()
    [result] = await playing
    assert result.won


async def test_a_person_who_joins_waiting_bots_can_start(night):
    room = await night.create("uno", options=QUICK)
    watcher = await night.connect("uno")
    await watcher.ok("room:watch", {"room": room})
    bots = [asyncio.create_task(run_bot("uno", "smart", night.url, room=room)) for _ in range(2)]
    await watcher.sees(lambda view: len(view["people"]) == 2)
    ann = await night.join("uno", room, "Ann")
    await ann.sees(lambda view: view["host"] == view["you"])
    await ann.ok("room:start")
    assert ann.view["phase"] == "playing"
    for bot in bots:
        bot.cancel()
    await asyncio.wait(bots)
