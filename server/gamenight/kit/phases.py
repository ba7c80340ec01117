"""Phases: who may act, and for how long."""

from collections.abc import Collection

from msgspec.structs import force_setattr, replace

from gamenight.kit.rules import Fact, RunningPhase, Seat, State


class Phase(Fact[State], tag="kit.phase", omit_defaults=True):
    """`seats` act at once, until each is `Done` or the time is up. No move is made for anybody.

    With no seats it is a pause, which the host can end early. `seconds=None` is no clock. So is 0,
    except that a pause of 0 seconds goes straight on.
    """

    name: str
    seats: Collection[Seat] = ()
    seconds: float | None = None
    secret: bool = False
    """Nobody learns who is awaited, but for themselves."""
    chat: bool = True

    def __post_init__(self) -> None:
        """A range, a set or a dict will do for `seats`; and a list of the state's is not shared."""
        force_setattr(self, "seats", list(dict.fromkeys(self.seats)))

    def apply(self, state: State, /) -> None:
        seats = tuple(self.seats)
        phase = RunningPhase(self.name, seats, seats, self.seconds, self.secret, self.chat)
        state.kit = replace(state.kit, phase=phase)
        state.turns += 1


class Done(Fact[State], tag="kit.done"):
    """The phase no longer waits for this seat."""

    seat: Seat

    def apply(self, state: State, /) -> None:
        if phase := state.kit.phase:
            awaited = tuple(seat for seat in phase.awaited if seat != self.seat)
            state.kit = replace(state.kit, phase=replace(phase, awaited=awaited))
