"""UNO as numbers, the same for any seats and house rules. See docs/bots/environments.md.

Players are in the order of play: the viewer, whoever is next, and so on.
"""

from array import array
from functools import cache

from gamenight.games.uno.cards import COLOURS, DECK, WILDS
from gamenight.games.uno.moves import Challenge, Draw, Move, Play, Swap
from gamenight.games.uno.state import HouseRules
from gamenight.games.uno.view import View
from gamenight.kit import Encoding, Seat

MOST_PLAYERS = 10
MANY_CARDS = 30
"""A larger hand or debt looks the same."""
VALUES = "0123456789SRTCF"
HELD = [*(f"{colour}-{value}" for colour in COLOURS for value in VALUES[:-2]), *WILDS]
PLAYED = [f"{colour}-{value}" for colour in COLOURS for value in VALUES]

# Where each part of an observation starts. The hand comes first.
TOP_COLOUR = len(HELD)
TOP_VALUE = TOP_COLOUR + len(COLOURS)
SEATED = TOP_VALUE + len(VALUES)
COUNTS = SEATED + MOST_PLAYERS
SCORES = COUNTS + MOST_PLAYERS
RULES = SCORES + MOST_PLAYERS
SITUATION = RULES + len(HouseRules.__struct_fields__)

# The actions after the plays.
DRAW = len(PLAYED)
CHALLENGE = DRAW + 1
SWAP_WITH_NEXT = CHALLENGE + 1
CATCH = SWAP_WITH_NEXT + MOST_PLAYERS - 1

_PLACE_AND_SHARE = {card: (place, 1 / DECK.count(card)) for place, card in enumerate(HELD)}
_PLAYS = {card: number for number, card in enumerate(PLAYED)}
_CARDS = [min(count / MANY_CARDS, 1.0) for count in range(len(DECK) + 1)]


def observe(view: View) -> "array[float]":
    """An array, since NumPy takes one without a copy."""
    seat, counts, rules = view.seat, view.counts, view.rules
    numbers = _constant_part(len(counts), rules)[:]
    for card in view.hand:
        place, share = _PLACE_AND_SHARE[card]
        numbers[place] += share
    numbers[TOP_COLOUR + COLOURS.index(view.top[0])] = 1
    numbers[TOP_VALUE + VALUES.index(view.top[2])] = 1
    for place, player in enumerate(_order_of_play(seat, view.direction, len(counts))):
        numbers[COUNTS + place] = _CARDS[counts[player - 1]]
        if rules.target:
            numbers[SCORES + place] = min(view.scores[player - 1] / rules.target, 1.0)
    numbers.extend(
        (
            view.turn == seat,
            view.drawn is not None,
            view.swapping,
            view.catchable == seat,
            view.catchable not in (0, seat),
            _CARDS[view.owed],
            view.pile / len(DECK),
        )
    )
    return numbers


@cache
def _constant_part(seats: int, rules: HouseRules) -> "array[float]":
    numbers = array("f", [0] * SITUATION)
    for place in range(seats):
        numbers[SEATED + place] = 1
    for place, name in enumerate(rules.__struct_fields__):
        numbers[RULES + place] = bool(getattr(rules, name))
    return numbers


@cache
def _order_of_play(first: Seat, direction: int, seats: int) -> tuple[Seat, ...]:
    return tuple((first - 1 + place * direction) % seats + 1 for place in range(seats))


def action(view: View, move: Move) -> int:
    """A play that calls UNO is listed before the one that does not, so a policy always calls."""
    if isinstance(move, Play):
        return _PLAYS[move.card]
    if isinstance(move, Draw):
        return DRAW
    if isinstance(move, Swap):
        others = _order_of_play(view.seat, view.direction, len(view.counts))[1:]
        return SWAP_WITH_NEXT + others.index(move.seat)
    return CHALLENGE if isinstance(move, Challenge) else CATCH


ENCODING = Encoding(observe=observe, actions=CATCH + 1, action=action)
