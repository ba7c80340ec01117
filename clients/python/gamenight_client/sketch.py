"""What a Relay Sketch bot sees, and its moves."""

from gamenight.games.sketch.rules import Draw, Guess, Move, Pass
from gamenight.games.sketch.view import View

__all__ = ["Draw", "Guess", "Move", "Pass", "View"]
