"""UNO's built-in bots."""

from collections import Counter

from gamenight.games.uno import cards
from gamenight.games.uno.cards import COLOURS, GOES_ON, HELD_AS, PLAYED_AS, WILDS, Card
from gamenight.games.uno.rules import Play, View
from gamenight.games.uno.table import Event
from gamenight.kit.rules import (
    Chance,
    Memory,
    Seat,
)

# `smart` weighs positions in turns: shedding one plain card is worth 1.
ACTION_KEPT = 0.6
WILD_KEPT = 3.0
DRAW_FOUR_KEPT = 3.6
COLOUR_HELD = -0.5
RIVAL_STUCK = 1.5
CAN_FOLLOW = 0.4
LONG_COLOUR = 0.1
CARD_DEALT = 0.15
URGENCY = 3.0
WIN = 100.0
PLANS_PER_MOVE = 60

_STOPS = (cards.SKIP, cards.DRAW_TWO, cards.DRAW_FOUR)
_KEPT = {
    **dict.fromkeys((cards.SKIP, cards.REVERSE, cards.DRAW_TWO), ACTION_KEPT),
    cards.WILD: WILD_KEPT,
    cards.DRAW_FOUR: DRAW_FOUR_KEPT,
}


def random(view: View, chance: Chance, memory: Memory) -> Play:
    """Any playable card and any colour. It always calls UNO and never draws by choice."""
    fits = GOES_ON[view.top]
    card = view.drawn or chance.choice([card for card in view.hand if card in fits])
    return Play(chance.choice(PLAYED_AS[card]), len(view.hand) == 2)


def smart(view: View, chance: Chance, memory: Memory) -> Play:
    """Saves wilds, chains skips, and leaves a card that the next player is unlikely to match."""
    if not isinstance(notes := memory.get("notes"), Notes):
        notes = memory["notes"] = Notes()
    notes.read(view)
    playable = [view.drawn] if view.drawn else sorted(GOES_ON[view.top].intersection(view.hand))
    options = [card for held in playable for card in PLAYED_AS[held]]
    if len(options) > 1:
        planner, budget = Planner(view, notes), PLANS_PER_MOVE // len(options)
        options = [max(options, key=lambda card: planner.worth(card, view.hand, budget))]
    return Play(options[0], len(view.hand) == 2)


class Notes:
    """What the events have shown: the discards, and the suits that each seat lacked."""

    def __init__(self) -> None:
        self.next_event = 0
        self.top: Card | None = None
        self.discards: list[Card] = []
        # By seat and suit (a colour, or W): at most this many cards held are of that suit.
        self.limits: dict[Seat, dict[str, int]] = {}

    def read(self, view: View) -> None:
        for event in view.events[max(0, self.next_event - view.first_event) :]:
            self.note(event)
        self.next_event = view.first_event + len(view.events)

    def note(self, event: Event) -> None:
        limits = self.limits.setdefault(event.seat, {})
        if event.card:
            held = HELD_AS.get(event.card, event.card)  # A wild turned up has no colour.
            self.top = event.card
            self.discards.append(held)
            if limits.get(held[0]):
                limits[held[0]] -= 1
        elif event.type == "refilled":
            del self.discards[:-1]
        elif event.type == "drew":
            for suit in limits:
                limits[suit] += event.count
            if event.reason == "stuck" and self.top:
                limits[self.top[0]] = limits["W"] = 0


class Planner:
    """Weighs the plays of one turn."""

    def __init__(self, view: View, notes: Notes) -> None:
        self.view, self.notes = view, notes
        seats = len(view.counts)
        order = ((view.seat - 1 + step * view.direction) % seats + 1 for step in range(1, seats))
        self.rivals = [seat for seat in order if view.counts[seat - 1]]
        seen = notes.discards + view.hand
        self.unseen = max(1, len(cards.DECK) - len(seen))
        self.seen_suits = Counter([card[0] for card in seen])
        self.seen_values = Counter([card[2] for card in seen])

    def worth(self, card: Card, hand: list[Card], budget: int) -> float:
        """Of playing `card`, and of the best run after it, looking at about `budget` plays."""
        rest = hand[:]
        rest.remove(HELD_AS[card])
        if not rest:
            return WIN
        value = card[2]
        gain = 1 - _KEPT.get(value, 0) + CARD_DEALT * cards.PENALTIES.get(value, 0)
        if len(self.rivals) > 1:
            return gain + self.crowded_table(card, rest)
        if value not in _STOPS and value != cards.REVERSE:
            return gain + self.handing_over(card, rest, self.rivals[0])
        playable = GOES_ON[card].intersection(rest)
        follow_ups = [played for held in playable for played in PLAYED_AS[held]]
        if not follow_ups or budget < 1:
            return gain + self.hand_worth(card, rest) - (not follow_ups)
        share = (budget - 1) // len(follow_ups)
        return gain + max(self.worth(played, rest, share) for played in follow_ups)

    def crowded_table(self, card: Card, rest: list[Card]) -> float:
        if card[2] in _STOPS:
            stopped = URGENCY / self.view.counts[self.rivals[0] - 1]
            return stopped + self.handing_over(card, rest, self.rivals[1])
        return self.handing_over(card, rest, self.rivals[-1 if card[2] == cards.REVERSE else 0])

    def handing_over(self, top: Card, rest: list[Card], rival: Seat) -> float:
        count = self.view.counts[rival - 1]
        stuck = self.chance_stuck(top, rival, count)
        return self.hand_worth(top, rest) + stuck * (RIVAL_STUCK + URGENCY / count**2)

    def hand_worth(self, top: Card, hand: list[Card]) -> float:
        colours = [card[0] for card in hand if card not in WILDS]
        following = colours.count(top[0])
        spread = COLOUR_HELD * len(set(colours))
        return spread + CAN_FOLLOW * bool(following) + LONG_COLOUR * following

    def chance_stuck(self, top: Card, rival: Seat, count: int) -> float:
        limits = self.notes.limits.get(rival, {})
        stuck = 1.0
        for suit in (top[0], "W"):
            share = (_SUIT_SIZES[suit] - self.seen_suits[suit]) / self.unseen
            stuck *= (1 - share) ** min(count, limits.get(suit, count))
        if HELD_AS[top] not in WILDS:
            share = (_VALUE_SIZES[top[2]] - self.seen_values[top[2]]) / self.unseen
            stuck *= (1 - share * (1 - 1 / len(COLOURS))) ** count
        return stuck


_SUIT_SIZES = Counter(card[0] for card in cards.DECK)
_VALUE_SIZES = Counter(card[2] for card in cards.DECK)
