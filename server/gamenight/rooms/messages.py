"""What a room sends on every game's namespace, and the fields that its commands share."""

from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, Self

import msgspec

from gamenight.adapters.messages import Message, Record, RoomCode
from gamenight.adapters.protocol import Listing
from gamenight.engine.tables import TableView
from gamenight.kit.errors import ErrorCode
from gamenight.kit.rules import Frozen
from gamenight.rooms.state.party import BuiltInBot, ChatLine, PastMatch
from gamenight.rooms.state.state import EndReason, MadeFor, RoomPhase

Subject = Literal["view", "party"]
Device = Annotated[str, msgspec.Meta(min_length=1, max_length=100)]
Name = Annotated[str, msgspec.Meta(max_length=1000)]
# In Python, `$` alone would let a line break at the end pass.
_TAG = r"^[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*(?!\n)$"
LanguageTag = Annotated[str, msgspec.Meta(max_length=64, pattern=_TAG)]


class WatchRequest(Record):
    room: RoomCode
    device: Device | None = None
    language: LanguageTag | None = None
    big_screen: bool = False


class ClaimRequest(Record):
    room: RoomCode
    name: Name
    bench: bool = False
    device: Device | None = None
    language: LanguageTag | None = None


class Named(Record):
    name: Name


class Ticket(Record):
    room: str
    seat: int | None
    token: str


class SeatGiven(Message, tag="room:seat"):
    """You joined or resumed, or your seat has changed; on the bench it is null. Keep the token
    for `room:resume`. The acks of `room:join` and `room:resume` have the same fields."""

    ticket: Ticket


class SeatView(Record, omit_defaults=True):
    name: str | None
    bot: bool
    online: bool
    team: str | None = None
    built_in: BuiltInBot | None = None


class PersonView(Record):
    name: str
    seat: int | None
    online: bool
    played: int
    wins: int


class Result(Record, omit_defaults=True):
    winners: list[int]
    names: list[str]
    reason: EndReason | None
    scores: list[float] | None
    built_in: list[BuiltInBot | None] | None = None
    """Beside `names`, if built-in bots have played."""


StandInCause = Literal["offline", "slow", "failed"]


class StandIn(Record):
    seat: int
    cause: StandInCause


class SharedView(Record, omit_defaults=True):
    room: str
    game: str
    match: str | None
    phase: RoomPhase
    host: int | None
    seats: list[SeatView]
    people: list[PersonView]
    paused: bool
    result: Result | None
    made_for: list[MadeFor] | None = None
    """Only while some person's last move was made for them."""
    stand_ins: list[StandIn] | None = None
    """Only while a resident bot is offline, or a built-in one moves for a bot that has failed."""


class RoomView(SharedView, kw_only=True):
    seq: int
    seconds_left: float | None
    you: int | None
    state: Any
    legal: list[Any]
    table: TableView | None = None
    """Only for a game that leaves the drawing to the kit."""


class Snapshot(Message, dict=True):
    """Its one argument is JSON that was made in pieces, of which most receivers share most."""

    subject: ClassVar[Subject]
    if TYPE_CHECKING:

        @property
        def pieces(self) -> tuple[bytes, ...]: ...

    @classmethod
    def of(cls, *pieces: bytes) -> Self:
        snapshot = cls(msgspec.Raw(b"".join(pieces)))
        vars(snapshot)["pieces"] = pieces  # a field would be sent
        return snapshot


class WaitingState(Record):
    teams: list[str | None]
    ready: list[int]


class ViewChanged(Snapshot, tag="room:view"):
    """All that you may know, after each committed move or change of presence."""

    view: RoomView

    subject = "view"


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


class SharedParty(Record, omit_defaults=True):
    host: str | None
    locked: bool
    seats: int
    members: list[Member]
    queue: list[str]
    left: list[Leaver]
    gone: list[Score]
    removed: list[str]
    watching: int
    claims: list[str]
    absent_host: str | None = None
    """Only while `host` stands in for them."""
    stalled: bool = False
    """Only while the game's code cannot read the stored match."""
    content: dict[str, int] = {}
    """By option, the number of entries in each list of the host's own, such as `words`."""


class PartyView(SharedParty, kw_only=True):
    matches: list[PastMatch]
    you: str | None
    options: dict[str, Any]
    games: list[str] | None = None
    """Only for the host: those that the room has options for."""
    dismissal: Dismissal | None = None
    """Only as your place is taken away: the `ERROR` that follows has no room for a reason."""


class PartyChanged(Snapshot, tag="room:party"):
    """To spectators and those who came by `room:join`: the party, on entering and whenever it
    changes. It comes before that moment's view."""

    party: PartyView

    subject = "party"


class Changed(Message, tag="room:change"):
    """In place of `room:view` and `room:party`, if you have asked for changes."""

    subject: Subject
    number: int
    pieces: list[str]


class Claimed(Message, tag="room:claimed"):
    """To those who get `room:party`: this person's place has moved to another device."""

    person: Named


class ChatHeard(Message, tag="room:chat"):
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


OUTGOING = (
    SeatGiven,
    ViewChanged,
    PartyChanged,
    Changed,
    Claimed,
    ChatHeard,
    ChatSoFar,
    Moved,
    Error,
)
