"""What passed between the server and the client under test."""

from collections import deque
from dataclasses import dataclass

from gamenight.adapters.messages import Message
from gamenight.adapters.scenario import Event, Match
from gamenight.check.coverage import Coverage, subjects_of
from gamenight.engine.game import AnyGame
from gamenight.kit.rules import State
from gamenight.rooms.client import Client
from gamenight.rooms.hub.wiretap import Crossing, as_received
from gamenight.transport.tracing import as_text

LINES_KEPT = 12
ANSWERS_KEPT = 3


@dataclass(frozen=True)
class LeadUp:
    """What the client was reacting to at some moment."""

    after: Event | None
    """The last event that it was sent."""
    earlier: list[str]
    """The names of the others since it last sent one itself."""
    answers: list[str]
    """Its last events, each with the one that it followed."""


class Transcript:
    def __init__(self, game: AnyGame, match: Match[State]) -> None:
        self._game_id, self._match, self._subjects = game.id, match, subjects_of(game)
        self.coverage = Coverage()
        self.lines: deque[str] = deque(maxlen=LINES_KEPT)
        self.attempt: str | None = None
        """The last connection that did not reach the game."""
        self.latest: dict[str, Event] = {}
        """The server's last event of each name, the newest last."""
        self.tried: set[str] = set()
        """The names of the client's events, accepted or not."""
        self._last: Crossing | None = None
        self._unanswered: dict[str, None] = {}
        self._answers: deque[str] = deque(maxlen=ANSWERS_KEPT)

    def delivered(self, client: Client, message: Message) -> None:
        event = as_received(message)
        name, self._last = event[0], Crossing(client, "out", event)
        self.lines.append(f"server: {as_text(self._last)}")
        self._unanswered[name] = None
        self.latest.pop(name, None)
        self.latest[name] = event
        if client.game.id == self._game_id:
            self._match.heard.add(event[2] if name == "ERROR" else name)
            self._match.client_id = client.id
            subject = self._subjects.get(name)
            self.coverage.delivered.add((name, subject(event, self._match) if subject else None))

    def sent(self, crossing: Crossing) -> LeadUp:
        self.lines.append(f"client: {as_text(crossing)}")
        self.tried.add(crossing.data[0])
        if self._last:
            self._answers.append(f"{crossing.data[0][:40]} on {self._last.data[0]}")
        lead_up = self.lead_up()
        self._unanswered.clear()
        return lead_up

    def turned_away(self, attempt: str) -> None:
        self.attempt = attempt

    def note(self, fault: str) -> None:
        self.lines.append(f"fault:  {fault}")

    def lead_up(self) -> LeadUp:
        if self._last is None:
            return LeadUp(None, [], [])
        earlier = [name for name in self._unanswered if name != self._last.data[0]]
        return LeadUp(self._last.data, earlier, list(self._answers))
