"""The tutorial's code runs and adds up to the examples, and the reference is complete."""

import ast
import inspect
import re
import sys

import pytest

from gamenight import kit
from gamenight_client import sim
from tests.kit.sources import CONNECT_FOUR, HIGH_WATER, edited, run
from tests.support.own_games import WEREWOLF
from tests.support.programs import ROOT

TUTORIAL = (ROOT / "docs/develop/your-own-game.md").read_text(encoding="utf-8")
REFERENCE = (ROOT / "docs/develop/kit.md").read_text(encoding="utf-8")


def blocks(heading, language="python"):
    section = TUTORIAL.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    found = re.findall(rf"```{language}\n(.*?)```", section, re.DOTALL)
    assert found
    return found


def contents(source):
    """The names that it imports, its definitions in order, and its last `GAME`."""
    imports, definitions, games = set(), [], []
    for node in ast.parse(source).body:
        text = source.splitlines()[node.lineno - 1 : node.end_lineno]
        if isinstance(node, ast.ImportFrom | ast.Import):
            imports |= {(getattr(node, "module", None), each.name) for each in node.names}
        elif not isinstance(node, ast.Expr):
            (games if text[0].startswith("GAME =") else definitions).append(text)
    return imports, definitions, games[-1]


STEPS = blocks("Connect Four")


@pytest.mark.parametrize("step", range(1, len(STEPS) + 1))
def test_each_step_runs_and_from_the_third_on_is_a_game(step):
    module = run("\n".join(STEPS[:step]))
    if step >= 3:
        kit.check_game(module.GAME, matches=2)


def test_the_steps_add_up_to_the_example():
    assert contents("\n".join(STEPS)) == contents(CONNECT_FOUR.read_text())


def test_the_second_part_is_werewolf():
    source = "\n".join(blocks("A party game: Werewolf"))
    assert contents(source) == contents(WEREWOLF.read_text())
    assert len(sim.new_game(run(source).GAME, 8, seed=1).awaited) == 3


def test_the_example_is_short_and_imports_only_the_kit():
    source = CONNECT_FOUR.read_text()
    assert len(source.splitlines()) <= 120
    assert {module for module, _ in contents(source)[0]} == {"gamenight.kit"}


def test_the_tutorials_test_passes(monkeypatch):
    monkeypatch.setitem(sys.modules, "connect_four", run(CONNECT_FOUR.read_text()))
    run(*blocks("Test it")).test_it_conforms()


def test_the_failure_is_quoted_as_it_reads():
    mistake = {"yield Turn(board.after(seat))": "board.turn = board.after(seat)"}
    with pytest.raises(kit.NotConforming) as failure:
        kit.check_game(run(edited(CONNECT_FOUR.read_text(), mistake)).GAME)
    [quoted] = blocks("Test it", "text")
    assert str(failure.value) == " ".join(quoted.split())


def test_the_pieces_are_high_waters():
    source = (HIGH_WATER / "high_water.py").read_text()
    for block in blocks("Cards, dice and more seats"):
        for definition in block.split("\n\n\n"):
            assert definition in source
    assert blocks("Package it", "toml") == [(HIGH_WATER / "pyproject.toml").read_text()]


def test_the_reference_has_each_public_name_and_argument():
    arguments = list(inspect.signature(kit.Game).parameters)
    public = arguments[: arguments.index("protocol")]
    rows = re.findall(r"^(?:\||##) `(\w+)`", REFERENCE, re.MULTILINE)
    assert sorted(rows) == sorted([*kit.__all__, *public])
