"""Socket.IO packets, with msgspec as their JSON."""

import re
from typing import Any

import msgspec
from socketio import packet

from gamenight.kit.errors import Refused
from gamenight.settings import Limits

_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder().decode
_MOST_VALUES = 10_000
_WITH_OPTIONS = "room:switch"
"""It may carry a host's own content, so it has the limits of `POST /api/rooms`."""
_MOST_VALUES_IN_OPTIONS = 40_000
PLAIN_EVENT = re.compile(r"42(?:(/\w+),)?(\d{1,15})?(?=\[)", re.ASCII)
"""How an event without attachments starts, up to its JSON: types, namespace and ack id."""
NO_EVENT = re.compile(r"2(?:/[^,]*,)?(?![\d/]|\s*\[)")
"""An EVENT packet that goes on with neither an ack id nor a list. No stock client sends one."""
_CONTAINERS = frozenset((list, dict))


class _Json:
    """Unlike the standard module it refuses NaN, which browsers cannot parse."""

    @staticmethod
    def dumps(value: object, **_: object) -> str:
        return _encode(value).decode()

    @staticmethod
    def loads(text: str) -> Any:
        # Decoding a megabyte of brackets would stall the loop, and no event needs more than a few.
        if len(text) > _MOST_VALUES:
            has_options = text.startswith(f'["{_WITH_OPTIONS}"')
            most = _MOST_VALUES_IN_OPTIONS if has_options else _MOST_VALUES
            if sum(map(text.count, ",[{")) > most:
                return Refused("too_large", f"A message has at most {most} values.")
        # The fault is returned, not raised, so that the packet's ack id survives to answer it.
        try:
            return _decode(text)
        except RecursionError:
            return Refused("too_large", "The message is nested too deeply.")
        except (msgspec.DecodeError, UnicodeError):
            return Refused("bad_request", "The message is not valid JSON.")


class Packet(packet.Packet):  # type: ignore[misc]
    json = _Json
    max_binary_attachment_count = 99

    @classmethod
    def data_is_binary(cls, data: object) -> bool:
        """Spares every packet the library's recursive scan: the sender says so instead."""
        return False

    @classmethod
    def reconstruct_binary(cls, data: Any, attachments: list[bytes]) -> Any:
        try:
            return super().reconstruct_binary(data, attachments)
        except (LookupError, TypeError, RecursionError):
            return Refused("bad_request", "The message does not match its attachments.")


def fault_in(data: object, size: int, limits: Limits) -> Refused | None:
    if size > limits.message_bytes:
        has_options = isinstance(data, list) and data[:1] == [_WITH_OPTIONS]
        if size > (most := limits.options_bytes if has_options else limits.message_bytes):
            message = f"A message has at most {most} bytes."
            return Refused("too_large", message, "message_too_large", {"limit": most})
    if isinstance(data, Refused):
        return data
    if not (isinstance(data, list) and data and isinstance(data[0], str)):
        return Refused("bad_request", "An event is a list that starts with its name.")
    if _CONTAINERS.isdisjoint(map(type, data)):
        return None
    level: list[Any] = data
    for _ in range(limits.nesting + 1):
        nested = [each for each in level if type(each) in _CONTAINERS]
        if not nested:
            return None
        level = [x for each in nested for x in (each.values() if isinstance(each, dict) else each)]
    return Refused("too_large", f"A message has at most {limits.nesting} levels of nesting.")
