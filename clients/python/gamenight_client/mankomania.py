"""What a Mankomania bot sees, and its moves."""

from gamenight.games.mankomania.board import BOARD
from gamenight.games.mankomania.rules import ChooseLot, ChoosePath, ChooseStocks, Move, Roll
from gamenight.games.mankomania.view import View

__all__ = ["BOARD", "ChooseLot", "ChoosePath", "ChooseStocks", "Move", "Roll", "View"]
