"""Mankomania's events. Names keep the original's spelling."""

from typing import Annotated, Any

import msgspec

from gamenight.adapters.messages import Message, Record, RoomCode, usually
from gamenight.games.mankomania.state import Dice, Die, StockName, Stocks

SentDice = tuple[Die, Die] | Annotated[str, msgspec.Meta(pattern=r"^[1-6], ?[1-6]$")] | None


class Join(Message, tag="JOIN_ROOM"):
    """Sit down in that room, or with `""` in any that is waiting."""

    room: RoomCode = ""


class LeaveRoom(Message, tag="LEAVE_ROOM"):
    """Leave. During a match a bot takes over the seat."""


class ReadyForGame(Message, tag="READY_FOR_GAME"):
    """Start without a full table, once two or more are seated and all are ready."""

    room: RoomCode


class ChoseStocks(Message, tag="CHOSE_STOCKS"):
    """Take shares: whole numbers that sum to 2. A stock left out counts as 0."""

    room: RoomCode
    stocks: Stocks


class RollHighest(Message, tag="ROLE_THE_HIGHEST_DICE"):
    """Roll for who starts."""

    room: RoomCode
    dice: SentDice = None


class RollHighestAgain(Message, tag="ROLE_THE_HIGHEST_DICE_AGAIN"):
    """Roll again after a tie, tied seats only. `count` is ignored."""

    room: RoomCode
    dice: SentDice = None
    count: Annotated[Any, usually(int)] = None


class RollDice(Message, tag="ROLE_THE_DICE"):
    """Roll and move, on your turn."""

    room: RoomCode
    dice: SentDice = None


class PickPath(Message, tag="CHOOSE_PATH"):
    """Take one of the two fields offered at a fork."""

    room: RoomCode
    field: int


class PickLot(Message, tag="CHOOSE_LOT"):
    """Buy one of the lots offered at the auction."""

    room: RoomCode
    price: int


class PlayerObject(Record):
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


class Joined(Message, tag="JOIN_ROOM"):
    """Who is seated, on each change before the start."""

    room: str
    ids: list[str]


class StartGame(Message, tag="START_GAME"):
    """The match starts; choose stocks."""

    room: str
    players: Players


class AskHighest(Message, tag="ROLE_THE_HIGHEST_DICE"):
    """All have chosen; roll for who starts."""

    players: Players


class AskHighestAgain(Message, tag="ROLE_THE_HIGHEST_DICE_AGAIN"):
    """A tie: those in `tied` roll again. It holds player objects, or ids with the option `tied:
    "ids"`."""

    players: Players
    tied: Annotated[list[PlayerObject | str], usually(list[PlayerObject])]


class StartRound(Message, tag="START_ROUND"):
    """The id `winner` moves first; its `yourTurn` is true."""

    players: Players
    winner: str


class PlayerId(Message, tag="PLAYER_ID"):
    """A seat has resumed under a new id."""

    old: str
    new: str


class UpdateDice(Message, tag="UPDATE_DICE"):
    """The mover's roll."""

    id: str
    dice: Dice


class UpdatePosition(Message, tag="UPDATE_PLAYER_POSITION"):
    """One step."""

    id: str
    field: int


class AskPath(Message, tag="CHOOSE_PATH"):
    """The mover is leaving a fork and must choose."""

    id: str
    fields: list[int]


class Collision(Message, tag="PLAYER_COLLISION"):
    """The mover has landed on these players."""

    id: str
    others: list[str]


class StockChange(Record):
    stockName: StockName
    status: bool


class Stock(Message, tag="STOCK"):
    """A stock rose (`status` true) or fell."""

    id: str
    change: StockChange


class AskLot(Message, tag="CHOOSE_LOT"):
    """The mover is at the auction and must choose."""

    id: str
    prices: list[int]


class Sale(Record):
    itemprice: int
    multiplicator: float
    difference: int


class Auction(Message, tag="AUCTION"):
    """What the lot resold for. `difference` is negative for a loss."""

    id: str
    sale: Sale


class Race(Message, tag="RACE"):
    """The mover has started a horse race."""

    id: str


class Stride(Record):
    horseIndex: int
    winner: bool


class RaceMove(Message, tag="RACE_MOVE"):
    """One stride of the horse whose owner has that `playerIndex`. `winner` is true on the last."""

    stride: Stride


class LoseMoney(Message, tag="LOSE_MONEY"):
    """A balance fell."""

    id: str
    amount: int


class GetMoney(Message, tag="GET_MONEY"):
    """A balance rose."""

    id: str
    amount: int


class NextTurn(Message, tag="NEXT_TURN"):
    """Who rolls next."""

    id: str


class Winner(Message, tag="WINNER"):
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
