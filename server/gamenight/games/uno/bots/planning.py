"""How the `smart` bot counts cards and weighs its plays."""

from collections import Counter

from gamenight.games.uno import cards
from gamenight.games.uno.cards import COLOURS, GOES_ON, HELD_AS, PLAYED_AS, WILDS, Card
from gamenight.games.uno.state import Event
from gamenight.games.uno.view import View
from gamenight.kit import NOBODY, Seat

# Positions are weighed in turns: shedding one plain card is worth 1.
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
BLUFF_RISK = 3.0
WORST_SWAP = -2
SUSPICION = 0.5

_STOPS = (cards.SKIP, cards.DRAW_TWO, cards.DRAW_FOUR)
_KEPT = {
    **dict.fromkeys((cards.SKIP, cards.REVERSE, cards.DRAW_TWO), ACTION_KEPT),
    cards.WILD: WILD_KEPT,
    cards.DRAW_FOUR: DRAW_FOUR_KEPT,
}


class Notes:
    """What the events have shown: the discards, and the suits that each seat lacked."""

    def __init__(self) -> None:
        self.next_event = 0
        self.top: Card | None = None
        self.under_top: Card | None = None
        self.played_by: Seat = NOBODY
        self.discards: list[Card] = []
        # By seat and suit (a colour, or W): at most this many cards held are of that suit.
        self.limits: dict[Seat, dict[str, int]] = {}

    def read(self, view: View) -> None:
        for event in view.events[max(0, self.next_event - view.first_event) :]:
            self.note(event, view.rules.auto_draw)
        self.next_event = view.first_event + len(view.events)

    def note(self, event: Event, auto_draw: bool) -> None:
        limits = self.limits.setdefault(event.seat, {})
        if event.card:
            held = HELD_AS.get(event.card, event.card)  # A wild turned up has no colour.
            self.top, self.under_top, self.played_by = event.card, self.top, event.seat
            self.discards.append(held)
            if limits.get(held[0]):
                limits[held[0]] -= 1
        elif event.type == "refilled":
            del self.discards[:-1]
        elif event.type == "drew":
            for suit in limits:
                limits[suit] += event.count
            if event.reason == ("stuck" if auto_draw else "choice") and self.top:
                limits[self.top[0]] = limits["W"] = 0
        elif event.type == "swapped":
            self.limits[event.seat] = self.limits.get(event.other, {})
            self.limits[event.other] = limits
        elif event.type == "rotated":
            self.limits.clear()
        elif event.type == "dealt":
            self.limits.clear()
            self.discards.clear()


def rivals_in_order(view: View) -> list[Seat]:
    """Those who still play, the next one first."""
    seats = len(view.counts)
    order = ((view.seat - 1 + step * view.direction) % seats + 1 for step in range(1, seats))
    return [seat for seat in order if view.counts[seat - 1]]


class Planner:
    """Weighs the plays of one turn."""

    def __init__(self, view: View, notes: Notes) -> None:
        self.view, self.notes = view, notes
        self.rivals = rivals_in_order(view)
        seen = notes.discards + view.hand
        self.unseen = max(1, len(cards.DECK) - len(seen))
        self.seen_suits = Counter([card[0] for card in seen])
        self.seen_values = Counter([card[2] for card in seen])

    def worth_now(self, card: Card, budget: int) -> float:
        view = self.view
        worth = self.worth(card, view.hand, budget)
        if view.rules.challenge and card[2] == cards.DRAW_FOUR:
            return worth - BLUFF_RISK * any(held[0] == view.top[0] for held in view.hand)
        return worth

    def worth(self, card: Card, hand: list[Card], budget: int) -> float:
        """Of playing `card`, and of the best run after it, looking at about `budget` plays."""
        rest = hand[:]
        rest.remove(HELD_AS[card])
        if not rest:
            return WIN
        value = card[2]
        gain = 1 - _KEPT.get(value, 0) + CARD_DEALT * cards.PENALTIES.get(value, 0)
        if (shed := self.shed_by_swapping(card, len(rest))) is not None:
            return gain + shed * (1 + 1 / len(self.rivals))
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

    def shed_by_swapping(self, card: Card, kept: int) -> int | None:
        """By how many cards the hand that `card` brings is smaller; None if it brings none."""
        if not (self.view.rules.seven_zero and kept and card[2] in (cards.SEVEN, cards.ZERO)):
            return None
        givers = self.rivals if card[2] == cards.SEVEN else self.rivals[-1:]
        return kept - min(self.view.counts[giver - 1] for giver in givers)

    def swaps_badly(self, card: Card) -> bool:
        """So badly that drawing is better."""
        return (self.shed_by_swapping(card, len(self.view.hand) - 1) or 0) < WORST_SWAP

    def suspects_bluff(self) -> bool:
        player, before = self.notes.played_by, self.notes.under_top
        if before is None:
            return False
        return 1 - self.chance_lacks(before[0], player, self.view.counts[player - 1]) > SUSPICION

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
        stuck = self.chance_lacks(top[0], rival, count) * self.chance_lacks("W", rival, count)
        if HELD_AS[top] not in WILDS:
            share = (_VALUE_SIZES[top[2]] - self.seen_values[top[2]]) / self.unseen
            stuck *= (1 - share * (1 - 1 / len(COLOURS))) ** count
        return stuck

    def chance_lacks(self, suit: str, rival: Seat, count: int) -> float:
        share = (_SUIT_SIZES[suit] - self.seen_suits[suit]) / self.unseen
        return (1 - share) ** min(count, self.notes.limits.get(rival, {}).get(suit, count))


_SUIT_SIZES = Counter(card[0] for card in cards.DECK)
_VALUE_SIZES = Counter(card[2] for card in cards.DECK)
