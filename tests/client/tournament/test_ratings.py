"""What the results add up to."""

import random
from itertools import combinations
from math import isfinite, log10

import pytest

from benchmarks.games.tournament import all_overlap, claims_a_difference, finds, tournament
from gamenight_client.arena.match import Fault
from gamenight_client.tournament.entries import distinct_names
from gamenight_client.tournament.pairing import Played
from gamenight_client.tournament.ratings import Deal, rate
from gamenight_client.tournament.round_robin import Results
from gamenight_client.tournament.standings import standings, verdicts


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


def test_ratings_recover_the_strengths_behind_tables_of_four():
    luck, strengths, deals = random.Random(1), [1, 1, 2, 3, 5, 8], []
    for table in [*combinations(range(6), 4)] * 1000:
        [winner] = luck.choices(table, [strengths[bot] for bot in table])
        deals.append(Deal(table, tuple(float(bot == winner) for bot in table)))
    fits = rate(6, deals)
    for fit, strength in zip(fits, strengths, strict=True):
        assert fit.lead_over(fits[0]).rating == pytest.approx(400 * log10(strength), abs=20)


def game(number, first, forfeits=()):
    faults = [Fault(bot, "It failed.") for bot in forfeits]
    return Played(number, str(number), (0, 1, 2), frozenset(first), faults, True, None)


def test_a_stand_in_cannot_win_and_a_retired_bots_wins_count_for_nobody():
    games = [game(1, [0]), game(2, [0, 1]), game(3, [2], [2]), game(4, [2], [0]), game(5, [])]
    records = [each.record for each in standings("abc", Results(games, {}))]
    assert records == [(1, 3, 1), (0, 3, 2), (1, 1, 3)]
    records = [each.record for each in standings("abc", Results(games, {2: "It broke down."}))]
    assert records[:2] == [(1, 2, 1), (1, 2, 1)]


def test_two_bots_can_differ_though_a_hopeless_third_makes_their_intervals_overlap():
    games = [game(number, [number % 3 == 0]) for number in range(1, 91)]
    table = standings("abc", Results(games, {}))
    assert table[0].rating.low < table[1].rating.high
    assert str(verdicts(table)[0]).startswith("a is better than b. The lead is 1")
    [level, _] = verdicts(standings("abc", Results(games[:9], {})))
    assert str(level).startswith("a and b: no difference shown.")


@pytest.mark.slow
def test_equal_bots_at_tables_of_four_are_seldom_told_apart_and_a_better_one_is_found():
    equal = [tournament(["random"] * 4, 24, seed) for seed in range(10)]
    assert sum(map(all_overlap, equal)) >= 9
    assert sum(map(claims_a_difference, equal)) <= 2
    assert finds(tournament(["smart", "random", "random", "random"], 400, 0), "smart")
