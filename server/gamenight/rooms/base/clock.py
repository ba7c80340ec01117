"""Time as a dependency, so that tests can move it."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol

TICK_SECONDS = 0.25
"""Also the most that a pause can cost a player."""
PAUSE_SECONDS = 1


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def now(self) -> float: ...

    def call_at(self, when: float, callback: Callable[[], None]) -> Timer: ...


class LoopClock:
    now = staticmethod(time.monotonic)

    def call_at(self, when: float, callback: Callable[[], None]) -> Timer:
        # uvloop rounds to milliseconds; without the margin a timer could fire early and spin.
        return asyncio.get_running_loop().call_later(when - self.now() + 0.001, callback)


class RunningClock:
    """The time for which this process has run: a pause, or a machine asleep, does not count.

    Whether the system's clock goes on meanwhile depends on the system and the kind of pause. So
    this one reads it several times a second, and takes a long gap between two readings for a pause.
    Any reading notices the gap, so it does not matter what runs first afterwards.
    """

    def __init__(self, real: Clock) -> None:
        self._real = real
        self._read_at = real.now()
        self._paused_for = 0.0
        self._ticker: Timer | None = None

    def start(self) -> None:
        self._ticker = self._real.call_at(self._real.now() + TICK_SECONDS, self.start)
        self.now()

    def stop(self) -> None:
        if self._ticker:
            self._ticker.cancel()

    def now(self) -> float:
        real = self._real.now()
        gap, self._read_at = real - self._read_at, real
        if gap > PAUSE_SECONDS:
            self._paused_for += gap - TICK_SECONDS
        return real - self._paused_for

    def call_at(self, when: float, callback: Callable[[], None]) -> Timer:
        return _RunningTimer(self, self._real, when, callback)


class _RunningTimer:
    """A pause makes the real timer ring early. It is then set again for what is left."""

    __slots__ = ("_callback", "_clock", "_real", "_timer", "_when")

    def __init__(
        self, clock: Clock, real: Clock, when: float, callback: Callable[[], None]
    ) -> None:
        self._clock, self._real, self._when, self._callback = clock, real, when, callback
        self._timer: Timer | None = None
        self._set()

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _set(self) -> None:
        # Real time first: a pause between the two readings then makes it early, never late.
        real = self._real.now()
        self._timer = self._real.call_at(real + (self._when - self._clock.now()), self._ring)

    def _ring(self) -> None:
        self._timer = None  # or a cycle is left, which only a full collection would free
        if self._clock.now() < self._when:
            self._set()
        else:
            self._callback()
