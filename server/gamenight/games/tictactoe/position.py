"""A game that begins with marks on the board, or with a tally."""

from typing import Annotated, Literal

import msgspec

from gamenight import kit
from gamenight.games.tictactoe import rules
from gamenight.games.tictactoe.rules import MAX_MATCHES, State
from gamenight.kit import Begin, Chance, Facts, Refused, Turn

Board = Annotated[tuple[Literal["x", "o", ""], ...], msgspec.Meta(min_length=9, max_length=9)]
Count = Annotated[int, msgspec.Meta(ge=0, le=MAX_MATCHES)]


class Position(kit.Position):
    """`wins[0]` is seat 1's. `turn` goes to the mark that is behind, or else to x."""

    cells: Board = ("",) * 9
    turn: Literal["x", "o"] | None = None
    wins: tuple[Count, Count] = (0, 0)
    ties: Count = 0


def begin_at(state: State, position: Position, start: Begin, chance: Chance) -> Facts[State]:
    cells, (one, two) = position.cells, position.wins
    if line := rules.line_of(cells):
        raise Refused("bad_request", f"The board is already won by {cells[line[0]]}.")
    if "" not in cells:
        raise Refused("bad_request", "The board is full.")
    if max(one, two) >= state.options.wins:
        raise Refused("bad_request", f"The game is already decided at {state.options.wins} wins.")
    if one + two + position.ties >= MAX_MATCHES:
        raise Refused("bad_request", f"The game is already over after {MAX_MATCHES} matches.")
    on_turn = _mark_on_turn(position)

    yield rules.sides(start)
    yield rules.Placed(list(cells), [*[1] * one, *[2] * two, *[None] * position.ties])
    yield Turn(state.x if on_turn == "x" else state.after(state.x))


def _mark_on_turn(position: Position) -> str:
    xs, os = position.cells.count("x"), position.cells.count("o")
    if abs(xs - os) > 1:
        raise Refused("bad_request", f"Taking turns cannot give {xs} x and {os} o.")
    if xs == os:
        return position.turn or "x"
    behind = "x" if xs < os else "o"
    if position.turn not in (None, behind):
        raise Refused("bad_request", f"With {xs} x and {os} o it is {behind}'s turn.")
    return behind
