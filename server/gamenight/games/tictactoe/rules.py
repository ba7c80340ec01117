"""Tic-tac-toe. As in its published protocol, a *match* is one board and a *game* is a series.

Against a bot ("solo") the person is x and opens every match.
"""

from collections.abc import Sequence
from copy import copy
from typing import Annotated, Self

import msgspec

from gamenight import kit
from gamenight.games.limits import MOST_EVENTS
from gamenight.games.literals import one_of
from gamenight.games.pace import bot_wait
from gamenight.kit import Begin, Chance, Ended, Fact, Facts, Move, Refused, Seat, Turn

MAX_MATCHES = 15
LAST_MARK_MS = 2000
"""How long the app shows the mark that ends a match, and the finished board."""
LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))

Cell = Annotated[str, one_of("x", "o", "")]


class Options(kit.Options, kw_only=True):
    wins: Annotated[int, msgspec.Meta(ge=1, le=MAX_MATCHES)] = 3


class State(kit.State, kw_only=True):
    options: Options
    x: Seat = 1
    solo: bool = False
    cells: list[str] = msgspec.field(default_factory=lambda: [""] * 9)
    results: list["MatchEnded"] = []
    earlier_winners: Sequence[Seat | None] = ()
    """Of the matches before `results`, whose boards are not known. None stands for a tie."""
    wants_restart: list[Seat] = []
    log: list["Event"] = []
    log_starts_at: int = 0
    """How many events came before the log's first. Only a sampled state lacks any."""

    def __deepcopy__(self, memo: object) -> Self:
        """For a search, which copies all the time. Events do not change."""
        twin = copy(self)
        twin.cells, twin.results, twin.log = self.cells[:], self.results[:], self.log[:]
        twin.wants_restart, twin.winners = self.wants_restart[:], copy(self.winners)
        return twin

    def bot_waits(self, seat: Seat) -> float:
        just_ended = bool(self.log) and isinstance(self.log[-1], MatchEnded)
        return bot_wait(self.options, LAST_MARK_MS if just_ended else 0)

    def mark_of(self, seat: Seat) -> str:
        return "x" if seat == self.x else "o"

    def won_by(self, seat: Seat | None) -> int:
        earlier = self.earlier_winners.count(seat)
        return earlier + sum(result.winner == seat for result in self.results)

    def matches_played(self) -> int:
        return len(self.earlier_winners) + len(self.results)

    def hands_played_out(self) -> int:
        return self.matches_played()

    def last_mark(self, seat: Seat) -> int:
        """Where in the log this seat last moved, or else the first event that a view may hold."""
        earliest = max(0, len(self.log) - MOST_EVENTS)
        for at in reversed(range(earliest, len(self.log))):
            if isinstance(event := self.log[at], Marked) and event.seat == seat:
                return at
        return earliest


class Began(Fact[State], tag="began"):
    x: Seat
    solo: bool

    def apply(self, state: State) -> None:
        state.x, state.solo = self.x, self.solo
        if self.solo:  # a bot does not mind waiting
            state.options = msgspec.structs.replace(state.options, turn_seconds=0)


class Placed(Fact[State], tag="placed"):
    """A set position."""

    cells: list[str]
    winners: list[Seat | None]

    def apply(self, state: State) -> None:
        state.cells, state.earlier_winners = self.cells[:], tuple(self.winners)


class Marked(Fact[State], tag="marked", omit_defaults=True):
    seat: Seat
    cell: int
    ten_cells: bool = False

    def apply(self, state: State) -> None:
        state.cells[self.cell] = state.mark_of(self.seat)
        state.log.append(self)


class MatchEnded(Fact[State], tag="match_ended"):
    cells: list[Cell]
    winner: Seat | None
    line: tuple[int, int, int] | None

    def apply(self, state: State) -> None:
        state.cells = [""] * 9
        state.results.append(self)
        state.log.append(self)


class RestartAsked(Fact[State], tag="restart_asked"):
    seat: Seat

    def apply(self, state: State) -> None:
        state.wants_restart.append(self.seat)


class RestartCalledOff(Fact[State], tag="restart_called_off"):
    seat: Seat

    def apply(self, state: State) -> None:
        state.wants_restart = []


class Restarted(Fact[State], tag="restarted"):
    def apply(self, state: State) -> None:
        state.cells, state.results, state.wants_restart = [""] * 9, [], []
        state.earlier_winners = ()
        state.log.append(self)


