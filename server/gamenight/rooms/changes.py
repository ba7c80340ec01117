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

_FIRST_NUMBERS = 10_000
_OWN_PIECES_KEPT = 3
"""A question is most like the one before, and that is an answer and a reveal ago."""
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

    __slots__ = ("_link", "_number", "_own", "_shown")

    def __init__(self, link: Link) -> None:
        self._link = link
        self._shown: dict[str, tuple[bytes, ...]] = {}
        self._own: dict[str, tuple[bytes, ...]] = {}
        """The last piece is the client's own. Of the others only the latest serves as a
        dictionary, which a whole room then has in common."""
        # By chance, so that the count of a room's next node does not pass for this one's.
        self._number = secrets.randbelow(_FIRST_NUMBERS)

    def send(self, message: Message) -> None:
        if isinstance(message, Snapshot):
            message = self._change_to(message)
        elif type(message) is Changed:
            self._shown.clear()  # its room is on another node, which makes the changes
        self._link.send(message)

    def _change_to(self, snapshot: Snapshot) -> Changed:
        subject, pieces, fresh = snapshot.subject, snapshot.pieces, not self._shown
        if subject not in self._shown:
            self._shown[subject], self._own[subject] = (b"",) * len(pieces), ()
        before, self._shown[subject] = self._shown[subject], pieces
        changes = [
            "" if old == new else _difference(old, new)
            for old, new in zip(before, pieces[:-1], strict=False)
        ]
        if before[-1] != (own := pieces[-1]):
            earlier = self._own[subject]
            changes.append(_difference(b"".join(earlier), own))
            self._own[subject] = (*earlier, own)[-_OWN_PIECES_KEPT:]
        else:
            changes.append("")
        self._number += 1
        return Changed(subject, -self._number if fresh else self._number, changes)

    def answer(self, ack: int, body: dict[str, Any]) -> None:
        self._link.answer(ack, body)

    def watch_closely(self) -> None:
        self._link.watch_closely()
