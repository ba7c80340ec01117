"""What the rivals are likely to hold, judged by the events alone."""

from collections import Counter
from math import prod
from operator import mul

import msgspec

from gamenight.games.uno.bots.planning import Notes, rivals_in_order
from gamenight.games.uno.cards import COLOURS, DECK, HELD_AS, WILDS, Card
from gamenight.games.uno.rules import HAND_SIZE
from gamenight.games.uno.state import Event
from gamenight.games.uno.view import View

SUITS = COLOURS + "W"

# What a rival does multiplies the odds that each of its other cards is of some suit.
FOLLOWED = 0.75
SWITCHED_FROM = 0.6
SWITCHED_TO = 0.9
WILD_ON = 0.1
WILD_NAMED = 1.3
DECLINED = 0.3
MOST_ODDS = 20.0

_CARD_SIZES = Counter(DECK)
_SUIT_SIZES = Counter(card[0] for card in DECK)
_VALUE_SIZES = Counter(card[2] for card in DECK)


class HiddenCard(msgspec.Struct):
    """One of a rival's cards. `odds` by suit are against those of a card fresh from the pile."""

    odds: dict[str, float] = msgspec.field(default_factory=lambda: dict.fromkeys(SUITS, 1.0))
    not_values: set[str] = set()

    def rule_out(self, top: Card) -> None:
        self.odds[top[0]] = self.odds["W"] = 0.0
        self.not_values.add(top[2])

    def share(self, suit: str) -> float:
        return self.odds[suit] / (sum(self.odds.values()) or 1)


class HiddenHand:
    """A rival's cards, the oldest first."""

    def __init__(self, count: int) -> None:
        self.cards = [HiddenCard() for _ in range(count)]
        self.just_drew = self.was_stuck = False

    def resize(self, count: int) -> None:
        del self.cards[count:]
        self.cards[:0] = [HiddenCard() for _ in range(count - len(self.cards))]

    def note(self, event: Event, top: Card, auto_draw: bool) -> None:
        if event.card:
            self.note_play(event.card, top)
        elif event.type == "drew":
            self.note_draw(event, top, auto_draw)
        elif event.type == "passed" and self.just_drew and self.was_stuck and not event.count:
            self.cards[-1].rule_out(top)
        self.just_drew = event.reason in ("stuck", "choice") and event.count > 0

    def note_draw(self, event: Event, top: Card, auto_draw: bool) -> None:
        self.was_stuck = event.reason == ("stuck" if auto_draw else "choice")
        if self.was_stuck:
            for card in self.cards:
                card.rule_out(top)
        elif event.reason == "choice":
            self.scale(top[0], DECLINED)
            self.scale("W", 1 / DECLINED)
        self.cards += [HiddenCard() for _ in range(event.count)]

    def note_play(self, card: Card, top: Card) -> None:
        suit = HELD_AS[card][0]
        if self.just_drew:
            self.cards.pop()
        elif self.cards:
            self.cards.remove(max(self.cards, key=lambda each: each.share(suit)))
            if suit == "W":
                self.scale(top[0], WILD_ON)
            elif suit == top[0]:
                self.scale(suit, FOLLOWED)
            else:
                self.scale(suit, SWITCHED_TO)
                self.scale(top[0], SWITCHED_FROM)
        if suit == "W":
            self.scale(card[0], WILD_NAMED)

    def scale(self, suit: str, factor: float) -> None:
        for card in self.cards:
            card.odds[suit] = min(MOST_ODDS, card.odds[suit] * factor)


class CardNotes(Notes):
    """Also follows each card of each rival's hand."""

    def __init__(self, view: View) -> None:
        super().__init__()
        self.rivals = rivals_in_order(view)
        self.deal()

    def deal(self) -> None:
        self.hands = {seat: HiddenHand(HAND_SIZE) for seat in self.rivals}

    def read(self, view: View) -> None:
        super().read(view)
        # A bot that takes over in the middle of a hand has missed some events.
        for seat, hand in self.hands.items():
            if len(hand.cards) != view.counts[seat - 1]:
                hand.resize(view.counts[seat - 1])

    def note(self, event: Event, auto_draw: bool) -> None:
        if event.type == "dealt":
            self.deal()
        elif event.seat in self.hands and self.top:
            self.hands[event.seat].note(event, self.top, auto_draw)
        super().note(event, auto_draw)


class Beliefs:
    """One rival's chances at one move. `dealt` counts cards that it is about to have to draw."""

    def __init__(self, seen: list[Card], hidden: list[HiddenCard]) -> None:
        self.count, self._hidden = len(hidden), hidden
        self._seen, suits = seen, "".join(seen)[::3]
        self._seen_values = "".join(seen)[2::3]
        left = [max(0, _SUIT_SIZES[suit] - suits.count(suit)) for suit in SUITS]
        self.unseen = sum(left) or 1
        self.fresh = {suit: count / self.unseen for suit, count in zip(SUITS, left, strict=True)}
        """By suit, the chance that a card from the pile is of it."""

        rows = [list(map(mul, card.odds.values(), left)) for card in hidden]
        totals = [sum(row) or 1 for row in rows]
        chances = {
            suit: [row[index] / total for row, total in zip(rows, totals, strict=True)]
            for index, suit in enumerate(SUITS)
        }
        self.expected = {suit: sum(chances[suit]) for suit in SUITS}
        self._lacks = {suit: prod([1 - chance for chance in chances[suit]]) for suit in SUITS}

    def lacks(self, suit: str, dealt: int) -> float:
        return self._lacks[suit] * (1 - self.fresh[suit]) ** dealt

    def fresh_value(self, value: str) -> float:
        """The chance that a card from the pile has this value."""
        return (_VALUE_SIZES[value] - self._seen_values.count(value)) / self.unseen

    def fresh_switch(self, top: Card) -> float:
        """The chance that a card from the pile has the value of `top` and another colour."""
        if HELD_AS[top] in WILDS:
            return 0.0
        return self.fresh_value(top[2]) - (_CARD_SIZES[top] - self._seen.count(top)) / self.unseen

    def cannot_switch(self, top: Card, dealt: int) -> float:
        """The chance that the rival, if it lacks the colour and wilds, also lacks the value."""
        others = 1 - self.fresh[top[0]] - self.fresh["W"]
        share = min(1.0, self.fresh_switch(top) / others) if others > 0 else 0.0
        return (1 - share) ** (dealt + sum([top[2] not in c.not_values for c in self._hidden]))
