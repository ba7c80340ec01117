"""Tug of War, a short example of teams, a blank and late joins."""

from collections import Counter
from typing import Annotated

from msgspec import Meta

from gamenight import kit
from gamenight.kit import BLANK, Chance, Done, Ended, Facts, Phase, Say, Seat

TEAMS = ("Red", "Blue")
ROUNDS = 5


class Rope(kit.State):
    rounds: int = 0
    pulls: dict[Seat, int] = {}
    points: dict[str, int] = {}


class Pulled(kit.Fact[Rope], tag="pulled"):
    seat: Seat
    strength: int

    def apply(self, rope: Rope) -> None:
        rope.pulls[self.seat] = self.strength


class Counted(kit.Fact[Rope], tag="counted"):
    gains: dict[str, int]

    def apply(self, rope: Rope) -> None:
        rope.points = {team: rope.points.get(team, 0) + self.gains[team] for team in TEAMS}
        rope.rounds, rope.pulls = rope.rounds + 1, {}


class Pull(kit.Move):
    strength: Annotated[int, Meta(ge=1, le=10)] = BLANK


def begin(rope: Rope, start: kit.Begin, chance: Chance) -> Facts[Rope]:
    yield Phase("pull", rope.every_seat(), seconds=20)


def decide(rope: Rope, seat: Seat, move: Pull, chance: Chance) -> Facts[Rope]:
    yield Pulled(seat, move.strength)
    yield Done(seat)


def phase_over(rope: Rope, chance: Chance) -> Facts[Rope]:
    if rope.phase == "pull":
        yield Counted({team: best_pull(rope, team) for team in TEAMS})
        yield Phase("standings", seconds=5)
    elif rope.rounds < ROUNDS:
        yield Phase("pull", rope.every_seat(), seconds=20)
    else:
        best = max(rope.points.values())
        yield Ended([seat for seat in rope.every_seat() if rope.points[rope.team_of(seat)] == best])


def best_pull(rope: Rope, team: str) -> int:
    pickers = Counter(rope.pulls.values())
    pulls = (rope.pulls[seat] for seat in rope.members(team) if seat in rope.pulls)
    return max((each for each in pulls if pickers[each] == 1), default=0)


class View(kit.View):
    phase: str
    points: dict[str, int]
    legal: list[Pull]


def view(rope: Rope, seat: Seat) -> View:
    return View(rope.phase, dict(rope.points), [Pull()])


def layout(view: View, names: kit.Names) -> kit.Layout:
    shown = kit.Ranking(view.points) if view.phase == "standings" else kit.Answered()
    return kit.Layout([kit.Heading(Say(view.phase)), kit.Ask(Pull()), shown])


ENGLISH = {
    "title": "Tug of War",
    "rules": "Pick a number. Your team scores its highest one that nobody else has picked.",
    "pull": "How hard do you pull?",
    "standings": "The standings",
    "team.Red": "The reds",
    "team.Blue": "The blues",
}

GAME = kit.Game(
    id="tug",
    texts={"en": ENGLISH},
    seats=range(2, 21),
    teams=kit.Teams(*TEAMS),
    late_joins=True,
    state=Rope,
    begin=begin,
    decide=decide,
    phase_over=phase_over,
    view=view,
    layout=layout,
)
