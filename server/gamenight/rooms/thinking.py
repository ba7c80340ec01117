"""A bot's move that takes image work, and so is made off the event loop."""

import asyncio
from typing import Any

from gamenight.kit.game import AnyBot
from gamenight.kit.rules import Upload
from gamenight.rooms import matches
from gamenight.rooms.room import Job, Room


class Thought:
    def __init__(
        self, room: Room, seat: int, bot: AnyBot, view: Any, memory: dict[str, Any], then: Job
    ) -> None:
        """Starts the bot. `then` joins the room's queue once the move is ready."""
        state = room.ledger.state
        assert state is not None
        self._room, self._seat, self._then = room, seat, then
        self._errand = state.question(seat)
        self.ready = False
        if picture := state.pictures_in_play().get(seat):
            view = view.with_picture(room.scene.pictures[picture])
        chance = matches.chance_for(room, f"bot {seat}")
        self._move = asyncio.wrap_future(matches.IMAGE_WORK.submit(bot, view, chance, memory))
        self._move.add_done_callback(self._finish)

    def is_stale(self) -> bool:
        state = self._room.ledger.state
        if not (state and self._room.audience.awake and self._seat in state.awaited()):
            return True
        return state.question(self._seat) != self._errand

    def drop(self) -> None:
        self._move.cancel()

    def play(self) -> None:
        move = self._move.result()
        if isinstance(move, Upload):
            matches.play_picture(self._room, self._seat, move.png)
        else:
            matches.play(self._room, self._seat, move)

    def _finish(self, move: asyncio.Future[Any]) -> None:
        self.ready = True
        if not (move.cancelled() or self._room.closed):
            self._room.submit(self._then)
