"""A game's file in the arena and in `replay`."""

import json

import pytest

from gamenight_client.arena.contest import Contest, play_games
from gamenight_client.errors import GameFailed
from tests.support.own_games import CONNECT_FOUR, SEALED_CARDS, changed
from tests.support.process import gamenight

FIRST_LINE_OF_DECIDE = "    yield Sealed(seat, move.card)\n"


def play_one(file, *bots):
    [outcome] = play_games(Contest(str(file), bots or ("random", "lowest"), 0), range(1, 2))
    return outcome


def test_workers_load_the_file_and_agree():
    arena = ("arena", CONNECT_FOUR, "random", "random", "--games=10", "--json")
    one, two = (json.loads(gamenight(*arena, jobs).stdout) for jobs in ("--jobs=1", "--jobs=2"))
    assert one == two
    assert sum(bot["wins"] for bot in one["bots"]) > 0


def test_a_replay_asks_for_the_file_and_shows_one_seats_cards(tmp_path):
    play_games(Contest(str(SEALED_CARDS), ("random",) * 3, 0, tmp_path), range(1, 2))
    saved = tmp_path / "game-1.json"
    lacking = gamenight("replay", saved)
    [line] = lacking.stderr.splitlines()
    assert lacking.returncode == 1 and "'sealed_cards'" in line and "--game FILE.py" in line

    shown = gamenight("replay", saved, "--game", CONNECT_FOUR, "--game", SEALED_CARDS, "--seat=2")
    deal = shown.stdout.partition("Step 2 of")[0]
    hands = json.loads(saved.read_text())["steps"][0]["facts"][0]["hands"]
    assert [seat for seat, hand in hands.items() for card in hand if str(card) in deal] == ["2"] * 3
    assert shown.stdout.endswith("won.\n")


def test_a_saved_match_cannot_name_a_file_to_run(tmp_path):
    play_games(Contest(str(SEALED_CARDS), ("random",) * 2, 0, tmp_path), range(1, 2))
    saved = tmp_path / "game-1.json"
    saved.write_text(json.dumps(json.loads(saved.read_text()) | {"game": str(SEALED_CARDS)}))
    assert "--game FILE.py" in gamenight("replay", saved).stderr


def test_a_bug_in_the_rules_ends_the_run_with_its_traceback(tmp_path):
    file = changed(tmp_path, FIRST_LINE_OF_DECIDE, "    yield Sealed(seat, int('king'))\n")
    done = gamenight("arena", file, "random", "lowest", "--games=4", "--jobs=1")
    assert (done.returncode, done.stdout) == (1, "")
    _, frame, *_, error, verdict = done.stderr.splitlines()
    assert str(file) in frame and "in decide" in frame and error.startswith("ValueError")
    assert verdict.endswith("Sealed Cards itself failed in game 1 of seed 0. No bot is at fault.")


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (FIRST_LINE_OF_DECIDE, "    yield Sealed(seat)\n", "TypeError"),
        (FIRST_LINE_OF_DECIDE, "    raise kit.Refused('illegal_move', 'No.')\n", "is in `legal`"),
        ("table.hands.get(seat, [])", "table.hands[-seat]", "KeyError"),
        ("[Play(card) for card in hand]", "[]", "lists no move"),
        ("if not any(table.hands.values())", "if False", "not over"),
        ("[each for each, tricks", "[9 for each, tricks", "not all seats"),
    ],
)
def test_broken_rules_are_charged_to_no_bot(tmp_path, old, new, said):
    with pytest.raises(GameFailed) as raised:
        play_one(changed(tmp_path, old, new))
    assert said in raised.value.details


def test_a_move_that_is_not_listed_is_still_the_bots_fault(tmp_path):
    (bot := tmp_path / "cheat.py").write_text("bot = lambda view: type(view.legal[0])(5000)")
    [fault] = play_one(SEALED_CARDS, str(bot), "random").faults
    assert fault.bot == 0 and "not one of your moves" in fault.text


def test_a_bot_may_import_the_games_moves(tmp_path):
    (bot := tmp_path / "middle.py").write_text(
        "from connect_four import Drop\n"
        "bot = lambda view: Drop(4) if Drop(4) in view.legal else Drop(view.legal[0].column)\n"
    )
    done = gamenight("arena", CONNECT_FOUR, bot, "random", "--games=2", "--jobs=1", "--json")
    assert (done.returncode, done.stderr) == (0, "")
