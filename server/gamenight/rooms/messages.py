"""The events that every game's namespace shares."""

from typing import Annotated, Any, Literal

import msgspec

from gamenight.adapters.messages import Message, Record, RoomCode
from gamenight.adapters.protocol import Listing
from gamenight.engine.tables import TableView
from gamenight.kit.errors import ErrorCode
from gamenight.kit.rules import Frozen
from gamenight.rooms.state.party import ChatLine, PastMatch
from gamenight.rooms.state.state import MadeFor, Phase

Device = Annotated[str, msgspec.Meta(min_length=1, max_length=100)]
Name = Annotated[str, msgspec.Meta(max_length=1000)]
# In Python, `$` alone would let a line break at the end pass.
_TAG = r"^[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*(?!\n)$"
LanguageTag = Annotated[str, msgspec.Meta(max_length=64, pattern=_TAG)]


class JoinRequest(Record):
    name: str
    room: RoomCode | None = None
    team: str | None = None
    bench: bool = False
    device: Device | None = None
    language: LanguageTag | None = None


class Join(Message, tag="room:join"):
    """Sit down under `name`; without `room`, in the oldest waiting public room or a new one. If
    your `team` is full, you join another. With `bench` you wait there when no seat is free. A game
    may deal its words in your `language`."""

    request: JoinRequest


class ResumeRequest(Record):
    token: str
    bench: bool = False
    leave: bool = False
    language: LanguageTag | None = None


class Resume(Message, tag="room:resume"):
    """Take your place back by its `token`, also after a server restart. The game's events for the
    present position are sent again. An older connection of yours gets the error `replaced`. `bench`
    and `language` are as for `room:join`. With `leave` you give the place up instead, so no match
    starts for your being back."""

    request: ResumeRequest


class WatchRequest(Record):
    room: RoomCode
    device: Device | None = None
    language: LanguageTag | None = None
    big_screen: bool = False


class Watch(Message, tag="room:watch"):
    """Get the public view, and the chat unless the room is locked or you were removed from it. A
    spectator cannot move, chat or vote. A game may word its table in your `language`, and lay it
    out for a `big_screen`."""

    request: WatchRequest


class Leave(Message, tag="room:leave"):
    """Give up your place, or stop watching."""


class ChatRequest(Record):
    text: str


class Say(Message, tag="room:chat"):
    """Say something to the room."""

    request: ChatRequest


class Rematch(Message, tag="room:rematch"):
    """Vote for another match. It starts, under a new match id, once every seated person has
    voted or is away."""


class Decline(Message, tag="room:decline"):
    """Vote against another match. With `bench` you sit that one out, and the others can play on."""


class SitOutRequest(Record):
    out: bool = True
    name: Name | None = None


class SitOut(Message, tag="room:sit_out"):
    """Stay on the bench from the next match on, until `out` is false. The host may `name`
    somebody else."""

    request: SitOutRequest | None = None


class Named(Record):
    name: Name


class PassOver(Message, tag="room:pass_over"):
    """Count somebody as away until they act. The host and team-mates may at any time; others
    once the room has stood still for 30 s."""

    request: Named


class Back(Message, tag="room:back"):
    """You are no longer away. Any other event to the room says so too."""


class Ping(Message, tag="room:ping"):
    """Answered at once, to show that the connection is alive."""


class TeamRequest(Record):
    team: Name


class ChooseTeam(Message, tag="room:team"):
    """In a waiting room: change to another team, if it has a place."""

    request: TeamRequest


class NextRequest(Record):
    number: int | None = None


class Next(Message, tag="room:next"):
    """Host: end a pause early. With the phase's `number`, it cannot end a later one by mistake."""

    request: NextRequest | None = None


class Start(Message, tag="room:start"):
    """Host: start, dropping the empty seats, if that many can play and any teams are even. Seats
    are renumbered."""


class Shuffle(Message, tag="room:shuffle"):
    """Host: deal the seated people into new teams, for the next match."""


class BotRequest(Record):
    bot: str | None = None


class AddBot(Message, tag="room:add_bot"):
    """Host: give an empty seat to a bot from `GET /api/games`."""

    request: BotRequest | None = None


class KickRequest(Record):
    seat: int | None = None
    name: Name | None = None

    def __post_init__(self) -> None:
        if (self.seat is None) == (self.name is None):
            raise ValueError("Give either seat or name")


class Kick(Message, tag="room:kick"):
    """Host: remove a person or a bot, by `seat` or `name`. They get the error `kicked`. During a
    match it counts as leaving."""

    request: KickRequest


