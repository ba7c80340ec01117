"""Keeps a gap between one connection's frames."""

from collections import deque
from collections.abc import Callable

from gamenight.rooms.base.clock import Clock, Timer

# A match waits on each of the seat's turns, so only a client that asks without reading gets here.
MOST_WAITING = 200


class Pacer:
    def __init__(
        self,
        clock: Clock,
        gap_seconds: float,
        write: Callable[[bytes], None],
        wrote_late: Callable[[], None],
    ) -> None:
        """`wrote_late` is called after each frame that had to wait."""
        self._clock, self.gap_seconds = clock, gap_seconds
        self._write, self._wrote_late = write, wrote_late
        self.waiting: deque[bytes] = deque()
        self._free_at = clock.now()
        self._timer: Timer | None = None

    def send(self, frame: bytes) -> None:
        if not frame:
            return
        if not self.gap_seconds:
            self._write(frame)
            return
        self.waiting.append(frame)
        if len(self.waiting) > MOST_WAITING:
            self.stop()
        elif self._timer is None:
            if self._clock.now() >= self._free_at:
                self._write_next()
            else:
                self._timer = self._clock.call_at(self._free_at, self._ring)

    def stop(self) -> None:
        """Writes what waits, and from now on every frame, at once."""
        if self._timer:
            self._timer.cancel()
        self._timer, self.gap_seconds = None, 0
        self._write(b"".join(self.waiting))
        self.waiting.clear()

    def _write_next(self) -> None:
        # From now, not from when it was due: a late timer must not shorten the next gap.
        self._free_at = self._clock.now() + self.gap_seconds
        self._write(self.waiting.popleft())

    def _ring(self) -> None:
        self._write_next()
        self._timer = self._clock.call_at(self._free_at, self._ring) if self.waiting else None
        self._wrote_late()
