from random import Random

import pytest

from gamenight.games import mankomania, tictactoe, uno
from gamenight.games.tictactoe.rules import Options, State, line_of
from gamenight.games.uno.moves import Play
from gamenight.games.uno.state import Event
from gamenight.games.uno.view import View
from gamenight.kit.people import Begin


def smart_wins(game, seats, games, seed=0, forgetful=False):
    """The share of games that one `smart` wins among `random`s, each deal from every seat."""
    wins = 0
    for number in range(games):
        deal, smart_seat = number // seats, number % seats + 1
        chance, luck, memory = Random(f"{seed} {deal}"), Random(number), {}
        state = game.new_state(game.options(), seats)
        game.play(state, 0, Begin([None] * seats), chance)
        while state.winners is None:
            seat = state.awaited()[0]
            view = game.view(state, seat)
            bot = game.bots["smart" if seat == smart_seat else "random"]
            move = bot(view, luck, {} if forgetful else memory)
            assert move in view.legal
            game.play(state, seat, move, chance)
        wins += state.winners == [smart_seat]
    return wins / games


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "seats", "games", "floor"),
    [
        (uno.GAME, 2, 1500, 0.62),
        (uno.GAME, 3, 600, 0.37),
        (uno.GAME, 4, 600, 0.28),
        (mankomania.GAME, 2, 2000, 0.522),
    ],
)
def test_smart_beats_random(game, seats, games, floor):
    assert smart_wins(game, seats, games) > floor


def test_uno_smart_copes_without_its_memory():
    assert smart_wins(uno.GAME, 2, 300, forgetful=True) > 0.55


def uno_move(hand, top, events=()):
    view = View(1, hand, top, 1, 1, [len(hand), 4], 80, None, list(events), 0, [])
    return uno.GAME.bots["smart"](view, Random(0), {})


@pytest.mark.parametrize("lacking", "BG")
def test_uno_smart_turns_to_the_colour_that_the_rival_lacked(lacking):
    events = [Event("played", 1, f"{lacking}-1"), Event("drew", 2, None, 1, "stuck")]
    assert uno_move(["B-5", "G-5", "Y-2"], "R-5", events) == Play(f"{lacking}-5")


def test_uno_smart_finds_a_run_that_wins():
    assert uno_move(["R-3", "R-S", "B-S", "B-R", "R-R"], "R-5").card in ("R-S", "R-R")


class EveryChoice:
    def choice(self, options):
        self.options = options
        return options[0]


@pytest.mark.parametrize("opens", [True, False])
def test_tictactoe_smart_never_loses(opens):
    game, table, chance = tictactoe.GAME, State(options=Options(), seats=2), EveryChoice()
    table.turn = 1

    def results(cells, mark):
        if line := line_of(cells):
            return {cells[line[0]]}
        choices = [cell for cell in range(9) if not cells[cell]]
        if not choices:
            return {"tie"}
        if mark == "x":
            table.cells = cells
            game.bots["smart"](game.view(table, 1), chance, {})
            assert set(chance.options) <= set(choices)
            choices = chance.options
        boards = ([*cells[:cell], mark, *cells[cell + 1 :]] for cell in choices)
        return set().union(*(results(board, "o" if mark == "x" else "x") for board in boards))

    assert results([""] * 9, "x" if opens else "o") == {"x", "tie"}