class Allow(Message, tag="room:allow"):
    """Host: let somebody who was removed come back."""

    request: Named


class LockRequest(Record):
    locked: bool


class Lock(Message, tag="room:lock"):
    """Host: let nobody new join. Those who are in can still resume."""

    request: LockRequest


class MuteRequest(Record):
    name: Name
    muted: bool = True


class Mute(Message, tag="room:mute"):
    """Host: keep somebody from chatting."""

    request: MuteRequest


class HandOver(Message, tag="room:host"):
    """Host: hand the role to somebody else."""

    request: Named


class SwitchRequest(Record):
    game: str
    seats: int | None = None
    options: dict[str, Any] | None = None


class Switch(Message, tag="room:switch"):
    """Host: play another game in this room, or the same with other `seats` or `options`. Without
    `seats` it gets the fewest that fit everyone, bots included."""

    request: SwitchRequest


class Ticket(Record):
    room: str
    seat: int | None
    token: str


class Seat(Message, tag="room:seat"):
    """You joined or resumed, or your seat has changed; on the bench it is null. Keep the token
    for `room:resume`. The acks of `room:join` and `room:resume` have the same fields."""

    ticket: Ticket


class SeatView(Record, omit_defaults=True):
    name: str | None
    bot: bool
    online: bool
    team: str | None = None


class PersonView(Record):
    name: str
    seat: int | None
    online: bool
    played: int
    wins: int


class Result(Record):
    winners: list[int]
    names: list[str]
    reason: Literal["left"] | None
    scores: list[float] | None


StandInCause = Literal["offline", "slow", "failed"]


class StandIn(Record):
    seat: int
    cause: StandInCause


class RoomView(Record, omit_defaults=True):
    room: str
    game: str
    match: str | None
    seq: int
    phase: Phase
    you: int | None
    host: int | None
    seats: list[SeatView]
    people: list[PersonView]
    seconds_left: float | None
    state: Any
    legal: list[Any]
    result: Result | None
    table: TableView | None = None
    """Only for a game that leaves the drawing to the kit."""
    made_for: list[MadeFor] | None = None
    """Only while some person's last move was made for them."""
    stand_ins: list[StandIn] | None = None
    """Only while a resident bot is offline, or a built-in one moves for a bot that has failed."""


class WaitingState(Record):
    teams: list[str | None]
    ready: list[int]


class View(Message, tag="room:view"):
    """All that you may know, after each committed move or change of presence."""

    view: RoomView


class Member(Record):
    name: str
    away: bool
    sitting_out: bool
    muted: bool
    vote: bool | None
    plays_next: bool


class Leaver(Record):
    seat: int
    bot: bool


class Score(Record):
    name: str
    played: int
    wins: int


class Dismissal(Record, omit_defaults=True):
    error: ErrorCode
    message: str
    reason: str | None = None
    values: dict[str, str | int | float] = {}


class PartyView(Record, omit_defaults=True):
    you: str | None
    host: str | None
    locked: bool
    seats: int
    options: dict[str, Any]
    members: list[Member]
    queue: list[str]
    left: list[Leaver]
    gone: list[Score]
    removed: list[str]
    matches: list[PastMatch]
    watching: int
    games: list[str] | None = None
    """Only for the host: those that the room has options for."""
    stalled: bool = False
    """Only while the game's code cannot read the stored match."""
    dismissal: Dismissal | None = None
    """Only as your place is taken away: the `ERROR` that follows has no room for a reason."""
    content: dict[str, int] = {}
    """By option, the number of entries in each list of the host's own, such as `words`."""


class PartyChanged(Message, tag="room:party"):
    """To spectators and those who joined with `bench`: the party, on entering and whenever it
    changes. It comes before that moment's view."""

    party: PartyView


class Chat(Message, tag="room:chat"):
    """Somebody spoke."""

    line: ChatLine


class ChatSoFar(Message, tag="room:chat_so_far"):
    """To those who get `room:party`, on entering: the last 100 lines, if there are any."""

    lines: list[ChatLine]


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


INCOMING = (
    Join,
    Resume,
    Watch,
    Leave,
    Say,
    Rematch,
    Decline,
    SitOut,
    PassOver,
    Back,
    Ping,
    ChooseTeam,
    Next,
    Start,
    Shuffle,
    AddBot,
    Switch,
    Kick,
    Allow,
    Lock,
    Mute,
    HandOver,
)
OUTGOING = (Seat, View, PartyChanged, Chat, ChatSoFar, Moved, Error)
