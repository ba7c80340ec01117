"""A slow bot's move, made in a thread that nobody has to wait for if it never ends."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future

from gamenight.engine.game import AnyGame
from gamenight.kit.blanks import Picture
from gamenight.kit.rules import Move, View
from gamenight.rooms.base.watchdog import Overran, Watch, stack_of
from gamenight.rooms.services import Services

TURN_SECONDS = 0.25
"""After this, the next bot may start beside one that is still thinking."""
SEARCH_TURN_SECONDS = 2.0
"""The same for searches, which have a queue of their own, so that no other bot waits for them."""


class Thought:
    def __init__(
        self,
        game: AnyGame,
        topic: object,
        view: View,
        think: Callable[[View], Move],
        services: Services,
        is_search: bool,
    ) -> None:
        self.topic, self.legal = topic, list(view.legal)
        self._queue = services.searching if is_search else services.thinking
        self._turn_seconds = SEARCH_TURN_SECONDS if is_search else TURN_SECONDS
        self._think, self._seconds = think, services.limits.bot_move_seconds
        self.move = asyncio.create_task(self._run(game, view, services))

    def when_done(self, wake: Callable[[], None]) -> None:
        def done(move: asyncio.Future[Move]) -> None:
            if not move.cancelled():
                move.exception()  # or asyncio would log it, should the table have moved on
                wake()

        self.move.add_done_callback(done)

    async def _run(self, game: AnyGame, view: View, services: Services) -> Move:
        if game.has_pictures and (urls := game.protocol.pictures_in(view)):
            pngs = {url: await services.journal.picture(Picture(url).id) or b"" for url in urls}
            view = game.protocol.with_pictures(view, pngs)
        result: Future[Move] = Future()
        thread = threading.Thread(
            target=self._in_thread, args=(view, result), name="bot", daemon=True
        )
        move = asyncio.wrap_future(result)
        try:
            async with self._queue:
                thread.start()
                await asyncio.wait([move], timeout=self._turn_seconds)
            await asyncio.wait([move], timeout=self._seconds)
            if not move.done():
                raise Overran(self._seconds, stack_of(thread.ident or 0))
            return move.result()
        finally:
            move.cancel()

    def _in_thread(self, view: View, result: Future[Move]) -> None:
        if result.set_running_or_notify_cancel():
            try:
                with Watch(self._seconds):
                    result.set_result(self._think(view))
            except Exception as error:
                result.set_exception(error)
