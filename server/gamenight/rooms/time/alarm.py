"""A room's one timer."""

from collections.abc import Callable
from functools import partial

from gamenight.rooms.base.clock import Timer
from gamenight.rooms.services import Services

RETRY_SECONDS = 1
LONGEST_RETRY_SECONDS = 60


class Alarm:
    __slots__ = ("_at", "_services", "_timer", "not_before")

    def __init__(self, services: Services) -> None:
        self._services = services
        self._timer: Timer | None = None
        self._at = 0.0
        self.not_before = 0.0
        """After a failure, nothing is due until then."""

    def rings_by(self, when: float) -> bool:
        return self._timer is not None and self._at <= when

    def ring_by(self, when: float, ring: Callable[[], None]) -> None:
        """One that rings early merely makes the room look again. That is cheaper than setting
        it afresh for each move."""
        if not self.rings_by(when):
            self.cancel()
            self._at = when
            self._timer = self._services.clock.call_at(when, partial(self._time_is_up, ring))

    def back_off(self, bugs: int) -> None:
        """A game that fails again and again would fill the log, and hold up the loop."""
        wait = min(RETRY_SECONDS * max(1, bugs - 2) ** 2, LONGEST_RETRY_SECONDS)
        self.not_before = self._services.clock.now() + wait

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _time_is_up(self, ring: Callable[[], None]) -> None:
        self._timer = None
        self._wake(ring)

    def _wake(self, ring: Callable[[], None]) -> None:
        if self._services.wake_ups.take(partial(self._wake, ring)):
            ring()
