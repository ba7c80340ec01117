"""The examples of the release at commit 01bef06 still run. Never edit one to make it pass."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

import pytest

from gamenight.games.registry import built_in_games
from gamenight_client import run_bot
from tests.support.process import PATIENCE, environment, gamenight, serving
from tests.support.programs import require

pytestmark = pytest.mark.slow

RELEASED = Path(__file__).with_name("released")
GAMES = {"connect4": "games/connect_four.py", "high_water": "games/high-water/high_water.py"}
BUILT_IN = ["mankomania", "sketch", "tictactoe", "uno"]


def succeeds(*arguments):
    done = gamenight(*arguments)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def plays_with_no_fault(command, game, bot, games):
    done = succeeds(command, game, bot, "random", f"--games={games}", "--jobs=1", "--json")
    assert (len(json.loads(done.stdout)["bots"]), done.stderr) == (2, "")


def python(*arguments, cwd):
    command = [sys.executable, "-B", *arguments]
    subprocess.run(command, cwd=cwd, env=environment({}), check=True, timeout=PATIENCE)


@pytest.mark.parametrize("game", GAMES)
def test_a_game_is_hosted_played_and_replayed(game, tmp_path):
    file = RELEASED / GAMES[game]
    with serving("--data", tmp_path, "--game", file, "--set", f"{game}.bot_delay=0") as server:
        plan = json.dumps({"game": game, "seats": 2, "bots": ["random"]}).encode()
        with urlopen(f"{server.url}/api/rooms", plan, PATIENCE) as response:
            room = json.load(response)["room"]
        played = succeeds("bot", file, "random", "--url", server.url, "--room", room)
        replay = succeeds("replay", played.stdout.split()[-1], "--game", file)
    assert replay.stdout.endswith("won.\n")


def test_a_games_own_tests_pass(tmp_path):
    shutil.copytree(RELEASED / "games/high-water", tmp_path, dirs_exist_ok=True)
    python("-m", "pytest", "-q", cwd=tmp_path)


@pytest.mark.parametrize("game", BUILT_IN)
def test_a_python_bot_plays(game):
    plays_with_no_fault("arena", game, RELEASED / f"python/{game}_bot.py", games=1)


async def test_a_python_bot_plays_at_a_server(night):
    room = await night.create("uno", seats=2, bots=["random"], options={"bot_delay": 0})
    [result] = await run_bot("uno", f"{RELEASED}/python/uno_bot.py:bot", night.url, room=room)
    assert result.winners


def test_the_learner_trains_and_plays(tmp_path):
    pytest.importorskip("pettingzoo")
    file = shutil.copy(RELEASED / "python/uno_learner.py", tmp_path)
    python(file, "--games=20", cwd=tmp_path)
    plays_with_no_fault("arena", "uno", file, games=2)


@pytest.mark.parametrize("game", BUILT_IN)
def test_a_javascript_client_plays_a_match(game):
    scenario = built_in_games()[game].protocol.scenarios[0].name
    client = require("node"), RELEASED / f"js/{game}.js"
    done = succeeds("check", game, "--scenario", scenario, "--timeout", 30, "--", *client)
    assert done.stdout.endswith("1 passed, 0 failed.\n")


def test_the_javascript_bot_plays_a_tournament():
    bot = f"cmd:{require('node')} {RELEASED}/js/tournament_bot.mjs"
    plays_with_no_fault("tournament", "uno", bot, games=2)
