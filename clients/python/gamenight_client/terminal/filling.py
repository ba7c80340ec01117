"""Asks for a move's blanks, one line each."""

from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from gamenight.adapters.terminal import Question, harmless
from gamenight.engine.blanks import Blank
from gamenight.engine.pictures import Limits
from gamenight.kit.blanks import Picture
from gamenight.kit.rules import Move


class Filling(NamedTuple):
    """`blanks` are those of `move` that are still open."""

    move: Move
    blanks: list[Blank]
    suggestion: str = ""

    def question(self) -> Question:
        blank = self.blanks[0]
        example = f', such as "{self.suggestion}"' if self.suggestion else ""
        wanted = {
            "text": f"up to {blank.most} characters{example}. Start a command with /",
            "number": f"a number from {blank.least} to {blank.most}",
            "picture": "this needs a drawing, which a terminal cannot make. Type a PNG file's path",
        }
        label = blank.label or blank.name.replace("_", " ").capitalize()
        return Question(harmless(f"{label}: {wanted[blank.kind]}"), [])

    def with_answer(self, line: str) -> "Filling | Move":
        """Raises `ValueError`, with a sentence for the player."""
        blank, *later = self.blanks
        move = replace(self.move, **{blank.name: _value(blank, line)})
        return Filling(move, later) if later else move


def _value(blank: Blank, line: str) -> object:
    if blank.kind == "picture":
        return Picture(png=_read(line))
    if blank.kind == "text":
        if len(line) > blank.most:
            raise ValueError(f"That is {len(line)} characters, and {blank.most} is the most.")
        return line
    if not (line.removeprefix("-").isdecimal() and blank.least <= int(line) <= blank.most):
        raise ValueError(f"Type a whole number from {blank.least} to {blank.most}.")
    return int(line)


def _read(path: str) -> bytes:
    most = Limits().picture_bytes
    try:
        with Path(path).expanduser().open("rb") as file:
            png = file.read(most + 1)
    except (OSError, RuntimeError):
        raise ValueError(f"Cannot read the file {path}.") from None
    if len(png) > most:
        raise ValueError(f"A picture has at most {most} bytes.")
    return png
