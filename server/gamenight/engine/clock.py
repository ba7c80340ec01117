"""Which clock runs in a match: a phase's own, or the turn clock."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from gamenight.kit.rules import Frozen, Seat, State


class Countdown(Frozen):
    """A clock starts afresh with each turn or phase, and whenever `seats` gains one."""

    turn: int
    seconds: float
    seats: frozenset[Seat] = frozenset()

    def continues(self, last: "Countdown") -> bool:
        return self.turn == last.turn and self.seats <= last.seats


def countdown_of(state: State) -> Countdown | None:
    if phase := state.kit.phase:
        return Countdown(state.turns, phase.seconds) if phase.seconds else None
    seconds = state.options.turn_seconds
    return Countdown(state.turns, seconds, frozenset(state.awaited())) if seconds else None


@contextmanager
def after(seconds: float, state: State) -> Iterator[None]:
    """While a move is decided, `state.elapsed` says how far into its phase it came."""
    state.kit = replace(state.kit, elapsed=seconds)
    try:
        yield
    finally:
        state.kit = replace(state.kit, elapsed=0.0)
