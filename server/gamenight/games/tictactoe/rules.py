"""Tic-tac-toe's moves and view. Against a bot ("solo") the person is x and opens every match."""

from collections.abc import Iterator

import msgspec

from gamenight.games.tictactoe.table import (
    MAX_MATCHES,
    Began,
    Ended,
    Event,
    Marked,
    MatchEnded,
    RestartAsked,
    Restarted,
    Table,
    Turn,
    line_of,
    other,
)
from gamenight.kit.errors import Refused
from gamenight.kit.game import Begin, Chance, Fact, Leave, Seat, Tagged


class Mark(Tagged, frozen=True, tag="mark", omit_defaults=True):
    """Put your mark in `cell`, 0 to 8 row by row."""

    cell: int
    ten_cells: bool = False


class Restart(msgspec.Struct, frozen=True):
    opening: Mark | None = None


def decide(
    table: Table, seat: Seat, move: Mark | Restart | Begin | Leave, chance: Chance
) -> Iterator[Fact]:
    match move:
        case Mark():
            yield from mark(table, seat, move)
        case Restart(opening):
            yield from restart(table, seat, opening)
        case Begin(players):
            first, second = players
            yield Began(x=2 if first.bot and not second.bot else 1, solo=first.bot != second.bot)
            yield Turn(table.x)
        case Leave():
            yield Ended([other(seat)])


def check_turn(table: Table, seat: Seat) -> None:
    if seat != table.turn:
        raise Refused("not_your_turn", f"It is {table.mark_of(table.turn)}'s turn.")


def mark(table: Table, seat: Seat, move: Mark) -> Iterator[Fact]:
    check_turn(table, seat)
    if move.cell not in range(9) or table.cells[move.cell]:
        raise Refused("illegal_move", f"Cell {move.cell} is not free.")
    yield Marked(seat, move.cell, move.ten_cells)

    line = line_of(table.cells)
    if not line and "" in table.cells:
        yield Turn(other(seat))
        return
    yield MatchEnded(table.cells[:], seat if line else None, line)

    best = max(table.wins.values())
    if best >= table.options.wins or table.matches >= MAX_MATCHES:
        leaders = [seat for seat, wins in table.wins.items() if wins == best]
        yield Ended(leaders if len(leaders) == 1 else [])
    else:
        yield Turn(table.x if table.solo or table.matches % 2 == 0 else other(table.x))


def restart(table: Table, seat: Seat, opening: Mark | None) -> Iterator[Fact]:
    if not table.solo and other(seat) not in table.wants_restart:
        if seat not in table.wants_restart:
            yield RestartAsked(seat)
        return
    yield Restarted()
    yield Turn(table.x)
    if opening:
        yield from mark(table, seat, opening)


class View(msgspec.Struct, frozen=True):
    """`wins[0]` is seat 1's. `events` start with this seat's last move. A spectator has seat 0."""

    seat: Seat
    mark: str
    marks: list[str]
    cells: list[str]
    turn: Seat
    wins: list[int]
    ties: int
    wins_needed: int
    wants_restart: list[Seat]
    last_match: MatchEnded | None
    events: list[Event]
    first_event: int
    legal: list[Mark]


def view(table: Table, seat: Seat) -> View:
    first = table.last_moved_at[seat] if seat else min(table.last_moved_at.values())
    on_turn = seat in table.awaited()
    return View(
        seat=seat,
        mark=table.mark_of(seat) if seat else "",
        marks=[table.mark_of(1), table.mark_of(2)],
        cells=table.cells[:],
        turn=table.turn,
        wins=list(table.wins.values()),
        ties=table.ties,
        wins_needed=table.options.wins,
        wants_restart=table.wants_restart[:],
        last_match=table.last_match,
        events=table.log[first:],
        first_event=first,
        legal=[Mark(cell) for cell in range(9) if on_turn and not table.cells[cell]],
    )
