"""Mankomania's events. Names keep the original's spelling."""

from typing import Annotated, Any

import msgspec

from gamenight.games.mankomania.table import Dice, Stocks
from gamenight.kit.messages import Message, Record, RoomCode

Die = Annotated[int, msgspec.Meta(ge=1, le=6)]
SentDice = tuple[Die, Die] | Annotated[str, msgspec.Meta(pattern=r"^[1-6], ?[1-6]$")] | None


class Join(Message, frozen=True, tag="JOIN_ROOM"):
    """Sit down in that room, or with `""` in any that is waiting."""

    room: RoomCode = ""


class LeaveRoom(Message, frozen=True, tag="LEAVE_ROOM"):
    """Leave. During a match a bot takes over the seat."""


class ReadyForGame(Message, frozen=True, tag="READY_FOR_GAME"):
    """Start without a full table, once two or more are seated and all are ready."""

    room: RoomCode


class ChoseStocks(Message, frozen=True, tag="CHOSE_STOCKS"):
    """Take shares: whole numbers that sum to 2. A stock left out counts as 0."""

    room: RoomCode
    stocks: Stocks


class RollHighest(Message, frozen=True, tag="ROLE_THE_HIGHEST_DICE"):
    """Roll for who starts."""

    room: RoomCode
    dice: SentDice = None


class RollHighestAgain(Message, frozen=True, tag="ROLE_THE_HIGHEST_DICE_AGAIN"):
    """Roll again after a tie, tied seats only. `count` is ignored."""

    room: RoomCode
    dice: SentDice = None
    count: Any = None


class RollDice(Message, frozen=True, tag="ROLE_THE_DICE"):
    """Roll and move, on your turn."""

    room: RoomCode
    dice: SentDice = None


class PickPath(Message, frozen=True, tag="CHOOSE_PATH"):
    """Take one of the two fields offered at a fork."""

    room: RoomCode
    field: int


class PickLot(Message, frozen=True, tag="CHOOSE_LOT"):
    """Buy one of the lots offered at the auction."""

    room: RoomCode
    price: int


class PlayerObject(Record, frozen=True):
    socket: str
    playerIndex: int
    money: int
    position: int
    stocks: Stocks
    yourTurn: bool
    dice_1: int
    dice_2: int
    dice_Count: int


Players = dict[str, PlayerObject]


class Joined(Message, frozen=True, tag="JOIN_ROOM"):
    """Who is seated, on each change before the start."""

    room: str
    ids: list[str]


class StartGame(Message, frozen=True, tag="START_GAME"):
    """The match starts; choose stocks."""

    room: str
    players: Players


class AskHighest(Message, frozen=True, tag="ROLE_THE_HIGHEST_DICE"):
    """All have chosen; roll for who starts."""

    players: Players


class AskHighestAgain(Message, frozen=True, tag="ROLE_THE_HIGHEST_DICE_AGAIN"):
    """A tie: those in `tied` roll again. It holds player objects, or ids with the option `tied:
    "ids"`."""

    players: Players
    tied: list[PlayerObject | str]


class StartRound(Message, frozen=True, tag="START_ROUND"):
    """The id `winner` moves first; its `yourTurn` is true."""

    players: Players
    winner: str


class PlayerId(Message, frozen=True, tag="PLAYER_ID"):
    """A seat has resumed under a new id."""

    old: str
    new: str


class UpdateDice(Message, frozen=True, tag="UPDATE_DICE"):
    """The mover's roll."""

    id: str
    dice: Dice


class UpdatePosition(Message, frozen=True, tag="UPDATE_PLAYER_POSITION"):
    """One step."""

    id: str
    field: int


class AskPath(Message, frozen=True, tag="CHOOSE_PATH"):
    """The mover is leaving a fork and must choose."""

    id: str
    fields: list[int]


class Collision(Message, frozen=True, tag="PLAYER_COLLISION"):
    """The mover has landed on these players."""

    id: str
    others: list[str]


class StockChange(Record, frozen=True):
    stockName: str
    status: bool


class Stock(Message, frozen=True, tag="STOCK"):
    """A stock rose (`status` true) or fell."""

    id: str
    change: StockChange


class AskLot(Message, frozen=True, tag="CHOOSE_LOT"):
    """The mover is at the auction and must choose."""

    id: str
    prices: list[int]


class Sale(Record, frozen=True):
    itemprice: int
    multiplicator: float
    difference: int


class Auction(Message, frozen=True, tag="AUCTION"):
    """What the lot resold for. `difference` is negative for a loss."""

    id: str
    sale: Sale


class Race(Message, frozen=True, tag="RACE"):
    """The mover has started a horse race."""

    id: str


class Stride(Record, frozen=True):
    horseIndex: int
    winner: bool


class RaceMove(Message, frozen=True, tag="RACE_MOVE"):
    """One stride of the horse whose owner has that `playerIndex`. `winner` is true on the last."""

    stride: Stride


class LoseMoney(Message, frozen=True, tag="LOSE_MONEY"):
    """A balance fell."""

    id: str
    amount: int


class GetMoney(Message, frozen=True, tag="GET_MONEY"):
    """A balance rose."""

    id: str
    amount: int


class NextTurn(Message, frozen=True, tag="NEXT_TURN"):
    """Who rolls next."""

    id: str


class Winner(Message, frozen=True, tag="WINNER"):
    """The poorest player, once anyone has nothing left."""

    id: str


INCOMING = (
    Join,
    LeaveRoom,
    ReadyForGame,
    ChoseStocks,
    RollHighest,
    RollHighestAgain,
    RollDice,
    PickPath,
    PickLot,
)
OUTGOING = (
    Joined,
    StartGame,
    AskHighest,
    AskHighestAgain,
    StartRound,
    PlayerId,
    UpdateDice,
    UpdatePosition,
    AskPath,
    Collision,
    Stock,
    AskLot,
    Auction,
    Race,
    RaceMove,
    LoseMoney,
    GetMoney,
    NextTurn,
    Winner,
)
