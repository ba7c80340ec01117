"""What rules are written in: a state, facts that change it, moves, and a view of it.

`decide` checks a move and yields facts. Each fact is applied before the generator goes on, so a
game refuses before its first fact. `Fact.apply` can neither refuse nor roll: folding the stored
facts rebuilds a match whatever the rules have become since.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import (
    TYPE_CHECKING,
    Annotated,
    ClassVar,
    Generic,
    Literal,
    Self,
    TypeVar,
    dataclass_transform,
)

import msgspec

Seat = int
"""Counted from 1."""
NOBODY: Seat = 0
"""No seat. As a viewer it is a spectator."""
Chance = Random
"""The only randomness that rules and bots may use."""
Memory = dict[str, object]
"""A bot's own, for one match."""
Seconds = Annotated[float, msgspec.Meta(ge=0, le=86_400)]
"""The type of an option that sets a clock."""

NO_TAG = "?"


@dataclass_transform(frozen_default=True, field_specifiers=(msgspec.field,))
class Frozen(msgspec.Struct, frozen=True):
    """Spares each subclass from repeating `frozen=True` for the type checker."""


class Options(Frozen, forbid_unknown_fields=True, kw_only=True):
    """What a room's host may choose. A game adds its own in a subclass."""

    turn_seconds: Seconds = 60
    bot_delay: Annotated[float, msgspec.Meta(ge=0, le=600)] = 0.8
    seed: int | Annotated[str, msgspec.Meta(max_length=100)] | None = None
    start: Literal["full", "host"] = "full"


class Position(Frozen, forbid_unknown_fields=True):
    """Where a test wants a match to begin. A game adds the fields in a subclass."""

    def seat_count(self) -> int | None:
        """How many play, if the position says so."""
        return None

    def stored_pictures(self) -> Sequence[bytes]:
        """PNGs to store with the match. The rules get their ids in `Begin.pictures`."""
        return ()


class Move(Frozen, tag_field="type", tag=str.lower):
    """What a player can do. Its tag names its event, and is the class's name in lower case."""

    stalls: ClassVar[bool] = False
    """A player could make it for ever, and the match would get no further."""

    def __str__(self) -> str:
        """As a button says it."""
        name = str(self.__struct_config__.tag)
        if name == type(self).__name__.lower():
            name = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", type(self).__name__)
        words = name.replace("_", " ").capitalize()
        values = (each for each in msgspec.structs.astuple(self) if each is not msgspec.UNSET)
        return " ".join([words, *map(str, values)]).strip()


class OptionalMove(Move):
    """A move that nobody has to make, so a seat may have it without being awaited.

    A built-in bot that has only such moves is asked for one. None is made for a person.
    """


class View(Frozen):
    """All that one seat may know. It has a field `legal`, the list of that seat's moves."""

    detached: ClassVar[bool] = False
    """It shares nothing mutable with the state, so a bot can be given it uncopied."""

    if TYPE_CHECKING:

        @property
        def legal(self) -> Sequence[Move]: ...


class RunningPhase(Frozen):
    name: str
    asked: tuple[Seat, ...]
    awaited: tuple[Seat, ...]
    seconds: float | None
    secret: bool
    chat: bool
    hurry: float | None = None


class Log(Frozen):
    """The last of `count` lines, each with its place among those of all logs."""

    count: int = 0
    lines: tuple[tuple[int, object], ...] = ()


class KitState(Frozen):
    """The kit's own part of a state. It is replaced, never changed, so that copies can share it."""

    phase: RunningPhase | None = None
    logs: Mapping[Seat, Log] = {}
    """That of `NOBODY` is everybody's."""
    elapsed: float = 0.0
    teams: Mapping[Seat, str] = {}
    absent: Mapping[Seat, Literal["away", "left"]] = {}
    hidden: frozenset[object] = frozenset()
    """The quotes and pictures that the host has hidden."""


