"""The events that every game's namespace shares."""

from typing import Any, Literal

import msgspec

from gamenight.games.errors import ErrorCode
from gamenight.games.messages import Message, Record, RoomCode
from gamenight.games.wire import Listing

Phase = Literal["waiting", "playing", "over"]


class JoinRequest(Record, frozen=True):
    name: str
    room: RoomCode | None = None
    team: str | None = None


class Join(Message, frozen=True, tag="room:join"):
    """Sit down; without `room`, in the oldest waiting public room or a new one."""

    request: JoinRequest


class ResumeRequest(Record, frozen=True):
    token: str


class Resume(Message, frozen=True, tag="room:resume"):
    """Take your seat back on a new connection, also after a server restart."""

    request: ResumeRequest


class WatchRequest(Record, frozen=True):
    room: RoomCode


class Watch(Message, frozen=True, tag="room:watch"):
    """Spectate."""

    request: WatchRequest


class Leave(Message, frozen=True, tag="room:leave"):
    """Give up your seat, or stop watching."""


class ChatRequest(Record, frozen=True):
    text: str


class Say(Message, frozen=True, tag="room:chat"):
    """Say something to the room."""

    request: ChatRequest


class Rematch(Message, frozen=True, tag="room:rematch"):
    """Ask for another match. It starts once every person online has asked."""


class Start(Message, frozen=True, tag="room:start"):
    """Host: start now, without the empty seats."""


class BotRequest(Record, frozen=True):
    bot: str | None = None


class AddBot(Message, frozen=True, tag="room:add_bot"):
    """Host: put a built-in bot in the last free seat."""

    request: BotRequest | None = None


class KickRequest(Record, frozen=True):
    seat: int


class Kick(Message, frozen=True, tag="room:kick"):
    """Host: free a seat."""

    request: KickRequest


class SwitchRequest(Record, frozen=True):
    game: str


class Switch(Message, frozen=True, tag="room:switch"):
    """Host: move everyone to a new room of that game."""

    request: SwitchRequest


class Ticket(Record, frozen=True):
    room: str
    seat: int
    token: str


class Seat(Message, frozen=True, tag="room:seat"):
    """You are seated, or your seat's number has changed. Keep the token for `room:resume`."""

    ticket: Ticket


class SeatView(Record, frozen=True):
    name: str | None
    bot: bool
    online: bool


class Result(Record, frozen=True):
    winners: list[int]


class RoomView(Record, frozen=True):
    room: str
    game: str
    match: str | None
    seq: int
    phase: Phase
    you: int | None
    host: int | None
    seats: list[SeatView]
    seconds_left: float | None
    state: Any
    legal: list[Any]
    result: Result | None


class WaitingState(Record, frozen=True):
    teams: list[str | None]
    ready: list[int]


class View(Message, frozen=True, tag="room:view"):
    """All that you may know, after each committed move or change of presence."""

    view: RoomView


class ChatLine(Record, frozen=True):
    seat: int
    name: str
    text: str


class Chat(Message, frozen=True, tag="room:chat"):
    """Somebody said something."""

    line: ChatLine


class Destination(Record, frozen=True):
    room: str
    game: str
    token: str | None


class Moved(Message, frozen=True, tag="room:moved"):
    """The group has switched games: resume, or with no token watch, on that game's namespace."""

    destination: Destination


class Error(Message, frozen=True, tag="ERROR"):
    """An event was refused, or your place was taken away."""

    message: str
    error: ErrorCode


class RoomPage(msgspec.Struct, frozen=True):
    rooms: list[Listing]


class Rooms(Message, frozen=True, tag="rooms"):
    """The first page of public rooms, on `/lobby`."""

    page: RoomPage


INCOMING = (Join, Resume, Watch, Leave, Say, Rematch, Start, AddBot, Kick, Switch)
OUTGOING = (Seat, View, Chat, Moved, Error)
