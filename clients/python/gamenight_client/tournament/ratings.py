"""Ratings by Luce's choice model, with intervals from a Bayesian bootstrap of the deals.

A bot's chance to win is its share of the table's strength. For two, that is Bradley-Terry.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from math import exp, log, log1p
from operator import mul, sub
from random import Random
from statistics import fmean, quantiles
from typing import NamedTuple

AVERAGE = 1500
SCALE = 400 / log(10)
"""As Elo's: 400 points are odds of ten to one."""
RESAMPLES = 400
MOST_STEPS = 1000
TOLERANCE = 1e-3
SAME_STRENGTH = 1e-5
"""Above the error that a last step of `TOLERANCE` leaves."""


class Deal(NamedTuple):
    """The points of some bots, in rising order, from the games that shared a deal."""

    bots: tuple[int, ...]
    points: tuple[float, ...]


class Rating(NamedTuple):
    """Or the difference of two."""

    rating: float
    low: float
    high: float


class Fit(NamedTuple):
    """A bot's log strength, and what it came to in each resample."""

    strength: float
    samples: Sequence[float]

    @property
    def rating(self) -> Rating:
        return _interval(self.strength, self.samples, AVERAGE)

    def lead_over(self, other: "Fit") -> Rating:
        leads = list(map(sub, self.samples, other.samples))
        return _interval(self.strength - other.strength, leads, 0)

    def is_above(self, other: "Fit") -> bool:
        return self.strength > other.strength + SAME_STRENGTH


def rate(bots: int, deals: Sequence[Deal]) -> list[Fit]:
    if bots < 2:
        return [Fit(0, [0, 0])] * bots
    tally: list[tuple[Deal, float]] = sorted(Counter(deals).items())
    dealt = Counter(bot for deal in deals for bot in deal.bots)
    # A bot gets an imagined win and loss for each other at a table, spread over its opponents.
    # That keeps a clean sweep finite.
    wins = max((len(deal.bots) for deal in deals), default=2) - 1
    for pair in combinations(range(bots), 2):
        tally += [(Deal(pair, points), 1 / (bots - 1)) for points in ((wins, 0), (0, wins))]

    def fit(weigh: Callable[[float], float], start: list[float]) -> list[float]:
        won, games = [0.0] * bots, defaultdict[tuple[int, ...], float](float)
        for (table, points), count in tally:
            weight = weigh(count)
            games[table] += weight * sum(points)
            for bot, own in zip(table, points, strict=True):
                won[bot] += weight * own
        return _strengths(won, games, start)

    best = fit(float, [0] * bots)
    # Each deal gets an exponential weight, and n such weights add up to a gamma variate.
    chance = Random(0)
    resampled = [fit(lambda count: chance.gammavariate(count, 1), best) for _ in range(RESAMPLES)]
    fits = []
    for bot, samples in enumerate(zip(*resampled, strict=True)):
        # A few deals understate their own spread. This is close to Student's correction.
        stretch = 1 + 3 / max(1, dealt[bot])
        fits.append(Fit(best[bot], [best[bot] + stretch * (each - best[bot]) for each in samples]))
    return fits


def _interval(estimate: float, samples: Sequence[float], zero: float) -> Rating:
    low, *_, high = quantiles(samples, n=40, method="inclusive")
    figures = estimate, min(low, estimate), max(high, estimate)
    return Rating(*(round(zero + SCALE * each, 1) for each in figures))


def _strengths(
    won: list[float], games: Mapping[tuple[int, ...], float], start: list[float]
) -> list[float]:
    """The likeliest log strengths, averaging 0, from each bot's points and each table's games.

    By Newton's method. Updating one bot at a time is shorter, but crawls where one group of bots
    always beats another.
    """
    strengths = start
    for _ in range(MOST_STEPS):
        odds, surplus = list(map(exp, strengths)), won[:]
        links = [[0.0] * bot for bot in range(len(won))]
        for table, played in games.items():
            total = sum([odds[bot] for bot in table])
            for place, bot in enumerate(table):
                expected = played * odds[bot] / total
                surplus[bot] -= expected
                for other in table[:place]:
                    links[bot][other] += expected * odds[other] / total
        step = _solve(links, surplus)
        size = max(step) - min(step)
        damping = log1p(size) / size if size else 1  # so that a long step cannot overshoot
        strengths = [now + damping * by for now, by in zip(strengths, step, strict=True)]
        if size <= TOLERANCE:
            break
    mean = fmean(strengths)
    return [each - mean for each in strengths]


def _solve(links: list[list[float]], surplus: list[float]) -> list[float]:
    """The x with x[0] = 0 for which each surplus[i] is the sum of link(i, j) * (x[i] - x[j]), by
    elimination. `links[i]` has those to the bots before i."""
    for last in range(len(links) - 1, 0, -1):
        total = sum(links[last])
        for i, link in enumerate(links[last]):
            share = link / total
            links[i] = [own + share * by for own, by in zip(links[i], links[last], strict=False)]
            surplus[i] += share * surplus[last]
    x = [0.0]
    for row, own in zip(links[1:], surplus[1:], strict=True):
        x.append((own + sum(map(mul, row, x))) / sum(row))
    return x
