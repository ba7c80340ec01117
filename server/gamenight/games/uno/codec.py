"""UNO's frames: `UNO`, a type of two capitals, the content, `!`."""

import re

from gamenight.kit.codec import Codec, Event, Garbage, Heartbeat

_FRAME = re.compile(rb"UNO([A-Z]{2})([\x20\x22-\x7e]*)(!?)")
_SHORTEST = b"UNOIA!"
_SENT = frozenset({"OK", "IN", "RL", "GS", "PC", "RI", "GO"})


class UnoFrames(Codec):
    heartbeat = Heartbeat(b"UNOIA!", every_seconds=2, silence_seconds=10)

    def _decode(self, data: bytes) -> tuple[Event, int] | None:
        # Completing a short header shows at once whether it can still become a frame.
        frame = _FRAME.match(data + _SHORTEST[len(data) : -1])
        if frame is None:
            raise Garbage("a frame starts with UNO and two capitals")
        kind, content, end = (part.decode() for part in frame.groups())
        if end:
            return [kind, content] if content else [kind], frame.end()
        if frame.end() < len(data):
            raise Garbage("a frame's content is printable ASCII")
        return None

    def encode(self, event: Event) -> bytes:
        return f"UNO{''.join(map(str, event))}!".encode() if event[0] in _SENT else b""
