"""Mankomania as numbers, the same for any number of seats. See docs/bots/environments.md."""

from typing import get_args

from msgspec.structs import astuple

from gamenight.games.mankomania.board import BOARD
from gamenight.games.mankomania.rules import LOT_PRICES, ChooseLot, ChoosePath, ChooseStocks, Move
from gamenight.games.mankomania.state import START_MONEY, Stage
from gamenight.games.mankomania.view import PORTFOLIOS, View
from gamenight.kit import Encoding, Seat, one_hot

MOST_PLAYERS = 4
MOST_MONEY = 2 * START_MONEY
MOST_STEPS = 12
STAGES = get_args(Stage)
PLAYER_SIZE = 7 + len(BOARD)
BRANCHES = [
    onward for field in BOARD.values() if len(field.leads_to) > 1 for onward in field.leads_to
]

ROLL = 0
FIRST_PORTFOLIO = ROLL + 1
FIRST_BRANCH = FIRST_PORTFOLIO + len(PORTFOLIOS)
FIRST_LOT = FIRST_BRANCH + len(BRANCHES)


def observe(view: View) -> list[float]:
    numbers = one_hot(STAGES.index(view.stage), len(STAGES))
    numbers.append(view.steps_left / MOST_STEPS)
    seats = len(view.players)
    for place in range(seats):
        numbers += _player(view, (view.seat - 1 + place) % seats + 1)
    return numbers + [0.0] * PLAYER_SIZE * (MOST_PLAYERS - seats)


def _player(view: View, seat: Seat) -> list[float]:
    player = view.players[seat - 1]
    return [
        1.0,
        seat in view.waiting_for,
        min(max(player.money / MOST_MONEY, 0.0), 1.0),
        *(shares / 2 for shares in astuple(player.stocks)),
        sum(player.dice) / MOST_STEPS,
        *one_hot(player.position - 1, len(BOARD)),
    ]


def action(view: View, move: Move) -> int:
    match move:
        case ChooseStocks(stocks):
            return FIRST_PORTFOLIO + PORTFOLIOS.index(stocks)
        case ChoosePath(field):
            return FIRST_BRANCH + BRANCHES.index(field)
        case ChooseLot(price):
            return FIRST_LOT + LOT_PRICES.index(price)
    return ROLL


ENCODING = Encoding(observe=observe, actions=FIRST_LOT + len(LOT_PRICES), action=action)
