"""Teams that take latecomers, in one phase after another whose terms the options set."""

from gamenight import kit
from gamenight.kit import Chance, Facts, Seat


class Terms(kit.Options):
    asked: tuple[Seat, ...] = (1, 2)
    seconds: float | None = None
    secret: bool = False
    rounds: int = 3
    first_a_turn: bool = False


class Huddle(kit.State):
    options: Terms
    teams: dict[Seat, str | None] = {}
    changes: list[tuple[Seat, str]] = []


class Joined(kit.Fact[Huddle], tag="joined"):
    seat: Seat
    team: str | None

    def apply(self, huddle: Huddle) -> None:
        huddle.teams[self.seat] = self.team


class Changed(kit.Fact[Huddle], tag="changed"):
    seat: Seat
    kind: str

    def apply(self, huddle: Huddle) -> None:
        huddle.changes.append((self.seat, self.kind))


class Nod(kit.Move):
    pass


class View(kit.View):
    round: int
    teams: list[str | None]
    changes: list[tuple[Seat, str]]
    legal: list[Nod]


def begin(huddle: Huddle, start: kit.Begin, chance: Chance) -> Facts[Huddle]:
    for seat, player in enumerate(start.players, 1):
        yield Joined(seat, player.team)
    yield from [kit.Turn(1)] if huddle.options.first_a_turn else next_round(huddle, chance)


def next_round(huddle: Huddle, chance: Chance) -> Facts[Huddle]:
    terms = huddle.options
    if huddle.turns >= terms.rounds:
        yield kit.Ended([])
    else:
        yield kit.Phase("huddle", terms.asked, terms.seconds, secret=terms.secret)


def decide(huddle: Huddle, seat: Seat, move: Nod, chance: Chance) -> Facts[Huddle]:
    yield from [kit.Done(seat)] if huddle.phase else next_round(huddle, chance)


def people(huddle: Huddle, seat: Seat, change: kit.Change, chance: Chance) -> Facts[Huddle]:
    yield (
        Joined(seat, change.player.team) if change.kind == "joined" else Changed(seat, change.kind)
    )


def view(huddle: Huddle, seat: Seat) -> View:
    return View(huddle.turns, list(huddle.teams.values()), huddle.changes[:], [Nod()])


def faulty(view: View, chance: Chance, memory: kit.Memory) -> Nod:
    raise KeyError(7)


GAME = kit.Game(
    id="huddle",
    seats=range(2, 9),
    teams=kit.Teams("Red", "Blue"),
    late_joins=True,
    state=Huddle,
    begin=begin,
    decide=decide,
    phase_over=next_round,
    people=people,
    view=view,
    bots={"faulty": faulty},
)
