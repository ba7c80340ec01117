"""Win rates and comparisons. A block's games share a deal, so blocks are the unit of evidence."""

from collections.abc import Sequence
from math import ceil, comb, sqrt
from statistics import NormalDist
from typing import NamedTuple

Winners = Sequence[int | None]
"""Each game's winning bot, in order: with n bots, every n games are a block."""

Z = NormalDist().inv_cdf(0.975)


class Score(NamedTuple):
    wins: int
    rate: float
    low: float
    high: float


def score(winners: Winners, bots: int, bot: int) -> Score:
    """Wilson's interval, on the number of independent games that the blocks are worth."""
    won = [int(winner == bot) for winner in winners]
    games, rate = len(won), sum(won) / len(won)
    # The added terms assume the worst, that a block is worth one game, until the data say more.
    worth = games * (games * rate * (1 - rate) + 0.5) / (_spread(won, bots) + 0.5 * bots)
    pull = Z * Z / worth
    centre = (rate + pull / 2) / (1 + pull)
    margin = sqrt(pull * rate * (1 - rate) + pull * pull / 4) / (1 + pull)
    low, high = max(0.0, centre - margin), min(1.0, centre + margin)
    return Score(sum(won), rate, min(low, rate), max(high, rate))


def verdict(winners: Winners, names: Sequence[str], one: int, other: int) -> str:
    bots, games = len(names), len(winners)
    leads = [(winner == one) - (winner == other) for winner in winners]
    lead = abs(sum(leads))
    # The 5% risk of a false "better" is shared among all pairs. Two imagined one-sided blocks
    # keep a short lucky run from looking certain.
    z = NormalDist().inv_cdf(1 - 0.025 / comb(bots, 2))
    margin = z * sqrt(_spread(leads, bots) + 2 * bots * bots)
    if lead > margin:
        ahead, behind = (one, other) if sum(leads) > 0 else (other, one)
        return f"{names[ahead]} is better than {names[behind]}."
    # With no gap to go by, plan for a gap of one point.
    gap = lead or games / 100
    more = max(bots, ceil(games * (margin / gap) ** 2) - games)
    return (
        f"{names[one]} and {names[other]}: no difference shown: about {float(f'{more:.2g}'):,.0f} "
        f"more games needed to show a gap of {100 * gap / games:.2f} points."
    )


def _spread(values: Sequence[int], size: int) -> float:
    """The variance of the values' sum, estimated from blocks of `size`."""
    mean = sum(values) / len(values)
    blocks = [values[start : start + size] for start in range(0, len(values), size)]
    squares = sum((sum(block) - mean * len(block)) ** 2 for block in blocks)
    return squares * len(blocks) / max(1, len(blocks) - 1)
