"""What players have written or drawn, which the host can hide from everybody."""

from collections.abc import Callable, Collection
from typing import Self, TypeVar, cast

import msgspec
from msgspec.structs import replace

from gamenight.kit.blanks import Picture
from gamenight.kit.rules import Fact, Frozen, State

T = TypeVar("T")


class Quote(Frozen):
    """A player's own words. Once the host has hidden them, every view has an empty text."""

    text: str = ""


Work = Quote | Picture


class Hidden(Fact[State], tag="kit.hidden", omit_defaults=True):
    """The room yields it, for a text or for a picture's URL."""

    text: str = ""
    picture: str = ""

    @property
    def work(self) -> Work:
        return Picture(self.picture) if self.picture else Quote(self.text)

    def apply(self, state: State, /) -> None:
        state.kit = replace(state.kit, hidden=state.kit.hidden | {self.work})

    def in_a_replay(self) -> Self:
        return type(self)()


def without(hidden: Collection[object], value: T) -> T:
    """`value` with an empty one in place of each hidden quote and picture."""
    return with_each_work(value, lambda work: type(work)() if work in hidden else work)


def works_in(value: object) -> list[Work]:
    found: list[Work] = []

    def note(work: Work) -> Work:
        found.append(work)
        return work

    with_each_work(value, note)
    return found


def with_each_work(value: T, change: Callable[[Work], Work]) -> T:
    changed: object = value
    if isinstance(value, Quote | Picture):
        changed = change(value)
    elif isinstance(value, msgspec.Struct):
        changed = replace(value, **with_each_work(msgspec.structs.asdict(value), change))
    elif isinstance(value, dict):
        changed = {key: with_each_work(each, change) for key, each in value.items()}
    elif isinstance(value, list | tuple) and type(value) in (list, tuple):
        items = [with_each_work(each, change) for each in value]
        changed = items if isinstance(value, list) else tuple(items)
    return cast(T, changed)
