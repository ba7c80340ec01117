"""The one way to say no."""

from collections.abc import Mapping
from typing import Literal

import msgspec

ErrorCode = Literal[
    "bad_request",
    "unknown_event",
    "no_such_room",
    "room_full",
    "name_taken",
    "not_seated",
    "already_seated",
    "not_host",
    "not_your_turn",
    "illegal_move",
    "chat_blocked",
    "unknown_token",
    "replaced",
    "kicked",
    "forbidden",
    "too_large",
    "rate_limited",
    "unavailable",
]
Values = Mapping[str, str | int | float]
LONGEST_REFUSAL = 100_000


class Refused(Exception):
    """A request that changes nothing, with a stable code and a sentence for people.

    A `reason` is a stable id, finer than the code. With it and the `values` that the sentence
    names, a client can say the same in another language. The value `detail` is a part of the
    sentence in the server's own words or notation, which a translation leaves out.
    """

    def __init__(
        self, code: ErrorCode, message: str, reason: str | None = None, values: Values | None = None
    ) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.reason = reason
        self.values = dict(values or {})

    def __str__(self) -> str:
        return self.message

    def body(self) -> dict[str, object]:
        body: dict[str, object] = {"ok": False, "error": self.code, "message": self.message}
        if self.reason:
            body["reason"] = self.reason
        if self.values:
            body["values"] = self.values
        return body

    def can_be_sent(self) -> bool:
        """A game may have put anything into it."""
        try:
            size = len(msgspec.json.encode(self.body()))
        except (TypeError, ValueError):
            return False
        is_text = isinstance(self.code, str) and isinstance(self.message, str)
        return is_text and size <= LONGEST_REFUSAL


class GameBug(Exception):
    """A game has broken a rule of the kit. The message holds nothing secret, so it is logged."""


class CannotLoad(Exception):
    """A game, or a file that it reads, cannot be used. It reads as one line."""


def quoted(value: object) -> str:
    """A client's value, short and escaped, to go inside a sentence."""
    text = repr(value)
    return text if len(text) <= 40 else f"{text[:39]}…"


def shortened(value: object) -> str:
    """As `quoted`, but for a refusal's values: each language has its own quotation marks."""
    text = escaped(str(value)[:39])
    return text if len(text) <= 38 else f"{text[:38]}…"


def escaped(text: str) -> str:
    """One line that is safe in a terminal and in XML: what is not printable is spelt out."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)
