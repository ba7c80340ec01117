"""The state of a tic-tac-toe game and the facts that change it.

As in the original protocol, a *match* is one board and a *game* is a series of them.
"""

from collections.abc import Sequence
from typing import Annotated

import msgspec

from gamenight.kit.game import NOBODY, Countdown, Fact, Options, Seat, State, turn_clock

MAX_MATCHES = 15
LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))


class TicTacToeOptions(Options, frozen=True, kw_only=True):
    wins: Annotated[int, msgspec.Meta(ge=1, le=MAX_MATCHES)] = 3


def line_of(cells: Sequence[str]) -> tuple[int, int, int] | None:
    return next(((a, b, c) for a, b, c in LINES if "" != cells[a] == cells[b] == cells[c]), None)


def other(seat: Seat) -> Seat:
    return 3 - seat


class Table(State):
    def __init__(self, options: TicTacToeOptions) -> None:
        self.options = options
        self.solo = False
        self.x: Seat = 1
        self.cells = [""] * 9
        self.turn: Seat = NOBODY
        self.wins = {1: 0, 2: 0}
        self.ties = 0
        self.turns = 0
        self.wants_restart: list[Seat] = []
        self.sends_ten_cells = {1: False, 2: False}
        self.log: list[Event] = []
        self.last_moved_at = {1: 0, 2: 0}
        self.last_match: MatchEnded | None = None

    @property
    def matches(self) -> int:
        return self.wins[1] + self.wins[2] + self.ties

    def mark_of(self, seat: Seat) -> str:
        return "x" if seat == self.x else "o"

    def awaited(self) -> tuple[Seat, ...]:
        return (self.turn,) if self.winners is None else ()

    def countdown(self) -> Countdown | None:
        return None if self.solo else turn_clock(self.options, self.turns)


class Began(Fact, frozen=True, tag="began"):
    x: Seat
    solo: bool

    def apply(self, table: Table) -> None:
        table.x, table.solo = self.x, self.solo


class Marked(Fact, frozen=True, tag="marked", omit_defaults=True):
    seat: Seat
    cell: int
    ten_cells: bool = False

    def apply(self, table: Table) -> None:
        table.cells[self.cell] = table.mark_of(self.seat)
        table.sends_ten_cells[self.seat] = self.ten_cells
        table.last_moved_at[self.seat] = len(table.log)
        table.log.append(self)


class Turn(Fact, frozen=True, tag="turn"):
    seat: Seat

    def apply(self, table: Table) -> None:
        table.turn = self.seat
        table.turns += 1


class MatchEnded(Fact, frozen=True, tag="match_ended"):
    cells: list[str]
    winner: Seat | None
    line: tuple[int, int, int] | None

    def apply(self, table: Table) -> None:
        if self.winner:
            table.wins[self.winner] += 1
        else:
            table.ties += 1
        table.cells = [""] * 9
        table.last_match = self
        table.log.append(self)


class RestartAsked(Fact, frozen=True, tag="restart_asked"):
    seat: Seat

    def apply(self, table: Table) -> None:
        table.wants_restart.append(self.seat)


class Restarted(Fact, frozen=True, tag="restarted"):
    def apply(self, table: Table) -> None:
        table.cells = [""] * 9
        table.wins = {1: 0, 2: 0}
        table.ties = 0
        table.wants_restart = []
        table.last_match = None
        table.log.append(self)


class Ended(Fact, frozen=True, tag="ended"):
    winners: list[Seat]

    def apply(self, table: Table) -> None:
        table.winners = list(self.winners)


Event = Marked | MatchEnded | Restarted
FACTS = (Began, Marked, Turn, MatchEnded, RestartAsked, Restarted, Ended)
