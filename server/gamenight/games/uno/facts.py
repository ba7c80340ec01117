"""What can happen in an UNO match, and how each changes the state."""

from gamenight.games.uno.cards import HELD_AS, Card
from gamenight.games.uno.state import Event, Reason, State
from gamenight.kit import NOBODY, Fact, Seat


class Dealt(Fact[State], tag="dealt", omit_defaults=True):
    """A set position names its `top`, which may be a wild with a colour."""

    hands: list[list[Card]]
    discards: list[Card]
    pile: list[Card]
    top: Card | None = None

    def apply(self, state: State) -> None:
        state.log = []
        self.lay_out(state)
        state.playing = list(state.hands)
        state.last_moved_at = dict.fromkeys(state.hands, 0)
        state.scores = dict.fromkeys(state.hands, 0) if state.rules.target else {}

    def lay_out(self, state: State) -> None:
        state.hands = {seat: list(hand) for seat, hand in enumerate(self.hands, 1)}
        state.new_cards = dict.fromkeys(state.hands, 0)
        state.pile = list(self.pile)
        state.discards = list(self.discards)
        state.top = self.top or self.discards[-1]
        state.log += [Event("turned", 0, card) for card in (*self.discards[:-1], state.top)]


class Played(Fact[State], tag="played"):
    seat: Seat
    card: Card

    def apply(self, state: State) -> None:
        held = HELD_AS[self.card]
        state.hands[self.seat].remove(held)
        state.discards.append(held)
        state.colour_before = state.top[0]
        state.top, state.played_by, state.drawn = self.card, self.seat, None
        state.note_move(self.seat)
        state.log.append(Event("played", self.seat, self.card))


class Drew(Fact[State], tag="drew", omit_defaults=True):
    """`by` is who caught or challenged the seat. The state knows who played a card on it."""

    seat: Seat
    cards: list[Card]
    reason: Reason
    by: Seat = NOBODY

    def apply(self, state: State) -> None:
        seat, count, by = self.seat, len(self.cards), self.by
        del state.pile[len(state.pile) - count :]
        state.hands[seat][:0] = self.cards
        if self.reason == "choice":
            state.drawn = self.cards[0] if self.cards else None
            state.note_move(seat)
        elif self.reason in ("card", "challenge"):
            by = state.played_by
        if seat == state.catchable:
            state.catchable = NOBODY
        state.new_cards[seat] += count
        state.log.append(Event("drew", seat, None, count, self.reason, by))


class Refilled(Fact[State], tag="refilled"):
    """The discards under the top card, shuffled, go under what is left of the draw pile."""

    cards: list[Card]

    def apply(self, state: State) -> None:
        state.pile[:0] = self.cards
        del state.discards[:-1]
        state.log.append(Event("refilled", count=len(self.cards)))


class Reversed(Fact[State], tag="reversed"):
    def apply(self, state: State) -> None:
        state.direction = -state.direction


class Skipped(Fact[State], tag="skipped"):
    seat: Seat

    def apply(self, state: State) -> None:
        state.drop_debt()
        state.log.append(Event("skipped", self.seat, by=state.played_by))


class Passed(Fact[State], tag="passed"):
    seat: Seat
    kept_card: bool = False

    def apply(self, state: State) -> None:
        if self.kept_card:
            state.note_move(self.seat)
        state.log.append(Event("passed", self.seat, None, int(self.kept_card)))


class Turn(Fact[State], tag="turn", omit_defaults=True):
    """`drawn` is a card that was just drawn for the seat, and that plays."""

    seat: Seat
    drawn: Card | None = None

    def apply(self, state: State) -> None:
        state.turn = self.seat
        state.drawn = self.drawn
        state.turns += 1


class Left(Fact[State], tag="left"):
    """What the seat had yet to answer goes with it."""

    seat: Seat

    def apply(self, state: State) -> None:
        state.discards[:0] = state.hands[self.seat]
        state.hands[self.seat], state.new_cards[self.seat] = [], 0
        state.playing.remove(self.seat)
        if self.seat == state.turn:
            state.drop_debt()
            state.swapping = False
        if self.seat == state.played_by:
            state.bluffed = None
        if self.seat == state.catchable:
            state.catchable = NOBODY
        state.log.append(Event("left", self.seat))


class Won(Fact[State], tag="won"):
    seat: Seat

    def apply(self, state: State) -> None:
        state.winners = [self.seat]
        state.drop_debt()
        state.swapping, state.catchable = False, NOBODY


# Only under house rules


class Owed(Fact[State], tag="owed"):
    """The next seat owes `count` cards in all. `bluffed` is None if it cannot challenge."""

    count: int
    bluffed: bool | None

    def apply(self, state: State) -> None:
        state.owed, state.bluffed = self.count, self.bluffed


class GaveIn(Fact[State], tag="gave_in"):
    """The seat chose to take the cards that it owes."""

    seat: Seat

    def apply(self, state: State) -> None:
        state.note_move(self.seat)


class Challenged(Fact[State], tag="challenged"):
    seat: Seat
    guilty: bool

    def apply(self, state: State) -> None:
        state.drop_debt()
        state.note_move(self.seat)
        state.log.append(Event("challenged", self.seat, other=state.played_by, guilty=self.guilty))


class MissedCall(Fact[State], tag="missed_call"):
    seat: Seat

    def apply(self, state: State) -> None:
        state.catchable = self.seat


class Caught(Fact[State], tag="caught"):
    seat: Seat
    other: Seat

    def apply(self, state: State) -> None:
        state.catchable = NOBODY
        state.log.append(Event("caught", self.seat, other=self.other))


class SwapDue(Fact[State], tag="swap_due"):
    def apply(self, state: State) -> None:
        state.swapping = True


class Swapped(Fact[State], tag="swapped"):
    seat: Seat
    other: Seat

    def apply(self, state: State) -> None:
        if state.swapping:
            state.swapping = False
            state.note_move(self.seat)
        _hand_over(state, {self.seat: self.other, self.other: self.seat})
        state.log.append(Event("swapped", self.seat, other=self.other))


class Rotated(Fact[State], tag="rotated"):
    """Every hand goes to the next player in the direction of play."""

    def apply(self, state: State) -> None:
        _hand_over(state, {seat: state.after(seat) for seat in state.playing})
        state.log.append(Event("rotated", state.played_by))


def _hand_over(state: State, receivers: dict[Seat, Seat]) -> None:
    received = {receiver: state.hands[giver] for giver, receiver in receivers.items()}
    state.hands.update(received)
    state.new_cards.update({seat: len(hand) for seat, hand in received.items()})


class Scored(Fact[State], tag="scored"):
    seat: Seat
    points: int

    def apply(self, state: State) -> None:
        state.scores[self.seat] += self.points
        state.drop_debt()
        counts = tuple(map(len, state.hands.values()))
        state.log.append(Event("scored", self.seat, points=self.points, counts=counts))


class DealtAgain(Fact[State], tag="dealt_again"):
    deal: Dealt
    starter: Seat

    def apply(self, state: State) -> None:
        state.hand_number += 1
        state.starter, state.direction, state.played_by = self.starter, 1, NOBODY
        state.log.append(Event("dealt", self.starter, hand_number=state.hand_number))
        self.deal.lay_out(state)
