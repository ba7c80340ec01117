"""Makes a busy server work in batches.

Waking the process and committing cost as much as a move itself. So the more rooms are moving, the
longer a commit waits for company, up to a bound. A few rooms are never slowed, and a server with no
time to spare takes no rest.
"""

import asyncio
import time
from collections.abc import Callable, Iterable

SECONDS_A_ROOM = 0.0001
SHORTEST_SECONDS = 0.001
LONGEST_SECONDS = 0.015


class Crowd:
    """Counts the rooms that have moved in the last second or two."""

    def __init__(self) -> None:
        self._rooms: set[str] = set()
        self._second = self._before = 0

    def batch_seconds(self, moved: Iterable[str], now: float) -> float:
        """How far apart batches should start; 0 if waiting is not worth it."""
        if (second := int(now)) != self._second:
            self._before = len(self._rooms) if second == self._second + 1 else 0
            self._second, self._rooms = second, set()
        self._rooms.update(moved)
        seconds = SECONDS_A_ROOM * max(len(self._rooms), self._before)
        return min(seconds, LONGEST_SECONDS) if seconds > SHORTEST_SECONDS else 0


class Pace:
    """Rests between commits. The rest blocks on purpose: a timer would leave each arriving packet
    to wake the loop again."""

    def __init__(self, commit: Callable[[], None]) -> None:
        self._commit = commit
        self._loop = asyncio.get_running_loop()
        self._crowd = Crowd()
        self._woke_at = self._seconds = 0.0
        self._resting = False

    def commit_soon(self) -> None:
        if not self._resting:
            self._loop.call_soon(self._commit)

    def committed(self, rooms: Iterable[str]) -> None:
        self._seconds = self._crowd.batch_seconds(rooms, time.monotonic())
        self._resting = self._seconds > 0
        if self._resting:
            self._in_two_turns(self._rest)  # the answers leave first

    def _rest(self) -> None:
        spare = self._woke_at + self._seconds - time.monotonic()
        if spare > 0:
            time.sleep(spare)
        self._woke_at = time.monotonic()
        self._in_two_turns(self._resume)  # what has arrived is read and decided first

    def _resume(self) -> None:
        self._resting = False
        self._commit()

    def _in_two_turns(self, callback: Callable[[], None]) -> None:
        self._loop.call_soon(self._loop.call_soon, callback)
