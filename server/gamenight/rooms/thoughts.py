"""A slow bot's move, made in a thread that nobody has to wait for if it never ends."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future

from gamenight.kit.rules import Move
from gamenight.rooms.services import Services
from gamenight.rooms.watchdog import Overran, Watch, stack_of

TURN_SECONDS = 0.25
"""After this, the next bot may start beside one that is still thinking."""


class Thought:
    def __init__(self, question: object, think: Callable[[], Move], services: Services) -> None:
        self.question = question
        self._think, self._seconds = think, services.limits.bot_move_seconds
        self.move = asyncio.create_task(self._run(services.thinking))

    async def _run(self, turns: asyncio.Semaphore) -> Move:
        result: Future[Move] = Future()
        thread = threading.Thread(target=self._in_thread, args=(result,), name="bot", daemon=True)
        move = asyncio.wrap_future(result)
        try:
            async with turns:
                thread.start()
                await asyncio.wait([move], timeout=TURN_SECONDS)
            await asyncio.wait([move], timeout=self._seconds)
            if not move.done():
                raise Overran(self._seconds, stack_of(thread.ident or 0))
            return move.result()
        finally:
            move.cancel()

    def _in_thread(self, result: Future[Move]) -> None:
        if result.set_running_or_notify_cancel():
            try:
                with Watch(self._seconds):
                    result.set_result(self._think())
            except Exception as error:
                result.set_exception(error)
