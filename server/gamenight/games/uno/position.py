"""A match that begins with given hands."""

from collections import Counter
from typing import Annotated

import msgspec

from gamenight import kit
from gamenight.games.uno.cards import DECK, HELD_AS, WILDS, Card
from gamenight.games.uno.facts import Dealt
from gamenight.games.uno.rules import give_turn
from gamenight.games.uno.state import State
from gamenight.kit import Begin, Chance, Facts, Refused, quoted

Cards = Annotated[list[Card], msgspec.Meta(max_length=len(DECK))]


class Position(kit.Position):
    """`hands[0]` is seat 1's, who is on turn. `pile[0]` is drawn first; the rest of the deck is
    shuffled under it."""

    hands: Annotated[list[Cards], msgspec.Meta(min_length=2, max_length=10)]
    top: Card
    pile: Cards = []

    def seat_count(self) -> int:
        return len(self.hands)


def begin_at(state: State, position: Position, start: Begin, chance: Chance) -> Facts[State]:
    for seat, hand in enumerate(position.hands, 1):
        if not hand:
            raise Refused("bad_request", f"Seat {seat} has no cards, so it has already won.")
    top = _as_held(position.top)
    rest = _rest_of_deck([top, *position.pile, *(card for hand in position.hands for card in hand)])
    chance.shuffle(rest)
    yield Dealt(position.hands, [top], [*rest, *reversed(position.pile)], position.top)
    yield from give_turn(state, 1, chance)


def _as_held(top: Card) -> Card:
    if top in WILDS:
        raise Refused("bad_request", f"A wild on top needs a colour: R{top[1:]}, not {top}.")
    return HELD_AS.get(top, top)


def _rest_of_deck(placed: list[Card]) -> list[Card]:
    deck, wanted = Counter(DECK), Counter(placed)
    for card, count in wanted.items():
        if HELD_AS.get(card, card) != card:
            why = f"Only a wild on top has a colour: {HELD_AS[card]}, not {card}."
            raise Refused("bad_request", why)
        if card not in deck:
            why = f"There is no card {quoted(card)}; cards are written like R-5, G-S and W-F."
            raise Refused("bad_request", why)
        if count > deck[card]:
            raise Refused("bad_request", f"There are {count} of {card}; a deck has {deck[card]}.")
    return list((deck - wanted).elements())
