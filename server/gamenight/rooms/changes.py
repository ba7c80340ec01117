"""Sends a client only what has changed in its view and its party.

Both are JSON in pieces. A piece that differs from the client's last one goes as DEFLATE with that
one as its dictionary, so a change is made of nothing that the client may not see.
"""

import secrets
import zlib
from binascii import b2a_base64
from functools import lru_cache
from typing import Any

from gamenight.adapters.messages import Message
from gamenight.rooms.client import Link
from gamenight.rooms.messages import Changed, Snapshot

_FIRST_NUMBERS = 10_000
_LEVEL = 6
_SMALLEST_WINDOW_BITS = 10
_LOOKAHEAD = 262
"""zlib cannot reach the far end of its window."""


@lru_cache(maxsize=32)
def _difference(old: bytes, new: bytes) -> str:
    """Cached, since most pieces are the same for a whole room."""
    # zlib clears its tables for each piece, so a short one gets small tables.
    reach = max(len(old), len(new)) + _LOOKAHEAD
    bits = min(max(reach.bit_length(), _SMALLEST_WINDOW_BITS), zlib.MAX_WBITS)
    deflate = zlib.compressobj(_LEVEL, zlib.DEFLATED, -bits, bits - 7, zlib.Z_DEFAULT_STRATEGY, old)
    return b2a_base64(deflate.compress(new) + deflate.flush(), newline=False).decode()


class ChangeLink:
    """Around the link of a client that has asked for changes."""

    __slots__ = ("_link", "_number", "_shown")

    def __init__(self, link: Link) -> None:
        self._link = link
        self._shown: dict[str, tuple[bytes, ...]] = {}
        # By chance, so that the count of a room's next node does not pass for this one's.
        self._number = secrets.randbelow(_FIRST_NUMBERS)

    def send(self, message: Message) -> None:
        if isinstance(message, Snapshot):
            message = self._change_to(message)
        elif type(message) is Changed:
            self._shown.clear()  # its room is on another node, which makes the changes
        self._link.send(message)

    def _change_to(self, snapshot: Snapshot) -> Changed:
        pieces, fresh = snapshot.pieces, not self._shown
        before = self._shown.get(snapshot.subject) or (b"",) * len(pieces)
        changes = [
            None if old == new else _difference(old, new)
            for old, new in zip(before, pieces, strict=True)
        ]
        self._shown[snapshot.subject] = pieces
        self._number += 1
        return Changed(snapshot.subject, self._number, changes, fresh)

    def answer(self, ack: int, body: dict[str, Any]) -> None:
        self._link.answer(ack, body)

    def watch_closely(self) -> None:
        self._link.watch_closely()
