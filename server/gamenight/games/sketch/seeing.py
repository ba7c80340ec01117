"""Recognising a picture: where its lines run, and which way, against poses of each sketch."""

import io
import math
from functools import cache
from random import Random
from typing import NamedTuple

from PIL import Image, ImageChops, ImageFilter, ImageOps, ImageStat

from gamenight.games.sketch.drawing import SIDE, ink_of, pose
from gamenight.games.sketch.sketches.other_ways import OTHER_WAYS

POSES = 8
FRAME = 64
CELLS = 12
FAINTEST_INK = 12
SPREADS_IN_FRAME = 2.2
"""How many standard deviations of the ink lie between the frame's centre and its edge."""

Features = tuple[float, ...]


class Likeness(NamedTuple):
    distance: float
    """0 for the same lines, up to √2 for nothing in common."""
    word: str


def find_ink(png: bytes) -> Image.Image | None:
    """White wherever the picture differs from its ground; None if it is blank."""
    with Image.open(io.BytesIO(png), formats=["PNG"]) as image:
        # Converting 16-bit grey would clip it, not scale it.
        deep = image.mode.startswith("I")
        picture = (image.point(lambda value: value / 257) if deep else image).convert("RGBA")
    picture = picture.reduce(math.ceil(max(picture.size) / SIDE))
    # White ink on a clear sheet shows only against black.
    for backing in ("white", "black"):
        flat = Image.new("RGB", picture.size, backing)
        flat.paste(picture, mask=picture)
        ground = Image.new("RGB", flat.size, tuple(ImageStat.Stat(flat).median))
        red, green, blue = ImageChops.difference(flat, ground).split()
        contrast = ImageChops.lighter(ImageChops.lighter(red, green), blue)
        strongest = ImageStat.Stat(contrast).extrema[0][1]
        if strongest >= FAINTEST_INK:
            return contrast.point([255 * (value > strongest / 6) for value in range(256)])
    return None


def closest(ink: Image.Image, sketches: dict[str, str]) -> Likeness:
    seen = _features(ink), _features(ImageOps.mirror(ink))
    return min(
        Likeness(math.dist(features, template), word)
        for word, sketch in sketches.items()
        for way in (sketch, OTHER_WAYS.get(word))
        if way
        for template in _templates(way)
        for features in seen
    )


@cache
def _templates(sketch: str) -> list[Features]:
    return [_features(ink_of(pose(sketch, Random(n)), 192, 2 + n % 4)) for n in range(POSES)]


def _features(ink: Image.Image) -> Features:
    """How much edge runs in each of four directions through each cell, as a unit vector."""
    frame = _framed(ink)
    frame = ImageOps.autocontrast(frame).filter(ImageFilter.GaussianBlur(0.8))
    across, down, falling, rising = (
        ImageChops.difference(ImageChops.offset(frame, x, y), ImageChops.offset(frame, -x, -y))
        for x, y in ((1, 0), (0, 1), (1, 1), (1, -1))
    )
    strengths = b"".join(
        ImageChops.subtract(edge, crossing)
        .filter(ImageFilter.GaussianBlur(2.5))
        .resize((CELLS, CELLS), Image.Resampling.BOX)
        .tobytes()
        for edge, crossing in ((across, down), (down, across), (falling, rising), (rising, falling))
    )
    total = sum(strengths) or 1
    return tuple(math.sqrt(strength / total) for strength in strengths)


def _framed(ink: Image.Image) -> Image.Image:
    """Centred and scaled by the ink's spread, which a stray dot upsets less than its bounds."""
    ink = ink.crop(ink.getbbox())
    x, wide = _spread(ink)
    y, high = _spread(ink.transpose(Image.Transpose.TRANSPOSE))
    # Proportions are evened out in part: a fat bottle is a bottle, but a pencil is no door.
    longer = max(wide, high)
    wide, high = (SPREADS_IN_FRAME * side**0.7 * longer**0.3 for side in (wide, high))
    around = ink.crop((round(x - wide), round(y - high), round(x + wide), round(y + high)))
    return around.resize((FRAME, FRAME), Image.Resampling.BILINEAR)


def _spread(ink: Image.Image) -> tuple[float, float]:
    """The mean and standard deviation of the ink from left to right."""
    columns = ink.convert("F").resize((ink.width, 1), Image.Resampling.BOX)
    weights = memoryview(columns.tobytes()).cast("f")
    total = sum(weights) or 1
    mean = sum(x * weight for x, weight in enumerate(weights)) / total
    variance = sum((x - mean) ** 2 * weight for x, weight in enumerate(weights)) / total
    return mean + 0.5, max(1, math.sqrt(variance))
