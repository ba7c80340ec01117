"""Makes whole views and parties of the `room:change` events of one connection."""

import zlib
from base64 import b64decode
from itertools import zip_longest
from typing import Any

import msgspec


class Missed(Exception):
    """A change is not the next one. Only a new connection starts from the whole again."""


class Changes:
    def __init__(self) -> None:
        self._shown: dict[str, list[bytes]] = {}
        self._expected: int | None = None

    def whole(
        self, subject: str, number: int, changes: list[str | None], fresh: bool
    ) -> tuple[str, Any]:
        """The event that the change stands for, with its argument."""
        if fresh:
            self._shown.clear()
        elif number != self._expected:
            raise Missed
        pieces = [
            before if change is None else _inflate(change, before)
            for change, before in zip_longest(changes, self._shown.get(subject, ()), fillvalue=b"")
        ]
        self._shown[subject], self._expected = pieces, number + 1
        return f"room:{subject}", msgspec.json.decode(b"".join(pieces))


def _inflate(change: str | bytes, before: bytes) -> bytes:
    return zlib.decompressobj(-zlib.MAX_WBITS, before).decompress(b64decode(change))
