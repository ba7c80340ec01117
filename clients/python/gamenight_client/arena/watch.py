"""Notes whose move it is, where another process can see it when that move never ends."""

import inspect
from asyncio import CancelledError
from collections.abc import Awaitable, Mapping
from ctypes import Structure, c_int64
from random import Random
from typing import Any, NamedTuple

import msgspec

from gamenight_client.arena.blame import Forfeit
from gamenight_client.ends import Call

NO_BOT = -1
THE_END = 2**62
"""In a move's place: the bot is being told that the game is over."""


class Activity(Structure):
    """What a worker is doing. In game 0 it is loading; `move` counts `bot`'s moves in the game."""

    _fields_ = (("game", c_int64), ("bot", c_int64), ("move", c_int64))
    game: int
    bot: int
    move: int


class Halt(NamedTuple):
    """A bot is not to be asked for this move of a game, as it is known not to come back."""

    move: int
    text: str


Halts = Mapping[int, Halt]
"""By bot."""


def watched(bot: Call, index: int, activity: Activity, halt: Halt | None, first: int = 1) -> Call:
    """The bot, for one game. Its calls are counted from `first`."""
    moves = first - 1

    def ask(view: Any, chance: Random, memory: dict[str, Any]) -> Any:
        nonlocal moves
        moves += 1
        if halt and moves >= halt.move:
            raise Forfeit(halt.text)
        activity.move = moves
        activity.bot = index
        try:
            move = bot(view, chance, memory)
        except (Exception, SystemExit):  # anything else ends the worker, in this bot's name
            activity.bot = NO_BOT
            raise
        if not isinstance(move, msgspec.Struct) and inspect.isawaitable(move):
            return finish(move)
        activity.bot = NO_BOT
        return move

    async def finish(thinking: Awaitable[Any]) -> Any:
        try:
            move = await thinking
        except (Exception, SystemExit, CancelledError):
            activity.bot = NO_BOT
            raise
        activity.bot = NO_BOT
        return move

    return ask
