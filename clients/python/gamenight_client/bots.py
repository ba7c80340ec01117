"""From a name or `file.py:function` to something that can be asked for a move."""

import asyncio
import inspect
import traceback
from collections.abc import Awaitable, Callable, Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

from gamenight.engine.game import AnyBot, AnyGame
from gamenight.kit.rules import Move, OptionalMove
from gamenight_client.errors import BotFailed
from gamenight_client.imports import BotModules

UserBot = Callable[..., Any]


def as_bot(function: UserBot) -> AnyBot:
    """Give an author's `bot(view)` or `bot(view, memory)` the built-in bots' form. The result may
    be awaitable."""
    signature = inspect.signature(function)
    parameters = signature.parameters.values()
    needed = [p for p in parameters if p.default is p.empty and p.kind <= p.POSITIONAL_OR_KEYWORD]
    if len(needed) == 2:
        return lambda view, chance, memory: function(view, memory)
    try:
        signature.bind(None)
    except TypeError:
        raise BotFailed(f"A bot takes (view) or (view, memory), not {signature}.") from None
    return lambda view, chance, memory: function(view)


def load_bot(game: AnyGame, spec: str) -> AnyBot:
    if spec in game.bots:
        return game.bots[spec]
    file, _, name = spec.rpartition(":")
    if spec.endswith(".py"):
        file, name = spec, "bot"
    if not file.endswith(".py"):
        known = ", ".join(game.bots)
        raise BotFailed(f"There is no bot {spec!r}: name one of {known}, or file.py:function.")
    modules = BotModules(Path(file))
    function = getattr(_load_file(Path(file), modules), name, None)
    if not callable(function):
        raise BotFailed(f"{file} has no function {name!r}.")
    return _with_modules(as_bot(function), modules)


def _with_modules(bot: AnyBot, modules: BotModules) -> AnyBot:
    def ask(view: Any, chance: Random, memory: dict[str, Any]) -> Any:
        modules.activate()
        try:
            move = bot(view, chance, memory)
        finally:
            modules.release()
        return finish(move) if inspect.iscoroutine(move) else move

    async def finish(thinking: Awaitable[Any]) -> Any:
        modules.activate()
        try:
            return await thinking
        finally:
            modules.release()

    return ask


def _load_file(path: Path, modules: BotModules) -> object:
    if not path.is_file():
        raise BotFailed(f"There is no file {path}.")
    try:
        return modules.load()
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(path.absolute())]
        where = f" (line {lines[-1]})" if lines else ""
        raise BotFailed(f"{path} does not load: {type(error).__name__}: {error}{where}") from None


def short_name(spec: str) -> str:
    """`bots/greedy.py:bot` is `greedy`; `mine.py:careful` is `careful`."""
    file, _, name = spec.rpartition(":")
    if spec.endswith(".py"):
        return Path(spec).stem
    return Path(file).stem if name == "bot" else name


def wait_for_move(thinking: Awaitable[Any]) -> Any:
    """An async bot's move, for code that is not async."""

    async def finish() -> Any:
        return await thinking

    return _event_loop().run(finish())


@cache
def _event_loop() -> asyncio.Runner:
    """One for the process, so that a bot can keep a connection open between moves."""
    return asyncio.Runner()


def declines(answer: object, legal: Sequence[Move]) -> bool:
    """A bot may answer None when nobody is waiting for it."""
    return answer is None and all(isinstance(move, OptionalMove) for move in legal)


def is_on_offer(move: object, legal: Sequence[Move]) -> bool:
    """Whether a move of its kind is. The rules judge the rest, as they do a person's."""
    return type(move) in map(type, legal)


def fills_at_random(game: AnyGame, bot: AnyBot | None) -> bool:
    """The kit's `random` cannot know what the rules take in a blank, so it may try again."""
    return bot == game.any_legal_move
