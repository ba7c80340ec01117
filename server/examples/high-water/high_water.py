"""High Water: hidden cards, dice, an option, and two to four seats that move at once."""

from collections import Counter
from typing import Annotated

import msgspec

from gamenight.kit import (
    Begin,
    Cell,
    Chance,
    Ended,
    Fact,
    Facts,
    Game,
    Layout,
    Memory,
    Move,
    Names,
    Options,
    Row,
    Seat,
    State,
    Turn,
    View,
)

DECK = list(range(2, 14)) * 3  # nine cards each for four seats


class HouseRules(Options):
    rounds: Annotated[int, msgspec.Meta(ge=1, le=9)] = 6


class Shore(State):
    options: HouseRules
    hands: dict[Seat, list[int]] = {}  # of those still playing
    built: dict[Seat, int] = {}  # face down
    points: dict[Seat, int] = {}
    forecast: int = 0
    last: "Flooded | None" = None

    def awaited(self) -> list[Seat]:
        return [seat for seat in self.hands if seat not in self.built]


class Dealt(Fact[Shore], tag="dealt"):
    seat: Seat
    cards: list[int]

    def apply(self, shore: Shore) -> None:
        shore.hands[self.seat] = list(self.cards)  # a copy: the hand will change, the fact must not
        shore.points[self.seat] = 0


class Forecast(Fact[Shore], tag="forecast"):
    die: int

    def apply(self, shore: Shore) -> None:
        shore.forecast = self.die


class Built(Fact[Shore], tag="built"):
    seat: Seat
    card: int

    def apply(self, shore: Shore) -> None:
        shore.hands[self.seat].remove(self.card)
        shore.built[self.seat] = self.card


class Flooded(Fact[Shore], tag="flooded"):
    water: int
    houses: dict[Seat, int]
    scorers: list[Seat]

    def apply(self, shore: Shore) -> None:
        for seat in self.scorers:
            shore.points[seat] += self.water
        shore.built, shore.last = {}, self


class Left(Fact[Shore], tag="left"):
    seat: Seat

    def apply(self, shore: Shore) -> None:
        del shore.hands[self.seat]
        shore.built.pop(self.seat, None)


class Build(Move):
    """Lay a card face down: the height of your house."""

    card: int


def begin(shore: Shore, start: Begin, chance: Chance) -> Facts[Shore]:
    deck = chance.sample(DECK, len(DECK))
    for seat in shore.every_seat():
        yield Dealt(seat, sorted(deck.pop() for _ in range(shore.options.rounds)))
    yield from new_round(chance)


def new_round(chance: Chance) -> Facts[Shore]:
    yield Forecast(chance.randint(1, 6))
    yield Turn(1)  # for a fresh clock; `awaited` says who moves


def decide(shore: Shore, seat: Seat, move: Build, chance: Chance) -> Facts[Shore]:
    yield Built(seat, move.card)
    if not shore.awaited():
        yield from flood(shore, chance)


def flood(shore: Shore, chance: Chance) -> Facts[Shore]:
    water = shore.forecast + chance.randint(1, 6)
    lowest_dry = min((card for card in shore.built.values() if card > water), default=None)
    scorers = [seat for seat in shore.hands if shore.built[seat] == lowest_dry]
    yield Flooded(water, dict(shore.built), scorers)
    if any(shore.hands.values()):
        yield from new_round(chance)
    else:
        yield Ended(winners(shore))


def winners(shore: Shore) -> list[Seat]:
    most = max(shore.points[seat] for seat in shore.hands)
    return [seat for seat in shore.hands if shore.points[seat] == most]


def leave(shore: Shore, seat: Seat, chance: Chance) -> Facts[Shore]:
    yield Left(seat)
    if len(shore.hands) == 1:
        yield Ended(list(shore.hands))
    elif not shore.awaited():  # the others were waiting only for this seat
        yield from flood(shore, chance)


class ShoreView(View):
    seat: Seat
    playing: list[Seat]
    rounds_left: int  # with this one
    hand: list[int]
    house: int | None  # this seat's own, while it is face down
    have_built: list[Seat]
    forecast: int
    points: dict[Seat, int]
    last: Flooded | None
    legal: list[Build]


def view(shore: Shore, seat: Seat) -> ShoreView:
    hand = shore.hands.get(seat, [])  # a spectator is seat 0, and has none
    return ShoreView(
        seat=seat,
        playing=list(shore.hands),
        rounds_left=max(len(cards) for cards in shore.hands.values()),
        hand=list(hand),
        house=shore.built.get(seat),
        have_built=sorted(shore.built),
        forecast=shore.forecast,
        points=dict(shore.points),
        last=shore.last,
        legal=[Build(card) for card in sorted(set(hand))],
    )


def layout(view: ShoreView, names: Names) -> Layout:
    areas, news = [Row([Cell(str(view.forecast), colour="blue")], "First die")], ""
    if last := view.last:
        houses = [Cell(str(card), seat=seat) for seat, card in sorted(last.houses.items())]
        areas.append(Row(houses, f"Last round, with the water at {last.water}"))
        scorers = " and ".join(names[seat] for seat in last.scorers) or "nobody"
        news = f"The water rose to {last.water}, and {scorers} scored."
    if view.house:
        areas.append(Row([Cell(str(view.house))], "Your house"))
    if view.hand:
        areas.append(Row([Cell(str(card), Build(card)) for card in view.hand], "Your hand"))
    notes = {seat: f"{points} points" for seat, points in view.points.items()}
    return Layout(areas, prompt="Build just above the water", news=news, notes=notes)


def sample(view: ShoreView, seen: object, chance: Chance) -> Shore:
    """The others' cards are dealt from those that this seat neither holds nor has just seen."""
    house = [view.house] if view.house else []
    shown = view.last.houses.values() if view.last else ()
    deck = list((Counter(DECK) - Counter([*view.hand, *house, *shown])).elements())
    chance.shuffle(deck)
    shore = Shore(options=HouseRules(), seats=len(view.points), points=dict(view.points))
    shore.forecast, shore.last = view.forecast, view.last
    for seat in view.playing:
        own = seat == view.seat
        cards = house + view.hand if own else [deck.pop() for _ in range(view.rounds_left)]
        if seat in view.have_built:
            shore.built[seat] = cards.pop(0)
        shore.hands[seat] = cards
    if not view.rounds_left or len(view.playing) == 1:
        shore.winners = winners(shore)
    return shore


def careful(view: ShoreView, chance: Chance, memory: Memory) -> Build:
    """The lowest card that is likely to stay dry, or else the one that is least missed."""
    return next((move for move in view.legal if move.card > view.forecast + 4), view.legal[0])


GAME = Game(
    id="high_water",
    about="Build as low as you dare, and stay dry.",
    rules="""
        Everyone gets a card for each round, from 2 to 13. A round starts with one die. Then all
        lay a card face down: the height of their house. A second die is rolled, and the water
        rises to the sum of both.

        The lowest house above the water scores the water's height, and equal houses all score.
        When the cards are gone, the most points win. Whoever leaves is out.
    """,
    seats=(2, 3, 4),
    state=Shore,
    begin=begin,
    decide=decide,
    leave=leave,
    view=view,
    layout=layout,
    sample=sample,
    bots={"careful": careful},
)
