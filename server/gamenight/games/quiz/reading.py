"""A host's own questions, from a sheet with one in each row."""

import re
import unicodedata
from collections.abc import Iterator

from gamenight.games.quiz.headings import LETTERS, are_kahoots, heading
from gamenight.games.quiz.questions import (
    LONGEST_ANSWER,
    LONGEST_QUESTION,
    MOST_ANSWERS,
    MOST_SECONDS,
    Question,
)
from gamenight.games.quiz.templates import TEMPLATES
from gamenight.kit import ContentReader, Unusable, quoted, table_in

_BETWEEN_TEXTS = re.compile(r"[,;|\n]")
# Where the comma is a decimal sign, a spreadsheet makes the number 1.3 of `1,3`.
_BETWEEN_PLACES = re.compile(r"[,;|\n/&+]| (?:and|und|y|et|e) |(?<=\d)[. ](?=\d)")
_PLACE = re.compile(rf"(?:[^\W\d]{{2,}} ?)?[#(]?(?:(\d\d?)|(?<![a-z])([{LETTERS}]))[.)번]?")
"""`2`, `#2`, `b)` or `Answer 2`."""
_SECONDS = re.compile(r"(\d{1,6}(?:[.,]\d\d?)?) ?(?:s|se[cgk]\w*|초)?\.?", re.IGNORECASE)
_LONGEST_LIST_OF_PLACES = 100


def read_questions(text: str) -> Iterator[Question]:
    (top, headings), *rows = table_in(text, _columns_named)
    columns = _Columns(top, headings)
    # A template has its rows numbered, and perhaps timed, before they are filled.
    return (columns.question_in(row, cells) for row, cells in rows if columns.are_filled(cells))


READER = ContentReader(read=read_questions, template=TEMPLATES)


def _columns_named(row: list[str]) -> int:
    """Numbers and letters alone make no row of headings."""
    columns = {heading(cell).column for cell in row if cell} - {None}
    return len(columns) if columns - {"answer"} else 0


class _Columns:
    def __init__(self, row: int, headings: list[str]) -> None:
        named = list(map(heading, headings))

        def places(column: str) -> list[int]:
            return [place for place, each in enumerate(named) if each.column == column]

        answers, correct, self._wrong = places("answer"), places("correct"), places("wrong")
        labelled = [place for place in answers if named[place].number is not None]
        if labelled or self._wrong:
            # Beside `A`, `B` and `C`, a bare `Answer` is the right one.
            correct += [place for place in answers if place not in labelled]
            answers = sorted(labelled, key=lambda place: named[place].number or 0)
        numbers = [named[place].number for place in answers if labelled]
        are_in_order = numbers == list(range(1, len(numbers) + 1))
        are_few = len(answers + self._wrong) <= len(LETTERS)
        is_one_layout = bool(answers) != bool(self._wrong)

        question, self._seconds = places("question"), places("seconds")
        faults = {
            "question": len(question) != 1,
            "answers": not (is_one_layout and are_in_order and are_few),
            "correct": len(correct) != 1,
            "seconds": len(self._seconds) > 1,
        }
        for column, is_wrong in faults.items():
            if is_wrong:
                wanted = "A, B, C or 1, 2, 3 for the answers" if column == "answers" else column
                cause = f"row {row} needs the heading {wanted}, once"
                raise Unusable(cause, "quiz_heading", row=row, column=column)
        self._question, self._answers, self._correct = question[0], answers, correct[0]
        self._only_places = are_kahoots(headings)

    def are_filled(self, cells: list[str]) -> bool:
        return any(cells[n] for n in (self._question, self._correct, *self._answers, *self._wrong))

    def question_in(self, row: int, cells: list[str]) -> Question:
        question, named = cells[self._question], cells[self._correct]
        if not question:
            raise Unusable(f"row {row} has no question", "quiz_no_question", row=row)
        if not named:
            raise Unusable(f"row {row} names no right answer", "quiz_no_right_answer", row=row)
        answers = [cells[place] for place in self._answers or (self._correct, *self._wrong)]
        _check_sizes(row, question, answers)
        if self._wrong:
            # In the alphabet's order, which tells nothing. As given, the right one would be first.
            answers.sort(key=str.casefold)
            right = {place for place, answer in enumerate(answers) if answer == named}
        else:
            right = _right_ones(row, named, answers, self._only_places)
        given = [place for place, answer in enumerate(answers) if answer]
        return Question(
            question,
            [answers[place] for place in given],
            [number for number, place in enumerate(given, 1) if place in right],
            _seconds(row, cells[self._seconds[0]]) if self._seconds else None,
        )


