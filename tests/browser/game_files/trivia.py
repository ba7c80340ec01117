"""Long questions with six answers, for two teams."""

from gamenight import kit
from gamenight.kit import Chance, Facts, Phase, Seat

QUESTIONS = (
    "Which of these instruments has the most strings, as it is built for a concert orchestra?",
    "And which has the fewest?",
)
ANSWERS = (
    "The harp",
    "The grand piano, with its lid open",
    "The double bass",
    "A twelve-string guitar",
    "The harpsichord",
    "The hurdy-gurdy, drones and all",
)
COLOURS = ("red", "blue", "yellow", "green", "purple", "orange")
RIGHT = 2


class Pace(kit.Options):
    reveal_seconds: int = 600


class Round(kit.State):
    options: Pace
    asked: int = 0
    answers: dict[Seat, int] = {}
    points: dict[Seat, int] = {}


class Asked(kit.Fact[Round], tag="asked"):
    def apply(self, round: Round) -> None:
        round.asked += 1
        round.answers = {}


class Answered(kit.Fact[Round], tag="answered"):
    seat: Seat
    number: int

    def apply(self, round: Round) -> None:
        round.answers[self.seat] = self.number
        points = 1000 + self.seat if self.number == RIGHT else 0
        round.points[self.seat] = round.points.get(self.seat, 0) + points


class Answer(kit.Move):
    number: int


def ask(round: Round, *_: object) -> Facts[Round]:
    yield Asked()
    yield Phase("question", round.every_seat(), 600)


def decide(round: Round, seat: Seat, move: Answer, chance: Chance) -> Facts[Round]:
    yield Answered(seat, move.number)
    yield kit.Done(seat)


def phase_over(round: Round, chance: Chance) -> Facts[Round]:
    if round.phase == "question":
        yield Phase("reveal", seconds=round.options.reveal_seconds)
    elif round.asked < len(QUESTIONS):
        yield from ask(round)
    else:
        yield kit.Ended([max(round.points, key=round.points.__getitem__)])


class View(kit.View):
    question: str
    answers: list[int] | None
    points: dict[Seat, int]
    legal: list[Answer]


def view(round: Round, seat: Seat) -> View:
    shown = round.phase != "question"
    return View(
        QUESTIONS[round.asked - 1],
        list(round.answers.values()) if shown else None,
        dict(round.points) if shown else {},
        [Answer(number) for number in range(1, 7)],
    )


def layout(view: View, names: kit.Names) -> kit.Layout:
    heading, answers = kit.Heading(view.question), enumerate(zip(ANSWERS, COLOURS, strict=True), 1)
    if view.answers is None:
        cells = [kit.Cell(text, Answer(n), colour=colour) for n, (text, colour) in answers]
        return kit.Layout([heading, kit.Choices(cells), kit.Answered()])
    bars = [
        kit.Bar(text, view.answers.count(n), colour=colour, marked=n == RIGHT)
        for n, (text, colour) in answers
    ]
    return kit.Layout([heading, kit.Bars(bars), kit.Ranking(view.points, "Standings")])


GAME = kit.Game(
    id="trivia",
    title="Liar's Trivia",
    texts={
        "en": {"team.owls": "Owls", "team.foxes": "Foxes"},
        "de": {"team.owls": "Eulen", "team.foxes": "Füchse"},
    },
    colour="blue",
    seats=range(2, 101),
    teams=kit.Teams("owls", "foxes", least=4),
    state=Round,
    begin=ask,
    decide=decide,
    phase_over=phase_over,
    scores=lambda round: round.points,
    view=view,
    layout=layout,
)
