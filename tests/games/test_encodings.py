"""The numbers that docs/bots/environments.md lists. Trained policies depend on each one."""

import random

import pytest

from gamenight.games.mankomania.rules import ChooseLot, ChoosePath, ChooseStocks, Roll
from gamenight.games.mankomania.state import Stocks
from gamenight.games.registry import built_in_games
from gamenight.games.tictactoe.rules import Mark
from gamenight.games.uno.moves import Catch, Challenge, Draw, Play, Swap
from gamenight_client import sim
from tests.games.uno.positions import ALL_RULES, dealt

GAMES = built_in_games()


def observed(game, view):
    """The numbers that are not 0, by place."""
    numbers = GAMES[game].encoding.observe(view)
    return pytest.approx({place: float(number) for place, number in enumerate(numbers) if number})


def actions(game, view, *moves):
    return [GAMES[game].encoding.action(view, move) for move in moves]


def test_uno_is_seen_from_the_viewer_in_the_order_of_play():
    table = dealt("R-1", "R-0 B-T W-F W-F", "G-1 G-2 G-3", stack=True, target=200).state
    table.turn, table.direction, table.owed, table.top, table.catchable = 2, -1, 6, "Y-F", 1
    table.scores[3] = 50
    view = GAMES["uno"].view(table, 2)
    hand, top = {0: 1, 25: 0.5, 53: 0.5}, {57: 1, 72: 1}
    players = {73: 1, 74: 1, 75: 1, 83: 4 / 30, 84: 1 / 30, 85: 3 / 30, 95: 0.25}
    rules, situation = {103: 1, 104: 1, 109: 1}, {110: 1, 114: 1, 115: 0.2, 116: 6 / 108}
    assert hand | top | players | rules | situation == observed("uno", view)
    moves = Play("R-0"), Play("B-T"), Play("Y-F"), Draw(), Challenge(), Swap(1), Swap(3), Catch()
    assert actions("uno", view, *moves) == [0, 27, 59, 60, 61, 62, 63, 71]


def test_mankomania_is_seen_from_the_viewer_without_the_others_secret_stocks():
    match = sim.new_game("mankomania", 2)
    match.play(1, ChooseStocks(Stocks(1, 0, 1)))
    own_first = {0: 1, 7: 1, 9: 0.5, 10: 0.5, 12: 0.5, 14: 1, 83: 1, 84: 1, 85: 0.5, 91: 1}
    assert own_first == observed("mankomania", match.view(1))
    other_first = {0: 1, 7: 1, 8: 1, 9: 0.5, 15: 1, 83: 1, 85: 0.5, 90: 1}
    assert other_first == observed("mankomania", match.view(2))
    moves = [Roll("duel"), ChooseStocks(Stocks(1, 0, 1)), *map(ChoosePath, (32, 44, 65, 12))]
    moves += [ChooseLot(20_000), ChooseLot(100_000)]
    assert actions("mankomania", match.view(2), *moves) == [0, 3, 7, 8, 9, 10, 11, 15]


def test_tictactoe_is_seen_as_own_marks_and_the_others():
    match = sim.new_game("tictactoe", 2)
    for cell in (0, 3, 1, 4, 2, 8, 5):
        match.play(match.awaited[0], Mark(cell))
    assert observed("tictactoe", match.view(1)) == {5: 1, 17: 1, 18: 1, 20: 1 / 3}
    assert observed("tictactoe", match.view(2)) == {8: 1, 14: 1, 19: 1, 21: 1 / 3}


@pytest.mark.parametrize(
    ("game", "seats", "options", "size"),
    [
        *[("uno", seats, rules, 117) for seats in (2, 3, 10) for rules in ({}, ALL_RULES)],
        *[("mankomania", seats, {}, 311) for seats in (2, 3, 4)],
        ("tictactoe", 2, {}, 23),
    ],
)
def test_every_view_fits_and_every_move_has_an_action_of_its_own(game, seats, options, size):
    encoding, chance = GAMES[game].encoding, random.Random(seats)
    match = sim.new_game(game, seats, options, seed=0)
    for step in range(300):
        seat = match.awaited[0]
        view = match.view(seat)
        moves = [move for move in view.legal if not getattr(move, "uno", False)]
        numbers = set(actions(game, view, *moves))
        assert len(numbers) == len(moves)
        assert numbers <= set(range(encoding.actions))

        match.play(seat, chance.choice(view.legal))
        observation = encoding.observe(match.view(chance.randint(1, seats)))
        assert len(observation) == size
        assert 0 <= min(observation) <= max(observation) <= 1
        if match.winners is not None:
            match = sim.new_game(game, seats, options, seed=step)
