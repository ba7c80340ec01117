import json
import random
import subprocess
import sys
from pathlib import Path

import pytest

from gamenight_client.arena.contest import Contest, play_games
from gamenight_client.arena.recording import load
from gamenight_client.arena.scores import score, verdict
from gamenight_client.errors import GameNightError


def gamenight(*arguments):
    command = [Path(sys.executable).with_name("gamenight"), *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)


def bot_file(folder, body):
    path = folder / "mine.py"
    path.write_text(f"import random\nasync def bot(view):\n    {body}\n")
    return f"{path}:bot"


@pytest.mark.slow
def test_jobs_and_printing_do_not_change_the_json(tmp_path):
    # The order of a set of strings differs between processes unless the arena fixes it.
    choice = "card = random.choice(list({move.card for move in view.legal[:-1]}))"
    bot = bot_file(tmp_path, f"print('hm'); {choice}; return type(view.legal[0])(card)")
    one, two = (
        json.loads(gamenight("arena", "uno", bot, "random", "--games=41", "--json", jobs).stdout)
        for jobs in ("--jobs=1", "--jobs=2")
    )
    assert one == two
    assert [each["name"] for each in one["bots"]] == [bot, "random"]
    assert sum(each["wins"] for each in one["bots"]) == one["games"] == 41


@pytest.mark.parametrize("rivals", [1, 2])
@pytest.mark.parametrize(
    ("body", "said"),
    [("1 / 0", "ZeroDivisionError"), ("return 7", "view.legal"), ("exit()", "SystemExit")],
)
def test_a_fault_is_a_loss(tmp_path, body, said, rivals):
    bots = (bot_file(tmp_path, body), *["random"] * rivals)
    for outcome in play_games(Contest("uno", bots, 0), range(1, 7)):
        assert outcome.winner != 0
        assert [(fault.bot, said in fault.text) for fault in outcome.faults] == [(0, True)]


def test_endless_drawing_is_a_fault(tmp_path):
    bot = bot_file(tmp_path, "return view.legal[-1]")
    [outcome] = play_games(Contest("uno", (bot, bot), 0), range(1, 2))
    assert "stalled" in outcome.faults[0].text


@pytest.mark.slow
@pytest.mark.parametrize("game", ["uno", "tictactoe", "mankomania", "sketch"])
def test_a_saved_game_replays(tmp_path, game):
    [outcome] = play_games(Contest(game, ("random", "random"), 0, tmp_path), range(1, 2))
    assert outcome.faults == []
    shown = gamenight("replay", tmp_path / "game-1.json", "--seat=1")
    assert "Step 2 of" in shown.stdout, shown.stderr
    assert shown.stdout.endswith("won.\n")


def test_a_bad_file_is_named(tmp_path):
    (tmp_path / "bad.json").write_text("{}")
    with pytest.raises(GameNightError, match="is not a saved match"):
        load(str(tmp_path / "bad.json"), 0, {})


@pytest.mark.parametrize("decided_by_deal", [0, 0.6])
def test_intervals_cover_the_truth_however_much_the_deal_decides(decided_by_deal):
    chance, covered = random.Random(1), 0
    for _ in range(1000):
        winners = []
        for _ in range(100):
            paired = chance.random() < decided_by_deal
            winners += [0, 1] if paired else chance.choices([0, 1], k=2)
        result = score(winners, 2, 0)
        covered += result.low <= 0.5 <= result.high
    assert 930 <= covered <= 975


def test_a_short_clean_sweep_proves_little():
    assert score([0] * 4, 2, 0).low < 0.5
    assert "no difference shown" in verdict([0] * 4, "ab", 0, 1)
    assert verdict([1] * 20, "ab", 0, 1) == "b is better than a."
