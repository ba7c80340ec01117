"""The lengths that the app shows are those of simulated games."""

import json

import pytest

from benchmarks.games.mankomania_length import BALANCES, LENGTHS, length
from gamenight.games.mankomania import GAME

SHOWN = json.loads(LENGTHS.read_text())
RENEW = "Run benchmarks/games/mankomania_length.py --write, and renew docs/games/mankomania.md."


def test_the_shortest_games_length_is_exactly_what_the_simulation_gives():
    assert SHOWN[0] == length(2, BALANCES[0]), RENEW


@pytest.mark.slow
def test_every_length_is_near_that_of_a_smaller_sample():
    tables = [(seats, money) for money in BALANCES for seats in GAME.seats]
    assert [(each["seats"], each["money"]) for each in SHOWN] == tables, RENEW
    for shown, table in zip(SHOWN, tables, strict=True):
        assert shown["usual"] == pytest.approx(length(*table, games=40)["usual"], rel=0.15), RENEW
