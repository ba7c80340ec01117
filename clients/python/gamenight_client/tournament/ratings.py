"""Bradley-Terry ratings, with intervals from a Bayesian bootstrap of the deals."""

from collections import Counter
from collections.abc import Iterable
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

AVERAGE = 1500
SCALE = 400 / log(10)
"""As Elo's: 400 points are odds of ten to one."""
RESAMPLES = 400
MOST_STEPS = 10_000
TOLERANCE = 1e-4

Floats = NDArray[np.float64]


class Deal(NamedTuple):
    """The points of two bots from the games that shared a deal."""

    one: int
    other: int
    points: float
    others_points: float


class Rating(NamedTuple):
    rating: float
    low: float
    high: float


def rate(bots: int, deals: Iterable[Deal]) -> list[Rating]:
    if bots < 2:
        return [Rating(AVERAGE, AVERAGE, AVERAGE)] * bots
    tally = sorted(Counter(deals).items())
    one, other, points, others_points = map(np.array, zip(*(d for d, _ in tally), strict=True))
    counts = np.array([count for _, count in tally])
    # One imagined win and loss a bot, spread over its opponents, keep a clean sweep finite.
    imagined = (1 - np.eye(bots)) / (bots - 1)

    def fit(weights: Floats, wins: Floats, start: Floats) -> Floats:
        np.add.at(wins, (one, other), weights * points)
        np.add.at(wins, (other, one), weights * others_points)
        return _strengths(wins, start)

    best = fit(counts, imagined.copy(), np.zeros(bots))
    # Each deal gets an exponential weight, and n such weights add up to a gamma variate.
    chance = np.random.default_rng(0)
    resampled = [fit(chance.gamma(counts), chance.gamma(imagined), best) for _ in range(RESAMPLES)]
    ratings = AVERAGE + SCALE * best
    lows, highs = AVERAGE + SCALE * np.percentile(resampled, (2.5, 97.5), axis=0)
    return [
        Rating(*(round(float(x), 1) for x in (rating, min(low, rating), max(high, rating))))
        for rating, low, high in zip(ratings, lows, highs, strict=True)
    ]


def _strengths(wins: Floats, start: Floats) -> Floats:
    """The likeliest log strengths, averaging 0, where `wins[i, j]` are i's points against j.

    This is Maystre and Grossglauser's iterative Luce spectral ranking: strength flows from losers
    to winners, and each step finds the strengths at which those flows balance.
    """
    strengths, total = start, np.eye(len(wins))[-1]
    for _ in range(MOST_STEPS):
        weights = np.exp(strengths)
        flows = wins / np.add.outer(weights, weights)
        balance = flows - np.diag(flows.sum(axis=0))
        balance[-1] = 1  # One equation follows from the others, so it fixes the total instead.
        logs = np.log(np.linalg.solve(balance, total))
        last, strengths = strengths, logs - logs.mean()
        if np.abs(strengths - last).mean() <= TOLERANCE:
            break
    return strengths
