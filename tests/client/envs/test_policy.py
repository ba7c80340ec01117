"""From training to the arena and a live table, and the page's code."""

import json
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest

from gamenight_client import BotFailed, envs, run_bot, sim
from tests.games.uno.positions import ALL_RULES
from tests.support.docs import split_at
from tests.support.process import gamenight
from tests.support.programs import ROOT

_, PAGE = split_at("bots/environments.md", "Environments")


@pytest.mark.parametrize("game", ["uno", "mankomania", "tictactoe"])
def test_a_policy_as_a_bot_is_shown_what_it_was_shown_in_training(game):
    shown, compared = [], []

    def policy(observation, mask):
        shown.append((observation.tolist(), mask.tolist()))
        return mask.argmax()

    # One seed deals the same to both. Seat 2 is the learner in one, and the bot in the other.
    bot = envs.policy_bot(game, policy)
    for seat in (1, 2):
        env = envs.gym_env(game, bot, seat=seat)
        observation, info = env.reset(seed=1)
        while info["action_mask"].any():
            observation, *_, info = env.step(policy(observation, info["action_mask"]))
        compared.append(shown[:])
        shown.clear()
    assert compared[0] == compared[1]
    assert len(compared[0]) > 10


@pytest.mark.parametrize(
    ("game", "seats", "options"),
    [("uno", 3, ALL_RULES), ("mankomania", 3, {"money": 200_000}), ("tictactoe", 2, {})],
)
async def test_a_policy_finishes_a_match_at_a_live_table(night, game, seats, options):
    options = {"bot_delay": 0, "seed": 1, **options}
    room = await night.create(game, seats=seats, bots=["random"] * (seats - 1), options=options)
    bot = envs.policy_bot(game, lambda observation, mask: mask.argmax())
    [result] = await run_bot(game, bot, night.url, room=room)
    _, match = await night.get(f"/api/matches/{result.match}")
    assert match["result"]["winners"] == result.winners


def test_a_policy_that_ignores_its_mask_is_told():
    bot = envs.policy_bot("mankomania", lambda observation, mask: 0)
    with pytest.raises(BotFailed, match=r"chose 0; its mask allows \[1, 2, 3, 4, 5, 6\]"):
        bot(sim.new_game("mankomania", 2).view(1))


@pytest.mark.slow
def test_the_example_trains_saves_and_plays_in_the_arena(tmp_path):
    file = shutil.copy(ROOT / "clients/python/examples/uno_learner.py", tmp_path)
    subprocess.run([sys.executable, file, "--games=100"], check=True, capture_output=True)
    assert np.load(tmp_path / "uno_learner.npy").any()
    arena = gamenight("arena", "uno", file, "random", "--games=20", "--jobs=1", "--json")
    assert json.loads(arena.stdout)["bots"][0]["wins"] > 0


@pytest.mark.parametrize("code", re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL), ids=len)
def test_the_pages_code_runs(code, monkeypatch):
    monkeypatch.chdir(ROOT)
    exec(code, names := {})
    assert "env" in names or names["bot"](sim.new_game("uno", 2, seed=1).view(1))
