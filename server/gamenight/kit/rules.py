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

NO_TAG = "?"
MOST_EVENTS = 500
"""In one view of a built-in game. Without a bound, a replay could cost its length squared."""


@dataclass_transform(frozen_default=True, field_specifiers=(msgspec.field,))
class Frozen(msgspec.Struct, frozen=True):
    """Spares each subclass from repeating `frozen=True` for the type checker."""


class Options(Frozen, forbid_unknown_fields=True, kw_only=True):
    """What a room's host may choose. A game adds its own in a subclass."""

    turn_seconds: Annotated[float, msgspec.Meta(ge=0, le=86_400)] = 60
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
        return " ".join([words, *map(str, msgspec.structs.astuple(self))])


class OptionalMove(Move):
    """A move that nobody has to make, so a seat may have it without being awaited.

    A built-in bot that has only such moves is asked for one. None is made for a person.
    """


class Upload(Move):
    """A move that carries a picture. It is checked and stored first; the rules see only its id."""

    png: bytes = b""


class Stored(Move):
    """An `Upload` as the rules get it."""

    picture: str


class View(Frozen):
    """All that one seat may know. It has a field `legal`, the list of that seat's moves."""

    detached: ClassVar[bool] = False
    """It shares nothing mutable with the state, so a bot can be given it uncopied."""

    if TYPE_CHECKING:

        @property
        def legal(self) -> Sequence[Move]: ...

    def picture_url(self) -> str | None:
        """The picture that this seat is looking at."""
        return None

    def with_picture(self, png: bytes) -> Self:
        """The view that a bot gets, once that picture is at hand."""
        return self


class Countdown(Frozen):
    """A clock starts afresh whenever `key` changes, or `seats` gains one."""

    key: object
    seconds: float
    seats: frozenset[Seat] = frozenset()

    def continues(self, last: "Countdown") -> bool:
        return self.key == last.key and self.seats <= last.seats


class State(msgspec.Struct, kw_only=True):
    """A match as it stands. A subclass adds fields with defaults, and only facts change them."""

    options: Options
    seats: int
    turn: Seat = 1
    turns: int = 0
    winners: list[Seat] | None = None

    def every_seat(self) -> Sequence[Seat]:
        return range(1, self.seats + 1)

    def after(self, seat: Seat) -> Seat:
        """The next seat round the table."""
        return seat % self.seats + 1

    def awaited(self) -> Sequence[Seat]:
        """The seats that have a move to make. Override it where several move at once."""
        return (self.turn,) if self.winners is None else ()

    def seats_with_optional_moves(self) -> Sequence[Seat]:
        return ()

    def hands_played_out(self) -> int:
        """In a match of many hands, a limit on the number of moves holds for each."""
        return 0

    def countdown(self) -> Countdown | None:
        return turn_clock(self.options, self.turns, frozenset(self.awaited()))

    def question(self, seat: Seat) -> object:
        """Equal for as long as `seat` is asked the same thing."""
        return self.turns, tuple(self.awaited())

    def bot_waits(self, seat: Seat) -> float:
        """The seconds that a bot in `seat` waits before it moves."""
        return self.options.bot_delay

    def scores_to_beat(self) -> Mapping[str, int]:
        """Of a finished match that all played together, under a name for its terms."""
        return {}

    def chat_is_open(self) -> bool:
        return True

    def pictures_in_play(self) -> Mapping[Seat, str]:
        """The id of the picture that each seat is looking at."""
        return {}


def turn_clock(
    options: Options, key: object, seats: frozenset[Seat] = frozenset()
) -> Countdown | None:
    return Countdown(key, options.turn_seconds, seats) if options.turn_seconds else None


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


class Ended(Fact[State], tag="ended"):
    """The match is over. A draw has no winners."""

    winners: list[Seat]

    def apply(self, state: State, /) -> None:
        state.winners = list(self.winners)


class Player(Frozen):
    """Who has a seat, as a game may know them."""

    name: str
    id: str = ""
    bot: bool = False
    team: str | None = None
    joined: int = 0
    left: bool = False
    language: str | None = None
    """A lower-case primary subtag, such as `de`. None for a bot, or if the client named none."""


class Begin(Frozen):
    """Opens a match. `number` counts the room's earlier matches; `previous` is the last state.
    `best_scores` are the highest `scores_to_beat` of this game in this room."""

    players: Sequence[Player]
    number: int = 0
    previous: State | None = None
    best_scores: Mapping[str, int] = {}
    pictures: Sequence[str] = ()


class BeginAt(Frozen):
    """Opens a match at a set position."""

    position: Position
    begin: Begin


class Leave(Frozen):
    """The seat's player has left the room."""


class Presence(Frozen):
    """The seat's player has stayed offline, or is back."""

    here: bool


class Language(Frozen):
    """The seat's player has come back in another language."""

    language: str


class TimeUp(Frozen):
    """The game's own clock has run out."""


Action = Move | Begin | BeginAt | Leave | Presence | Language | TimeUp
"""Everything that can cause facts."""
