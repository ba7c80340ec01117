"""Events as types.

A message encodes as `[name, *arguments]`, which is both a Socket.IO event and an entry of `legal`.
The same classes validate what arrives, so the contract is written once.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import ClassVar
from urllib.parse import unquote_plus

import msgspec

from gamenight.kit.errors import Refused, quoted
from gamenight.kit.rules import Frozen

RoomCode = str | int
LONGEST_LINK = 500


class Message(Frozen, array_like=True, forbid_unknown_fields=True):
    """One event. Its tag is the event's name and its fields are the arguments."""

    binary: ClassVar[bool] = False
    """Whether an argument is bytes, and so travels as an attachment."""
    blanks: ClassVar[int] = 0
    """How many of its last arguments `legal` leaves for the player to add."""


class Record(Frozen, forbid_unknown_fields=True):
    """An object inside an event."""


def usually(kind: object) -> msgspec.Meta:
    """For an argument that may be more than clients should count on: its type in TypeScript."""
    return msgspec.Meta(extra={"usually": kind})


def event_name(kind: type[Message]) -> str:
    return str(kind.__struct_config__.tag)


def signature(kind: type[Message]) -> str:
    fields = msgspec.structs.fields(kind)
    names = (field.name if field.required else f"{field.name}?" for field in fields)
    return f"{event_name(kind)}({', '.join(names)})"


def explain(error: msgspec.ValidationError | ValueError) -> str:
    """The validator's complaint as a clause. It may quote a client's key, so it is cut short."""
    text = str(error).replace("`", "").replace(" - at $.", " at ").replace(" - at $", " at ")
    text = "".join(char if char.isprintable() else "?" for char in text[:200])
    return text[0].lower() + text[1:]


class Catalog:
    """The events that one namespace accepts."""

    def __init__(self, kinds: Iterable[type[Message]]) -> None:
        self.kinds = {event_name(kind): kind for kind in kinds}

    def parse(self, event: Sequence[object]) -> Message:
        kind = self.kinds.get(str(event[0]))
        if kind is None:
            raise Refused("unknown_event", f"This game has no event {quoted(event[0])}.")
        try:
            return msgspec.convert(event, kind, builtin_types=(bytes,), str_keys=True)
        except msgspec.ValidationError as error:
            raise Refused(
                "bad_request", f"{signature(kind)}: {_cause(kind, event, error)}."
            ) from None


def _cause(kind: type[Message], event: Sequence[object], error: msgspec.ValidationError) -> str:
    if "$" not in str(error):
        return f"wrong number of arguments, got {len(event) - 1}"
    fields = kind.__struct_fields__
    return re.sub(r" at \[([1-9])\]", lambda at: _place(fields, int(at[1])), explain(error))


def _place(fields: tuple[str, ...], position: int) -> str:
    return f" at {fields[position - 1]}" if position <= len(fields) else ""


def room_code(typed: RoomCode) -> str:
    """The code in what people type or paste: in any digits, spaced out, punctuated or in a link."""
    text = str(typed)
    if len(text) > LONGEST_LINK or (text.isascii() and text.isdigit()):
        return text
    text = _as_read(text)
    if link := re.search(r"[?&](?:room|screen)=([^&#]*)", text):
        text = _as_read(unquote_plus(link[1]))
    return text.strip(".,;:!?()<>[]'\"。、،؛؟«»“”„‘’「」")


def _as_read(text: str) -> str:
    """With ASCII digits, and without spaces, dashes and invisible marks."""
    return "".join(
        str(unicodedata.decimal(char, char))
        for char in unicodedata.normalize("NFKC", text)
        if not char.isspace() and unicodedata.category(char) not in ("Cf", "Me", "Mn", "Pd")
    )
