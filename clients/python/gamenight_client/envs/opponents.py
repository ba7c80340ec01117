"""The bots that a learner plays against."""

import inspect
import random
from collections.abc import Sequence
from typing import Any

from gamenight.engine.game import AnyBot, AnyGame
from gamenight.kit import NOBODY, Chance, Memory
from gamenight_client.bots import UserBot, as_bot, declines, load_bot, tell_end, wait_for_move
from gamenight_client.envs.episodes import Episode
from gamenight_client.errors import BotFailed, Refused
from gamenight_client.history import EventReader

BotName = str | UserBot
"""A built-in's name, `file.py:function`, `cmd:COMMAND`, or a function."""


def load_opponents(game: AnyGame, given: BotName | Sequence[BotName], count: int) -> list[AnyBot]:
    names = list(given) if isinstance(given, list | tuple) else [given] * count
    if len(names) != count:
        raise ValueError(f"Give one opponent, or a list of {count}, not of {len(names)}.")
    return [_load(game, name) for name in names]


def _load(game: AnyGame, name: object) -> AnyBot:
    if isinstance(name, str):
        return load_bot(game, name)
    if not callable(name):
        raise BotFailed(f"An opponent is a bot's name or a function, not {name!r:.80}.")
    return as_bot(name)


class Opponent:
    """A bot in one seat, for one match."""

    def __init__(self, bot: AnyBot, chance: Chance) -> None:
        self._bot, self._chance = bot, random.Random(chance.getrandbits(64))
        self._memory: Memory = {}
        self._events = EventReader()
        self._seat = NOBODY

    def move(self, episode: Episode) -> None:
        view: Any = episode.view
        self._seat = episode.seat
        offered = view.legal[:]
        if hasattr(view, "first_event"):
            view = self._events.without_old_events(view)
        move = self._bot(view, self._chance, self._memory)
        if inspect.isawaitable(move):
            move = wait_for_move(move)
        if declines(move, offered):
            episode.wait()
            return
        try:
            episode.play(move)
        except Refused as reason:
            where = f"The opponent in seat {episode.seat}"
            raise BotFailed(f"{where} chose {move!r:.80}, which was refused: {reason}") from None

    def finish(self, episode: Episode) -> None:
        if self._seat:
            tell_end(self._bot, episode.end_for(self._seat), self._chance, self._memory)
