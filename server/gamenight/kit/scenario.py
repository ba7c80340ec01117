"""What a scenario is: a table, a script for the opponents, and the path it should reach."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from gamenight.kit.game import NOBODY, Chance, Fact, Game, Seat

F = TypeVar("F", bound=Fact)


@dataclass
class Match:
    """The course of one scenario. `client` is the seat of the client under test."""

    game: Game
    client: Seat = NOBODY
    table: Any = None
    facts: list[Fact] = field(default_factory=list)
    heard: set[str] = field(default_factory=set)
    """The events and error codes that the client was sent."""

    def all(self, kind: type[F]) -> list[F]:
        return [fact for fact in self.facts if isinstance(fact, kind)]

    @property
    def over(self) -> bool:
        return self.table is not None and self.table.winners is not None


Rules = Callable[[Match, Seat, Any, Chance], Iterator[Fact]]
Script = Callable[[Match, Seat, Chance], Any]
Entrants = list[dict[str, Any]]
"""Opponents, each as what its `room:join` says besides the room."""


def fair_rules(match: Match, seat: Seat, move: Any, chance: Chance) -> Iterator[Fact]:
    return match.game.decide(match.table, seat, move, chance)


def first_legal(match: Match, seat: Seat, chance: Chance) -> Any:
    return match.game.view(match.table, seat).legal[0]


@dataclass(frozen=True)
class Scenario:
    name: str
    about: str
    seats: int
    seated_first: Entrants = field(default_factory=list)
    """The other opponents sit down after the client."""
    options: Mapping[str, Any] = field(default_factory=dict)
    rules: Rules = fair_rules
    """May load the dice, stack the deck or end the time. Moves are checked as in any room."""
    script: Script = first_legal
    """An opponent's move, or `Leave`, or None to wait."""
    cut_in: Callable[[list[Any]], Entrants] = lambda event: []
    """Opponents who get in just ahead of this event of the client's, once."""
    forgiven: str | None = None
    """An error code that the scenario provokes, once."""
    fault: Callable[[Match], tuple[str, str] | None] = lambda match: None
    """What was expected and what came, for a mistake that the server accepts."""
    example: Callable[[list[Any]], list[Any]] = lambda event: event
    """Fills in what a legal move leaves out, to show in a report."""
    reached: Callable[[Match], bool] = lambda match: True
    avoided: str = "The client's legal play avoided it."
