"""`room:view`, typed."""

from typing import Any, TypeVar

import msgspec

from gamenight.engine.game import AnyGame
from gamenight.engine.tables import TableView
from gamenight.kit.rules import View
from gamenight_client.errors import GameNightError

T = TypeVar("T")


class Seat(msgspec.Struct, frozen=True):
    name: str | None
    bot: bool
    online: bool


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
    scores: list[float] | None = None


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
    seconds_left: float | None
    state: Any
    legal: list[list[Any]]
    result: Result | None
    table: TableView | None = None
    """What the table looks like, for a game that describes it as data."""
    people: list[Person] = []
    made_for: list[MadeFor] = []
    """The latest move that the server made for each person who has not moved since."""
    stand_ins: list[StandIn] = []
    """The resident bots that a built-in one is playing for."""


def typed_view(game: AnyGame, sent: dict[str, Any]) -> RoomView:
    view = _read(game, sent, RoomView)
    if view.phase == "waiting":
        return view
    return msgspec.structs.replace(view, state=typed_state(game, view.state))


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
