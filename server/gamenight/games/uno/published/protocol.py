"""UNO's events. A published one has a frame's content as its argument, fields joined by hyphens."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from gamenight.adapters import protocol as adapter
from gamenight.adapters.messages import Message, RoomCode, event_name
from gamenight.adapters.protocol import (
    EVERYONE,
    Door,
    Notice,
    Protocol,
    RoomInfo,
    Told,
)
from gamenight.games.uno.facts import Dealt
from gamenight.games.uno.moves import Catch, Challenge, Draw, Move, Play, Swap
from gamenight.games.uno.published.codec import UnoFrames
from gamenight.games.uno.published.scenarios import ADVICE, SCENARIOS, SUBJECTS
from gamenight.games.uno.published.terminal import TERMINAL
from gamenight.games.uno.state import NAMES, STANDARD, State
from gamenight.games.uno.view import View
from gamenight.kit import Fact, Options, Refused, quoted


class CreateGame(Message, tag="CG"):
    """Open a public room for 2, 3 or 4 players and sit down."""

    players: str | int


class JoinGame(Message, tag="JG"):
    """Sit down in that room."""

    room: RoomCode


class RequestRooms(Message, tag="RR"):
    """Ask for the waiting rooms."""

    content: Literal[""] = ""


class SetCard(Message, tag="SC"):
    """Play a card: `room-seat-colour-value-uno`, where `uno` is 1 to call UNO, else 0."""

    content: str


class DrawCard(Message, tag="DC"):
    """Draw, take the cards that you owe, or pass after drawing a card that plays."""

    content: Literal[""] = ""


class SwapHands(Message, tag="SWAP"):
    """With `seven_zero`, after playing a 7: swap hands with that seat."""

    seat: int


class ChallengeCard(Message, tag="CHALLENGE"):
    """With `challenge`: challenge the Wild Draw Four that was played on you."""


class CatchPlayer(Message, tag="CATCH"):
    """With `catch`: catch the player who has not called UNO. It needs no turn."""


class StillAlive(Message, tag="IA"):
    """The reply to the server's `IA`. It causes no event."""

    content: Literal[""] = ""


class Ok(Message, tag="OK"):
    """`CG`, `JG` or a move was accepted. It comes before anything that the event causes."""


class Invalid(Message, tag="IN"):
    """`CG`, `JG` or a move was refused."""


class RoomList(Message, tag="RL"):
    """Waiting public rooms, oldest first, at most 200: `room-taken-seats-…`, or `""`."""

    content: str


class GameStart(Message, tag="GS"):
    """The match starts: `room-seat`."""

    content: str


class PlayerCards(Message, tag="PC"):
    """Your hand: `colour-value-colour-value-…`."""

    content: str


class RoundInformation(Message, tag="RI"):
    """Top card, seat on turn and each seat's card count: `colour-value-seat-count-count-…`."""

    content: str


class GameOver(Message, tag="GO"):
    """The winner's seat."""

    content: str


class IsAlive(Message, tag="IA"):
    """A sign of life, every 20 s."""


_SET_CARD = re.compile(r"([0-9]{1,20})-([0-9]{1,3})-([RBGYW]-[0-9SRTCF])-([01])")
_MOVES: tuple[type[Message], ...] = (SetCard, DrawCard, SwapHands, ChallengeCard, CatchPlayer)
_ANSWERED = {"CG", "JG", *map(event_name, _MOVES)}
_MOST_SEATS = 4
# The original client plays a card whenever `RI` names it, may play any that matches, and knows
# no scores. So of the house rules only `draw_until_playable` suits it.
_ASSUMED = {name: getattr(STANDARD, name) for name in NAMES if name != "draw_until_playable"}


