"""Buys the dearest lot, and at a fork takes the way that ends on the costlier field."""

from gamenight_client.mankomania import BOARD, ChooseLot, ChoosePath, Move, View


def bot(view: View) -> Move:
    def cost(move: Move) -> int:
        if isinstance(move, ChooseLot):
            return move.price
        if not isinstance(move, ChoosePath):
            return 0
        field = BOARD[move.field]
        for _ in range(view.steps_left - 1):
            field = BOARD[field.leads_to[0]]
        return -field.money

    return max(view.legal, key=cost)
