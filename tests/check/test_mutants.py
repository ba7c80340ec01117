"""A client that mishandles one event fails, and that event is named.

`benchmarks/games/check_mutants.py` does this for every event of every game.
"""

import pytest

from gamenight.check import report
from gamenight.check.judging import judge
from gamenight.check.scenarios import fault_trials_of, trials_of
from gamenight.games.registry import built_in_games
from tests.check.mutants import lines_naming, mutant

PATIENCE = 30
SILENCE = 4


@pytest.mark.parametrize(
    ("id", "scenario", "flaw", "event", "line"),
    [
        ("mankomania", "auction", "deaf", "CHOOSE_LOT", "After"),
        ("mankomania", "auction", "strays", "CHOOSE_LOT", "After"),
        ("mankomania", "auction", "throws", "AUCTION", "After"),
        ("mankomania", "company", "throws", "PLAYER_ID", "After"),
        ("uno", "wild", "deaf", "PC", "Earlier"),
        ("uno", "wild", "strays", "GS", "It sent"),
        ("sketch", "vote", "deaf", "RESTART", "After"),
        ("tictactoe", "lost-ack", "deaf", "room:seat", "Expected"),
        ("tictactoe", "rate-limit", "deaf", "ERROR", "After"),
    ],
)
async def test_a_mutant_fails_with_its_event_named(id, scenario, flaw, event, line):
    game = built_in_games()[id]
    trials = {each.scenario.name: each for each in (*trials_of(game), *fault_trials_of(game))}
    timeout = SILENCE if flaw == "deaf" else PATIENCE
    text = report.as_lines(await judge(game, trials[scenario], mutant(id, flaw, event), timeout))
    assert text.startswith("FAIL") and line in lines_naming(event, text), text
