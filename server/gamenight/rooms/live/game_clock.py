"""A room's game clock. It runs only while a person is online, and never for an untimed one."""

from gamenight.engine.clock import Countdown, countdown_of
from gamenight.rooms.state.state import RoomState

GRACE_SECONDS = 5


class GameClock:
    def __init__(self) -> None:
        self.countdown: Countdown | None = None
        self.deadline: float | None = None
        self._frozen: float | None = None

    def left(self, now: float) -> float | None:
        return self._frozen if self.deadline is None else max(0.0, self.deadline - now)

    def elapsed(self, now: float) -> float:
        left = self.left(now)
        return (
            round(max(0.0, self.countdown.seconds - left), 2)
            if self.countdown and left is not None
            else 0.0
        )

    def reading(
        self, state: RoomState, now: float, fresh: bool
    ) -> tuple[Countdown | None, float | None]:
        """What the clock would show for `state`, which is not committed yet."""
        countdown = _countdown(state)
        if countdown is None:
            return None, None
        left = self.left(now)
        if fresh or left is None or not (self.countdown and countdown.continues(self.countdown)):
            return countdown, countdown.seconds
        cut_short_by = self.countdown.seconds - countdown.seconds
        return countdown, max(0.0, left - cut_short_by)

    def set(
        self, countdown: Countdown | None, left: float | None, now: float, running: bool
    ) -> None:
        self.countdown, self._frozen = countdown, left
        self.deadline = now + left if running and left is not None else None


def _countdown(room: RoomState) -> Countdown | None:
    match = room.match
    if match is None or match.state.winners is not None:
        return None
    for key, person in room.party.people.items():
        if person.untimed and room.seat_of(key) in match.state.awaited():
            return None
    return countdown_of(match.state)


def with_grace(left: float | None) -> float | None:
    """After an outage nobody loses a turn before they could act."""
    return None if left is None else max(left, GRACE_SECONDS)
