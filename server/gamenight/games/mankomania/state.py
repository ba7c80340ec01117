"""The state of a Mankomania match and the facts that change it.

Once it has begun, only `MoneyChanged` touches a balance. Everything is public except a set
position's dice, and a choice of stocks, which stays secret until all have chosen.
"""

from copy import copy
from typing import Annotated, Literal, Self

import msgspec

from gamenight import kit
from gamenight.games.literals import one_of
from gamenight.games.pace import bot_wait
from gamenight.kit import NOBODY, Fact, Options, Seat

START_MONEY = 1_000_000

Die = Annotated[int, msgspec.Meta(ge=1, le=6)]
Dice = tuple[int, int]
Shares = Annotated[int, msgspec.Meta(ge=0, le=2)]
Stage = Literal["stocks", "duel", "tiebreak", "roll", "path", "lot"]
Cause = Literal["double_six", "collision", "field", "stock", "auction", "race"]


class MankomaniaOptions(Options, kw_only=True):
    dice: Literal["server", "client"] = "server"
    tied: Literal["players", "ids"] = "players"
    money: Annotated[int, msgspec.Meta(ge=200_000, le=START_MONEY)] = START_MONEY


class Stocks(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    HardSteel_PLC: Shares = 0
    ShortCircuit_PLC: Shares = 0
    DryOil_PLC: Shares = 0


STOCK_NAMES = Stocks.__struct_fields__
StockName = Annotated[str, one_of(*STOCK_NAMES)]


class Millionaire(msgspec.Struct):
    position: int
    money: int = START_MONEY
    stocks: Stocks = Stocks()
    dice: Dice = (0, 0)


class State(kit.State, kw_only=True):
    options: MankomaniaOptions
    turn: Seat = NOBODY
    players: dict[Seat, Millionaire] = {}
    stage: Stage = "stocks"
    waiting_for: list[Seat] = []
    duellists: list[Seat] = []
    steps_left: int = 0
    offer: list[int] = []
    next_dice: tuple[Dice, ...] = ()
    log: list["Event"] = []
    log_starts_at: int = 0
    """How many events came before the log's first. Only a sampled state lacks any."""
    last_moved_at: dict[Seat, int] = {}

    def __deepcopy__(self, memo: object) -> Self:
        """For a search, which copies all the time. Events do not change."""
        twin = copy(self)
        twin.players = {seat: copy(player) for seat, player in self.players.items()}
        twin.waiting_for, twin.duellists = self.waiting_for[:], self.duellists[:]
        twin.offer, twin.log = self.offer[:], self.log[:]
        twin.last_moved_at, twin.winners = self.last_moved_at.copy(), copy(self.winners)
        return twin

    def awaited(self) -> list[Seat]:
        return self.waiting_for

    def bot_waits(self, seat: Seat) -> float:
        last_move = self.log[max(self.last_moved_at.values()) :]
        return bot_wait(self.options, sum(map(shown_ms, last_move)))

    def prompt(self, stage: Stage, seats: list[Seat], offer: list[int] | None = None) -> None:
        self.stage, self.waiting_for, self.offer = stage, list(seats), offer or []
        self.turns += 1  # which starts the clock afresh

    def heard_from(self, seat: Seat) -> None:
        self.waiting_for.remove(seat)
        self.last_moved_at[seat] = len(self.log)


class Public(Fact[State]):
    """A fact that everyone may see, and that views therefore list as it is."""

    def apply(self, state: State) -> None:
        self.change(state)
        state.log.append(self)  # type: ignore[arg-type]

    def change(self, state: State) -> None:
        """Facts that only explain a change of money leave this empty."""


class Began(Fact[State], tag="began", omit_defaults=True):
    players: int
    money: int = START_MONEY

    def apply(self, state: State) -> None:
        state.players = {seat: Millionaire(seat, self.money) for seat in range(1, self.players + 1)}
        state.last_moved_at = dict.fromkeys(state.players, 0)
        state.prompt("stocks", list(state.players))


class Placed(Fact[State], tag="placed"):
    """A set position."""

    players: list[Millionaire]
    dice: list[Dice]

    def apply(self, state: State) -> None:
        state.players = {seat: copy(player) for seat, player in enumerate(self.players, 1)}
        state.last_moved_at = dict.fromkeys(state.players, 0)
        state.next_dice = tuple(self.dice)


class StocksChosen(Fact[State], tag="stocks_chosen"):
    seat: Seat
    stocks: Stocks

    def apply(self, state: State) -> None:
        state.players[self.seat].stocks = self.stocks
        state.heard_from(self.seat)


class DuelCalled(Public, tag="duel_called"):
    seats: list[Seat]
    tie: bool

    def change(self, state: State) -> None:
        state.duellists = list(self.seats)
        state.prompt("tiebreak" if self.tie else "duel", self.seats)


class DuelRolled(Public, tag="duel_rolled"):
    seat: Seat
    dice: Dice

    def change(self, state: State) -> None:
        state.players[self.seat].dice = self.dice
        state.next_dice = state.next_dice[1:]
        state.heard_from(self.seat)


class Turn(Public, tag="turn"):
    seat: Seat
    first: bool = False

    def change(self, state: State) -> None:
        state.turn = self.seat
        state.prompt("roll", [self.seat])


class Rolled(Public, tag="rolled"):
    seat: Seat
    dice: Dice

    def change(self, state: State) -> None:
        state.steps_left = sum(self.dice)
        state.next_dice = state.next_dice[1:]
        state.heard_from(self.seat)


class Walked(Public, tag="walked"):
    seat: Seat
    fields: list[int]

    def change(self, state: State) -> None:
        state.players[self.seat].position = self.fields[-1]
        state.steps_left -= len(self.fields)


class Asked(Public, tag="asked"):
    seat: Seat
    stage: Literal["path", "lot"]
    offer: list[int]

    def change(self, state: State) -> None:
        state.prompt(self.stage, [self.seat], self.offer)


class Chose(Public, tag="chose"):
    seat: Seat
    choice: int

    def change(self, state: State) -> None:
        state.offer = []
        state.heard_from(self.seat)


class Collided(Public, tag="collided"):
    seat: Seat
    others: list[Seat]


class StockMoved(Public, tag="stock_moved"):
    seat: Seat
    stock: StockName
    rose: bool


class LotSold(Public, tag="lot_sold"):
    seat: Seat
    price: int
    multiplier: float
    difference: int


class Raced(Public, tag="raced"):
    """`strides` names the horse that moved, stride by stride. The last one won."""

    seat: Seat
    strides: list[Seat]


class MoneyChanged(Public, tag="money"):
    seat: Seat
    amount: int
    cause: Cause

    def change(self, state: State) -> None:
        state.players[self.seat].money += self.amount


class Won(Public, tag="won"):
    seat: Seat

    def change(self, state: State) -> None:
        state.winners = [self.seat]


Event = (
    DuelCalled
    | DuelRolled
    | Turn
    | Rolled
    | Walked
    | Asked
    | Chose
    | Collided
    | StockMoved
    | LotSold
    | Raced
    | MoneyChanged
    | Won
)

BEAT_MS = {"dice": 700, "step": 170, "stride": 280, "suspense": 1000, "read": 1600, "outcome": 2200}
"""A test holds this to the app's own table."""


def shown_ms(event: Event) -> int:
    """How long the app shows this event at the normal pace."""
    match event:
        case DuelRolled() | Rolled():
            return BEAT_MS["dice"]
        case Walked(fields=fields):
            return BEAT_MS["step"] * len(fields)
        case DuelCalled(tie=True) | Turn(first=True) | Collided():
            return BEAT_MS["read"]
        case MoneyChanged(cause="field" | "double_six"):
            return BEAT_MS["read"]
        case DuelCalled() | Asked() | Chose():
            return BEAT_MS["step"]
        case StockMoved() | LotSold():
            return BEAT_MS["suspense"] + BEAT_MS["outcome"]
        case Raced(strides=strides):
            return BEAT_MS["suspense"] + BEAT_MS["stride"] * (len(strides) - 1) + BEAT_MS["outcome"]
        case Won():
            return BEAT_MS["suspense"]
    return 0
