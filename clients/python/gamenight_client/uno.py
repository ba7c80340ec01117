"""What an UNO bot sees, and its moves."""

from gamenight.games.uno.cards import DECK
from gamenight.games.uno.moves import Catch, Challenge, Draw, Move, Play, Swap
from gamenight.games.uno.state import Event, HouseRules
from gamenight.games.uno.view import View

__all__ = [
    "DECK",
    "Catch",
    "Challenge",
    "Draw",
    "Event",
    "HouseRules",
    "Move",
    "Play",
    "Swap",
    "View",
]
