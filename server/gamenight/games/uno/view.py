"""What a seat may know, and may do."""

from typing import ClassVar

from gamenight import kit
from gamenight.games.limits import MOST_EVENTS
from gamenight.games.uno.cards import PLAYED_AS, Card, fitting
from gamenight.games.uno.moves import Catch, Challenge, Draw, Move, Play, Swap
from gamenight.games.uno.options import STANDARD, HouseRules
from gamenight.games.uno.table import Event, Table
from gamenight.kit.rules import NOBODY, Seat

SPECTATOR_EVENTS = 24


class View(kit.View, gc=False, omit_defaults=True):
    """`counts[0]` is seat 1's. `events` start with this seat's last move, and are numbered from
    `first_event`. A spectator has seat 0 and no hand."""

    detached: ClassVar[bool] = True

    seat: Seat
    hand: list[Card]
    top: Card
    turn: Seat
    direction: int
    counts: list[int]
    pile: int
    drawn: Card | None
    events: list[Event]
    first_event: int
    legal: list[Move]
    new_cards: int = 0
    rules: HouseRules = STANDARD
    owed: int = 0
    swapping: bool = False
    catchable: Seat = NOBODY
    scores: list[int] = []
    hand_number: int = 1


def view(table: Table, seat: Seat) -> View:
    on_turn = seat == table.turn and table.winners is None
    if seat in table.playing:
        first = max(table.last_moved_at[seat], len(table.log) - MOST_EVENTS)
    else:  # a spectator, or a seat that has left
        first = max(table.last_moved_at.get(seat, 0), len(table.log) - SPECTATOR_EVENTS)
    legal = turn_moves(table, seat) if on_turn else []
    if table.catchable and seat in table.seats_with_optional_moves():
        legal.append(Catch())
    # In the fields' order: with this many keywords, the call alone takes five times as long.
    return View(
        seat,
        table.hands[seat][:] if seat else [],
        table.top,
        table.turn,
        table.direction,
        list(map(len, table.hands.values())),
        len(table.pile),
        table.drawn if on_turn else None,
        table.log[first:],
        table.log_starts_at + first,
        legal,
        table.new_cards[seat] if seat else 0,
        table.rules,
        table.owed,
        table.swapping,
        table.catchable,
        list(table.scores.values()) if table.scores else [],
        table.hand_number,
    )


_PLAYS = {held: [Play(card) for card in played] for held, played in PLAYED_AS.items()}
_CALLS = {held: [Play(card, uno=True) for card in played] for held, played in PLAYED_AS.items()}
_DRAW = Draw()


def turn_moves(table: Table, seat: Seat) -> list[Move]:
    """The first is always a sensible one."""
    if table.swapping:
        fewest_first = sorted(table.others(seat), key=lambda other: len(table.hands[other]))
        return [Swap(other) for other in fewest_first]
    hand = table.hands[seat]
    if table.drawn:
        playable = [table.drawn]
    else:
        playable = sorted(fitting(table.top, table.owed > 0, table.rules.stack).intersection(hand))
    moves: list[Move] = []
    if len(hand) == 2:
        for card in playable:
            moves += _CALLS[card]
    for card in playable:
        moves += _PLAYS[card]
    moves.append(_DRAW)
    if table.bluffed is not None:
        moves.append(Challenge())
    return moves
