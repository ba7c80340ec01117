"""From a name, `file.py:function` or `cmd:COMMAND` to something that can be asked for a move."""

import asyncio
import inspect
import re
import traceback
from collections.abc import Awaitable, Callable, Sequence
from functools import cache, partial
from pathlib import Path
from random import Random
from typing import Any

from gamenight.engine.game import AnyBot, AnyGame
from gamenight.kit.rules import Chance, Memory, Move, OptionalMove
from gamenight_client.ends import Call, ListeningBot, MatchEnd, wrapped
from gamenight_client.errors import BotFailed
from gamenight_client.imports import BotModules
from gamenight_client.programs.command_bot import CommandBot
from gamenight_client.programs.commands import command_of
from gamenight_client.programs.program import Limits

UserBot = Callable[..., Any]
PATIENT = Limits(move_seconds=30, load_seconds=30)


def as_bot(function: UserBot) -> AnyBot:
    """Give an author's `bot(view)` or `bot(view, memory)`, and its `on_end` if it has one, the
    built-in bots' form. What they return may be awaitable."""
    bot = _as_call(function, "A bot takes (view) or (view, memory)")
    if callable(on_end := getattr(function, "on_end", None)):
        return ListeningBot(bot, _as_call(on_end, "on_end takes (end) or (end, memory)"))
    return bot


def _as_call(function: UserBot, rule: str) -> Call:
    signature = inspect.signature(function)
    parameters = signature.parameters.values()
    needed = [p for p in parameters if p.default is p.empty and p.kind <= p.POSITIONAL_OR_KEYWORD]
    if len(needed) == 2:
        return lambda view, chance, memory: function(view, memory)
    try:
        signature.bind(None)
    except TypeError:
        raise BotFailed(f"{rule}, not {signature}.") from None
    return lambda view, chance, memory: function(view)


def load_bot(game: AnyGame, spec: str, limits: Limits = PATIENT) -> AnyBot:
    """Only a `cmd:` bot has `limits`, and something for `close_bot` to end."""
    if spec in game.bots:
        return game.bots[spec]
    if spec.startswith("cmd:"):
        return CommandBot(spec, limits)
    file, _, name = spec.rpartition(":")
    if spec.endswith(".py"):
        file, name = spec, "bot"
    if not file.endswith(".py"):
        known = ", ".join(game.bots)
        raise BotFailed(
            f"There is no bot {spec!r}: name one of {known}, file.py:function or cmd:COMMAND."
        )
    modules = BotModules(Path(file))
    function = getattr(_load_file(Path(file), modules), name, None)
    if not callable(function):
        raise BotFailed(f"{file} has no function {name!r}.")
    return wrapped(as_bot(function), partial(_with_modules, modules))


def close_bot(bot: AnyBot) -> None:
    if isinstance(bot, CommandBot):
        bot.close()


def tell_end(bot: AnyBot, end: MatchEnd, chance: Chance, memory: Memory) -> None:
    """If it asks to be told. For code that is not async."""
    told = bot.on_end(end, chance, memory) if isinstance(bot, ListeningBot) else None
    if inspect.isawaitable(told):
        wait_for_move(told)


def _with_modules(modules: BotModules, bot: Call) -> Call:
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
    """`bots/greedy.py:bot` is `greedy`; `mine.py:careful` is `careful`; `cmd:node ada.mjs` is
    `ada`."""
    if command := command_of(spec):
        files = [word for word in command[1:] if re.fullmatch(r"[^-\s]\S*\.[a-z]+", word)]
        return Path((files or command)[0]).stem or "bot"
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
