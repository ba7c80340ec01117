"""A scenario of `gamenight check`: a table, a script for the opponents, and a path to reach."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from gamenight.adapters.actions import Action, Leave
from gamenight.kit.rules import NOBODY, Chance, Fact, Facts, Move, S, Seat, View

F = TypeVar("F")
Event = Sequence[object]


class Match(Generic[S]):
    """The course of one scenario. `client` is the seat of the client under test."""

    state: S
    """There once `begun`."""

    def __init__(
        self,
        facts_for: Callable[[S, Seat, Action, Chance], Facts[S]],
        view: Callable[[S, Seat], View],
    ) -> None:
        self.facts_for, self.view = facts_for, view
        self.begun = self.rematch_begun = False
        self.client: Seat = NOBODY
        self.client_id = ""
        """That of its present connection."""
        self.facts: list[Fact[S]] = []
        self.moves: Counter[tuple[int, Seat]] = Counter()
        """By the number of the phase, and seat."""
        self.heard: set[str] = set()
        """The events and error codes that the client was sent."""

    def all(self, kind: type[F]) -> list[F]:
        return [fact for fact in self.facts if isinstance(fact, kind)]

    @property
    def over(self) -> bool:
        return self.begun and self.state.winners is not None

    @property
    def client_is_awaited(self) -> bool:
        return self.begun and not self.over and self.client in self.state.awaited()


Rules = Callable[[Match[S], Seat, Action, Chance], Facts[S]]
Script = Callable[[Match[S], Seat, Chance], Move | Leave | None]
Subject = Callable[[Event, Match[S]], bool | None]
"""Whether an event is about the client under test. None if this one is about nobody."""
Entrants = Sequence[Mapping[str, object]]
"""Opponents, each as what its `room:join` says besides the room."""


def fair_rules(match: Match[S], seat: Seat, action: Action, chance: Chance) -> Facts[S]:
    return match.facts_for(match.state, seat, action, chance)


def first_legal(match: Match[S], seat: Seat, chance: Chance) -> Move:
    return match.view(match.state, seat).legal[0]


def nobody_cuts_in(event: Event) -> Entrants:
    return []


@dataclass(frozen=True)
class Advice(Generic[S]):
    """What is particular to a game's events, for the report on a client that fails."""

    entry: Callable[[str, Match[S]], Event] = lambda room, match: ["room:join", {"name": "Ann"}]
    """The event that takes a seat in that room."""
    asks: Callable[[Event, Match[S]], str | None] = lambda event, match: None
    """What it takes to answer this event of the server's. None if it asks for nothing."""
    mistake: Callable[[Event, Match[S]], str | None] = lambda event, match: None
    """Why the client sent this refused event, where the refusal does not say."""


@dataclass(frozen=True)
class Scenario(Generic[S]):
    name: str
    about: str
    seats: int
    seated_first: Entrants = ()
    """The other opponents sit down after the client."""
    options: Mapping[str, object] = field(default_factory=dict)
    rules: Rules[S] = fair_rules
    """May load the dice, stack the deck or end the time. Moves are checked as in any room."""
    script: Script[S] = first_legal
    """An opponent's move, or `Leave`, or None to wait."""
    hides_room: bool = False
    """`GAMENIGHT_ROOM` is empty."""
    suits: Callable[[Event], bool] = lambda first: True
    """Whether it is for a client whose first event is this one."""
    unsuited: str = ""
    votes: Sequence[str] = ()
    """If the protocol asks about a rematch: the events that answer."""
    cut_in: Callable[[Event], Entrants] = nobody_cuts_in
    """Opponents who get in just ahead of this event of the client's, once."""
    forgiven: str | None = None
    """An error code that the scenario provokes, once."""
    harmless: Sequence[tuple[str, str]] = ()
    """Events, each with an error code that it may get any number of times."""
    fault: Callable[[Match[S]], tuple[str, str] | None] = lambda match: None
    """What was expected and what came, for a mistake that the server accepts."""
    example: Callable[[Event], Event] = lambda event: event
    """Fills in what a legal move leaves out, to show in a report."""
    reached: Callable[[Match[S]], bool] = lambda match: True
    avoided: str = "The client's legal play avoided it."

    @property
    def hinders_entry(self) -> bool:
        """A client that gets no seat here may still get one in another scenario."""
        return self.hides_room or self.cut_in is not nobody_cuts_in
