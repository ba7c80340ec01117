"""Everything that can be asked of a room, by a client, by the server or by the passing of time."""

from collections.abc import Mapping, Sequence
from typing import Any

from gamenight.adapters.messages import Message, RoomCode
from gamenight.kit.errors import Refused
from gamenight.kit.rules import Frozen, Move, Seat
from gamenight.rooms.client import Client
from gamenight.rooms.hub.listings import Taste
from gamenight.rooms.messages import WatchRequest
from gamenight.rooms.residents import Bot
from gamenight.rooms.state.party import Key
from gamenight.rooms.state.state import Setup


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
    bench: bool = False
    device: str | None = None
    language: str | None = None

    @property
    def own_door(self) -> bool:
        """It comes by the game's own events, not by `room:join`."""
        return not self.wants_views

    @property
    def taste(self) -> Taste:
        """A person, whose client has a bench, can read a table's rules. A program cannot."""
        return "published" if self.own_door else "any table" if self.bench else "usual rules"


class Watch(FromClient):
    room: RoomCode
    asked: WatchRequest


class Resume(FromClient):
    room: str
    secret: str
    wants_views: bool
    bench: bool
    language: str | None = None


class LeaveAbsent(Resume):
    """Leaving by token, without coming back first. It finds its room as a `Resume` does."""


class Open(Request):
    """A room's first request. `opener` sits down and makes `move`, so all commits or nothing."""

    setup: Setup
    seats: int
    bots: Sequence[Bot]
    opener: Join | None = None
    move: Move | None = None
    position: Mapping[str, Any] | None = None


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
    who: Seat | str


class Allow(FromClient):
    name: str


class Shuffle(FromClient):
    pass


class Lock(FromClient):
    locked: bool


class Mute(FromClient):
    name: str
    muted: bool


class HandOver(FromClient):
    name: str


class SitOut(FromClient):
    out: bool
    name: str | None = None


class PassOver(FromClient):
    name: str


class Back(FromClient):
    """Somebody who was idle has acted, or a silent connection has answered."""


class Switch(FromClient):
    game: str
    seats: int | None
    options: Mapping[str, object] | None


class Disconnect(Request):
    """The connection is gone, or with `reason` is turned away."""

    client: Client
    reason: Refused | None = None


class FallSilent(Request):
    """The connection is open, but does not answer."""

    client: Client


class GiveUpPlace(Request):
    """For somebody who has entered another room, or will not be back."""

    key: Key


class FreeSeat(Request):
    """A waiting room has kept it for long enough for somebody who is offline."""

    key: Key


class Abandon(Request):
    """Nobody has been online for a while, so strangers are not sent to this room."""


class Rest(Request):
    """A party is on a long break, and need not take up memory."""


class GoOnWithout(Request):
    """They have been offline or idle for so long that nobody waits for them."""

    key: Key


class PassHost(Request):
    pass


class MoveFor(Request):
    """A bot's move: for its own seat, for an absent player, or as the turn clock runs out."""

    seat: Seat
    timed_out: bool = False


class EndPause(FromClient):
    number: int | None


class EndTime(Request):
    """A phase's clock has run out, or all who have yet to act in it are away."""


class Review(Request):
    """Somebody has gone whom the room may have been waiting for."""


class ShowResidents(Request):
    """A resident bot that has a seat here has come or gone."""


class Expire(Request):
    """Nobody has been online for too long, or for longest when the server is full."""


class Close(Request):
    """The server's operator ends the room."""


class Tick(Request):
    """Whichever request of `deadlines` is due when its turn comes, if any."""
