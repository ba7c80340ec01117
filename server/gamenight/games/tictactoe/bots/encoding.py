"""Tic-tac-toe as numbers. docs/bots/environments.md lists them."""

from gamenight.games.tictactoe.rules import MAX_MATCHES, AnyMove, Mark, View
from gamenight.kit import Encoding


def observe(view: View) -> list[float]:
    own, other = view.seat - 1, 2 - view.seat
    return [
        *(cell == view.marks[own] for cell in view.cells),
        *(cell == view.marks[other] for cell in view.cells),
        view.mark == "x",
        view.turn == view.seat,
        view.wins[own] / view.wins_needed,
        view.wins[other] / view.wins_needed,
        view.ties / MAX_MATCHES,
    ]


def action(view: View, move: AnyMove) -> int:
    assert isinstance(move, Mark), "a view lists nothing else"
    return move.cell


ENCODING = Encoding(observe=observe, actions=9, action=action)
