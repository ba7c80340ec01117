"""Periodic work for each of many connections, without a timer each or a stall for all.

Each member's period starts when it is added, so the visits are spread out as the arrivals were.
Visiting 10,000 connections in one turn would hold every room up for a quarter of a second.
"""

from collections import OrderedDict
from collections.abc import Callable
from typing import Generic, TypeVar

from gamenight.rooms.base.clock import Clock, Timer

M = TypeVar("M")
SLACK_SECONDS = 0.1
"""A visit may be this late, so that those due at about the same time share a turn."""


class Periodic(Generic[M]):
    def __init__(self, clock: Clock, seconds: float, visit: Callable[[M], None]) -> None:
        self._clock, self._seconds, self._visit = clock, seconds, visit
        self._due: OrderedDict[M, float] = OrderedDict()
        self._timer: Timer | None = None

    def add(self, member: M) -> None:
        """A member that is there already keeps its time."""
        self._due.setdefault(member, self._clock.now() + self._seconds)
        self._wind()

    def discard(self, member: M) -> None:
        self._due.pop(member, None)
        if self._timer and not self._due:
            self._timer.cancel()
            self._timer = None

    def _wind(self) -> None:
        if self._due and self._timer is None:
            soonest = max(next(iter(self._due.values())), self._clock.now() + SLACK_SECONDS)
            self._timer = self._clock.call_at(soonest, self._ring)

    def _ring(self) -> None:
        now, waiting = self._clock.now(), []
        for member, due in self._due.items():
            if due > now:
                break
            waiting.append((member, due))
        for member, due in waiting:
            self._due[member] = max(due, now - SLACK_SECONDS) + self._seconds
            self._due.move_to_end(member)
        self._timer = None
        self._wind()
        for member, _ in waiting:
            if member in self._due:
                self._visit(member)
