"""What a Quips bot sees, and its moves."""

from gamenight.games.quips.rules import Vote, Write
from gamenight.games.quips.view import ContestView as View

__all__ = ["View", "Vote", "Write"]
