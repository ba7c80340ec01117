"""A room's game clock. It runs only while a person is online."""

from gamenight.kit.rules import Countdown, State

GRACE_SECONDS = 5


class GameClock:
    def __init__(self) -> None:
        self.countdown: Countdown | None = None
        self.deadline: float | None = None
        self._frozen: float | None = None

    def left(self, now: float) -> float | None:
        return self._frozen if self.deadline is None else max(0.0, self.deadline - now)

    def reading(
        self, state: State | None, now: float, fresh: bool
    ) -> tuple[Countdown | None, float | None]:
        """What the clock would show for `state`, which is not committed yet."""
        countdown = state.countdown() if state and state.winners is None else None
        if countdown is None:
            return None, None
        running = self.countdown and countdown.continues(self.countdown) and not fresh
        return countdown, self.left(now) if running else countdown.seconds

    def set(
        self, countdown: Countdown | None, left: float | None, now: float, running: bool
    ) -> None:
        self.countdown, self._frozen = countdown, left
        self.deadline = now + left if running and left is not None else None


def with_grace(left: float | None) -> float | None:
    """After an outage nobody loses a turn before they could act."""
    return None if left is None else max(left, GRACE_SECONDS)
