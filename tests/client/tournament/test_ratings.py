"""What the results add up to."""

import random
from itertools import combinations
from math import isfinite, log10

import pytest

from gamenight_client.tournament.ratings import Deal, rate
from gamenight_client.tournament.specs import distinct_names


def rated(bots, deals):
    return [fit.rating for fit in rate(bots, deals)]


def test_ratings_give_the_odds_in_whatever_order_the_games_came():
    deals = [Deal((0, 1), (2, 0))] * 600 + [Deal((0, 1), (0, 2))] * 200
    ahead, behind = rated(2, deals)
    assert ahead.rating - behind.rating == pytest.approx(400 * log10(3), abs=1)
    # The standard error of the log odds of 600 to 200 deals is 0.0816, which is 14.2 points.
    assert 2 * (ahead.high - ahead.low) == pytest.approx(2 * 1.96 * 14.2, rel=0.15)
    random.Random(1).shuffle(deals)
    assert rated(2, deals) == [ahead, behind]


@pytest.mark.parametrize(("bots", "deals"), [(2, 1), (8, 500)])
def test_bots_that_win_or_lose_everything_get_finite_figures(bots, deals):
    ratings = rated(bots, [Deal(pair, (2, 0)) for pair in combinations(range(bots), 2)] * deals)
    assert all(isfinite(low) and isfinite(high) and low < high for _, low, high in ratings)
    assert ratings == sorted(set(ratings), reverse=True)


def test_each_bots_points_are_those_that_the_ratings_expect_of_it():
    luck, bots = random.Random(1), 6
    pairs = [*combinations(range(bots), 2)] * 20
    deals = [Deal(pair, (points := luck.choice([0, 1, 2, 2]), 2 - points)) for pair in pairs]
    ratings = [each.rating for each in rated(bots, deals)]
    games = 40 + 2 / (bots - 1)  # with the imagined ones
    for bot, rating in enumerate(ratings):
        won = sum(each.points[each.bots.index(bot)] for each in deals if bot in each.bots)
        chances = sum(1 / (1 + 10 ** ((other - rating) / 400)) for other in ratings) - 0.5
        assert won + 1 == pytest.approx(games * chances, abs=0.05)


def test_a_group_that_always_beats_another_is_rated_evenly_above_it():
    pairs = combinations(range(6), 2)
    deals = [Deal((a, b), (2, 0) if a < 3 <= b else (1, 1)) for a, b in pairs] * 500
    ratings = [each.rating for each in rated(6, deals)]
    gap = 400 * log10(1000.2 / 0.2)  # with the imagined games
    assert ratings == pytest.approx([1500 + gap / 2] * 3 + [1500 - gap / 2] * 3, abs=0.1)


def test_equal_names_are_told_apart():
    assert distinct_names(["a", "b\n", "a"]) == ["a (#1)", "b\\n", "a (#3)"]
    assert len(set(distinct_names(["a", "a", "a (#1)"]))) == 3
