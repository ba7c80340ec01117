"""The effects that a decision can have, and its outcome. Effects follow the commit, in order."""

from collections.abc import Callable
from typing import Any

from gamenight.adapters.protocol import Notice
from gamenight.engine.clock import Countdown
from gamenight.kit.errors import Refused
from gamenight.kit.rules import Fact, State
from gamenight.rooms.client import Caller, Client
from gamenight.rooms.live.context import RoomContext
from gamenight.rooms.messages import ClaimRequest, WatchRequest
from gamenight.rooms.requests import Decision, Effect, FromClient, Request
from gamenight.rooms.state import facts
from gamenight.rooms.state.facts import AnyFact, RoomFact
from gamenight.rooms.state.party import ChatLine, Key
from gamenight.rooms.tell.sights import Sights


class Admit(Effect):
    """The connection is now that of the person with this secret, in place of any older one."""

    client: Client
    secret: str
    wants_views: bool
    by_approval: bool = False


class AdmitWatcher(Effect):
    client: Client
    asked: WatchRequest


class HoldPlace(Effect):
    client: Client
    name: str


class AdmitClaimant(Effect):
    client: Client
    key: Key
    asked: ClaimRequest


class TellOfClaim(Effect):
    name: str


class RestartAbsences(Effect):
    """Phones that fell asleep during a pause get their full time to wake."""


class Dismiss(Effect):
    """The connection is no longer in the room."""

    client: Client
    reason: Refused | None = None


class ReleaseHolds(Effect):
    reason: Refused


class MoveToNewGame(Effect):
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


class NoteAim(Effect):
    client: Client
    match: str
    number: int


class PassOnChat(Effect):
    line: ChatLine


class Notify(Effect):
    """For the game's protocol to put into its own events. Without `client`, to the whole room."""

    notice: Notice[State]
    client: Client | None = None


class ShowRoster(Effect):
    """Told once, after all other effects."""


class ShowViews(Effect):
    """They have changed without a fact."""


class ShowOwedViews(Effect):
    """What a crowd was not shown step by step."""


class ShowPosition(Effect):
    """What a player who has resumed needs in order to go on."""

    client: Client


class StorePicture(Effect):
    id: str
    png: bytes


class ErasePicture(Effect):
    id: str


class CheckPicture(Effect):
    """Decode it off the loop, then ask again. Only the sender waits meanwhile."""

    png: bytes


class Prepare(Effect):
    """Off the loop, make the request to ask in this one's place. Only the sender waits."""

    make: Callable[[], Request]


class Pack(Effect):
    """Keep only the room's entries, compressed, until its next request."""


class FollowUp(Effect):
    """A further request, ahead of those that are waiting."""

    request: Request


class Outcome:
    """What came of one request."""

    __slots__ = (
        "caller",
        "changes_views",
        "effects",
        "ends_match",
        "erased_pictures",
        "facts",
        "moves",
        "people_changed",
        "pictures",
        "reply",
        "request",
        "restates",
        "shown_first",
        "sights",
    )

    def __init__(self, request: Request, caller: Caller | None) -> None:
        self.request, self.caller = request, caller
        self.facts: list[AnyFact] = []
        self.moves: list[Fact[State]] = []
        """The game's own among `facts`."""
        self.effects: list[Effect] = []
        self.pictures: dict[str, bytes] = {}
        self.erased_pictures: list[str] = []
        self.reply: dict[str, Any] = {}
        self.changes_views = False
        self.people_changed = False
        self.restates = False
        self.ends_match = False
        self.shown_first: set[Client] | None = None
        """If it is one of many, only these have to see it at once."""
        self.sights: Sights | None = None

    @property
    def in_a_crowd(self) -> bool:
        return self.shown_first is not None

    def first_of(self, clients: list[Client]) -> list[Client]:
        """Those of them who are shown it at once."""
        first = self.shown_first
        return clients if first is None else [each for each in clients if each in first]

    @property
    def is_shown_to_all(self) -> bool:
        return not self.in_a_crowd if self.changes_views else ShowOwedViews() in self.effects

    @property
    def is_aside(self) -> bool:
        """It changes nothing that anybody is shown, and no deadline."""
        if self.facts or not self.effects:
            return False
        return all(isinstance(effect, NoteAim | ShowOwedViews) for effect in self.effects)

    @property
    def sender(self) -> Client | None:
        return self.request.client if isinstance(self.request, FromClient) else None

    def take(self, decision: Decision, room: RoomContext) -> None:
        """Runs a decision to its end, applying each fact to the room's state as it comes."""
        state, games = room.state, room.services.games
        for output in decision:
            if isinstance(output, Fact):
                self.facts.append(output)
                self.moves.append(output)
                self.changes_views = True
                if facts.apply_to_match(output, state):
                    self.ends_match = self.people_changed = True  # their scores have
            elif isinstance(output, RoomFact):
                self.facts.append(output)
                self.people_changed |= output.changes_people
                self.changes_views |= not isinstance(output, facts.Said)
                self.restates |= output.restates
                facts.apply(output, state, games)
            elif isinstance(output, StorePicture):
                self.pictures[output.id] = output.png
            elif isinstance(output, ErasePicture):
                self.erased_pictures.append(output.id)
            else:
                self.effects.append(output)
                if isinstance(output, Prepare):
                    return  # what follows from the request is due only when it is asked again
