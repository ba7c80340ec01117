"""What a decision wants done besides its facts. It is done once those are committed, in order."""

from collections.abc import Callable, Iterator

from gamenight.adapters.protocol import Notice
from gamenight.engine.clock import Countdown
from gamenight.kit.errors import Refused
from gamenight.kit.rules import Frozen, Move, Seat, State, View
from gamenight.rooms.bots.questions import Question
from gamenight.rooms.client import Client
from gamenight.rooms.messages import WatchRequest
from gamenight.rooms.requests import Request
from gamenight.rooms.state.facts import AnyFact
from gamenight.rooms.state.party import ChatLine, Key


class Effect(Frozen):
    pass


Decision = Iterator[AnyFact | Effect]
"""Each fact is applied before the decision goes on."""


class Admit(Effect):
    """The connection is now that of the person with this secret, in place of any older one."""

    client: Client
    secret: str
    wants_views: bool


class AdmitWatcher(Effect):
    client: Client
    asked: WatchRequest


class HoldPlace(Effect):
    client: Client
    name: str


class Dismiss(Effect):
    """The connection is no longer in the room."""

    client: Client
    reason: Refused | None = None


class ReleaseHolds(Effect):
    reason: Refused


class SendOn(Effect):
    """Everybody is to come back by the namespace of the room's new game."""


class MarkAway(Effect):
    key: Key


class MarkSilent(Effect):
    key: Key


class MarkIdle(Effect):
    key: Key


class CountTimeout(Effect):
    key: Key
    countdown: Countdown


class MarkBack(Effect):
    key: Key


class Say(Effect):
    line: ChatLine


class Notify(Effect):
    """For the game's protocol to put into its own events. Without `client`, to the whole room."""

    notice: Notice[State]
    client: Client | None = None


class ShowRoster(Effect):
    """Told once, after all other effects."""


class ShowViews(Effect):
    """They have changed without a fact."""


class ShowPosition(Effect):
    """What a player who has resumed needs in order to go on."""

    client: Client


class StorePicture(Effect):
    id: str
    png: bytes


class CheckPicture(Effect):
    """Decode it off the loop, then ask again. Only the sender waits meanwhile."""

    png: bytes


class Think(Effect):
    seat: Seat
    question: object
    view: View
    think: Callable[[View], Move]


class AskResident(Effect):
    seat: Seat
    question: Question


class Pack(Effect):
    """Keep only the room's entries, compressed, until its next request."""


class Next(Effect):
    """A further request, ahead of those that are waiting."""

    request: Request
