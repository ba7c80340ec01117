"""A client that mishandles one event fails, and that event is named.

`benchmarks/games/check_mutants.py` does this for every event of every game.
"""

import pytest

from gamenight.check import report
from tests.check.mutants import lines_naming, mutant, verdict_on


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
    text = report.as_lines(await verdict_on(mutant(id, flaw, event), id, scenario))
    assert text.startswith("FAIL") and line in lines_naming(event, text), text
    assert line in ("Earlier", "It sent") or "headline" in lines_naming(event, text), text
