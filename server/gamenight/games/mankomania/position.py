"""A match that begins with given fields, balances and dice."""

from typing import Annotated, Literal

import msgspec
from msgspec.structs import astuple

from gamenight import kit
from gamenight.games.mankomania import state as facts
from gamenight.games.mankomania.board import BOARD
from gamenight.games.mankomania.state import START_MONEY, Die, Millionaire, State, Stocks
from gamenight.kit import Begin, Chance, Facts, Refused, Seat, quoted

USUAL_STOCKS = Stocks(HardSteel_PLC=2)


class Standing(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Without `field` or `money`, a player has those of a new match."""

    field: int | None = None
    money: Annotated[int, msgspec.Meta(le=2 * START_MONEY)] | None = None
    stocks: Stocks | None = None


class Position(kit.Position):
    """`players[0]` is seat 1. `dice` are the next rolls, whoever makes them. From the stage
    "stocks" the opening is played, which settles the stocks and the turn."""

    players: Annotated[list[Standing], msgspec.Meta(min_length=2, max_length=4)]
    stage: Literal["stocks", "roll"] = "roll"
    turn: Seat | None = None
    dice: Annotated[list[tuple[Die, Die]], msgspec.Meta(max_length=100)] = []

    def seat_count(self) -> int:
        return len(self.players)


def begin_at(state: State, position: Position, start: Begin, chance: Chance) -> Facts[State]:
    standings = enumerate(position.players, 1)
    players = [_millionaire(state, seat, standing) for seat, standing in standings]
    if position.stage == "stocks":
        if position.turn is not None or any(each.stocks for each in position.players):
            raise Refused("bad_request", "At the stage stocks, nobody has stocks or the turn yet.")
        without_stocks = [Millionaire(each.position, each.money) for each in players]
        yield facts.Began(state.seats, state.options.money)
        yield facts.Placed(without_stocks, position.dice)
        return
    if position.turn is not None and position.turn not in state.every_seat():
        raise Refused("bad_request", f"There is no seat {quoted(position.turn)} to be on turn.")
    yield facts.Placed(players, position.dice)
    yield facts.Turn(position.turn or 1, first=True)


def _millionaire(state: State, seat: Seat, standing: Standing) -> Millionaire:
    field = seat if standing.field is None else standing.field
    money = state.options.money if standing.money is None else standing.money
    stocks = standing.stocks or USUAL_STOCKS
    if field not in BOARD:
        raise Refused("bad_request", f"There is no field {quoted(field)}, only 1 to {len(BOARD)}.")
    if money <= 0:
        raise Refused("bad_request", f"Seat {seat} has no money, so it has already won.")
    if (shares := sum(astuple(stocks))) != 2:
        raise Refused("bad_request", f"Seat {seat} must have exactly two shares, not {shares}.")
    return Millionaire(field, money, stocks)
