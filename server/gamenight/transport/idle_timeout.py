"""Reclaims connections that stay outside any room."""

from collections.abc import Callable
from typing import Generic, TypeVar

from gamenight.rooms.base.clock import Clock
from gamenight.transport.periodic import Periodic

C = TypeVar("C")
LOOKS = 4


class IdleTimeout(Generic[C]):
    """Looks at every connection a few times in `seconds`, so one may get a little longer."""

    def __init__(
        self, clock: Clock, seconds: float, in_use: Callable[[C], bool], end: Callable[[C], None]
    ) -> None:
        self._in_use, self._end = in_use, end
        self._looks = Periodic(clock, seconds / LOOKS, self._look)
        self._idle_looks: dict[C, int] = {}

    def watch(self, connection: C) -> None:
        self._idle_looks[connection] = 1
        self._looks.add(connection)

    def forget(self, connection: C) -> None:
        self._idle_looks.pop(connection, None)
        self._looks.discard(connection)

    def _look(self, connection: C) -> None:
        earlier = self._idle_looks.pop(connection, 0)
        if self._in_use(connection):
            return
        if earlier < LOOKS:
            self._idle_looks[connection] = earlier + 1
        else:
            self.forget(connection)
            self._end(connection)
