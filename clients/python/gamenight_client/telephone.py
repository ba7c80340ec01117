"""What a Telephone bot sees, and its moves."""

from gamenight.games.telephone.rules import Draw, Step, Write
from gamenight.games.telephone.view import LineView as View

__all__ = ["Draw", "Step", "View", "Write"]
