"""Moves that the player fills in: with text, a number or a picture."""

from typing import Any

import msgspec

from gamenight.kit.rules import Frozen, Move

BLANK: Any = msgspec.UNSET  # type: ignore[explicit-any]
"""The default of a move's field that the player fills in. `legal` lists the move unfilled."""

Text = str
"""As a blank: one line with something on it, and of at most its `Meta(max_length=...)`."""

_PATH = "/api/pictures/"


class Picture(Frozen, omit_defaults=True):
    """A drawing. Rules get its `url`, to keep in facts and to show. Bots get and give its `png`."""

    url: str = ""
    png: bytes = b""

    @classmethod
    def stored_as(cls, id: str) -> "Picture":
        return cls(f"{_PATH}{id}.png")

    @property
    def id(self) -> str:
        return self.url.removeprefix(_PATH).removesuffix(".png")


def blanks_in(move: Move) -> tuple[str, ...]:
    """The fields at its end that are left to fill in. An empty text is as good as `BLANK`."""
    values = msgspec.structs.astuple(move)
    filled = len(values)
    while filled and values[filled - 1] in (BLANK, "", b""):
        filled -= 1
    return move.__struct_fields__[filled:]
