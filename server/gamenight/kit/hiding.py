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
_PLAIN = frozenset((str, int, bool, type(None)))
"""Most of a view, so it is passed over first."""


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
    def changed(part: object) -> object:
        if type(part) in _PLAIN:
            return part
        if type(part) is list or type(part) is tuple:
            return type(part)(map(changed, part))
        if isinstance(part, Work):
            return change(part)
        if isinstance(part, msgspec.Struct):
            fields = msgspec.structs.asdict(part).items()
            return replace(part, **{name: changed(each) for name, each in fields})
        if isinstance(part, dict):
            return {key: changed(each) for key, each in part.items()}
        return part

    return cast(T, changed(value))
