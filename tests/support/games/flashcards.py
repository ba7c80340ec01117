"""A game with both kinds of content: everybody is asked one question."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from gamenight.kit import Content, Ended, Fact, Game, Move, Options, State, Turn, View


class Question(Struct, frozen=True):
    question: Annotated[str, Meta(max_length=120)]
    answers: Annotated[list[str], Meta(min_length=2, max_length=4)]
    correct: list[int]
    seconds: Annotated[float, Meta(ge=1)] = 20
    level: Literal["easy", "hard"] = "easy"
    bonus: bool = False

    def __post_init__(self):
        if not all(1 <= number <= len(self.answers) for number in self.correct):
            raise ValueError("there is no answer with that number")


STARTER_PACK = (Question("Legs of a spider?", ["six", "eight"], [2]),) * 2 + (
    Question("Unasked?", ["pack secret", "no"], [1]),
)


class Rules(Options):
    questions: Annotated[Content[Question], Meta(title="Questions")] = STARTER_PACK
    cheers: Content[Annotated[str, Meta(max_length=40)]] = ("Pack cheer!",)


class Round(State):
    options: Rules
    asked: Question | None = None


class Asked(Fact[Round], tag="asked"):
    question: Question

    def apply(self, state):
        state.asked = self.question


class Answer(Move):
    number: int


class Card(View):
    question: str
    legal: list[Answer]


def begin(state, start, chance):
    yield Asked(state.options.questions[0])
    yield Turn(1)


def decide(state, seat, move, chance):
    yield Ended([seat] if move.number in state.asked.correct else [])


def view(state, seat) -> Card:
    return Card(state.asked.question, [Answer(n + 1) for n in range(len(state.asked.answers))])


GAME = Game(id="flashcards", seats=(1,), state=Round, begin=begin, decide=decide, view=view)
