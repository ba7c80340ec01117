"""Sends a client only what has changed in its view and its party.

Both are JSON in pieces. A piece that differs from the client's last one goes as DEFLATE, with what
the client has had in that place as its dictionary. So a change holds nothing that it may not see.
"""

import secrets
import zlib
from binascii import b2a_base64
from functools import lru_cache
from typing import Any

from gamenight.adapters.messages import Message
from gamenight.rooms.client import Link
from gamenight.rooms.messages import Changed, Snapshot

_FIRST_NUMBERS = 1000
_PIECES_KEPT = {"view": (1, 16, 3), "party": (1, 1, 1)}
"""In each place. Only a client's own pieces, which come last, take memory for each client."""
_LEVEL = 6
_SMALLEST_WINDOW_BITS = 10
_LOOKAHEAD = 262
"""zlib cannot reach the far end of its window."""


@lru_cache(maxsize=32)
def _deflated(piece: bytes, dictionary: bytes) -> str:
    """Cached, since most pieces are the same for a whole room."""
    # zlib clears its tables for each piece, so a short one gets small tables.
    reach = max(len(piece), len(dictionary)) + _LOOKAHEAD
    bits = min(max(reach.bit_length(), _SMALLEST_WINDOW_BITS), zlib.MAX_WBITS)
    deflate = zlib.compressobj(_LEVEL, zlib.DEFLATED, -bits, bits - 7, zdict=dictionary)
    return b2a_base64(deflate.compress(piece) + deflate.flush(), newline=False).decode()


def _change(place: list[bytes], piece: bytes, kept: int) -> str:
    """`place` has the last few pieces that the client was sent there."""
    last = place[-1]
    if piece == last:
        return ""
    # After a reveal, a question is more like the question before. Otherwise the last piece will
    # do, which a whole room has in common.
    is_unlike = not 2 / 3 < len(last) / len(piece) < 3 / 2
    change = _deflated(piece, b"".join(place) if is_unlike else last)
    place.append(piece)
    del place[:-kept]
    return change


class ChangeLink:
    """Around the link of a client that has asked for changes."""

    __slots__ = ("_link", "_number", "_places")

    def __init__(self, link: Link) -> None:
        self._link = link
        self._places: dict[str, list[list[bytes]]] = {}
        # By chance, so that the count of a room's next node does not pass for this one's.
        self._number = secrets.randbelow(_FIRST_NUMBERS)

    def send(self, message: Message) -> None:
        if isinstance(message, Snapshot):
            message = self._change_to(message)
        elif type(message) is Changed:
            self._places.clear()  # its room is on another node, which makes the changes
        self._link.send(message)

    def _change_to(self, snapshot: Snapshot) -> Changed:
        subject, pieces, is_first = snapshot.subject, snapshot.pieces, not self._places
        if subject not in self._places:
            self._places[subject] = [[b""] for _ in pieces]
        changes = list(map(_change, self._places[subject], pieces, _PIECES_KEPT[subject]))
        self._number += 1
        return Changed(subject, -self._number if is_first else self._number, changes)

    def answer(self, ack: int, body: dict[str, Any]) -> None:
        self._link.answer(ack, body)

    def watch_closely(self) -> None:
        self._link.watch_closely()
