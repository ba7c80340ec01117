from high_water import GAME, Built, Dealt, HouseRules, Shore, view

from gamenight.kit import NOBODY, check_game


def test_it_conforms() -> None:
    check_game(GAME)


def test_nobody_else_can_tell_two_secrets_apart() -> None:
    def table(hand: list[int]) -> Shore:
        shore = Shore(options=HouseRules(), seats=2)
        for fact in (Dealt(1, hand), Dealt(2, [5, 6]), Built(1, hand[0])):
            fact.apply(shore)
        return shore

    low, high = table([2, 3]), table([12, 13])
    assert view(low, 1) != view(high, 1)
    for other in (2, NOBODY):
        assert view(low, other) == view(high, other)
