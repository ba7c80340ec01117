"""Mankomania as text."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from gamenight.adapters.terminal import Question, TextTable, numbered, player
from gamenight.games.mankomania import state as facts
from gamenight.games.mankomania.board import BOARD
from gamenight.games.mankomania.rules import ChooseLot, ChoosePath, ChooseStocks, Move
from gamenight.games.mankomania.view import View

_ROLLS = {"duel": "Who starts?", "tiebreak": "Break the tie", "roll": "Your turn"}
_TITLES = _ROLLS | {"stocks": "Take two shares", "lot": "Buy a lot at the auction"}


def _company(stock: str) -> str:
    return stock.removesuffix("_PLC")


def _shares(stocks: facts.Stocks) -> str:
    held = ((getattr(stocks, name), _company(name)) for name in facts.STOCK_NAMES)
    return ", ".join(f"{count} {company}" for count, company in held if count)


def render(view: View, names: list[str]) -> RenderableType:
    seats = Table(box=None, pad_edge=False)
    seats.add_column("  Player")
    seats.add_column("Money", justify="right", style="yellow")
    seats.add_column("Field", justify="right")
    seats.add_column("Shares", style="cyan")
    for seat, each in enumerate(view.players, 1):
        who = player(names, seat, view.seat, seat in view.waiting_for)
        seats.add_row(who, f"{each.money:,}", str(each.position), _shares(each.stocks))
    return Group(seats, Text(f"The first to lose all {view.start_money:,} wins.", "dim"))


def sentence(event: object, names: list[str]) -> str | None:
    def who(*seats: int) -> str:
        return " and ".join(names[seat - 1] for seat in seats)

    match event:
        case facts.DuelCalled(seats, tie):
            return f"A tie: {who(*seats)} roll again." if tie else "The highest roll starts."
        case facts.DuelRolled(seat, dice) | facts.Rolled(seat, dice):
            return f"{who(seat)} rolls {dice[0]} and {dice[1]}."
        case facts.Turn(seat, first=True):
            return f"{who(seat)} starts."
        case facts.Walked(seat, fields) if fields:
            field = BOARD[fields[-1]]
            # A walk also pauses at a fork, where the field does not act.
            if len(field.leads_to) > 1:
                return f"{who(seat)} walks to field {field.number}, a fork."
            story = field.text_about.format(name=who(seat))
            return f"{who(seat)} walks to field {field.number}. {story}"
        case facts.Collided(seat, others):
            return f"{who(seat)} bumps into {who(*others)}."
        case facts.StockMoved(_, stock, rose):
            return f"At the stock exchange, {_company(stock)} {'rises' if rose else 'falls'}."
        case facts.LotSold(seat, price, _, difference):
            return f"{who(seat)} buys a lot for {price:,}; it resells for {price + difference:,}."
        case facts.Raced(_, strides):
            return f"A horse race! {who(strides[-1])}'s horse comes first."
        case facts.MoneyChanged(seat, amount, cause):
            change = f"{'gains' if amount > 0 else 'loses'} {abs(amount):,}"
            return f"{who(seat)} {change}{' for a double six' * (cause == 'double_six')}."
        case facts.Won(seat):
            return f"{who(seat)} is broke."
    return None


def question(view: View, names: list[str]) -> Question:
    title = _TITLES.get(view.stage) or f"Which way? Steps left: {view.steps_left}"
    return numbered(title, ((_label(move, view), move) for move in view.legal))


def _label(move: Move, view: View) -> str:
    match move:
        case ChooseStocks(stocks):
            return _shares(stocks)
        case ChooseLot(price):
            return f"{price:,}"
        case ChoosePath(field):
            return f"by field {field}, {_destination(field, view.steps_left - 1)}"
    return "roll the dice"


def _destination(number: int, steps: int) -> str:
    field = BOARD[number]
    if steps > 0:
        if len(field.leads_to) > 1:
            return f"to the fork at {number}"
        return _destination(field.leads_to[0], steps - 1)
    money = f"{'gain' if field.money > 0 else 'lose'} {abs(field.money):,}"
    return f"ending on {number} ({money if field.kind == 'money' else field.kind})"


TERMINAL = TextTable(render, sentence, question)
