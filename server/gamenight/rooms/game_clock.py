"""A room's game clock. It runs only while a person is online."""

from gamenight.kit.rules import State

GRACE_SECONDS = 5


class GameClock:
    def __init__(self) -> None:
        self.key: object = None
        self.deadline: float | None = None
        self._frozen: float | None = None

    def left(self, now: float) -> float | None:
        return self._frozen if self.deadline is None else max(0.0, self.deadline - now)

    def reading(self, state: State | None, now: float, fresh: bool) -> tuple[object, float | None]:
        """What the clock would show for `state`, which is not committed yet."""
        countdown = state.countdown() if state and state.winners is None else None
        if countdown is None:
            return None, None
        running = countdown.key == self.key and not fresh
        return countdown.key, self.left(now) if running else countdown.seconds

    def set(self, key: object, left: float | None, now: float, running: bool) -> None:
        self.key, self._frozen = key, left
        self.deadline = now + left if running and left is not None else None


def with_grace(left: float | None) -> float | None:
    """After an outage nobody loses a turn before they could act."""
    return None if left is None else max(left, GRACE_SECONDS)
