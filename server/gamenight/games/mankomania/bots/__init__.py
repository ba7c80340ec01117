"""Mankomania's `smart` bot, which makes the choice that should lose it the most money."""

from functools import cache
from statistics import fmean

from gamenight.games.mankomania import rules
from gamenight.games.mankomania.board import BOARD
from gamenight.games.mankomania.rules import ChooseLot, ChoosePath, Move
from gamenight.games.mankomania.view import View
from gamenight.kit import Chance, Memory

ROLLS_AHEAD = 2
_TOTALS = {total: (6 - abs(total - 7)) / 36 for total in range(2, 13)}
_LOSS_PER_PRICE = 1 - fmean(rules.RESALE_MULTIPLIERS)


def smart(view: View, chance: Chance, memory: Memory) -> Move:
    # Every portfolio loses the same on average, so stocks are left to chance.
    losses = [_expected_loss(view, move) for move in view.legal]
    most = max(losses)
    return chance.choice([m for m, loss in zip(view.legal, losses, strict=True) if loss == most])


def _expected_loss(view: View, move: Move) -> float:
    match move:
        case ChooseLot(price):
            return price * _LOSS_PER_PRICE
        case ChoosePath(field):
            return max(_loss_at(view, end) for end in _ends(field, view.steps_left - 1))
    return 0


def _loss_at(view: View, field: int) -> float:
    rivals = [player for seat, player in enumerate(view.players, 1) if seat != view.seat]
    fees = rules.COLLISION_FEE * sum(rival.position == field for rival in rivals)
    if view.players[view.seat - 1].money - fees + BOARD[field].money <= 0:
        return float("inf")
    return fees + _loss_from(field, ROLLS_AHEAD)


@cache
def _ends(field: int, steps: int) -> tuple[int, ...]:
    if not steps:
        return (field,)
    return tuple(end for onward in BOARD[field].leads_to for end in _ends(onward, steps - 1))


@cache
def _loss_from(field: int, rolls: int) -> float:
    """The loss on landing here, plus that of `rolls` more rolls with the best turns at forks."""
    loss: float = -BOARD[field].money
    if BOARD[field].kind == "auction":
        loss = fmean(rules.LOT_PRICES) * _LOSS_PER_PRICE
    if rolls:
        for total, likelihood in _TOTALS.items():
            loss += likelihood * max(_loss_from(end, rolls - 1) for end in _ends(field, total))
    return loss
