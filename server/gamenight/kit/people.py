"""Who plays, in which teams, and what happens to them during a match."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec.structs import replace

from gamenight.kit.rules import Fact, Frozen, Seat, State

ChangeKind = Literal["joined", "left", "away", "back", "language"]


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
    published: bool = False
    """They came by a published protocol's own events, so their client may know nothing else."""


class Begin(Frozen):
    """Opens a match. `number` counts the room's earlier matches; `previous` is the last state.
    `best_scores` are the highest `scores_to_beat` of this game in this room, and `turns_had`
    are the names from its `turns_had`, each once and the latest last."""

    players: Sequence[Player]
    number: int = 0
    previous: State | None = None
    best_scores: Mapping[str, int] = {}
    pictures: Sequence[str] = ()
    turns_had: Sequence[str] = ()

    @property
    def language(self) -> str | None:
        """The one that most of the players read, for what bots write."""
        read = [each.language for each in self.players if each.language]
        return max(read, key=read.count, default=None)


class Change(Frozen):
    """What has happened to a seat's player, and who they are now."""

    kind: ChangeKind
    player: Player = Player("")


class Teams:
    """Fewer than `least` players are all in the first."""

    def __init__(self, *names: str, least: int = 0) -> None:
        if len(names) != len(set(names)) or not all(isinstance(n, str) and n for n in names):
            raise ValueError('Teams takes different names, as in Teams("Red", "Blue")')
        self.names, self.least = names, least

    def at(self, players: int) -> tuple[str, ...]:
        """Those that play at a table of this size."""
        return self.names if players >= self.least else self.names[:1]


class SeatAdded(Fact[State], tag="kit.seat_added"):
    """The kit yields it for somebody who joins late, before `people` hears of them."""

    def apply(self, state: State, /) -> None:
        state.seats += 1


class Absence(Fact[State], tag="kit.absence"):
    """The kit yields it before `people` hears that somebody has gone, or with None is back."""

    seat: Seat
    kind: Literal["away", "left"] | None

    def apply(self, state: State, /) -> None:
        absent = {seat: kind for seat, kind in state.kit.absent.items() if seat != self.seat}
        if self.kind:
            absent[self.seat] = self.kind
        state.kit = replace(state.kit, absent=absent)


class Teamed(Fact[State], tag="kit.teamed"):
    """The kit yields it before the rules hear of these seats."""

    teams: Mapping[Seat, str]

    def apply(self, state: State, /) -> None:
        state.kit = replace(state.kit, teams={**state.kit.teams, **self.teams})
