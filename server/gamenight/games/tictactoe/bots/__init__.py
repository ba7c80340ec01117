"""Tic-tac-toe's `smart` bot, which never loses."""

from functools import cache
from typing import NamedTuple

from gamenight.games.tictactoe.rules import LINES, Mark, View
from gamenight.kit import Chance, Memory

CENTRE = 4
CORNERS = (0, 2, 6, 8)
Cells = frozenset[int]


class Outlook(NamedTuple):
    """A result from -1 (lost) to 1 (won): against best play, and against a fallible opponent."""

    certain: int
    hoped: float


def smart(view: View, chance: Chance, memory: Memory) -> Mark:
    mine = frozenset(cell for cell, mark in enumerate(view.cells) if mark == view.mark)
    theirs = frozenset(cell for cell, mark in enumerate(view.cells) if mark) - mine
    return Mark(chance.choice(_best_cells(mine, theirs)))


def _best_cells(mine: Cells, theirs: Cells) -> list[int]:
    # The first mark needs no search, which would hold up the server longest here.
    if not mine and len(theirs) < 2:
        return [CENTRE] if theirs and CENTRE not in theirs else list(CORNERS)
    outlooks = {cell: _after(mine | {cell}, theirs) for cell in _sensible(mine, theirs)}
    best = max(outlooks.values())
    return [cell for cell, outlook in outlooks.items() if outlook == best]


@cache
def _gaps(marks: Cells) -> Cells:
    """The cells that would complete a line."""
    missing = (set(line) - marks for line in LINES)
    return frozenset(cells.pop() for cells in missing if len(cells) == 1)


def _sensible(mine: Cells, theirs: Cells) -> list[int]:
    """Win, or else block, or else any free cell."""
    return sorted(_gaps(mine) - theirs or _gaps(theirs) - mine or set(range(9)) - mine - theirs)


@cache
def _after(mine: Cells, theirs: Cells) -> Outlook:
    """With the opponent to move. A fallible one sees a line coming, but not a fork."""
    if any(mine.issuperset(line) for line in LINES):
        return Outlook(1, 1)
    if _gaps(theirs) - mine:
        return Outlook(-1, -1)
    replies = [_before(mine, theirs | {cell}) for cell in _sensible(theirs, mine)]
    if not replies:
        return Outlook(0, 0)
    hoped = sum(reply.hoped for reply in replies) / len(replies)
    return Outlook(min(replies).certain, round(hoped, 6))


def _before(mine: Cells, theirs: Cells) -> Outlook:
    outlooks = (_after(mine | {cell}, theirs) for cell in _sensible(mine, theirs))
    return max(outlooks, default=Outlook(0, 0))
