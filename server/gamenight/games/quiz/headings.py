"""What a sheet of questions calls its columns, in the app's languages."""

import re
import unicodedata
from typing import NamedTuple

LETTERS = "abcdefghij"

# They are matched against `_plain` texts, which have no accents and no spaces.
_ANSWER = (
    "(?:answers?|options?|choices?|alternatives?|antwort(?:en|moglichkeit)?|auswahl|respuestas?"
    "|opcion|alternativa|reponses?|choix|proposition|respostas?|opcao|답변?|보기|선택지?)"
)
_RIGHT = "(?:correct[aeo]?s?|right|(?:richtig|korrekt)e?|bonnes?|corret[ao]s?|certas?)"
_WRONG = (
    "(?:incorrect[aeo]?s?|wrong|distractors?|falsche?|mauvaises?|fausses?|errad[ao]s?"
    "|incorret[ao]s?|오답)"
)
_LABEL = rf"(?:#|n[or]?)?(?P<label>\d\d?|[{LETTERS}])번?"
_COLUMNS = {
    "question": "questions?(?:text)?|fragen?|fragetext|preguntas?|perguntas?|quest(?:ao|oes)"
    "|enunciado|질문|문제|문항",
    "correct": f"{_RIGHT}{_ANSWER}?|{_ANSWER}{_RIGHT}|(?:answer)?key|solution|losung(?:en)?"
    "|solucion|solucao|gabarito|정답(?:번호)?",
    "wrong": f"(?:{_WRONG}{_ANSWER}?|{_ANSWER}{_WRONG})(?:{_LABEL})?",
    "answer": f"{_ANSWER}|{_ANSWER}?{_LABEL}{_ANSWER}?",
    "seconds": "(?:timein)?seconds|time(?:limit)?|sekunden|zeit(?:limit)?|segundos|secondes|duree"
    "|(?:limitede)?(?:tiempo|temps|tempo)(?:limite)?|초|(?:제한)?시간(?:제한)?",
}
_PATTERNS = {column: re.compile(pattern) for column, pattern in _COLUMNS.items()}
_REMARK = re.compile(r"\((?:s|n|es|en|초)\)|\([^)]{2}.*|\s[-–—]\s+[^\W\d]{2}.*", re.DOTALL)
"""As in `Correct answer(s) - choose at least one` and `Time limit (sec)`."""
_KAHOOTS = re.compile(r"max\.? \d+ characters|choose at least one", re.IGNORECASE)


class Heading(NamedTuple):
    column: str | None
    number: int | None = None
    """An answer's, from 1."""


def heading(cell: str) -> Heading:
    """A cell that is no heading has no `column`."""
    name = _plain(_REMARK.sub("", unicodedata.normalize("NFKC", cell[:200]).casefold()))
    for column, pattern in _PATTERNS.items():
        if found := pattern.fullmatch(name):
            if not (label := found.groupdict().get("label")):
                return Heading(column)
            return Heading(column, int(label) if label.isdigit() else LETTERS.index(label) + 1)
    return Heading(None)


def are_kahoots(headings: list[str]) -> bool:
    return any(map(_KAHOOTS.search, headings))


def _plain(text: str) -> str:
    """`#` stays, since `Question #` is a column of numbers."""
    return unicodedata.normalize("NFC", re.sub(r"[^\w#]|_", "", unicodedata.normalize("NFD", text)))
