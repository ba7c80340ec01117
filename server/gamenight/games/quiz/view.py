"""What each seat knows of a quiz, and how it is shown."""

from typing import Annotated

from gamenight.games.literals import one_of
from gamenight.games.quiz.questions import PACK
from gamenight.games.quiz.rules import Answer, Quiz
from gamenight.kit import (
    Answered,
    Area,
    Bar,
    Bars,
    Cell,
    Choices,
    Colour,
    Heading,
    Layout,
    Names,
    Paragraph,
    Ranking,
    Say,
    Seat,
    View,
    Words,
)

COLOURS: tuple[Colour, ...] = ("red", "blue", "yellow", "green", "purple", "orange")


class QuizView(View):
    """`picked` is the seat's own answer. What follows `legal` is empty until the reveal."""

    seat: Seat
    phase: Annotated[str, one_of("question", "reveal", "over")]
    round: int
    rounds: int
    question: str
    answers: list[str]
    picked: int | None
    legal: list[Answer]
    correct: list[int] = []
    votes: list[int] = []
    gained: int = 0
    points: dict[Seat, int] = {}


def view(quiz: Quiz, seat: Seat) -> QuizView:
    assert quiz.asked
    phase = quiz.phase if quiz.winners is None else "over"
    numbers, picks = range(1, len(quiz.asked.answers) + 1), list(quiz.picks.values())
    revealed = quiz.phase != "question"  # the host may end the match during one
    return QuizView(
        seat=seat,
        phase=phase,
        round=quiz.round,
        rounds=quiz.rounds,
        question=quiz.asked.question,
        answers=quiz.asked.answers[:],
        picked=quiz.picks.get(seat),
        legal=[Answer(number) for number in numbers],
        correct=quiz.asked.correct[:] if revealed else [],
        votes=[picks.count(number) for number in numbers] if revealed else [],
        gained=quiz.gains.get(seat, 0) if revealed else 0,
        points={each: quiz.points.get(each, 0) for each in quiz.every_seat()}
        if phase != "question"
        else {},
    )


def layout(view: QuizView, names: Names) -> Layout:
    if view.phase == "over":
        return Layout([Heading(Say("over")), Ranking(view.points)])
    answers = [(n, PACK.words(text, of=view.question)) for n, text in enumerate(view.answers, 1)]
    areas: list[Area] = [Heading(PACK.words(view.question))]
    if view.phase == "question":
        cells = [
            Cell(text, Answer(n), colour=COLOURS[n - 1], marked=n == view.picked)
            for n, text in answers
        ]
        progress = Say("progress", round=view.round, rounds=view.rounds)
        return Layout([*areas, Choices(cells), Answered(progress)], Say("pick"))
    if view.seat:
        areas.append(Paragraph(_verdict(view)))
    bars = [
        Bar(text, view.votes[n - 1], colour=COLOURS[n - 1], marked=n in view.correct)
        for n, text in answers
    ]
    return Layout([*areas, Bars(bars), Ranking(view.points)])


def _verdict(view: QuizView) -> Words:
    if view.picked is None:
        return Say("no_answer")
    return Say("right", points=view.gained) if view.picked in view.correct else Say("wrong")
