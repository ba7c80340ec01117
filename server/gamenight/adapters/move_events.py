"""The protocol of a game that publishes none: an event for each move, and `room:view` back."""

from collections.abc import Mapping, Sequence
from typing import Annotated, cast, get_args, get_origin

import msgspec

from gamenight.adapters.messages import Message, event_name
from gamenight.adapters.protocol import Protocol, RoomInfo, Spelt
from gamenight.kit.blanks import BLANK, Picture, blanks_in
from gamenight.kit.errors import Refused
from gamenight.kit.hiding import Work, with_each_work, works_in
from gamenight.kit.rules import M, Move, S, Seat, V


class MoveEvents(Protocol[S, M, V]):
    """`Drop(column=3)` travels as `drop(3)`."""

    def __init__(self, moves: Sequence[type[Move]]) -> None:
        self._events = {move: _event_type(move) for move in moves}
        self._moves = {event: move for move, event in self._events.items()}
        self.incoming = tuple(self._moves)

    def interpret(self, message: Message, info: RoomInfo[S], seat: Seat) -> M:
        values = msgspec.structs.asdict(message)
        if message.binary:
            values |= {k: Picture(png=v) for k, v in values.items() if isinstance(v, bytes)}
        try:
            return cast(M, self._moves[type(message)](**values))
        except ValueError as error:  # from the move's own `__post_init__`
            raise Refused("bad_request", f"{error}.") from None

    def spell(self, move: M, view: V, room: str, seat: Seat) -> Spelt:
        if type(move) not in self._events:
            raise TypeError(f"The type of the view's `legal` leaves out {type(move).__name__}.")
        event, values = self._events[type(move)], msgspec.structs.astuple(move)
        if blanks := blanks_in(move):
            return event_name(event), *values[: -len(blanks)]
        return event(*(each.png if isinstance(each, Picture) else each for each in values))

    def pictures_in(self, view: V) -> list[str]:
        urls = (each.url for each in works_in(view) if isinstance(each, Picture) and each.url)
        return list(dict.fromkeys(urls))

    def with_pictures(self, view: V, pngs: Mapping[str, bytes]) -> V:
        def loaded(work: Work) -> Work:
            return Picture(work.url, pngs.get(work.url, b"")) if isinstance(work, Picture) else work

        return with_each_work(view, loaded)


def _event_type(move: type[Move]) -> type[Message]:
    declared = msgspec.structs.fields(move)
    blanks = [f"`{each.name}`" for each in declared if each.default is BLANK]
    fields = [
        (
            each.name,
            bytes if _is_picture(each.type) else each.type,
            msgspec.NODEFAULT if blanks else _default(each),
        )
        for each in declared
    ]
    summary = move.__doc__ or f"The move {move.__name__}."
    if blanks:
        summary += f" `legal` lists it without {' and '.join(blanks)}, which you add."
    binary = any(_is_picture(each.type) for each in declared)
    about = {"__doc__": summary, "binary": binary, "blanks": len(blanks)}
    event = msgspec.defstruct(
        move.__name__,
        fields,
        bases=(Message,),
        module=move.__module__,
        namespace=about,
        tag=str(move.__struct_config__.tag),
    )
    return cast(type[Message], event)


def _is_picture(kind: object) -> bool:
    return (get_args(kind)[0] if get_origin(kind) is Annotated else kind) is Picture


def _default(field: msgspec.structs.FieldInfo) -> object:
    if field.default_factory is not msgspec.NODEFAULT:
        return msgspec.field(default_factory=field.default_factory)
    return field.default
