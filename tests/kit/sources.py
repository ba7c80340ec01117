"""Games from source text, as their authors would write them."""

import sys
from itertools import count
from types import ModuleType

from tests.support.programs import ROOT

CONNECT_FOUR = ROOT / "server/examples/connect_four.py"
HIGH_WATER = ROOT / "server/examples/high-water"

NIM = """\
import random
from gamenight.kit import *

class Heap(State):
    sticks: int = 7
    taken: list[int] = []

class Took(Fact[Heap], tag="took"):
    count: int

    def apply(self, heap: Heap) -> None:
        heap.sticks -= self.count
        heap.taken.append(self.count)

class Take(Move):
    count: int

def decide(heap: Heap, seat: Seat, move: Take, chance: Chance) -> Facts[Heap]:
    yield Took(move.count)
    yield Turn(heap.after(seat)) if heap.sticks else Ended([seat])

class HeapView(View):
    taken: list[int]
    legal: list[Take]

def view(heap: Heap, seat: Seat) -> HeapView:
    return HeapView(heap.taken, [Take(n) for n in (1, 2) if n <= heap.sticks])

GAME = Game(id="nim", state=Heap, decide=decide, view=view)
"""

_numbers = count(1)


def edited(source, edits):
    for old, new in edits.items():
        assert source.count(old) == 1, old
        source = source.replace(old, new)
    return source


def nim(edits=None, *, add="", arguments=""):
    """Nim's source, with `add` just before its `GAME` and further `arguments` to it."""
    last = {"\nGAME = ": f"\n{add}\nGAME = ", "view=view)": f"view=view, {arguments})"}
    return edited(edited(NIM, last), edits or {})


def line_of(source, text):
    return source[: source.index(text)].count("\n") + 1


def run(source, name="nim.py"):
    module = ModuleType(f"_test_game_{next(_numbers)}")
    sys.modules[module.__name__] = module
    exec(compile(source, name, "exec"), vars(module))
    return module
