"""Small parts that every game's table is made of."""

import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from rich.text import Text

_REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


class Choice(NamedTuple):
    """What typing `key` does: a move, or a `Question` that leads to one."""

    key: str
    label: Text | str
    outcome: object


class Question(NamedTuple):
    title: str
    choices: list[Choice]


def numbered(title: str, options: Iterable[tuple[Text | str, object]]) -> Question:
    return Question(title, [Choice(str(key), *option) for key, option in enumerate(options, 1)])


def harmless(text: str) -> str:
    """Spell out the characters that a terminal would obey."""
    return "".join(ascii(char)[1:-1] if _is_obeyed(char) else char for char in text)


def _is_obeyed(char: str) -> bool:
    return (
        unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp")
        or unicodedata.bidirectional(char) in _REORDERING
    )


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def player(names: list[str], seat: int, viewer: int, on_turn: bool) -> Text:
    label = f"{'>' if on_turn else ' '} {names[seat - 1]}{' (you)' * (seat == viewer)}"
    return Text(label, "bold" if on_turn else "")
