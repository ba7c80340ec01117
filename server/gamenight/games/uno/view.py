"""What a seat may know, and may do."""

from typing import ClassVar

from gamenight import kit
from gamenight.games.limits import MOST_EVENTS
from gamenight.games.uno.cards import PLAYED_AS, Card, fitting
from gamenight.games.uno.moves import Catch, Challenge, Draw, Move, Play, Swap
from gamenight.games.uno.state import STANDARD, Event, HouseRules, State
from gamenight.kit import NOBODY, Seat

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
    challenge_colour: str = ""


def view(state: State, seat: Seat) -> View:
    on_turn = seat == state.turn and state.winners is None
    if seat in state.playing:
        first = max(state.last_moved_at[seat], len(state.log) - MOST_EVENTS)
    else:  # a spectator, or a seat that has left
        first = max(state.last_moved_at.get(seat, 0), len(state.log) - SPECTATOR_EVENTS)
    legal = turn_moves(state, seat) if on_turn else []
    if state.catchable and seat in state.seats_with_optional_moves():
        legal.append(Catch())
    # In the fields' order: with this many keywords, the call alone takes five times as long.
    return View(
        seat,
        state.hands[seat][:] if seat else [],
        state.top,
        state.turn,
        state.direction,
        list(map(len, state.hands.values())),
        len(state.pile),
        state.drawn if on_turn else None,
        state.log[first:],
        state.log_starts_at + first,
        legal,
        state.new_cards[seat] if seat else 0,
        state.rules,
        state.owed,
        state.swapping,
        state.catchable,
        list(state.scores.values()) if state.scores else [],
        state.hand_number,
        "" if state.bluffed is None else state.colour_before,
    )


_PLAYS = {held: [Play(card) for card in played] for held, played in PLAYED_AS.items()}
_CALLS = {held: [Play(card, uno=True) for card in played] for held, played in PLAYED_AS.items()}
_DRAW = Draw()


def turn_moves(state: State, seat: Seat) -> list[Move]:
    """The first is always a sensible one."""
    if state.swapping:
        fewest_first = sorted(state.others(seat), key=lambda other: len(state.hands[other]))
        return [Swap(other) for other in fewest_first]
    hand = state.hands[seat]
    if state.drawn:
        playable = [state.drawn]
    else:
        playable = sorted(fitting(state.top, state.owed > 0, state.rules.stack).intersection(hand))
    moves: list[Move] = []
    if len(hand) == 2:
        for card in playable:
            moves += _CALLS[card]
    for card in playable:
        moves += _PLAYS[card]
    moves.append(_DRAW)
    if state.bluffed is not None:
        moves.append(Challenge())
    return moves
