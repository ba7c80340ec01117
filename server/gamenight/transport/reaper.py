"""Reclaims connections that stay outside any room."""

from collections.abc import Callable
from typing import Generic, TypeVar

from gamenight.rooms.clock import Clock, Timer

C = TypeVar("C")
LOOKS = 4


class Reaper(Generic[C]):
    """Looks at every connection a few times in `seconds`, so one may get a little longer."""

    def __init__(
        self, clock: Clock, seconds: float, in_use: Callable[[C], bool], end: Callable[[C], None]
    ) -> None:
        self._clock, self._seconds, self._in_use, self._end = clock, seconds, in_use, end
        self._idle_since: dict[C, float | None] = {}
        self._timer: Timer | None = None

    def watch(self, connection: C) -> None:
        self._idle_since[connection] = self._clock.now()
        if self._timer is None:
            self._wind()

    def forget(self, connection: C) -> None:
        self._idle_since.pop(connection, None)
        if self._timer and not self._idle_since:
            self._timer.cancel()
            self._timer = None

    def _wind(self) -> None:
        self._timer = self._clock.call_at(self._clock.now() + self._seconds / LOOKS, self._look)

    def _look(self) -> None:
        self._wind()
        now = self._clock.now()
        for connection, since in list(self._idle_since.items()):
            if self._in_use(connection):
                self._idle_since[connection] = None
            elif since is None:
                self._idle_since[connection] = now
            elif now - since >= self._seconds:
                self.forget(connection)
                self._end(connection)
