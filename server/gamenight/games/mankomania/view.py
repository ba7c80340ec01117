"""What a seat at Mankomania may know and do."""

from itertools import product

from gamenight import kit
from gamenight.games.limits import MOST_EVENTS
from gamenight.games.mankomania.rules import ChooseLot, ChoosePath, ChooseStocks, Move, Roll
from gamenight.games.mankomania.table import START_MONEY, Event, Millionaire, Stage, Stocks, Table
from gamenight.kit.rules import Seat

SPECTATOR_EVENTS = 40
PORTFOLIOS = [Stocks(*shares) for shares in product((2, 1, 0), repeat=3) if sum(shares) == 2]


class View(kit.View):
    """`players[0]` is seat 1. `events` start with this seat's last move. A spectator has seat 0."""

    seat: Seat
    stage: Stage
    turn: Seat
    waiting_for: list[Seat]
    duellists: list[Seat]
    players: list[Millionaire]
    steps_left: int
    events: list[Event]
    first_event: int
    legal: list[Move]
    start_money: int = START_MONEY


def players_seen_by(table: Table, viewer: Seat) -> list[Millionaire]:
    return [
        Millionaire(
            position=player.position,
            money=player.money,
            stocks=player.stocks if seat == viewer or table.stage != "stocks" else Stocks(),
            dice=player.dice,
        )
        for seat, player in table.players.items()
    ]


def view(table: Table, seat: Seat) -> View:
    since, most = (table.last_moved_at[seat], MOST_EVENTS) if seat else (0, SPECTATOR_EVENTS)
    first = max(since, len(table.log) - most)
    return View(
        seat=seat,
        stage=table.stage,
        turn=table.turn,
        waiting_for=table.waiting_for[:],
        duellists=table.duellists[:],
        players=players_seen_by(table, seat),
        steps_left=table.steps_left,
        events=table.log[first:],
        first_event=table.log_starts_at + first,
        legal=legal_moves(table) if seat in table.waiting_for else [],
        start_money=table.options.money,
    )


def legal_moves(table: Table) -> list[Move]:
    match table.stage:
        case "stocks":
            return [ChooseStocks(stocks) for stocks in PORTFOLIOS]
        case "path":
            return [ChoosePath(field) for field in table.offer]
        case "lot":
            return [ChooseLot(price) for price in table.offer]
    return [Roll(table.stage)]
