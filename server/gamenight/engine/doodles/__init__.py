"""Drawing simple things and naming them, for bots. The kit's `doodles`.

Each function imports what it needs, so that a program that only knows the games does not load
Pillow.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from gamenight.engine.doodles.figures import FIGURES
from gamenight.kit.rules import Chance

__all__ = ["EVERYTHING", "THINGS", "Seen", "draw", "draw_pair", "recognise", "things_in", "trace"]

_FIGURE_OF = {thing: figure for each in FIGURES.values() for thing, figure in each.items()}

THINGS: Mapping[str, Sequence[str]] = {name: tuple(each) for name, each in FIGURES.items()}
"""By category. A thing's id is its name in English."""
EVERYTHING: Sequence[str] = tuple(_FIGURE_OF)

_SURE_OF_A_HALF = 0.5


class Seen(NamedTuple):
    thing: str
    confidence: float
    """From 0 to 1: the thing's probability, beside the other candidates and a scribble."""


def draw(thing: str, chance: Chance) -> bytes:
    """A PNG that is never quite the same twice."""
    from gamenight.engine.doodles import drawing

    return drawing.draw(_FIGURE_OF[thing], chance)


def draw_pair(left: str, right: str, chance: Chance) -> bytes:
    from gamenight.engine.doodles import drawing

    return drawing.draw_pair(_FIGURE_OF[left], _FIGURE_OF[right], chance)


def trace(png: bytes, chance: Chance) -> bytes:
    """A loose copy in one colour. That of a blank picture is the picture itself."""
    from gamenight.engine.doodles import drawing, seeing

    picture = seeing.read(png)
    return drawing.trace(picture.ink, chance) if picture else png


def recognise(png: bytes, among: Iterable[str] = EVERYTHING) -> Seen | None:
    """The likeliest thing, or None if the picture is blank."""
    from gamenight.engine.doodles import recognising, seeing

    picture = seeing.read(png)
    return Seen(*recognising.name(picture, among)) if picture else None


def things_in(png: bytes, among: Sequence[str] = EVERYTHING) -> list[Seen]:
    """As `recognise`, but two things that stand side by side are both named, the left one first."""
    from gamenight.engine.doodles import recognising, seeing

    if not (picture := seeing.read(png)):
        return []
    whole = Seen(*recognising.name(picture, among))
    halves = [Seen(*recognising.name(half, among)) for half in picture.halves()]
    if halves and min(half.confidence for half in halves) >= _SURE_OF_A_HALF * whole.confidence:
        return halves
    return [whole]
