"""Where the bot's own turn can end. With two players, each of STOPS lets it go again."""

from collections.abc import Iterator
from typing import NamedTuple

from gamenight.games.uno import cards
from gamenight.games.uno.cards import GOES_ON, HELD_AS, PENALTIES, PLAYED_AS, Card
from gamenight.games.uno.moves import Draw, Play
from gamenight.games.uno.view import View
from gamenight.kit import Seat

STOPS = cards.SKIP + cards.REVERSE + cards.DRAW_TWO + cards.DRAW_FOUR

# These two bound the work of a move, whatever the hand.
POSITIONS_PER_MOVE = 36
LONGEST_WINNING_RUN = 7

MOST_CARDS_TO_DRAW_ON = 10
"""With more in hand it plays whenever it can, so it never stalls."""


class Position(NamedTuple):
    hand: tuple[Card, ...]
    top: Card
    rivals: tuple[Seat, ...]
    """In the direction of play."""
    dealt: int = 0
    """Cards that the first of them has had to draw."""
    skipping: bool = False
    """The second of them moves next."""
    drawing: bool = False
    """The bot itself draws next."""


def winning_play(view: View, rivals: tuple[Seat, ...]) -> Play | None:
    """The start of a run that empties the hand before anybody else moves."""
    hand = tuple(sorted(view.hand))
    longest = LONGEST_WINNING_RUN if len(rivals) == 1 else 1
    if len(hand) > longest or sum(card[2] not in STOPS for card in hand) > 1:
        return None
    tried: set[tuple[Card, tuple[Card, ...]]] = set()

    def wins(card: Card, hand: tuple[Card, ...]) -> bool:
        rest = _without(hand, card)
        if not rest or card[2] not in STOPS or (card, rest) in tried:
            return not rest
        tried.add((card, rest))
        return any(wins(following, rest) for following in _playable(rest, card))

    return next((Play(card, len(hand) == 2) for card in _first(view) if wins(card, hand)), None)


def lines(view: View, rivals: tuple[Seat, ...]) -> dict[Position, Play | Draw]:
    """Positions in which the turn can end, each with the move that leads towards it."""
    now, first = Position(tuple(sorted(view.hand)), view.top, rivals), _first(view)
    found: dict[Position, Play | Draw] = {}
    ending = sum(card[2] not in STOPS for card in first)
    budget = (POSITIONS_PER_MOVE - ending) // max(1, len(first) - ending)
    for card in first:
        for position in _ends(now, card, budget) if len(rivals) == 1 else [_passed_on(now, card)]:
            found.setdefault(position, Play(card, len(now.hand) == 2))
    if not first or (len(now.hand) <= MOST_CARDS_TO_DRAW_ON and view.pile):
        found[now._replace(drawing=not view.drawn)] = Draw()
    return found


def _ends(before: Position, card: Card, budget: int) -> Iterator[Position]:
    """With two players, after `card`: at most `budget` positions, but at least one."""
    rest, dealt = _without(before.hand, card), before.dealt + PENALTIES.get(card[2], 0)
    after = Position(rest, card, before.rivals, dealt, drawing=card[2] in STOPS)
    following = _playable(rest, card)[: max(1, budget)] if after.drawing else []
    if not following:
        yield after
    for each in following:
        yield from _ends(after, each, budget // len(following))


def _passed_on(before: Position, card: Card) -> Position:
    """With more players, every card ends the turn."""
    rest, value = _without(before.hand, card), card[2]
    if value == cards.REVERSE:
        return Position(rest, card, before.rivals[::-1])
    return Position(rest, card, before.rivals, PENALTIES.get(value, 0), skipping=value in STOPS)


def _first(view: View) -> list[Card]:
    return _playable((view.drawn,) if view.drawn else tuple(view.hand), view.top)


def _playable(hand: tuple[Card, ...], top: Card) -> list[Card]:
    """Wilds last, so that a search that is cut short keeps them."""
    held = sorted(GOES_ON[top].intersection(hand), key=lambda card: (card in cards.WILDS, card))
    return [played for card in held for played in PLAYED_AS[card]]


def _without(hand: tuple[Card, ...], played: Card) -> tuple[Card, ...]:
    index = hand.index(HELD_AS[played])
    return hand[:index] + hand[index + 1 :]
