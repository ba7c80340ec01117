"""Bradley-Terry ratings, with intervals from a Bayesian bootstrap of the deals."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import combinations
from math import exp, log, log1p
from operator import mul
from random import Random
from statistics import fmean, quantiles
from typing import NamedTuple

AVERAGE = 1500
SCALE = 400 / log(10)
"""As Elo's: 400 points are odds of ten to one."""
RESAMPLES = 400
MOST_STEPS = 1000
TOLERANCE = 1e-3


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
    # One imagined win and loss a bot, spread over its opponents, keep a clean sweep finite.
    imagined = 1 / (bots - 1)

    def fit(weigh: Callable[[float], float], start: list[float]) -> list[float]:
        wins = [[weigh(imagined) if i != j else 0 for j in range(bots)] for i in range(bots)]
        for (one, other, points, others_points), count in tally:
            weight = weigh(count)
            wins[one][other] += weight * points
            wins[other][one] += weight * others_points
        return _strengths(wins, start)

    best = fit(float, [0] * bots)
    # Each deal gets an exponential weight, and n such weights add up to a gamma variate.
    chance = Random(0)
    resampled = [fit(lambda count: chance.gammavariate(count, 1), best) for _ in range(RESAMPLES)]
    ratings = []
    for strength, samples in zip(best, zip(*resampled, strict=True), strict=True):
        low, *_, high = quantiles(samples, n=40, method="inclusive")
        figures = strength, min(low, strength), max(high, strength)
        ratings.append(Rating(*(round(AVERAGE + SCALE * each, 1) for each in figures)))
    return ratings


def _strengths(wins: list[list[float]], start: list[float]) -> list[float]:
    """The likeliest log strengths, averaging 0, where `wins[i][j]` are i's points against j.

    By Newton's method. Updating one bot at a time is shorter, but crawls where one group of bots
    always beats another.
    """
    strengths = start
    for _ in range(MOST_STEPS):
        surplus = [0.0] * len(wins)
        links: list[list[float]] = [[] for _ in wins]
        for j, i in combinations(range(len(wins)), 2):
            games, chance = wins[i][j] + wins[j][i], 1 / (1 + exp(strengths[j] - strengths[i]))
            unexpected = wins[i][j] - games * chance
            surplus[i] += unexpected
            surplus[j] -= unexpected
            links[i].append(games * chance * (1 - chance))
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
