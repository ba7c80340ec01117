"""A game file for the tests: hidden hands, options of each kind, and moves that are buttons."""

from typing import Annotated, Literal

from msgspec import Meta

from gamenight.kit import (
    Cell,
    Ended,
    Fact,
    Game,
    Layout,
    Move,
    Options,
    Row,
    Seat,
    State,
    Turn,
    View,
)

COLOURS = ("red", "yellow", "green", "blue")


class Choices(Options):
    hand_size: Annotated[int, Meta(ge=1, le=20, title="Cards in a hand")] = 5
    winner: Literal["highest", "lowest"] = "highest"
    points: Literal[1, 10] = 1
    open_hands: bool = False
    stake: Annotated[float, Meta(gt=0)] | None = None
    banned: tuple[int, ...] = ()


class Cards(State):
    options: Choices
    hands: list[list[int]] = []
    played: list[tuple[Seat, int]] = []
    news: str = ""


class Dealt(Fact[Cards], tag="dealt"):
    hands: list[list[int]]

    def apply(self, cards):
        cards.hands, cards.news = [list(hand) for hand in self.hands], "The cards are dealt."


class Played(Fact[Cards], tag="played"):
    seat: Seat
    card: int

    def apply(self, cards):
        cards.hands[self.seat - 1].remove(self.card)
        cards.played.append((self.seat, self.card))
        cards.news = f"A {self.card} is played."


class Knocked(Fact[Cards], tag="knocked"):
    def apply(self, cards):
        cards.news = "<i>Knock</i> knock."


class Play(Move):
    card: int


class Knock(Move):
    """Changes nothing, not even whose turn it is."""

    stalls = True


class Pass(Move):
    pass


class Hand(View):
    own: list[int]
    counts: list[int]
    played: list[tuple[Seat, int]]
    news: str
    legal: list[Play | Knock | Pass]


def begin(cards, begin, chance):
    size = cards.options.hand_size
    deck = chance.sample(range(10, 200), size * cards.seats)
    yield Dealt([sorted(deck[seat :: cards.seats]) for seat in range(cards.seats)])
    yield Turn(1)


def decide(cards, seat, move, chance):
    if isinstance(move, Knock):
        yield Knocked()
        return
    if isinstance(move, Play):
        yield Played(seat, move.card)
    if seat < cards.seats or all(cards.hands):
        yield Turn(cards.after(seat))
    else:
        best = max if cards.options.winner == "highest" else min
        yield Ended([best(cards.played, key=lambda play: play[1])[0]])


def view(cards, seat) -> Hand:
    own = list(cards.hands[seat - 1]) if seat else []
    counts = [len(hand) for hand in cards.hands]
    return Hand(own, counts, list(cards.played), cards.news, [*map(Play, own), Knock(), Pass()])


def layout(hand, names):
    table = [Cell(str(card), seat=seat) for seat, card in hand.played[-len(names) :]]
    own = [Cell(str(card), Play(card), colour=COLOURS[card % 4]) for card in hand.own]
    return Layout(
        [Row(table, "Played"), Row(own, "Your hand")],
        prompt="Play a card",
        news=hand.news,
        notes={seat: f"{count} left" for seat, count in enumerate(hand.counts, 1)},
    )


def lowest(hand, chance, memory):
    return hand.legal[0]


GAME = Game(
    id="high_card",
    title="High Card",
    about="Play the <b>best</b> card.",
    rules="Play a card,\nor pass.\n\nThe <b>best</b> card wins.",
    seats=range(1, 9),
    state=Cards,
    begin=begin,
    decide=decide,
    view=view,
    layout=layout,
    public_options=("hand_size", "winner", "points", "open_hands", "stake"),
    bots={"lowest": lowest},
)
