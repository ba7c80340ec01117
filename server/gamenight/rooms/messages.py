"""The events that every game's namespace shares."""

from typing import Any

from gamenight.kit.errors import ErrorCode
from gamenight.kit.layout import TableView
from gamenight.kit.messages import Message, Record, RoomCode
from gamenight.kit.protocol import Listing
from gamenight.kit.rules import Frozen
from gamenight.rooms.state import Phase


class JoinRequest(Record):
    name: str
    room: RoomCode | None = None
    team: str | None = None


class Join(Message, tag="room:join"):
    """Sit down; without `room`, in the oldest waiting public room or a new one. If your `team` is
    full, you join another."""

    request: JoinRequest


class ResumeRequest(Record):
    token: str


class Resume(Message, tag="room:resume"):
    """Take your seat back, also after a server restart. The game's events for the present
    position are sent again. An older connection on the seat gets the error `replaced`."""

    request: ResumeRequest


class WatchRequest(Record):
    room: RoomCode


class Watch(Message, tag="room:watch"):
    """Get the public view and the chat. A spectator cannot move, chat or vote."""

    request: WatchRequest


class Leave(Message, tag="room:leave"):
    """Give up your seat, or stop watching."""


class ChatRequest(Record):
    text: str


class Say(Message, tag="room:chat"):
    """Say something to the room."""

    request: ChatRequest


class Rematch(Message, tag="room:rematch"):
    """Vote for another match. It starts, under a new match id, once every person online has
    voted."""


class Start(Message, tag="room:start"):
    """Host: drop the empty seats and start, if that many can play and any teams are even. Seats
    are renumbered."""


class BotRequest(Record):
    bot: str | None = None


class AddBot(Message, tag="room:add_bot"):
    """Host: give an empty seat to a bot from `GET /api/games`."""

    request: BotRequest | None = None


class KickRequest(Record):
    seat: int


class Kick(Message, tag="room:kick"):
    """Host: free another seat. Its player gets the error `kicked`."""

    request: KickRequest


class SwitchRequest(Record):
    game: str


class Switch(Message, tag="room:switch"):
    """Host: play another game in this room, bots included. It gets the fewest seats that fit
    everyone, and starts at once if they fill it."""

    request: SwitchRequest


class Ticket(Record):
    room: str
    seat: int
    token: str


class Seat(Message, tag="room:seat"):
    """You sat down or resumed, or your seat has a new number. Keep the token for `room:resume`.
    The acks of `room:join` and `room:resume` have the same fields."""

    ticket: Ticket


class SeatView(Record):
    name: str | None
    bot: bool
    online: bool


class Result(Record):
    winners: list[int]


class RoomView(Record, omit_defaults=True):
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
    table: TableView | None = None
    """Only for a game that leaves the drawing to the kit."""


class WaitingState(Record):
    teams: list[str | None]
    ready: list[int]


class View(Message, tag="room:view"):
    """All that you may know, after each committed move or change of presence."""

    view: RoomView


class ChatLine(Record):
    seat: int
    name: str
    text: str


class Chat(Message, tag="room:chat"):
    """Somebody spoke. Chat is not stored."""

    line: ChatLine


class Destination(Record):
    room: str
    game: str
    token: str | None


class Moved(Message, tag="room:moved"):
    """The host switched games. Resume with this token on that game's namespace. A spectator's
    `token` is null: watch there instead."""

    destination: Destination


class Error(Message, tag="ERROR"):
    """An event was refused, or your place was taken away."""

    message: str
    error: ErrorCode


class RoomPage(Frozen):
    rooms: list[Listing]


class Rooms(Message, tag="rooms"):
    """The first page of public rooms, on `/lobby`."""

    page: RoomPage


INCOMING = (Join, Resume, Watch, Leave, Say, Rematch, Start, AddBot, Kick, Switch)
OUTGOING = (Seat, View, Chat, Moved, Error)
