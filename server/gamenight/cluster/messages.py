"""What nodes say to each other about a client."""

from typing import Any

import msgspec

from gamenight.kit.errors import ErrorCode, Refused, Values
from gamenight.rooms.base import identity
from gamenight.rooms.base.secret import Verdict
from gamenight.rooms.client import Client
from gamenight.rooms.hub.admin import RoomSummary
from gamenight.rooms.messages import ClaimRequest, WatchRequest
from gamenight.rooms.residents import Reply

CANNOT_CARRY = (OverflowError, UnicodeError)
"""What MessagePack raises for a number beyond 64 bits, and for half a surrogate pair."""


def not_carried() -> Refused:
    return Refused("bad_request", "The event has a number that is too large, or broken text.")


class Place(msgspec.Struct, frozen=True, array_like=True):
    """Where a client is: enough to put it back there when the room changes owner."""

    room: str
    token: str | None
    wants_views: bool
    watching: WatchRequest | None
    claiming: ClaimRequest | None

    @staticmethod
    def of(client: Client) -> "Place | None":
        if client.room is None:
            return None
        token = identity.token(client.room, client.secret) if client.key else None
        return Place(client.room, token, client.wants_views, client.watching, client.claiming)


class NodeMessage(msgspec.Struct, array_like=True, tag=True):
    client: str


class Forward(NodeMessage):
    """An event. Past `deadline`, on Redis's clock, the edge has given it up."""

    game: str
    address: str
    event: list[Any]
    number: int
    deadline: int
    wants_views: bool | None
    untimed: bool = False
    password: Verdict = "not_asked"
    """What the edge made of the client's password, which itself never passes through Redis."""
    round_trip: float = 0.0
    wants_changes: bool = False


class Gone(NodeMessage):
    """The socket has closed, or with `leaves` the client has entered a room elsewhere."""

    leaves: bool


class Silence(NodeMessage):
    """The socket has stopped answering, or answers again."""

    silent: bool


class WatchClosely(NodeMessage):
    """Asks the edge for `Silence`."""


class Tell(NodeMessage):
    """An event for the client: as JSON, which carries all that a socket does, unless `binary`."""

    message: bytes
    binary: bool


class Placed(NodeMessage):
    place: Place | None


class Released(NodeMessage):
    """The sender has given the client's room up."""


class Answer(NodeMessage):
    number: int
    body: bytes
    """As JSON."""


class Redirect(NodeMessage):
    """The event names a room that the receiver of the `Forward` does not own."""

    number: int


class ToResident(NodeMessage):
    """An event, as JSON, for a resident bot whose socket the receiver holds."""

    resident: str
    message: bytes


class FromResident(NodeMessage):
    """A resident bot's answer to a question of the receiver's."""

    resident: str
    reply: Reply


class AdminRequest(NodeMessage):
    """The operator asks about the receiver's rooms, or closes them. `client` is a request's id."""

    rooms: list[str]
    close: bool
    deadline: int


class AdminAnswer(NodeMessage):
    rooms: list[RoomSummary]
    refusal: tuple[ErrorCode, str, str | None, Values] | None = None


decode = msgspec.msgpack.Decoder(
    Forward
    | Gone
    | Silence
    | WatchClosely
    | Tell
    | Placed
    | Released
    | Answer
    | Redirect
    | ToResident
    | FromResident
    | AdminRequest
    | AdminAnswer
).decode
