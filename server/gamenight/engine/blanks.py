"""Reads a move's blanks from its annotations, checks what fills them, and fills them at random."""

import io
import unicodedata
from functools import cache
from typing import Literal

import msgspec
from msgspec import inspect
from msgspec.structs import replace

from gamenight.kit.blanks import BLANK, Picture, blanks_in
from gamenight.kit.errors import Refused
from gamenight.kit.rules import Chance, Frozen, Move

USUAL_LENGTH = 200
LONGEST_TEXT = 2000
FILLERS = ("banana", "robot", "volcano", "pizza", "umbrella", "dragon", "guitar", "cactus")


class Blank(Frozen):
    """`least` and `most` bound a number, or the length of a text."""

    name: str
    kind: Literal["text", "number", "picture"]
    label: str = ""
    least: int = 0
    most: int = 0


@cache
def blanks_of(move: type[Move]) -> dict[str, Blank]:
    """The fields that can be left blank. Raises `TypeError` for one that nobody could fill."""
    described = inspect.type_info(move)
    assert isinstance(described, inspect.StructType)
    found: dict[str, Blank] = {}
    for field, declared in zip(described.fields, msgspec.structs.fields(move), strict=True):
        where, is_blank = f"{move.__name__}.{field.name}", declared.default is BLANK
        if blank := _blank(field.name, field.type, is_blank):
            found[field.name] = blank
        if is_blank and not blank:
            raise TypeError(
                f"{where} cannot be blank: use Text, Picture, or an int with Meta(ge=, le=)"
            )
        if blank and is_blank and not blank.least <= blank.most:
            raise TypeError(f"nobody can fill {where}: its bounds leave nothing")
        if blank and is_blank and blank.kind == "text" and blank.most > LONGEST_TEXT:
            raise TypeError(f"{where} is too long: a text has at most {LONGEST_TEXT} characters")
    defaults = [field.default is BLANK for field in msgspec.structs.fields(move)]
    if defaults != sorted(defaults):
        raise TypeError(f"the blanks of {move.__name__} must be its last fields")
    if sum(blank.kind == "picture" for blank in found.values()) > 1:
        raise TypeError(f"{move.__name__} can have only one Picture")
    return found


def _blank(name: str, kind: inspect.Type, is_blank: bool) -> Blank | None:
    label = ""
    if isinstance(kind, inspect.Metadata):
        label, kind = (kind.extra_json_schema or {}).get("title", ""), kind.type
    match kind:
        case inspect.StrType():
            most = USUAL_LENGTH if kind.max_length is None else kind.max_length
            return Blank(name, "text", label, kind.min_length or 1, most)
        case inspect.IntType() if is_blank:
            least = kind.ge if kind.gt is None else kind.gt + 1
            highest = kind.le if kind.lt is None else kind.lt - 1
            if least is not None and highest is not None:
                return Blank(name, "number", label, least, highest)
        case inspect.StructType() if kind.cls is Picture:
            return Blank(name, "picture", label)
        case inspect.UnionType() if any(getattr(t, "cls", None) is Picture for t in kind.types):
            return Blank(name, "picture", label)
    return None


def open_blanks(listed: Move) -> list[Blank]:
    known = blanks_of(type(listed))
    return [known[name] for name in blanks_in(listed) if name in known]


def fills(move: Move, listed: Move) -> bool:
    """Whether the two differ only in the blanks of `listed`."""
    if type(move) is not type(listed) or not (blanks := blanks_in(listed)):
        return False
    return replace(move, **{name: getattr(listed, name) for name in blanks}) == listed


def checked(move: Move, listed: Move) -> Move:
    """`move` as the rules get it: each text is one line, with no space to spare."""
    return replace(
        move, **{b.name: _checked(getattr(move, b.name), b) for b in open_blanks(listed)}
    )


def _checked(value: object, blank: Blank) -> object:
    name, least, most = blank.name, blank.least, blank.most
    if blank.kind == "picture":
        return value
    if blank.kind == "number":
        if type(value) is not int or not least <= value <= most:
            message = f"The {name} is a whole number from {least} to {most}."
            raise Refused("bad_request", message, "blank_number", {"least": least, "most": most})
        return value
    text = " ".join(value.split()) if isinstance(value, str) else ""
    categories = set(map(unicodedata.category, text[: most + 1]))
    if len(text) > most:
        message = f"The {name} has at most {most} characters."
        raise Refused("too_large", message, "blank_too_long", {"limit": most})
    if categories <= {"Zs", "Cf", "Mn"}:
        raise Refused("bad_request", f"The {name} cannot be empty.", "blank_empty")
    if len(text) < least:
        message = f"The {name} has at least {least} characters."
        raise Refused("bad_request", message, "blank_too_short", {"least": least})
    if categories & {"Cc", "Cs"}:
        raise Refused("bad_request", f"The {name} cannot hold control characters.")
    return text


@cache
def _picture_field(move: type[Move]) -> str | None:
    return next((b.name for b in blanks_of(move).values() if b.kind == "picture"), None)


def png_in(move: Move) -> bytes | None:
    """What the player has drawn, for a move that takes a picture and has yet to be stored."""
    if (name := _picture_field(type(move))) is None:
        return None
    value = getattr(move, name)
    if isinstance(value, Picture):
        value = value.png
    return value if isinstance(value, bytes) else b""


def with_stored_picture(move: Move, id: str) -> Move:
    return replace(move, **{_picture_field(type(move)) or "": Picture.stored_as(id)})


def filled_at_random(listed: Move, chance: Chance) -> Move:
    if blanks := open_blanks(listed):
        return replace(listed, **{blank.name: _any_value(blank, chance) for blank in blanks})
    return listed


def _any_value(blank: Blank, chance: Chance) -> object:
    if blank.kind == "number":
        return chance.randint(blank.least, blank.most)
    if blank.kind == "picture":
        return Picture(png=_scribble(chance))
    word = chance.choice(FILLERS)
    return (word * -(-blank.least // len(word)))[: blank.most]


def _scribble(chance: Chance) -> bytes:
    from PIL import Image, ImageDraw  # most programs that import the kit never see a picture

    paper = Image.new("L", (256, 256), "white")
    points = [(chance.randint(24, 232), chance.randint(24, 232)) for _ in range(7)]
    ImageDraw.Draw(paper).line(points, "black", 5, "curve")
    paper.save(file := io.BytesIO(), "PNG")
    return file.getvalue()
