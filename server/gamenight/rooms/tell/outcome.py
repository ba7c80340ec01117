"""What came of one request."""

from typing import Any

from gamenight.engine.texts import Reader
from gamenight.kit.rules import Fact, State
from gamenight.rooms.client import Caller
from gamenight.rooms.live.context import RoomContext
from gamenight.rooms.requests import Request
from gamenight.rooms.state import facts
from gamenight.rooms.state.facts import AnyFact, RoomFact
from gamenight.rooms.tell.effects import Decision, Effect, StorePicture
from gamenight.rooms.tell.views import Sight


class Outcome:
    __slots__ = (
        "caller",
        "effects",
        "facts",
        "moves",
        "people_changed",
        "pictures",
        "reply",
        "request",
        "restates",
        "sights",
    )

    def __init__(self, request: Request, caller: Caller | None) -> None:
        self.request, self.caller = request, caller
        self.facts: list[AnyFact] = []
        self.moves: list[Fact[State]] = []
        """The game's own among `facts`."""
        self.effects: list[Effect] = []
        self.pictures: dict[str, bytes] = {}
        self.reply: dict[str, Any] = {}
        self.people_changed = False
        self.restates = False
        self.sights: dict[Reader, Sight] = {}

    @property
    def changes_views(self) -> bool:
        return bool(self.moves) or not all(isinstance(fact, facts.Said) for fact in self.facts)

    def take(self, decision: Decision, room: RoomContext) -> None:
        """Runs a decision to its end, applying each fact to the room's state as it comes."""
        state, games = room.state, room.services.games
        for output in decision:
            if isinstance(output, Fact):
                self.facts.append(output)
                self.moves.append(output)
                # The end of a match changes people's scores.
                self.people_changed |= facts.apply_to_match(output, state)
            elif isinstance(output, RoomFact):
                self.facts.append(output)
                self.people_changed |= output.changes_people
                self.restates |= output.restates
                facts.apply(output, state, games)
            elif isinstance(output, StorePicture):
                self.pictures[output.id] = output.png
            else:
                self.effects.append(output)