Event = Marked | MatchEnded | Restarted


class Mark(Move, omit_defaults=True):
    """Put your mark in `cell`, 0 to 8 row by row."""

    cell: int
    ten_cells: bool = False


class Restart(Move):
    """Clear board and tally; between two people, once both have asked."""

    opening: Mark | None = None


class CallOffRestart(Move):
    """Withdraw your request, or decline the other's."""


AnyMove = Mark | Restart | CallOffRestart


def begin(state: State, start: Begin, chance: Chance) -> Facts[State]:
    yield sides(start)
    yield Turn(state.x)


def sides(start: Begin) -> Began:
    first, second = start.players
    return Began(x=2 if first.bot and not second.bot else 1, solo=first.bot != second.bot)


def decide(state: State, seat: Seat, move: AnyMove, chance: Chance) -> Facts[State]:
    match move:
        case Mark():
            yield from mark(state, seat, move)
        case Restart():
            yield from restart(state, seat, move)
        case CallOffRestart() if state.wants_restart:
            yield RestartCalledOff(seat)


def mark(state: State, seat: Seat, move: Mark) -> Facts[State]:
    check_turn(state, seat)
    if move.cell not in range(9) or state.cells[move.cell]:
        raise Refused(
            "illegal_move", f"Cell {move.cell} is not free.", "cell_taken", {"detail": move.cell}
        )
    yield Marked(seat, move.cell, move.ten_cells)

    line = line_of(state.cells)
    if not line and "" in state.cells:
        yield Turn(state.after(seat))
        return
    yield MatchEnded(state.cells[:], seat if line else None, line)

    if (winners := series_winners(state)) is not None:
        yield Ended(winners)
    else:
        x_opens = state.solo or state.matches_played() % 2 == 0
        yield Turn(state.x if x_opens else state.after(state.x))


def series_winners(state: State) -> list[Seat] | None:
    """None while the series goes on."""
    one, two = state.won_by(1), state.won_by(2)
    if max(one, two) < state.options.wins and state.matches_played() < MAX_MATCHES:
        return None
    return [1] if one > two else [2] if two > one else []


def scores(state: State) -> dict[Seat, int]:
    return {seat: state.won_by(seat) for seat in state.every_seat()}


def restart(state: State, seat: Seat, move: Restart) -> Facts[State]:
    if state.solo or state.after(seat) in state.wants_restart:
        yield Restarted()
        yield Turn(state.x)
        if move.opening:
            yield from mark(state, seat, move.opening)
    elif seat not in state.wants_restart:
        yield RestartAsked(seat)


def leave(state: State, seat: Seat, chance: Chance) -> Facts[State]:
    yield Ended([state.after(seat)])


def check_turn(state: State, seat: Seat) -> None:
    if seat != state.turn:
        due = state.mark_of(state.turn)
        raise Refused("not_your_turn", f"It is {due}'s turn.", "out_of_turn", {"detail": due})


def line_of(cells: Sequence[str]) -> tuple[int, int, int] | None:
    return next(((a, b, c) for a, b, c in LINES if "" != cells[a] == cells[b] == cells[c]), None)


class View(kit.View):
    """`wins[0]` is seat 1's. `events` start with this seat's last move. A spectator has seat 0."""

    seat: Seat
    mark: Cell
    marks: list[Annotated[str, one_of("x", "o")]]
    cells: list[Cell]
    turn: Seat
    wins: list[int]
    ties: int
    wins_needed: int
    wants_restart: list[Seat]
    last_match: MatchEnded | None
    events: list[Event]
    first_event: int
    legal: list[Mark]


def view(state: State, seat: Seat) -> View:
    first = state.last_mark(seat) if seat else min(state.last_mark(1), state.last_mark(2))
    return View(
        seat=seat,
        mark=state.mark_of(seat) if seat else "",
        marks=[state.mark_of(1), state.mark_of(2)],
        cells=state.cells[:],
        turn=state.turn,
        wins=[state.won_by(1), state.won_by(2)],
        ties=state.won_by(None),
        wins_needed=state.options.wins,
        wants_restart=state.wants_restart[:],
        last_match=state.results[-1] if state.results else None,
        events=state.log[first:],
        first_event=state.log_starts_at + first,
        legal=[Mark(cell) for cell in range(9) if not state.cells[cell]],
    )
