"""A question, everybody's answers, the reveal; and the next question."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from gamenight.games.quiz.questions import STARTER_PACK, Question
from gamenight.kit import (
    Begin,
    Chance,
    Content,
    Done,
    Ended,
    Fact,
    Facts,
    Move,
    Pace,
    Seat,
    Seconds,
    State,
    leaders,
    least_used,
)

MOST_POINTS = 1000
"""For a right answer at once. One at the last moment scores half."""


class Rules(Pace):
    seconds: Seconds = 20
    reveal_seconds: Seconds = 10
    rounds: Annotated[int, Meta(ge=1, le=1000)] = 10
    questions: Content[Question] = STARTER_PACK
    shuffle: bool = False

    @property
    def has_own_questions(self) -> bool:
        return self.questions != STARTER_PACK


class Quiz(State):
    options: Rules
    rounds: int = 0
    round: int = 0
    used: list[int] = []
    """The places in the list of the questions that this room has had."""
    asked: Question | None = None
    picks: dict[Seat, int] = {}
    gains: dict[Seat, int] = {}
    """They are added at the reveal, or a score would tell who is right."""
    points: dict[Seat, int] = {}

    def bot_waits(self, seat: Seat) -> float:
        """About as long as people take to read, so that they can be quicker."""
        return self.options.bot_delay * (4 + (seat + self.round) % 5)


class Begun(Fact[Quiz], tag="begun"):
    rounds: int
    used: list[int]

    def apply(self, quiz: Quiz) -> None:
        quiz.rounds, quiz.used = self.rounds, list(self.used)


class Asked(Fact[Quiz], tag="asked"):
    place: int
    question: Question

    def apply(self, quiz: Quiz) -> None:
        quiz.used.append(self.place)
        quiz.round, quiz.asked = quiz.round + 1, self.question
        quiz.picks, quiz.gains = {}, {}


class Picked(Fact[Quiz], tag="picked"):
    seat: Seat
    answer: int
    points: int

    def apply(self, quiz: Quiz) -> None:
        quiz.picks[self.seat], quiz.gains[self.seat] = self.answer, self.points


class Revealed(Fact[Quiz], tag="revealed"):
    def apply(self, quiz: Quiz) -> None:
        for seat, gain in quiz.gains.items():
            quiz.points[seat] = quiz.points.get(seat, 0) + gain


class Answer(Move):
    """Pick an answer, counted from 1."""

    n: int


def begin(quiz: Quiz, start: Begin, chance: Chance) -> Facts[Quiz]:
    rules = quiz.options
    if rules.has_own_questions:
        yield Begun(len(rules.questions), [])
    else:
        had = start.previous.used if isinstance(start.previous, Quiz) else []
        yield Begun(min(rules.rounds, len(rules.questions)), had[-len(rules.questions) :])
    yield from ask(quiz, chance)


def ask(quiz: Quiz, chance: Chance) -> Facts[Quiz]:
    rules = quiz.options
    if rules.has_own_questions and not rules.shuffle:
        place = quiz.round
        question = rules.questions[place]
    else:
        place = least_used(len(rules.questions), quiz.used, chance)
        question = shuffled(rules.questions[place], chance)
    yield Asked(place, question)
    yield rules.phase("question", quiz.remaining(), grace=1 / 5, seconds=question.seconds)


def shuffled(question: Question, chance: Chance) -> Question:
    order = chance.sample(range(1, len(question.answers) + 1), len(question.answers))
    correct = [new for new, old in enumerate(order, 1) if old in question.correct]
    return replace(question, answers=[question.answers[old - 1] for old in order], correct=correct)


def decide(quiz: Quiz, seat: Seat, move: Answer, chance: Chance) -> Facts[Quiz]:
    assert quiz.asked
    seconds = quiz.asked.seconds or quiz.options.seconds
    lateness = min(1, quiz.elapsed / seconds) if seconds else 0
    points = round(MOST_POINTS * (1 - lateness / 2)) if move.n in quiz.asked.correct else 0
    yield Picked(seat, move.n, points)
    yield Done(seat)


def phase_over(quiz: Quiz, chance: Chance) -> Facts[Quiz]:
    if quiz.phase == "question":
        yield Revealed()
        yield quiz.options.reveal("reveal")
    elif quiz.round < quiz.rounds:
        yield from ask(quiz, chance)
    else:
        yield Ended(leaders(quiz.points))
