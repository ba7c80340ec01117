"""Makes a busy server work in batches.

Waking the process for each move costs as much as the move. So while several rooms are committing
in quick succession, the loop rests after a commit, and then finds several moves waiting. The rest
blocks on purpose: a timer would leave each arriving packet to wake the loop again. A lone room is
never slowed, and a server with no time to spare takes no rest.
"""

import asyncio
import time
from collections.abc import Callable, Sequence

BATCH_SECONDS = 0.01


class Pace:
    def __init__(self, commit: Callable[[], None]) -> None:
        self._commit = commit
        self._loop = asyncio.get_running_loop()
        self._last_room = ""
        self._woke_at = 0.0
        self._resting = False

    def commit_soon(self) -> None:
        if not self._resting:
            self._loop.call_soon(self._commit)

    def committed(self, rooms: Sequence[str]) -> None:
        self._resting = len(rooms) > 1 or rooms[0] != self._last_room
        self._last_room = rooms[-1]
        if self._resting:
            self._in_two_turns(self._rest)  # the answers leave first

    def _rest(self) -> None:
        spare = self._woke_at + BATCH_SECONDS - time.monotonic()
        if spare > 0:
            time.sleep(spare)
        self._woke_at = time.monotonic()
        self._in_two_turns(self._resume)  # what has arrived is read and decided first

    def _resume(self) -> None:
        self._resting = False
        self._commit()

    def _in_two_turns(self, callback: Callable[[], None]) -> None:
        self._loop.call_soon(self._loop.call_soon, callback)
