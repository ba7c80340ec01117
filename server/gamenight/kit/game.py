"""What a game gives the rooms, the arena and replay.

`decide` checks a move and yields facts. Each fact is applied before the generator goes on, so a
game refuses before its first fact. `Fact.apply` can neither refuse nor roll: folding the stored
facts rebuilds a match whatever the rules have become since.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Annotated, Any, Literal

import msgspec

from gamenight.kit.protocol import Player, Wire

Seat = int
Chance = Random
NOBODY: Seat = 0


class Options(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    turn_seconds: Annotated[float, msgspec.Meta(ge=0, le=86_400)] = 60
    bot_delay: Annotated[float, msgspec.Meta(ge=0, le=600)] = 0.8
    seed: int | Annotated[str, msgspec.Meta(max_length=100)] | None = None


class Tagged(msgspec.Struct, frozen=True, tag_field="type"):
    """Encodes with its kind under `type`."""


class Fact(Tagged, frozen=True):
    """Something that happened. Facts are stored: their tags and fields never change meaning."""

    def apply(self, state: Any) -> None:
        raise NotImplementedError


class Begin(msgspec.Struct, frozen=True):
    """Opens a match. `number` counts the room's earlier matches; `previous` is the last state."""

    players: Sequence[Player]
    number: int = 0
    previous: Any = None


class Leave(msgspec.Struct, frozen=True):
    """The seat's player has left the room."""


class Presence(msgspec.Struct, frozen=True):
    """The seat's player has stayed offline, or is back."""

    here: bool


class TimeUp(msgspec.Struct, frozen=True):
    """The game's own clock has run out."""


class Countdown(msgspec.Struct, frozen=True):
    """A clock starts afresh whenever `key` changes."""

    key: object
    seconds: float


class State:
    """The part of a game's state that rooms read."""

    winners: list[Seat] | None = None

    def awaited(self) -> Sequence[Seat]:
        """The seats that have a move to make."""
        raise NotImplementedError

    def countdown(self) -> Countdown | None:
        raise NotImplementedError

    def chat_is_open(self) -> bool:
        return True

    def pictures_in_play(self) -> Mapping[Seat, str]:
        """The id of the picture that each seat is looking at."""
        return {}

    def errand(self, seat: Seat) -> object:
        """What an awaited seat is asked. A move thought out for it holds while this is equal."""
        raise NotImplementedError


class Upload(Tagged, frozen=True):
    """A move that carries a picture. It is checked and stored first; the rules see only its id."""

    png: bytes = b""


class Stored(msgspec.Struct, frozen=True):
    """An `Upload` as the rules get it."""

    picture: str


Bot = Callable[[Any, Chance, dict[str, Any]], Any]
"""From a seat's view, chance and a memory that lasts one match, to one of `view.legal`, with
the picture or text filled in if the move takes one."""


@dataclass(frozen=True)
class Game:
    id: str
    title: str
    namespace: str
    seats: tuple[int, ...]
    options: type[Options]
    facts: tuple[type[Fact], ...]
    view_type: type[msgspec.Struct]
    new_state: Callable[[Any], State]
    decide: Callable[[Any, Seat, Any, Chance], Iterator[Fact]]
    view: Callable[[Any, Seat], Any]
    wire: Wire
    bots: Mapping[str, Bot]
    teams: tuple[str, ...] = ()
    choices: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Values of options that are known only at start-up."""
    material: Mapping[str, object] = field(default_factory=dict)
    """Fixed data for clients to draw from, such as a board."""
    leaver: Literal["gone", "replaced_by_bot", "may_return"] = "gone"
    real_time: bool = False
    """The clock is the game's own (`TimeUp`), absence reaches it as `Presence`, and nobody's
    moves are made for them."""
    bots_use_pictures: bool = False
    """Its bots think in a thread, with the seat's picture as `view.png`. Needs `State.errand`."""

    def play(self, state: State, seat: Seat, move: object, chance: Chance) -> list[Fact]:
        facts = []
        for fact in self.decide(state, seat, move, chance):
            fact.apply(state)
            facts.append(fact)
        return facts


def turn_clock(options: Options, key: object) -> Countdown | None:
    return Countdown(key, options.turn_seconds) if options.turn_seconds else None


def any_legal_move(view: Any, chance: Chance, memory: dict[str, Any]) -> Any:
    return chance.choice(view.legal)
