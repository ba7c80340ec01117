"""`room:view` and `room:party`, typed."""

from typing import Any, TypeVar

import msgspec

from gamenight.engine.game import AnyGame
from gamenight.engine.tables import TablePhase, TableView
from gamenight.kit.rules import View
from gamenight_client.errors import GameNightError

T = TypeVar("T")


class Seat(msgspec.Struct, frozen=True):
    name: str | None
    bot: bool
    online: bool
    team: str | None = None


class Person(msgspec.Struct, frozen=True):
    name: str
    seat: int | None
    online: bool
    played: int
    wins: int


class Result(msgspec.Struct, frozen=True, omit_defaults=True):
    winners: list[int]
    names: list[str] = []
    reason: str | None = None
    """`"left"` if somebody's leaving ended the match, and `"ended"` if the host did."""
    scores: list[float] | None = None
    """Seat 1's first, for a game that gives points."""


class MadeFor(msgspec.Struct, frozen=True):
    seat: int
    seq: int


class StandIn(msgspec.Struct, frozen=True):
    seat: int
    cause: str


class RoomView(msgspec.Struct, frozen=True):
    """Once a match has started, `state` is the `View` of that game's module."""

    room: str
    game: str
    match: str | None
    seq: int
    phase: str
    you: int | None
    host: int | None
    seats: list[Seat]
    people: list[Person]
    seconds_left: float | None
    state: Any
    legal: list[list[Any]]
    result: Result | None
    table: TableView | None = None
    """What the table looks like, for a game that describes it as data."""
    made_for: list[MadeFor] = []
    """The latest move that the server made for each person who has not moved since."""
    stand_ins: list[StandIn] = []
    """The resident bots that a built-in one is playing for."""
    paused: bool = False
    """The host has paused the match. Meanwhile `legal` is empty."""

    @property
    def pause(self) -> TablePhase | None:
        """The game's present phase, if it is one that the host can end."""
        phase = self.table.phase if self.table else None
        return phase if phase and phase.pause and not self.paused else None


class Member(msgspec.Struct, frozen=True):
    name: str
    away: bool
    sitting_out: bool
    vote: bool | None
    plays_next: bool


class Party(msgspec.Struct, frozen=True):
    """It goes by names, since people on the bench have no seat."""

    you: str | None
    host: str | None
    members: list[Member]
    queue: list[str]
    claims: list[str] = []
    """The people whose places somebody asks for."""
    absent_host: str | None = None
    """Only while `host` stands in for them."""

    @property
    def is_host(self) -> bool:
        return self.you is not None and self.you == self.host


def typed_view(game: AnyGame, sent: dict[str, Any]) -> RoomView:
    view = _read(game, sent, RoomView)
    if view.phase == "waiting":
        return view
    # So that a loop which moves whenever it can waits out a pause.
    legal = [] if view.paused else view.legal
    return msgspec.structs.replace(view, state=typed_state(game, view.state), legal=legal)


def typed_party(game: AnyGame, sent: dict[str, Any]) -> Party:
    return _read(game, sent, Party)


def typed_state(game: AnyGame, sent: object) -> View:
    return _read(game, sent, game.view_type)


def _read(game: AnyGame, sent: object, kind: type[T]) -> T:
    try:
        return msgspec.convert(sent, kind, str_keys=True)
    except (msgspec.ValidationError, TypeError) as error:
        raise GameNightError(
            f"The server's view of {game.title} cannot be read: {error}. "
            "Do both sides have the same version of the game?"
        ) from None
