"""Mankomania's events in and out. They name players by socket id, the rules by seat."""

from collections.abc import Iterator, Sequence
from typing import Any

from gamenight.adapters import protocol as adapter
from gamenight.adapters.messages import Message, event_name
from gamenight.adapters.protocol import (
    EVERYONE,
    Door,
    Notice,
    Protocol,
    RoomInfo,
    RoomOperation,
    Told,
)
from gamenight.games.mankomania import state as facts
from gamenight.games.mankomania.board import BOARD
from gamenight.games.mankomania.published import messages as say
from gamenight.games.mankomania.published.scenarios import ADVICE, SCENARIOS, SUBJECTS
from gamenight.games.mankomania.published.terminal import TERMINAL
from gamenight.games.mankomania.rules import ChooseLot, ChoosePath, ChooseStocks, Move, Roll
from gamenight.games.mankomania.state import Dice, Stage, State
from gamenight.games.mankomania.view import View, players_seen_by
from gamenight.kit import NOBODY, Fact, Seat

_ROLL_EVENTS: dict[Stage, type[say.RollHighest | say.RollHighestAgain | say.RollDice]] = {
    "duel": say.RollHighest,
    "tiebreak": say.RollHighestAgain,
    "roll": say.RollDice,
}
_ROLL_STAGES = {kind: stage for stage, kind in _ROLL_EVENTS.items()}


class MankomaniaProtocol(Protocol[State, Move, View]):
    incoming = say.INCOMING
    outgoing = say.OUTGOING
    namespace = "/"
    scenarios = SCENARIOS
    terminal = TERMINAL
    subjects = SUBJECTS
    advice = ADVICE
    dialects = ("dice", "tied")
    material = {"board": {"fields": list(BOARD.values())}}

    def door(self, message: Message, seated: bool) -> Door | None:
        if not isinstance(message, say.Join):
            return None
        return adapter.Enter(
            None if message.room == "" else message.room, defaults={"dice": "client"}
        )

    def interpret(self, message: Any, info: RoomInfo[State], seat: int) -> Move | RoomOperation:
        if isinstance(message, say.LeaveRoom):
            return RoomOperation("room:leave")
        info.check_room(message.room)
        match message:
            case say.ReadyForGame():
                return RoomOperation("ready")
            case say.ChoseStocks(stocks=stocks):
                return ChooseStocks(stocks)
            case say.PickPath(field=field):
                return ChoosePath(field)
            case say.PickLot(price=price):
                return ChooseLot(price)
        return Roll(_ROLL_STAGES[type(message)], _dice(message.dice))

    def spell(self, move: Move, view: View, room: str, seat: int) -> adapter.Spelt:
        match move:
            case ChooseStocks(stocks):
                return say.ChoseStocks(room, stocks)
            case ChoosePath(field):
                return say.PickPath(room, field)
            case ChooseLot(price):
                return say.PickLot(room, price)
            case Roll(stage):
                return event_name(_ROLL_EVENTS[stage]), room

    def leaves(self, event: Sequence[object]) -> bool:
        return event[0] == event_name(say.LeaveRoom)

    def tell(self, notice: Notice[State]) -> Sequence[Message]:
        match notice:
            case adapter.RosterChanged(info, only_a_name=False) if (
                not info.state or info.state.stage == "stocks"
            ):
                return (_joined(info),)
            case adapter.IdChanged(old, new):
                return (say.PlayerId(old, new),)
        return ()

    def announce(self, info: RoomInfo[State], facts: Sequence[Fact[State]]) -> Told:
        return [(EVERYONE, message) for fact in facts for message in _tell(info, fact)]

    def position(self, info: RoomInfo[State], seat: int) -> Iterator[Message]:
        state = info.started()
        if state.winners is not None:
            yield from (say.Winner(info.players[winner].id) for winner in state.winners)
        elif state.stage == "stocks":
            yield say.StartGame(info.room, _players(info, seat))
        elif state.stage in ("duel", "tiebreak"):
            yield from _tell(info, facts.DuelCalled(state.duellists, state.stage == "tiebreak"))
        else:
            yield from _tell(info, facts.Turn(state.turn, first=True))
            if state.stage in ("path", "lot"):
                yield from _tell(info, facts.Asked(state.turn, state.stage, state.offer))


def _dice(sent: Dice | str | None) -> Dice | None:
    if isinstance(sent, str):
        first, second = sent.split(",")
        return int(first), int(second)
    return sent


def _joined(info: RoomInfo[State]) -> Message:
    return say.Joined(info.room, [player.id for player in info.players.values()])


def _players(info: RoomInfo[State], viewer: Seat = NOBODY) -> say.Players:
    state = info.started()
    objects = (
        say.PlayerObject(
            socket=info.players[seat].id,
            playerIndex=seat,
            money=player.money,
            position=player.position,
            stocks=player.stocks,
            yourTurn=seat == state.turn,
            dice_1=player.dice[0],
            dice_2=player.dice[1],
            dice_Count=sum(player.dice),
        )
        for seat, player in enumerate(players_seen_by(state, viewer), 1)
    )
    return {player.socket: player for player in objects}


def _tell(info: RoomInfo[State], fact: Fact[State]) -> Sequence[Message]:
    def id_of(seat: Seat) -> str:
        return info.players[seat].id

    match fact:
        case facts.Began():
            return [say.StartGame(info.room, _players(info))]
        case facts.Placed() if info.started().stage != "stocks":
            return [_joined(info)]  # which `tell` leaves out, once the stocks are chosen
        case facts.DuelCalled(tie=False):
            return [say.AskHighest(_players(info))]
        case facts.DuelCalled(seats):
            players, as_ids = _players(info), info.started().options.tied == "ids"
            ids = map(id_of, seats)
            return [say.AskHighestAgain(players, [id if as_ids else players[id] for id in ids])]
        case facts.Turn(seat, first):
            return [
                say.StartRound(_players(info), id_of(seat)) if first else say.NextTurn(id_of(seat))
            ]
        case facts.Rolled(seat, dice):
            return [say.UpdateDice(id_of(seat), dice)]
        case facts.Walked(seat, fields):
            return [say.UpdatePosition(id_of(seat), field) for field in fields]
        case facts.Asked(seat, stage, offer):
            return [(say.AskPath if stage == "path" else say.AskLot)(id_of(seat), offer)]
        case facts.Collided(seat, others):
            return [say.Collision(id_of(seat), [id_of(other) for other in others])]
        case facts.StockMoved(seat, stock, rose):
            return [say.Stock(id_of(seat), say.StockChange(stock, rose))]
        case facts.LotSold(seat, price, multiplier, difference):
            return [say.Auction(id_of(seat), say.Sale(price, multiplier, difference))]
        case facts.Raced(seat, strides):
            moves = (say.Stride(horse, n == len(strides)) for n, horse in enumerate(strides, 1))
            return [say.Race(id_of(seat)), *map(say.RaceMove, moves)]
        case facts.MoneyChanged(seat, amount):
            return [(say.GetMoney if amount > 0 else say.LoseMoney)(id_of(seat), abs(amount))]
        case facts.Won(seat):
            return [say.Winner(id_of(seat))]
    return []
