"""A bot in one seat at a live table, whether it has sat down itself or is a resident."""

import asyncio
import inspect
import random
import threading
from concurrent.futures import Future
from typing import Any

from gamenight.engine.blame import authors_line
from gamenight.engine.game import AnyBot, AnyGame
from gamenight.kit.rules import Chance, Memory
from gamenight_client.bots import UserBot, as_bot, declines, is_on_offer, load_bot
from gamenight_client.ends import Call, ListeningBot, MatchEnd, wrapped
from gamenight_client.errors import BotFailed
from gamenight_client.history import EventReader, ViewWithEvents
from gamenight_client.programs.command_bot import CommandBot
from gamenight_client.programs.program import Limits, ProgramFailed

MOVE_SECONDS = 10
"""For a `cmd:` bot, and at least as long to load. People are waiting."""


def load_live(game: AnyGame, bot: UserBot | str, move_seconds: float = MOVE_SECONDS) -> AnyBot:
    limits = Limits(move_seconds, max(move_seconds, MOVE_SECONDS))
    return load_bot(game, bot, limits) if isinstance(bot, str) else as_bot(bot)


async def try_out(bot: AnyBot) -> None:
    """So that a command which fails at once takes no seat."""
    if isinstance(bot, CommandBot):
        await asyncio.to_thread(bot.try_out)


class BotInMatch:
    """A bot for the length of one match. Its methods raise `BotFailed`."""

    def __init__(self, bot: AnyBot, match: str, in_threads: bool = False) -> None:
        self.bot, self.match = bot, match
        self._called = wrapped(bot, _threaded) if in_threads or isinstance(bot, CommandBot) else bot
        self._chance = random.Random()
        self._memory: Memory = {}
        self._history = EventReader()

    async def choose(self, state: Any) -> Any:
        """None if the bot lets its optional moves go."""
        if isinstance(state, ViewWithEvents):  # after a drop the same view comes again
            state = self._history.without_old_events(state)
        move = await self._call(self._called, state)
        if not (is_on_offer(move, state.legal) or declines(move, state.legal)):
            raise BotFailed(f"The bot returned {move!r:.80}, which is not one of view.legal.")
        return move

    async def tell_end(self, end: MatchEnd) -> None:
        if isinstance(self._called, ListeningBot):
            await self._call(self._called.on_end, end)

    def forget(self) -> None:
        """When its end will not be told."""
        if isinstance(self.bot, CommandBot):
            self.bot.forget(self._memory)

    async def _call(self, function: Call, argument: object) -> Any:
        try:
            answer = function(argument, self._chance, self._memory)
            return await answer if inspect.isawaitable(answer) else answer
        except ProgramFailed:
            raise
        except Exception as error:
            where = authors_line(error, ("gamenight.", "gamenight_client."))
            raise BotFailed(f"The bot raised {type(error).__name__}: {error}{where}") from error


def _threaded(function: Call) -> Call:
    """Each call gets a thread, so a slow one holds up no other table. They are daemons, unlike an
    executor's, so a bot that loops does not keep the command from ending."""

    async def call(argument: object, chance: Chance, memory: Memory) -> Any:
        result: Future[Any] = Future()
        result.set_running_or_notify_cancel()

        def think() -> None:
            try:
                result.set_result(function(argument, chance, memory))
            except (SystemExit, StopIteration) as error:  # which a future cannot carry
                result.set_exception(RuntimeError(repr(error)))
            except Exception as error:
                result.set_exception(error)

        threading.Thread(target=think, daemon=True).start()
        answer = await asyncio.wrap_future(result)
        return await answer if inspect.isawaitable(answer) else answer

    return call
