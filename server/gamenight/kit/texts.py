"""What a game says, in each reader's language."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from gamenight.kit.hiding import Quote
from gamenight.kit.rules import NOBODY, Fact, Frozen, Log, Seat, State

Texts = Mapping[str, Mapping[str, str]]
"""By language, each message by its key. The first language stands in for those that are missing."""

LINES_KEPT = 12

T = TypeVar("T")


class Line(Fact[State], tag="kit.say", omit_defaults=True):
    """What `Say` makes."""

    key: str
    values: "dict[str, str | int | float | bool | list[int | str] | Line]" = {}
    to: Sequence[Seat] | None = None

    def apply(self, state: State, /) -> None:
        logs, order = dict(state.kit.logs), sum(each.count for each in state.kit.logs.values())
        for reader in (NOBODY,) if self.to is None else self.to:
            log = logs.get(reader, Log())
            logs[reader] = Log(log.count + 1, (*log.lines, (order, self))[-LINES_KEPT:])
        state.kit = replace(state.kit, logs=logs)


class Translated(Frozen):
    """A text with its `versions` in other languages."""

    text: str
    versions: Mapping[str, str] = {}

    def in_language(self, language: str | None) -> str:
        return self.versions.get(language or "", self.text)


Words = str | Line | Quote | Translated
"""Text as it stands, a message of the game's `texts`, a player's words, or a text of a `Pack`."""


def Say(
    key: str,
    /,
    to: Iterable[Seat] | None = None,
    **values: str | float | Iterable[int | str] | Line,
) -> Line:
    """A message, to show in a layout or to yield for the log: everybody's, or those in `to`.

    A value called `name` or `names`, or that ends in `_name` or `_names`, is a seat or seats.
    """
    plain = {
        name: value if isinstance(value, str | int | float | Line) else list(value)
        for name, value in values.items()
    }
    return Line(key, plain, None if to is None else sorted(set(to)))


def texts_beside(file: str) -> Texts:
    """Reads `texts/LANGUAGE.json` from the folder of `file`, which is the game's `__file__`."""
    return by_language(file, "texts", dict[str, str])


def by_language(file: str, folder: str, kind: type[T]) -> dict[str, T]:
    """Each `LANGUAGE.json` in a folder beside `file`, English first."""
    beside, read = Path(file).with_name(folder), {}
    for path in sorted(beside.glob("*.json"), key=lambda path: (path.stem != "en", path.stem)):
        try:
            read[path.stem] = msgspec.json.decode(path.read_text("utf-8-sig"), type=kind)
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from None
    if not read:
        raise ValueError(f"{beside} has no file such as en.json")
    return read