class UnoProtocol(Protocol[State, Move, View]):
    incoming = (CreateGame, JoinGame, RequestRooms, *_MOVES, StillAlive)
    outgoing = (Ok, Invalid, RoomList, GameStart, PlayerCards, RoundInformation, GameOver, IsAlive)
    codec = UnoFrames
    scenarios = SCENARIOS
    terminal = TERMINAL
    subjects = SUBJECTS
    advice = ADVICE

    def door(self, message: Message, seated: bool) -> Door | None:
        if isinstance(message, _MOVES):
            return None
        match message:
            case CreateGame(players):
                if str(players) not in ("2", "3", "4"):
                    raise Refused("bad_request", f"CG seats 2, 3 or 4, not {quoted(players)}.")
                return adapter.Open(int(players), options=_ASSUMED)
            case JoinGame(room):
                return adapter.Enter(room)
            case RequestRooms():
                return adapter.ListRooms(limit=200)
        return adapter.Ignore()

    def cannot_play(self, seats: int, options: Options) -> str | None:
        if seats > _MOST_SEATS:
            return f"has {seats} seats"
        for name, assumed in _ASSUMED.items():
            if getattr(options, name) != assumed:
                return f"has the option {name} off" if assumed else f"has the house rule {name}"
        return None

    def interpret(self, message: Message, info: RoomInfo[State], seat: int) -> Move:
        match message:
            case SetCard(content):
                return _read_play(content, info, seat)
            case SwapHands(other):
                return Swap(other)
            case ChallengeCard():
                return Challenge()
            case CatchPlayer():
                return Catch()
        return Draw()

    def spell(self, move: Move, view: View, room: str, seat: int) -> adapter.Spelt:
        if isinstance(move, Play):
            return SetCard(f"{room}-{seat}-{move.card}-{move.uno:d}")
        if isinstance(move, Draw):
            return ("DC",)
        if isinstance(move, Swap):
            return SwapHands(move.seat)
        return ChallengeCard() if isinstance(move, Challenge) else CatchPlayer()

    def tell(self, notice: Notice[State]) -> Sequence[Message]:
        match notice:
            case adapter.Accepted(message) if message.__struct_config__.tag in _ANSWERED:
                return (Ok(),)
            case adapter.Rejected(event) if event in _ANSWERED:
                return (Invalid(),)
            case adapter.RoomsListed(rooms):
                return (RoomList("-".join(f"{r.room}-{r.taken}-{r.seats}" for r in rooms)),)
            case adapter.KeepAlive():
                return (IsAlive(),)
        return ()

    def announce(self, info: RoomInfo[State], facts: Sequence[Fact[State]]) -> Told:
        state = info.started()
        if state.winners is not None:  # the protocol cannot say that nobody has won
            return [(EVERYONE, GameOver(str(winner))) for winner in state.winners]
        told: list[tuple[int, Message]] = []
        if isinstance(facts[0], Dealt):
            told += [(seat, GameStart(f"{info.room}-{seat}")) for seat in state.playing]
        told += [(seat, PlayerCards("-".join(state.hands[seat]))) for seat in state.playing]
        told.append((EVERYONE, _round(state)))
        return told

    def position(self, info: RoomInfo[State], seat: int) -> Iterator[Message]:
        state = info.started()
        if state.winners is not None:
            yield from (GameOver(str(winner)) for winner in state.winners)
            return
        yield GameStart(f"{info.room}-{seat}")
        yield PlayerCards("-".join(state.hands[seat]))
        yield _round(state)


def _read_play(content: str, info: RoomInfo[State], seat: int) -> Play:
    fields = _SET_CARD.fullmatch(content)
    if fields is None:
        raise Refused(
            "bad_request",
            f"SC takes room-seat-colour-value-uno, such as {info.room}-{seat}-R-5-0, "
            f"not {quoted(content)}.",
        )
    room, player, card, uno = fields.groups()
    info.check_room(room)
    if int(player) != seat:
        raise Refused("bad_request", f"You are player {seat}, not player {player}.")
    return Play(card, uno == "1")


def _round(state: State) -> RoundInformation:
    counts = "-".join(map(str, map(len, state.hands.values())))
    return RoundInformation(f"{state.top}-{state.turn}-{counts}")
