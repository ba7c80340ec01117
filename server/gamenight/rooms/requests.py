"""Everything that can be asked of a room, by a client, by the server or by the passing of time."""

from collections.abc import Mapping, Sequence

from gamenight.kit.errors import Refused
from gamenight.kit.messages import Message, RoomCode
from gamenight.kit.rules import Frozen, Move, Seat
from gamenight.rooms.client import Client
from gamenight.rooms.state import Key, Setup


class Request(Frozen):
    pass


class FromClient(Request):
    client: Client


class Join(FromClient):
    """Without `room`, any that is waiting will do, or a new one with `defaults` as its options.
    With `hold` only a name and a place are kept."""

    room: RoomCode | None
    name: str | None = None
    team: str | None = None
    hold: bool = False
    wants_views: bool = False
    defaults: Mapping[str, object] = {}


class Watch(FromClient):
    room: RoomCode


class Resume(FromClient):
    room: str
    secret: str
    wants_views: bool


class Open(Request):
    """A room's first request. `opener` sits down and makes `move`, so all commits or nothing."""

    setup: Setup
    seats: int
    bots: Sequence[str]
    opener: Join | None = None
    move: Move | None = None


class Event(FromClient):
    """From inside the room. What it asks for depends on the room's state when its turn comes."""

    message: Message
    picture_checked: bool = False


class Play(FromClient):
    move: Move
    picture_checked: bool = False


class Leave(FromClient):
    pass


class Chat(FromClient):
    text: str


class Ready(FromClient):
    pass


class PickTeam(FromClient):
    team: str


class Vote(FromClient):
    """`move` opens the next match, if this vote starts it."""

    yes: bool
    move: Move | None = None


class Start(FromClient):
    pass


class AddBot(FromClient):
    bot: str | None


class Kick(FromClient):
    seat: Seat


class Switch(FromClient):
    game: str


class Disconnect(Request):
    """The connection is gone, or with `reason` is turned away."""

    client: Client
    reason: Refused | None = None


class GiveUpPlace(Request):
    """For somebody who has entered another room, or has stayed offline for too long."""

    key: Key


class GoOnWithout(Request):
    """They have been offline for so long that nobody waits for them."""

    key: Key


class PassHost(Request):
    pass


class MoveFor(Request):
    """A bot's move: for its own seat, for an absent player, or as the turn clock runs out."""

    seat: Seat


class EndTime(Request):
    """The game's own clock has run out."""


class Review(Request):
    """Somebody has gone whom the room may have been waiting for."""


class Expire(Request):
    """Nobody has been online for too long."""


class Tick(Request):
    """Whichever request of `deadlines` is due when its turn comes, if any."""
