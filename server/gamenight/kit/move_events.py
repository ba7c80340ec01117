"""The protocol of a game that publishes none: an event for each move, and `room:view` back."""

from collections.abc import Sequence
from typing import cast

import msgspec

from gamenight.kit.declarations import tag_of
from gamenight.kit.errors import Refused
from gamenight.kit.messages import Message
from gamenight.kit.protocol import Protocol, Scene
from gamenight.kit.rules import M, Move, S, Seat, V


class MoveEvents(Protocol[S, M, V]):
    """`Drop(column=3)` travels as `drop(3)`."""

    def __init__(self, moves: Sequence[type[Move]]) -> None:
        self._events = {move: _event_type(move) for move in moves}
        self._moves = {event: move for move, event in self._events.items()}
        self.incoming = tuple(self._moves)

    def interpret(self, message: Message, scene: Scene[S], seat: Seat) -> M:
        try:
            return cast(M, self._moves[type(message)](**msgspec.structs.asdict(message)))
        except ValueError as error:  # from the move's own `__post_init__`
            raise Refused("bad_request", f"{error}.") from None

    def spell(self, move: M, view: V, room: str, seat: Seat) -> Message:
        if type(move) not in self._events:
            raise TypeError(f"The type of the view's `legal` leaves out {type(move).__name__}.")
        return self._events[type(move)](**msgspec.structs.asdict(move))


def _event_type(move: type[Move]) -> type[Message]:
    fields = [(each.name, each.type, _default(each)) for each in msgspec.structs.fields(move)]
    about = {"__doc__": move.__doc__ or f"The move {move.__name__}."}
    event = msgspec.defstruct(
        move.__name__,
        fields,
        bases=(Message,),
        module=move.__module__,
        namespace=about,
        tag=tag_of(move),
    )
    return cast(type[Message], event)


def _default(field: msgspec.structs.FieldInfo) -> object:
    if field.default_factory is not msgspec.NODEFAULT:
        return msgspec.field(default_factory=field.default_factory)
    return field.default
