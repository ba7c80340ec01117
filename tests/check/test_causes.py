"""The headline of a failure has its cause. `benchmarks/games/check_mutants.py` plants every bug."""

import json
import re

import pytest

from gamenight.check import report
from gamenight.check.judging import judge_all
from gamenight.check.scenarios import trials_of
from gamenight.games.registry import built_in_games
from tests.check.mutants import TIMEOUT, hurried
from tests.check.planted import BUGS, Bug

pytestmark = pytest.mark.slow


def lines_of(bug, verdict):
    """The labelled ones, once the headline is seen to have the cause."""
    headline, *lines = report.as_lines(verdict).splitlines()
    assert headline.startswith("FAIL") and all(words in headline for words in bug.cause), headline
    return dict(re.findall(r"^ {6}(\w[\w ]*): +(.+)", "\n".join(lines), re.MULTILINE))


@pytest.mark.parametrize(
    "name",
    [
        "names the seat before its own in SC",
        "rolls on the turn after",
        "draws on the turn before",
        "plays on every turn",
        "spells ROLL properly",
        "swaps the letters of SC",
        "sends SEND",
        "sends room:jion",
        "reports its own steps, as the original app does",
    ],
)
async def test_the_headline_has_the_cause(name):
    lines_of(BUGS[name], await BUGS[name].verdict())


@pytest.mark.parametrize(
    ("name", "label"),
    [("compares tied with its id", "After"), ("comes by room:join and ignores a tie", "Asked by")],
)
async def test_a_client_that_is_silent_in_a_tie_is_shown_tied_and_its_move(name, label):
    lines = lines_of(BUGS[name], await BUGS[name].verdict())
    event, arguments = lines[label].removesuffix(")").split("(", 1)
    players, tied = json.loads(f"[{arguments}]")
    assert event == "ROLE_THE_HIGHEST_DICE_AGAIN" and len(tied) == 2
    assert all(each == players[each["socket"]] for each in tied)
    assert lines["Send"] == 'socket.emit("ROLE_THE_HIGHEST_DICE_AGAIN", room, [3, 4])'
    assert lines["Expected"].startswith("ROLE_THE_HIGHEST_DICE_AGAIN(room")
    assert lines["Came"] == f"silence for {TIMEOUT} s"


async def test_a_picture_that_is_owed_has_its_blanks_named():
    bug = BUGS["knows only team A"]
    assert lines_of(bug, await bug.verdict())["Send"] == 'socket.emit("BCANVAS", byteCount, png)'


async def verdicts_on(bug, *names):
    game = built_in_games()[bug.game]
    trials = {each.scenario.name: each for each in trials_of(game)}
    chosen = [trials[name] for name in names or trials]
    with hurried():
        return [each async for each in judge_all(game, chosen, bug.command, TIMEOUT)]


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("never sends JOIN_ROOM", '"JOIN_ROOM", ""'),
        ("only lists UNO's rooms", '"JG", process.env.GAMENIGHT_ROOM'),
        ("chooses no team", '"SUBMITTEAM", "A"'),
        ("waits for the first board", '"BOARD", ["x", "", "", "", "", "", "", "", ""]'),
        ("never sends room:join", '"room:join", {"name": "Ann"}'),
    ],
)
async def test_a_client_that_never_joins_is_told_the_way_in_once(name, code):
    [verdict] = await verdicts_on(BUGS[name])
    assert lines_of(BUGS[name], verdict)["Send"] == f"socket.emit({code})"


async def test_the_check_goes_on_if_the_scenario_kept_the_client_out():
    bug = Bug("sketch", "taken-name", "++namesTried", "namesTried", [])
    verdicts = await verdicts_on(bug, "taken-name", "last")
    assert [verdict.mark for verdict in verdicts] == ["FAIL", "PASS"]
