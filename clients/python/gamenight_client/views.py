"""`room:view`, typed."""

from typing import Any

import msgspec

from gamenight_client.games import game_named


class Seat(msgspec.Struct, frozen=True):
    name: str | None
    bot: bool
    online: bool


class Result(msgspec.Struct, frozen=True):
    winners: list[int]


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


def typed_view(sent: dict[str, Any]) -> RoomView:
    view = msgspec.convert(sent, RoomView)
    if view.phase == "waiting":
        return view
    state = msgspec.convert(view.state, game_named(view.game).view_type)
    return msgspec.structs.replace(view, state=state)
