"""Options that a host pastes or picks as a file: words, prompts, questions."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Annotated, TypeVar

from gamenight.kit.errors import Refused
from gamenight.kit.rules import Frozen

_Entry = TypeVar("_Entry")

IS_CONTENT = "content"
Content = Annotated[Sequence[_Entry], IS_CONTENT]
"""An option's type: `Content[str]` is one text a line, and `Content[Question]` one struct a row."""


class Unusable(ValueError):
    """Why content cannot be used: as part of a sentence, and as a reason and values for the app."""

    def __init__(self, cause: str, reason: str = "bad_option", **values: str | int) -> None:
        super().__init__(cause)
        self.reason, self.values = reason, values

    def refusal(self, subject: str) -> Refused:
        return Refused("bad_request", f"{subject}: {self}.", self.reason, self.values)


class ContentReader(Frozen):  # type: ignore[explicit-any]
    """A game's own way to read a content option. Each part has a default."""

    read: Callable[[str], Iterable[object]] | None = None
    """The entries in a pasted text, or in a file's."""
    played: Callable[..., Sequence[object]] | None = None  # type: ignore[explicit-any]
    """From the option's value, the entries that a match uses, if they are not all as given."""
    write: Callable[..., str] | None = None  # type: ignore[explicit-any]
    """From a file's entries, a text that gives them."""
    file_bytes: int = 3_500_000
    """Of a text file. A workbook has limits of its own."""
    template: Mapping[str, Sequence[Sequence[str]]] = {}
    """By language, the rows of a sheet to fill in: its headings, then examples."""
