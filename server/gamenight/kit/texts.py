"""What a game says, in each reader's language."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import msgspec
from msgspec.structs import replace

from gamenight.kit.rules import NOBODY, Fact, Log, Seat, State

Texts = Mapping[str, Mapping[str, str]]
"""By language, each message by its key. The first language stands in for those that are missing."""

LINES_KEPT = 12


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


Words = str | Line
"""Text as it stands, or a message of the game's `texts`."""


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
    folder, texts = Path(file).with_name("texts"), {}
    for path in sorted(folder.glob("*.json"), key=lambda path: (path.stem != "en", path.stem)):
        try:
            texts[path.stem] = msgspec.json.decode(path.read_text("utf-8-sig"), type=dict[str, str])
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from None
    if not texts:
        raise ValueError(f"{folder} has no file such as en.json")
    return texts
