"""Phases: who may act, and for how long."""

from collections.abc import Collection

from msgspec.structs import force_setattr, replace

from gamenight.kit.rules import Fact, Options, RunningPhase, Seat, Seconds, State

SHORTEST_HURRY = 3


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
    hurry: float | None = None
    """Once four in five people are done, the rest have at most so many seconds."""

    def __post_init__(self) -> None:
        """A range, a set or a dict will do for `seats`; and a list of the state's is not shared."""
        force_setattr(self, "seats", list(dict.fromkeys(self.seats)))

    def apply(self, state: State, /) -> None:
        seats = tuple(self.seats)
        phase = RunningPhase(
            self.name, seats, seats, self.seconds, self.secret, self.chat, self.hurry
        )
        state.kit = replace(state.kit, phase=phase)
        state.turns += 1


class Done(Fact[State], tag="kit.done"):
    """The phase no longer waits for this seat."""

    seat: Seat

    def apply(self, state: State, /) -> None:
        if phase := state.kit.phase:
            awaited = tuple(seat for seat in phase.awaited if seat != self.seat)
            state.kit = replace(state.kit, phase=replace(phase, awaited=awaited))


class Hurried(Fact[State], tag="kit.hurried"):
    """The room yields it when a phase's `hurry` begins: the phase lasts only `seconds` in all."""

    seconds: float

    def apply(self, state: State, /) -> None:
        if phase := state.kit.phase:
            state.kit = replace(state.kit, phase=replace(phase, seconds=self.seconds, hurry=None))


class Pace(Options):
    """The options of a game in which everybody acts at once, and then watches a reveal."""

    seconds: Seconds = 60
    reveal_seconds: Seconds = 5
    host_paced: bool = False
    hurry: bool = True

    def phase(
        self, name: str, seats: Collection[Seat], grace: float, seconds: float | None = None
    ) -> Phase:
        """`grace` is the share of the phase's time that its last few players get."""
        seconds = self.seconds if seconds is None else seconds
        hurry = max(seconds * grace, SHORTEST_HURRY) if self.hurry else None
        return Phase(name, seats, seconds, hurry=hurry)

    def reveal(self, name: str) -> Phase:
        return Phase(name, seconds=None if self.host_paced else self.reveal_seconds)
