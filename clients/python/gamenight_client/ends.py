"""How a match has ended, and the bots that ask to be told."""

from collections.abc import Callable
from typing import Any

import msgspec

from gamenight.engine.game import AnyBot
from gamenight.kit.rules import Chance, Memory


class MatchEnd(msgspec.Struct, frozen=True):
    seat: int
    winners: list[int]
    scores: list[float] | None = None
    """Seat 1's first, for a game that gives points."""
    reason: str | None = None
    """`"forfeit"`, `"left"`, `"ended"` or `"unknown"`; None if it was played to its end."""

    def __post_init__(self) -> None:
        # Whole points are written alike, whether they come from a server or from the rules.
        if self.scores:
            plain = [int(each) if each % 1 == 0 else each for each in self.scores]
            msgspec.structs.force_setattr(self, "scores", plain)

    @property
    def won(self) -> bool:
        return self.seat in self.winners


Call = Callable[[Any, Chance, Memory], Any]
"""A bot, or its `on_end`, which gets a `MatchEnd` in the view's place. Either may be async."""


class ListeningBot:
    """It is told the end of each match in which its seat was asked to move."""

    def __init__(self, move: Call, on_end: Call) -> None:
        self._move, self.on_end = move, on_end

    def __call__(self, view: Any, chance: Chance, memory: Memory) -> Any:
        return self._move(view, chance, memory)


def wrapped(bot: AnyBot, wrap: Callable[[Call], Call]) -> AnyBot:
    """With its `on_end` wrapped too."""
    if isinstance(bot, ListeningBot):
        return ListeningBot(wrap(bot), wrap(bot.on_end))
    return wrap(bot)
