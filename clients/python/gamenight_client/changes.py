"""Makes whole views and parties of the `room:change` events of one connection."""

import zlib
from base64 import b64decode
from typing import Any, NamedTuple

import msgspec

WINDOW_BYTES = 32_768


class Missed(Exception):
    """A change is not the next one. Only a new connection starts from the whole again."""


class Place(NamedTuple):
    piece: bytes = b""
    dictionary: bytes = b""
    """The end of all the pieces that it has held."""


class Changes:
    def __init__(self) -> None:
        self._places: dict[str, list[Place]] = {}
        self._expected: int | None = None

    def whole(self, subject: str, number: int, changes: list[str]) -> tuple[str, Any]:
        """The event that the change stands for, with its argument."""
        if number < 0:
            self._places.clear()
        elif number != self._expected:
            raise Missed
        before = self._places.get(subject) or [Place()] * len(changes)
        places = self._places[subject] = list(map(_changed, before, changes))
        self._expected = abs(number) + 1
        return f"room:{subject}", msgspec.json.decode(b"".join(each.piece for each in places))


def _changed(place: Place, change: str) -> Place:
    if not change:
        return place
    piece = zlib.decompressobj(-zlib.MAX_WBITS, place.dictionary).decompress(b64decode(change))
    return Place(piece, (place.dictionary + piece)[-WINDOW_BYTES:])
