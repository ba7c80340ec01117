"""A table that a game draws as text itself, and the small parts that it is made of."""

import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, NamedTuple

from rich.console import RenderableType
from rich.text import Text

from gamenight.kit.rules import V

_REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


class Choice(NamedTuple):
    """What typing `key` does: a move, or a `Question` that leads to one."""

    key: str
    label: Text | str
    outcome: object


class Question(NamedTuple):
    title: str
    choices: list[Choice]


@dataclass(frozen=True)
class TextTable(Generic[V]):
    """`names[0]` is seat 1's."""

    render: Callable[[V, list[str]], RenderableType]
    sentence: Callable[[object, list[str]], str | None]
    """Tells one of a view's `events`, or one fact of a replay where views have no events."""
    question: Callable[[V, list[str]], Question] | None = None
    """None if the game cannot be played by typing."""
    redraws: bool = False
    """The table is small, and is shown after every move, not only on the player's turn."""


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
