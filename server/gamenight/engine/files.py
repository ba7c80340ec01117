"""A host's file as text. Every reader of content starts from text, so formats end here."""

import codecs
import json
from typing import NamedTuple

from gamenight.kit.content import Unusable
from gamenight.kit.errors import quoted

# Python has these for names and source code. Some take quadratic time.
_NOT_FOR_FILES = ("idna", "punycode", "raw-unicode-escape", "unicode-escape", "utf-7")


class Decoded(NamedTuple):
    text: str
    encoding: str | None
    """None for Unicode."""


def known_encoding(name: str) -> str:
    """Python's name for it."""
    try:
        "".encode(name)  # raises for a codec that is not for text, such as rot13
        if (encoding := codecs.lookup(name).name) not in _NOT_FOR_FILES:
            return encoding
    except (LookupError, ValueError):
        pass
    raise ValueError(
        f"there is no encoding {quoted(name)}; try one such as windows-1250 or shift_jis"
    )


def decode(data: bytes, named: str | None) -> Decoded:
    """The `named` encoding is only for what is not Unicode, since a host may bring both."""
    try:
        return Decoded(_text(data, None), None)
    except Unusable:
        return Decoded(_text(data, named), named)


def _text(data: bytes, encoding: str | None) -> str:
    try:
        # `detect_encoding` is Python's reader of byte order marks. Without one it gives UTF-8.
        text = data.decode(encoding or json.detect_encoding(data))
    except UnicodeError:
        if b"\0" in data:
            raise _not_text() from None
        what = f"neither Unicode nor {encoding}" if encoding else "not Unicode"
        raise Unusable(
            f"it is {what}; save it as UTF-8", "words_wrong_encoding", encoding=encoding or ""
        ) from None
    if "\0" in text:
        raise _not_text()
    return text


def _not_text() -> Unusable:
    return Unusable(
        "it holds a NUL byte, so it is damaged, no text, or UTF-16 without a byte order mark; "
        "save it as UTF-8",
        "words_not_text",
    )
