"""Hidden hands, and everyone moves at once. Its view has no seat and no events."""

from gamenight import kit
from gamenight.kit import Cell, Chance, Facts, Row, Seat

ROUNDS = 3


class Table(kit.State):
    hands: dict[Seat, list[int]] = {}
    sealed: dict[Seat, int] = {}
    shown: dict[Seat, int] = {}
    tricks: dict[Seat, int] = {}

    def awaited(self) -> list[Seat]:
        return [seat for seat, hand in self.hands.items() if hand and seat not in self.sealed]


class Dealt(kit.Fact[Table], tag="dealt"):
    hands: dict[Seat, list[int]]

    def apply(self, table: Table) -> None:
        table.hands = {seat: hand[:] for seat, hand in self.hands.items()}
        table.tricks = dict.fromkeys(self.hands, 0)


class Sealed(kit.Fact[Table], tag="sealed"):
    seat: Seat
    card: int

    def apply(self, table: Table) -> None:
        table.hands[self.seat].remove(self.card)
        table.sealed[self.seat] = self.card


class Shown(kit.Fact[Table], tag="shown"):
    def apply(self, table: Table) -> None:
        table.shown, table.sealed = table.sealed, {}
        table.tricks[max(table.shown, key=table.shown.__getitem__)] += 1
        table.turns += 1


class Play(kit.Move):
    card: int


def begin(table: Table, start: kit.Begin, chance: Chance) -> Facts[Table]:
    deck = chance.sample(range(100, 1000), table.seats * ROUNDS)
    yield Dealt({n + 1: sorted(deck[n :: table.seats]) for n in range(table.seats)})


def decide(table: Table, seat: Seat, move: Play, chance: Chance) -> Facts[Table]:
    yield Sealed(seat, move.card)
    if not table.awaited():
        yield Shown()
    if not any(table.hands.values()):
        most = max(table.tricks.values())
        yield kit.Ended([each for each, tricks in table.tricks.items() if tricks == most])


class View(kit.View):
    hand: list[int]
    sealed: frozenset[Seat]
    shown: dict[Seat, int]
    tricks: dict[Seat, int]
    legal: list[Play]


def view(table: Table, seat: Seat) -> View:
    hand = table.hands.get(seat, [])
    legal = [Play(card) for card in hand]
    return View(hand[:], frozenset(table.sealed), dict(table.shown), dict(table.tricks), legal)


def layout(view: View, names: kit.Names) -> kit.Layout:
    shown = [Cell(str(card), seat=seat) for seat, card in view.shown.items()]
    hand = [Cell(str(card), Play(card), colour="green") for card in view.hand]
    return kit.Layout(
        [Row(shown, "Last trick"), Row(hand, "Your hand")],
        prompt="Seal a card",
        news=f"{names[max(view.shown, key=view.shown.__getitem__)]} took it." if shown else "",
        notes={seat: f"tricks: {tricks}" for seat, tricks in view.tricks.items()},
    )


def lowest(view: View, chance: Chance, memory: kit.Memory) -> Play:
    return view.legal[0]


GAME = kit.Game(
    id="sealed_cards",
    seats=(2, 3),
    state=Table,
    begin=begin,
    decide=decide,
    view=view,
    layout=layout,
    bots={"lowest": lowest},
)