class State(msgspec.Struct, kw_only=True):
    """A match as it stands. A subclass adds fields with defaults, and only facts change them."""

    options: Options
    seats: int
    turn: Seat = 1
    turns: int = 0
    winners: list[Seat] | None = None
    kit: KitState = KitState()

    @property
    def phase(self) -> str:
        """The name of the present `Phase`; empty during a `Turn`."""
        return self.kit.phase.name if self.kit.phase else ""

    @property
    def elapsed(self) -> float:
        """In `decide`: how many seconds of the phase's clock had run when the move came."""
        return self.kit.elapsed

    def every_seat(self) -> Sequence[Seat]:
        return range(1, self.seats + 1)

    def remaining(self) -> list[Seat]:
        """The seats whose players have not left. Some may be away, and back in a moment."""
        return [seat for seat in self.every_seat() if self.kit.absent.get(seat) != "left"]

    def present(self) -> list[Seat]:
        """The seats whose players have neither left nor are away."""
        return [seat for seat in self.every_seat() if seat not in self.kit.absent]

    def is_hidden(self, work: object) -> bool:
        """Whether the host has hidden this `Quote` or `Picture`."""
        return work in self.kit.hidden

    def team_of(self, seat: Seat) -> str:
        """Empty for a spectator, and in a game without teams."""
        return self.kit.teams.get(seat, "")

    def members(self, team: str) -> list[Seat]:
        return [seat for seat, its in self.kit.teams.items() if its == team]

    def after(self, seat: Seat) -> Seat:
        """The next seat round the table."""
        return seat % self.seats + 1

    def awaited(self) -> Sequence[Seat]:
        """The seats that have a move to make. Override it if neither turns nor phases say so."""
        if self.winners is not None:
            return ()
        return self.kit.phase.awaited if self.kit.phase else (self.turn,)

    def seats_with_optional_moves(self) -> Sequence[Seat]:
        return ()

    def hands_played_out(self) -> int:
        """In a match of many hands, a limit on the number of moves holds for each."""
        return 0

    def question(self, seat: Seat) -> object:
        """Equal for as long as `seat` is asked the same thing."""
        return self.turns, self.kit.phase is not None or tuple(self.awaited())

    def bot_waits(self, seat: Seat) -> float:
        """The seconds that a bot in `seat` waits before it moves."""
        return self.options.bot_delay

    def scores_to_beat(self) -> Mapping[str, int]:
        """Of a finished match that all played together, under a name for its terms."""
        return {}

    def turns_had(self) -> list[Seat]:
        """Who has had a role that should go round from match to match, in order."""
        return []


S = TypeVar("S", bound=State)
M = TypeVar("M", bound=Move)
V = TypeVar("V", bound=View)
P = TypeVar("P", bound=Position)
_Changed = TypeVar("_Changed", bound=State, contravariant=True)


class Fact(Frozen, Generic[_Changed], tag_field="type", tag=lambda name: NO_TAG + name):
    """Something that happened, declared as `class Dropped(Fact[Board], tag="dropped")`.

    Facts are stored, so a tag and its fields never change meaning. The tag has no default, which
    leaves the class free to be renamed.
    """

    def apply(self, state: _Changed, /) -> None:
        raise NotImplementedError

    def in_a_replay(self) -> Self:
        """Anybody with the link reads a replay, so leave out what only the host may know."""
        return self


Facts = Iterator[Fact[S]]


class Turn(Fact[State], tag="turn"):
    """It is this seat's turn, with a fresh clock."""

    seat: Seat

    def apply(self, state: State, /) -> None:
        state.turn = self.seat
        state.turns += 1
        if state.kit.phase:
            state.kit = msgspec.structs.replace(state.kit, phase=None)


def leaders(scores: Mapping[Seat, float]) -> list[Seat]:
    """Those with the highest score, unless nobody has scored."""
    best = max(scores.values(), default=0)
    return sorted(seat for seat, score in scores.items() if score == best > 0)


class Ended(Fact[State], tag="ended"):
    """The match is over. A draw has no winners."""

    winners: list[Seat]

    def apply(self, state: State, /) -> None:
        state.winners = list(self.winners)


class Stopped(Ended, tag="kit.stopped"):
    """The room yields it when the host ends a match. A game may have taken the tag of `Ended`."""
