"""What a seat at Mankomania may know and do."""

from itertools import product

from gamenight import kit
from gamenight.games.limits import MOST_EVENTS
from gamenight.games.mankomania.rules import ChooseLot, ChoosePath, ChooseStocks, Move, Roll
from gamenight.games.mankomania.state import START_MONEY, Event, Millionaire, Stage, State, Stocks
from gamenight.kit import Seat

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


def players_seen_by(state: State, viewer: Seat) -> list[Millionaire]:
    return [
        Millionaire(
            position=player.position,
            money=player.money,
            stocks=player.stocks if seat == viewer or state.stage != "stocks" else Stocks(),
            dice=player.dice,
        )
        for seat, player in state.players.items()
    ]


def view(state: State, seat: Seat) -> View:
    since, most = (state.last_moved_at[seat], MOST_EVENTS) if seat else (0, SPECTATOR_EVENTS)
    first = max(since, len(state.log) - most)
    return View(
        seat=seat,
        stage=state.stage,
        turn=state.turn,
        waiting_for=state.waiting_for[:],
        duellists=state.duellists[:],
        players=players_seen_by(state, seat),
        steps_left=state.steps_left,
        events=state.log[first:],
        first_event=state.log_starts_at + first,
        legal=legal_moves(state) if seat in state.waiting_for else [],
        start_money=state.options.money,
    )


def legal_moves(state: State) -> list[Move]:
    match state.stage:
        case "stocks":
            return [ChooseStocks(stocks) for stocks in PORTFOLIOS]
        case "path":
            return [ChoosePath(field) for field in state.offer]
        case "lot":
            return [ChooseLot(price) for price in state.offer]
    return [Roll(state.stage)]