def _check_sizes(row: int, question: str, answers: list[str]) -> None:
    if not 2 <= len(answers) - answers.count("") <= MOST_ANSWERS:
        cause = f"row {row} needs 2 to {MOST_ANSWERS} answers"
        raise Unusable(cause, "quiz_answer_count", row=row)
    for text, limit in (question, LONGEST_QUESTION), (max(answers, key=len), LONGEST_ANSWER):
        if len(text) > limit:
            cause = f"row {row} has {quoted(text)}, which is over {limit} characters"
            raise Unusable(cause, "quiz_too_long", row=row, cell=text[:20], limit=limit)


def _right_ones(row: int, named: str, answers: list[str], only_places: bool) -> set[int]:
    """By their places from 0, in which an empty cell counts."""
    by_place = _by_place(named, answers)
    by_text = set() if only_places else _by_text(named, answers)
    if by_place and by_text and _texts(by_place, answers) != _texts(by_text, answers):
        first, second = _texts(by_place, answers), _texts(by_text, answers)
        as_first, as_second = (
            ", ".join(f"#{place + 1}" for place in sorted(each)) for each in (by_place, by_text)
        )
        raise Unusable(
            f"row {row} has {quoted(named)} as its right answer, which can be the position of "
            f"{quoted(first)} or the text {quoted(second)}; write {as_first} or {as_second}",
            "quiz_ambiguous",
            row=row,
            cell=named[:40],
            first=first[:40],
            second=second[:40],
            as_first=as_first,
            as_second=as_second,
        )
    if not (by_place or by_text):
        cause = f"row {row} has {quoted(named)} as its right answer, which names no answer"
        raise Unusable(cause, "quiz_no_such_answer", row=row, cell=named[:40])
    return by_place | by_text


def _texts(places: set[int], answers: list[str]) -> str:
    return ", ".join(dict.fromkeys(answers[place] for place in sorted(places)))


def _by_place(named: str, answers: list[str]) -> set[int]:
    """Empty unless every part of the cell is the number or letter of an answer."""
    if len(named) > _LONGEST_LIST_OF_PLACES:
        return set()
    places = set()
    for part in _parts(_BETWEEN_PLACES, _folded(named).removesuffix(".0")):
        found = _PLACE.fullmatch(part)
        if not found or (part[:2].isalpha() and heading(part).column != "answer"):
            return set()
        places.add(int(found[1]) - 1 if found[1] else LETTERS.index(found[2]))
    return places if all(0 <= n < len(answers) and answers[n] for n in places) else set()


def _by_text(named: str, answers: list[str]) -> set[int]:
    """Empty unless the cell, or every part of it, is an answer. Case counts only if it must."""
    for parts in ([named], _parts(_BETWEEN_TEXTS, named)):
        for form in (str, _folded):
            wanted, offered = set(map(form, parts)), list(map(form, answers))
            if wanted and wanted <= set(offered):
                return {place for place, answer in enumerate(offered) if answer in wanted}
    return set()


def _parts(between: re.Pattern[str], text: str) -> list[str]:
    return [part.strip() for part in between.split(text) if part.strip()]


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def _seconds(row: int, cell: str) -> float | None:
    if not cell:
        return None
    found = _SECONDS.fullmatch(_folded(cell))
    if found and 1 <= (seconds := float(found[1].replace(",", "."))) <= MOST_SECONDS:
        return seconds
    cause = f"row {row} has {quoted(cell)} for its seconds, which must be from 1 to {MOST_SECONDS}"
    raise Unusable(cause, "quiz_seconds", row=row, least=1, most=MOST_SECONDS)
