"""UNO's frames: `UNO`, a type of two capitals, the content, `!`."""

import re

from gamenight.adapters.codec import MOST_BYTES, Codec, Event, Garbage, Heartbeat

_FRAME = re.compile(rb"UNO([A-Z]{2})([\x20\x22-\x7e]*)(!?)")
_SHORTEST = b"UNOIA!"
_SENT = frozenset({"OK", "IN", "RL", "GS", "PC", "RI", "GO"})


class UnoFrames(Codec):
    heartbeat = Heartbeat(b"UNOIA!", every_seconds=2, silence_seconds=10)
    paced = True

    def __init__(self, most_bytes: int = MOST_BYTES) -> None:
        super().__init__(most_bytes)
        self._start = self._hand = ""
        """The contents of this match's `GS`, and of its latest `PC`."""
        self._choosing = False
        """The latest `RI` named this seat, and no move has been accepted since."""

    def _decode(self, data: bytes) -> tuple[Event, int] | None:
        # Completing a short header shows at once whether it can still become a frame.
        frame = _FRAME.match(data + _SHORTEST[len(data) : -1])
        if frame is None:
            raise Garbage("a frame starts with UNO and two capitals")
        kind, content, end = (part.decode() for part in frame.groups())
        if end:
            if kind in ("CG", "JG"):
                self._start = ""
            return [kind, content] if content else [kind], frame.end()
        if frame.end() < len(data):
            raise Garbage("a frame's content is printable ASCII")
        return None

    def encode(self, event: Event) -> bytes:
        return f"UNO{''.join(map(str, event))}!".encode() if event[0] in _SENT else b""

    def is_repeat(self, event: Event) -> bool:
        """The original client counts frames, and takes any in its turn for the answer to its card.

        One comes there when another player leaves, and a second `GS` when the room changes node.
        """
        match event:
            case ["GS", str(start)]:
                if start == self._start:
                    return True
                self._start, self._choosing = start, False
            case ["PC", str(hand)]:
                self._choosing &= hand == self._hand
                self._hand = hand
                return self._choosing
            case ["RI", str(state)]:
                was_choosing = self._choosing
                self._choosing = state.split("-")[2] == self._start.rpartition("-")[2]
                return was_choosing and self._choosing
            case ["OK"]:
                self._choosing = False
            case ["GO", _]:
                self._start = ""
        return False
