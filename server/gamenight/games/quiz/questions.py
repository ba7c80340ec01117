"""What a question is, and those that come with the game. They are model-made."""

from typing import Annotated

from msgspec import Meta, Struct

from gamenight.kit import Pack

LONGEST_QUESTION = 300
LONGEST_ANSWER = 120
MOST_ANSWERS = 6
MOST_SECONDS = 3600

Answer = Annotated[str, Meta(min_length=1, max_length=LONGEST_ANSWER)]


class Question(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Any one of `correct` is right. They count from 1."""

    question: Annotated[str, Meta(min_length=1, max_length=LONGEST_QUESTION)]
    answers: Annotated[list[Answer], Meta(min_length=2, max_length=MOST_ANSWERS)]
    correct: Annotated[list[int], Meta(min_length=1, max_length=MOST_ANSWERS)]
    seconds: Annotated[float, Meta(gt=0, le=MOST_SECONDS)] | None = None

    def __post_init__(self) -> None:
        if not all(1 <= number <= len(self.answers) for number in self.correct):
            raise ValueError(f"`correct` lists numbers from 1 to {len(self.answers)}")


PACK = Pack(__file__, "questions")
"""In each entry the right answer comes first."""
STARTER_PACK = tuple(Question(text, answers, [1]) for text, *answers in PACK.entries.values())
