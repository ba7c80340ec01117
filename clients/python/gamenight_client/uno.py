"""What an UNO bot sees, and its moves."""

from gamenight.games.uno.cards import DECK
from gamenight.games.uno.rules import Draw, Move, Play, View
from gamenight.games.uno.table import Event

__all__ = ["DECK", "Draw", "Event", "Move", "Play", "View"]
