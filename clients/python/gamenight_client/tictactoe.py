"""What a tic-tac-toe bot sees, and its moves."""

from gamenight.games.tictactoe.rules import Mark, View
from gamenight.games.tictactoe.table import LINES

__all__ = ["LINES", "Mark", "View"]
