"""The event tables of the docs."""

from collections.abc import Iterable
from typing import Literal, get_args, get_origin

import msgspec

from gamenight.adapters.messages import Message, Record, event_name
from gamenight.schema.shapes import summary

# A longer object is explained in the page's text.
_MOST_KEYS = 3


def tables(incoming: Iterable[type[Message]], outgoing: Iterable[type[Message]]) -> str:
    sent = {"Client": list(incoming), "Server": list(outgoing)}
    return "\n".join(_table(sender, kinds) for sender, kinds in sent.items() if kinds)


def _table(sender: str, kinds: Iterable[type[Message]]) -> str:
    rows = (f"| `{_signature(kind)}` | {summary(kind)} |\n" for kind in kinds)
    return f"| {sender} sends | Meaning |\n|---|---|\n{''.join(rows)}"


def _signature(kind: type[Message]) -> str:
    # An argument that can only be empty is as good as none.
    fields = (field for field in msgspec.structs.fields(kind) if field.type != Literal[""])
    return f"{event_name(kind)}({', '.join(map(_argument, fields))})"


def _argument(field: msgspec.structs.FieldInfo) -> str:
    """Its name, or for a small object or a list of them, the keys."""
    kind = next(iter(get_args(field.type)), field.type)
    if isinstance(kind, type) and issubclass(kind, Record):
        keys = msgspec.structs.fields(kind)
        if len(keys) <= _MOST_KEYS:
            braced = f"{{{', '.join(map(_name, keys))}}}"
            return f"[{braced}]" if get_origin(field.type) is list else braced
    return _name(field)


def _name(field: msgspec.structs.FieldInfo) -> str:
    return field.name if field.required else f"{field.name}?"
