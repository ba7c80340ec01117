"""The built-in games take the path that any author's game takes."""

import pytest

from gamenight.kit import check_game
from tests.games.match import GAMES, Match
from tests.rooms.helpers import finish, playing, sync

HOUSE_RULES = [
    ("mankomania", {"money": 200_000, "dice": "client", "tied": "ids"}),
    ("tictactoe", {"wins": 1}),
    ("sketch", {"words": "cat, dog, fish", "second_try": True, "take_turns": "always"}),
    ("sketch", {"countdown": 0, "category": "home", "rotate": False, "fair_bots": False}),
]


@pytest.mark.slow
@pytest.mark.parametrize(("game", "options"), HOUSE_RULES)
def test_they_pass_the_conformance_test_with_house_rules(game, options):
    """uno/test_combinations.py has UNO's."""
    check_game(GAMES[game], matches=2, options=options)


@pytest.mark.parametrize("game", ["uno", "mankomania", "sketch"])
def test_without_points_by_seat_there_are_no_scores(game):
    assert GAMES[game].scores(Match(game).state) is None


async def test_tictactoe_scores_the_boards_won(night):
    _, players = await playing(night, "tictactoe", 2, wins=2)
    await finish(players)
    view = await sync(*players)
    assert view["result"]["scores"] == view["state"]["wins"]
    assert max(view["result"]["scores"]) == 2


async def test_uno_with_a_target_scores_its_points(night):
    position = {"hands": [["R-1"], ["B-9", "G-3"]], "top": "R-5"}
    room = await night.create("uno", position=position, options={"target": 10})
    players = [await night.join("uno", room, name, bench=True) for name in ("Ann", "Bo")]
    await finish(players)
    assert (await sync(*players))["result"]["scores"] == [12, 0]
