"""Codes, ids, tokens and names."""

import hashlib
import secrets
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import count

import regex

from gamenight.kit.errors import Refused

_INVISIBLE = regex.compile(
    # A flag such as Scotland's is spelt in invisible tags, so those stay.
    r"(?P<flag>\N{WAVING BLACK FLAG}[\U000E0030-\U000E007A]{3,7}\N{CANCEL TAG})"
    r"|[\p{Default_Ignorable_Code_Point}\p{Format}]"
)
# Unicode classes these two as symbols, but they are drawn as a gap.
_GAP = regex.compile(r"[\p{White_Space}\N{BRAILLE PATTERN BLANK}\N{MUSICAL SYMBOL NULL NOTEHEAD}]+")
_BACKWARDS = regex.compile(r"\N{RIGHT-TO-LEFT OVERRIDE}([^\N{POP DIRECTIONAL FORMATTING}]*)")


def new_room_code() -> str:
    return str(10_000_000 + secrets.randbelow(90_000_000))


def new_id() -> str:
    """Unguessable, and of the same 20-character form as a socket id."""
    return secrets.token_urlsafe(15)


def token(room: str, secret: str) -> str:
    return f"{room}.{secret}"


def key_of(secret: str) -> str:
    """What is stored in place of a token. The secret is random, so a plain hash is enough."""
    return hashlib.sha256(secret.encode()).hexdigest()[:32]


def device_key(device: str | None) -> str:
    return key_of(device) if device else ""


def primary_subtag(language: str | None) -> str | None:
    return language.partition("-")[0].lower() if language else None


def clean_text(text: str, what: str, limit: int) -> str:
    text = text.strip()
    if len(text) > limit:
        raise Refused(
            "too_large",
            f"A {what} has at most {limit} characters.",
            "text_too_long",
            {"what": what, "limit": limit},
        )
    if any(unicodedata.category(char) == "Cc" for char in text):
        raise Refused(
            "bad_request",
            f"A {what} cannot hold control characters.",
            "control_characters",
            {"what": what},
        )
    if not _GAP.sub("", _visible(text)):
        raise Refused("bad_request", f"A {what} cannot be empty.", "text_empty", {"what": what})
    return text


def same_name(one: str, other: str) -> bool:
    return folded(one) == folded(other)


def is_taken(name: str, names: Iterable[str]) -> bool:
    return folded(name) in map(folded, names)


def folded(name: str) -> str:
    """The same for names that differ only in case, spacing, width or what cannot be seen."""
    return " ".join(name.lower().split()) if name.isascii() else _folded_unicode(name)


@lru_cache(maxsize=256)
def _folded_unicode(name: str) -> str:
    """Cached, since every join folds all the names in its room."""
    shown = _visible(_BACKWARDS.sub(lambda found: found[1][::-1], name))
    # Folding the case can undo the normal form.
    plain = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", shown).casefold())
    return _GAP.sub(" ", plain).strip()


def _visible(text: str) -> str:
    return _INVISIBLE.sub(r"\g<flag>", text)


def numbered(stem: str, first: int, names: list[str]) -> str:
    return next(name for n in count(first) if not is_taken(name := f"{stem} {n}", names))


def unique(name: str, names: list[str], longest: int) -> str:
    """With a number if it is taken. There is room for three digits."""
    return (
        numbered(name[: max(1, longest - 4)].strip(), 2, names) if is_taken(name, names) else name
    )
