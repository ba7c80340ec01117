"""What a byte protocol has to say for itself. Events are plain lists, `[name, *arguments]`."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

Event = Sequence[object]
MOST_BYTES = 1024


class Garbage(Exception):
    """Not this protocol. There is no telling where the next message starts."""


class Heartbeat(NamedTuple):
    beat: bytes
    every_seconds: float
    silence_seconds: float


class Codec:
    """One for each connection."""

    heartbeat: ClassVar[Heartbeat | None] = None
    paced: ClassVar[bool] = False
    """Its original client loses messages that come back to back."""

    def __init__(self, most_bytes: int = MOST_BYTES) -> None:
        self._most_bytes = min(most_bytes, MOST_BYTES)
        self._unread = bytearray()

    @property
    def has_unread(self) -> bool:
        return bool(self._unread)

    def feed(self, data: bytes) -> None:
        self._unread += data

    def next_event(self) -> Event | None:
        """None until a whole message has come. Raises `Garbage`."""
        head = bytes(self._unread[: self._most_bytes])
        if found := self._decode(head):
            event, size = found
            del self._unread[:size]
            return event
        if len(head) == self._most_bytes:
            raise Garbage(f"a message has at most {self._most_bytes} bytes")
        return None

    def _decode(self, data: bytes) -> tuple[Event, int] | None:
        """The first message and its size, or None if `data` is only the start of one."""
        raise NotImplementedError

    def encode(self, event: Event) -> bytes:
        """Empty for an event that the protocol does not have."""
        raise NotImplementedError

    def is_repeat(self, event: Event) -> bool:
        """Whether to leave an event out, as one that would put a paced client out of step.

        It is asked once about each event, in order.
        """
        return False

    def refusal(self, event: Event) -> bytes:
        """What a refused event gets, besides what its game sends."""
        return b""

    def is_farewell(self, event: Event) -> bool:
        return False
