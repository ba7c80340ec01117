"""What a type checker sees of the kit."""

import inspect
import re
import subprocess
import sys
from typing import Any, get_args, get_type_hints

import pytest

from gamenight import kit
from tests.kit.sources import CONNECT_FOUR, HIGH_WATER, edited, line_of

OTHERS = """
class Pass(Move): ...
class OtherView(View):
    legal: list[Pass]
class Other(State): ...
class Shuffled(Fact[Other], tag="shuffled"): ...
def passes(view: "BoardView", chance: Chance, memory: Memory) -> Pass: return Pass()
def other_layout(view: OtherView, names: Names) -> Layout: return Layout()
def other_view(state: Other, seat: Seat) -> "BoardView": raise NotImplementedError
"""
# What is replaced, by what, and a name that mypy's complaint must have.
MISTAKES = {
    "move_in_legal": ("legal=[Drop(column) for", "legal=[Pass() for", "Pass"),
    "move_argument": ("move=Drop(column))", "move=Drop(str(column)))", "Drop"),
    "move_field": ("Dropped(seat, move.column)", "Dropped(seat, move.row)", "row"),
    "move_of_a_bot": ('"smart": smart', '"smart": passes', "Game"),
    "no_move_at_all": ("move: Drop, chance", "move: Dropped, chance", "Game"),
    "view_returned": (
        "    return BoardView(",
        "    return OtherView([])\n    BoardView(",
        "OtherView",
    ),
    "view_field": ("last=drops[-1] if drops else None", "last=len(drops)", "last"),
    "view_of_a_layout": ("layout=layout", "layout=other_layout", "Game"),
    "view_of_another_state": ("view=view", "view=other_view", "Game"),
    "fact_of_another_state": ("yield Ended(winners=[])", "yield Shuffled()", "Shuffled"),
}


@pytest.mark.slow
def test_mypy_passes_the_examples_and_catches_each_mistake(tmp_path):
    """In one run, outside this project and its settings, as an author's would be."""
    good = edited(CONNECT_FOUR.read_text(), {"\nclass Board(": f"{OTHERS}\nclass Board("})
    (tmp_path / "good.py").write_text(good)
    for name, (old, new, _) in MISTAKES.items():
        (tmp_path / f"{name}.py").write_text(edited(good, {old: new}))
    files = [CONNECT_FOUR, *HIGH_WATER.glob("*.py"), *tmp_path.glob("*.py")]
    mypy = [sys.executable, "-m", "mypy", "--strict", "--config-file=", *files]
    report = subprocess.run(mypy, cwd=tmp_path, capture_output=True, text=True).stdout

    errors = re.findall(r"(\w+)\.py:(\d+): error: (.*)", report)
    assert {name for name, _, _ in errors} == set(MISTAKES), report
    for name, (old, _, named) in MISTAKES.items():
        lines = (line_of(good, old), line_of(good, "GAME = "))
        found = [text for file, line, text in errors if file == name and int(line) in lines]
        assert any(named in text for text in found), (name, report)


def has_any(hint):
    parts = hint if isinstance(hint, list) else get_args(hint)
    return hint is Any or any(map(has_any, parts))


def test_no_public_signature_has_any():
    public = [getattr(kit, name) for name in kit.__all__]
    classes = [each for each in public if inspect.isclass(each) and "gamenight" in each.__module__]
    members = [member for each in classes for member in vars(each).values()]
    functions = [each for each in (*public, *members) if inspect.isfunction(each)]
    assert kit.Game.__init__ in functions
    assert not any(map(has_any, public))
    for each in (*classes, *functions):
        assert not any(map(has_any, get_type_hints(each).values())), each
