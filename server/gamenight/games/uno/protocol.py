"""UNO's twelve message types. The one argument is the frame's content, fields joined by hyphens."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from gamenight.games.uno.rules import Draw, Move, Play, View
from gamenight.games.uno.table import Dealt, Table
from gamenight.kit import protocol as wire
from gamenight.kit.errors import Refused, quoted
from gamenight.kit.game import Fact
from gamenight.kit.messages import Message, RoomCode
from gamenight.kit.protocol import EVERYONE, Door, Listing, Scene, Told


class CreateGame(Message, frozen=True, tag="CG"):
    """Open a public room for 2, 3 or 4 players and sit down."""

    players: str | int


class JoinGame(Message, frozen=True, tag="JG"):
    """Sit down in that room."""

    room: RoomCode


class RequestRooms(Message, frozen=True, tag="RR"):
    """Ask for the waiting rooms."""

    content: Literal[""] = ""


class SetCard(Message, frozen=True, tag="SC"):
    """Play a card: `room-seat-colour-value-uno`, where `uno` is 1 to call UNO, else 0."""

    content: str


class DrawCard(Message, frozen=True, tag="DC"):
    """Draw one card by choice, or pass after drawing one that plays."""

    content: Literal[""] = ""


class StillAlive(Message, frozen=True, tag="IA"):
    """The reply to the server's `IA`. It causes no event."""

    content: Literal[""] = ""


class Ok(Message, frozen=True, tag="OK"):
    """`CG`, `JG`, `SC` or `DC` was accepted. It comes before anything that the event causes."""


class Invalid(Message, frozen=True, tag="IN"):
    """`CG`, `JG`, `SC` or `DC` was refused."""


class RoomList(Message, frozen=True, tag="RL"):
    """Waiting public rooms, oldest first, at most 200: `room-taken-seats-…`, or `""`."""

    content: str


class GameStart(Message, frozen=True, tag="GS"):
    """The match starts: `room-seat`."""

    content: str


class PlayerCards(Message, frozen=True, tag="PC"):
    """Your hand: `colour-value-colour-value-…`."""

    content: str


class RoundInformation(Message, frozen=True, tag="RI"):
    """Top card, seat on turn and each seat's card count: `colour-value-seat-count-count-…`."""

    content: str


class GameOver(Message, frozen=True, tag="GO"):
    """The winner's seat."""

    content: str


class IsAlive(Message, frozen=True, tag="IA"):
    """A sign of life, every 20 s."""


_SET_CARD = re.compile(r"([0-9]{1,20})-([0-9]{1,3})-([RBGYW]-[0-9SRTCF])-([01])")
_ANSWERED = {"CG", "JG", "SC", "DC"}


class UnoWire(wire.Wire):
    incoming = (CreateGame, JoinGame, RequestRooms, SetCard, DrawCard, StillAlive)
    outgoing = (Ok, Invalid, RoomList, GameStart, PlayerCards, RoundInformation, GameOver, IsAlive)
    heartbeat = IsAlive()

    def door(self, message: Message, seated: bool) -> Door | None:
        if isinstance(message, (SetCard, DrawCard)):
            return None
        match message:
            case CreateGame(players):
                if str(players) not in ("2", "3", "4"):
                    raise Refused("bad_request", f"UNO seats 2, 3 or 4, not {quoted(players)}.")
                return wire.Open(int(players))
            case JoinGame(room):
                return wire.Enter(room)
            case RequestRooms():
                return wire.ListRooms(limit=200)
        return wire.Ignore()

    def interpret(self, message: Message, scene: Scene, seat: int) -> Move:
        if not isinstance(message, SetCard):
            return Draw()
        fields = _SET_CARD.fullmatch(message.content)
        if fields is None:
            raise Refused(
                "bad_request",
                f"SC takes room-seat-colour-value-uno, such as {scene.room}-{seat}-R-5-0, "
                f"not {quoted(message.content)}.",
            )
        room, player, card, uno = fields.groups()
        scene.check_room(room)
        if int(player) != seat:
            raise Refused("bad_request", f"You are player {seat}, not player {player}.")
        return Play(card, uno == "1")

    def spell(self, move: Move, view: View, room: str, seat: int) -> wire.Spelt:
        if isinstance(move, Play):
            return SetCard(f"{room}-{seat}-{move.card}-{move.uno:d}")
        return ("DC",)

    def accepted(self, message: Message) -> Message | None:
        return Ok() if message.__struct_config__.tag in _ANSWERED else None

    def refused(self, event: str, scene: Scene | None, seat: int) -> Message | None:
        return Invalid() if event in _ANSWERED else None

    def room_list(self, rooms: Sequence[Listing]) -> Iterable[Message]:
        return [RoomList("-".join(f"{room.room}-{room.taken}-{room.seats}" for room in rooms))]

    def announce(self, scene: Scene, facts: Sequence[Fact]) -> Told:
        table: Table = scene.state
        if table.winners:
            return [(EVERYONE, GameOver(str(table.winners[0])))]
        told: list[tuple[int, Message]] = []
        if isinstance(facts[0], Dealt):
            told += [(seat, GameStart(f"{scene.room}-{seat}")) for seat in table.playing]
        told += [(seat, PlayerCards("-".join(table.hands[seat]))) for seat in table.playing]
        told.append((EVERYONE, _round(table)))
        return told

    def position(self, scene: Scene, seat: int) -> Iterator[Message]:
        table: Table = scene.state
        if table.winners:
            yield GameOver(str(table.winners[0]))
            return
        yield GameStart(f"{scene.room}-{seat}")
        yield PlayerCards("-".join(table.hands[seat]))
        yield _round(table)


def _round(table: Table) -> RoundInformation:
    counts = "-".join(map(str, map(len, table.hands.values())))
    return RoundInformation(f"{table.top}-{table.turn}-{counts}")
