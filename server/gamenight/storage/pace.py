"""Makes a busy server work in batches.

Waking the process for each move costs as much as the move. So while several rooms are committing
in quick succession, the loop rests after a commit, and then finds several moves waiting. The rest
blocks on purpose: a timer would leave each arriving packet to wake the loop again. A lone room is
never slowed, and a server with no time to spare takes no rest.
"""

import asyncio
import time
from collections.abc import Sequence

BATCH_SECONDS = 0.01


class Pace:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._last_room = ""
        self._woke_at = 0.0

    def committed(self, rooms: Sequence[str]) -> None:
        crowded = len(rooms) > 1 or rooms[0] != self._last_room
        self._last_room = rooms[-1]
        if crowded:
            self._loop.call_soon(self._rest)  # after the answers, whose write is already scheduled

    def _rest(self) -> None:
        spare = self._woke_at + BATCH_SECONDS - time.monotonic()
        if spare > 0:
            time.sleep(spare)
        self._woke_at = time.monotonic()
