"""What the events show about cards that cannot be seen."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from gamenight.games.uno.cards import COLOURS, DECK, GOES_ON, HELD_AS, REVERSE, Card
from gamenight.games.uno.state import Event
from gamenight.games.uno.view import View
from gamenight.kit import NOBODY, Seat

Cards = frozenset[Card]
ANY_CARD: Cards = frozenset(DECK)
_OF_COLOUR = {colour: frozenset(card for card in DECK if card[0] == colour) for colour in COLOURS}


class HiddenHand:
    """For each card of a hand, the cards that it may be. An older card has had more ruled out."""

    def __init__(self) -> None:
        self.dealt = ANY_CARD
        self.drawn: list[Cards] = []

    def rule_out(self, cards: Cards) -> None:
        self.dealt -= cards
        self.drawn = [possible - cards for possible in self.drawn]

    def play(self, card: Card) -> None:
        """It counts as the oldest that it can have been, which assumes least about the rest."""
        if card not in self.dealt:
            oldest = next((n for n, possible in enumerate(self.drawn) if card in possible), None)
            if oldest is not None:
                del self.drawn[oldest]

    def newest_first(self, count: int) -> list[Cards]:
        return [*reversed(self.drawn), *[self.dealt] * count][:count]


class Deduction:
    """From `events`, which end where the view's do and may begin anywhere."""

    def __init__(self, view: View, events: Sequence[Event]) -> None:
        self.seats = range(1, len(view.counts) + 1)
        self.hands: defaultdict[Seat, HiddenHand] = defaultdict(HiddenHand)
        self.discards: list[Card] = []
        self.top: Card | None = None
        self.under_top: Card | None = None
        self.played_by: Seat = NOBODY
        self.starter: Seat = (view.hand_number - 1) % len(view.counts) + 1
        self.last: Event | None = None
        """The latest event of a turn, which somebody's leaving is not."""
        for at, event in enumerate(events):
            if event.type == "rotated":
                self._rotate(view, events[at:])
            self._note(event)
            if event.type != "left":
                self.last = event

    def _note(self, event: Event) -> None:
        hands, seat = self.hands, event.seat
        if event.card:
            held = HELD_AS.get(event.card, event.card)  # A wild turned up has no colour.
            self.top, self.under_top, self.played_by = event.card, self.top, seat
            self.discards.append(held)
            hands[seat].play(held)
        elif event.type == "drew":
            self._note_draw(event)
        elif event.type == "passed":
            if self.top and self.last and self.last.reason == "stuck" and not event.count:
                hands[seat].rule_out(GOES_ON[self.top])
        elif event.type == "refilled":
            self._note_refill()
        elif event.type == "challenged":
            # Unless it has drawn for a missed call since, an honest player lacks that colour.
            if not event.guilty and self.under_top and self.last and self.last.type == "played":
                hands[event.other].rule_out(_OF_COLOUR[self.under_top[0]])
        elif event.type == "swapped":
            hands[seat], hands[event.other] = hands[event.other], hands[seat]
        elif event.type == "dealt":
            hands.clear()
            self.discards.clear()
            self.starter = seat

    def _note_draw(self, event: Event) -> None:
        hand = self.hands[event.seat]
        if event.reason == "stuck" and self.top:
            # With `draw_until_playable`, only the last of several can play.
            hand.drawn += [ANY_CARD] * (event.count - 1)
            hand.rule_out(GOES_ON[self.top])
            hand.drawn += [ANY_CARD] * min(1, event.count)
        else:
            hand.drawn += [ANY_CARD] * event.count

    def _note_refill(self) -> None:
        """Nobody holds a card of which every copy lies in the discards."""
        gone = ANY_CARD.difference(Counter(DECK) - Counter(self.discards))
        for seat in self.seats:
            self.hands[seat].rule_out(gone)
        del self.discards[:-1]

    def _rotate(self, view: View, since: Sequence[Event]) -> None:
        """The direction and the players of that moment follow from what has happened since."""
        since_gone = {event.seat for event in since if event.type in ("played", "left")}
        seats = [seat for seat in self.seats if view.counts[seat - 1] or seat in since_gone]
        reverses = sum(event.card is not None and event.card[2] == REVERSE for event in since)
        givers = seats[:: view.direction * (-1) ** reverses]
        receivers = givers[1:] + givers[:1]
        self.hands.update(zip(receivers, [self.hands[seat] for seat in givers], strict=True))
