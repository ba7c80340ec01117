"""What a tic-tac-toe bot sees, and its moves."""

from gamenight.games.tictactoe.rules import LINES, Mark, View

__all__ = ["LINES", "Mark", "View"]
