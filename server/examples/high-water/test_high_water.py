from high_water import GAME

from gamenight.kit import check_game


def test_it_conforms() -> None:
    check_game(GAME)
