"""Turning a PNG into numbers: where its lines run, and which way.

`recognising.py`'s weights were learned from these numbers, so a change here needs new weights.
"""

import io
import math
import re
from functools import reduce
from typing import NamedTuple

from PIL import Image, ImageChops, ImageFilter, ImageOps, ImageStat

from gamenight.engine.doodles.drawing import SIDE
from gamenight.engine.doodles.strokes import heading

FAINTEST_INK = 12
OUTLINE_SIDE = 112
FRAME = 56
SPREADS_IN_FRAME = 2.2
"""How many standard deviations of the outline lie between the frame's centre and its edge."""
DIRECTIONS = 6
CELLS = 11
NARROWEST_GAP = 0.04
"""Between two things, as a share of the picture's width."""

_DISTANCE_FROM_GREY = [min(255, 2 * abs(value - 128)) for value in range(256)]


class Picture(NamedTuple):
    colours: Image.Image
    ink: Image.Image
    """White wherever the picture differs from its ground."""

    def is_one_line(self) -> bool:
        """Level or upright. Framing widens such a line until it passes for a pencil."""
        shorter, longer = sorted(self.ink.crop(self.ink.getbbox()).size)
        return longer > 12 * shorter

    def halves(self) -> list["Picture"]:
        """What lies to each side of the widest upright gap in the ink, if there is a clear one."""
        inked = bytes(self.ink.getprojection()[0])
        gaps = [gap.span() for gap in re.finditer(rb"(?<=\x01)\x00+(?=\x01)", inked)]
        start, end = max(gaps, key=lambda gap: gap[1] - gap[0], default=(0, 0))
        width, height = self.ink.size
        if end - start <= width * NARROWEST_GAP:
            return []
        sides = ((0, 0, end, height), (start, 0, width, height))
        return [Picture(self.colours.crop(side), self.ink.crop(side)) for side in sides]


def read(png: bytes) -> Picture | None:
    """None if it is blank."""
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
        contrast = _contrast(flat, ground)
        strongest = ImageStat.Stat(contrast).extrema[0][1]
        if strongest >= FAINTEST_INK:
            ink = contrast.point([255 * (value > strongest / 6) for value in range(256)])
            return Picture(flat, ink)
    return None


def features(picture: Picture) -> list[float]:
    """How much line runs in each direction through each cell, row by row, as a unit vector."""
    frame = _framed(_outline(picture)).filter(ImageFilter.GaussianBlur(0.7))
    slopes = [_slope(frame, 180 * n / DIRECTIONS) for n in range(DIRECTIONS)]
    strengths = b"".join(
        ImageChops.subtract(slope, slopes[n - DIRECTIONS // 2])
        .resize((CELLS, CELLS), Image.Resampling.BILINEAR)
        .tobytes()
        for n, slope in enumerate(slopes)
    )
    total = sum(strengths) or 1
    return [math.sqrt(strength / total) for strength in strengths]


def _contrast(one: Image.Image, other: Image.Image) -> Image.Image:
    return reduce(ImageChops.lighter, ImageChops.difference(one, other).split())


def _outline(picture: Picture) -> Image.Image:
    """White where the colour changes, so that a filled area counts as its border."""
    width, height = picture.ink.size
    left, top, right, bottom = picture.ink.getbbox() or (0, 0, width, height)
    gap = 2 + max(right - left, bottom - top) // 30
    part = picture.colours.crop(
        (max(0, left - gap), max(0, top - gap), min(width, right + gap), min(height, bottom + gap))
    )
    wide, high = (math.ceil(side * OUTLINE_SIDE / max(part.size)) for side in part.size)
    part = part.resize((wide + 1, high + 1), Image.Resampling.BILINEAR)
    a, b, c, d = (part.crop((x, y, x + wide, y + high)) for y in (0, 1) for x in (0, 1))
    change = ImageChops.lighter(_contrast(a, d), _contrast(b, c))
    # A line across a filled area has less contrast than one on the ground, and matters as much.
    change = ImageOps.autocontrast(change)
    return ImageChops.add(change, change)


def _framed(outline: Image.Image) -> Image.Image:
    """Centred and scaled by the outline's spread, which a stray dot upsets less than its bounds."""
    x, wide = _spread(outline)
    y, high = _spread(outline.transpose(Image.Transpose.TRANSPOSE))
    # Proportions are evened out in part: a fat bottle is a bottle, but a pencil is no door.
    longer = max(wide, high)
    wide, high = (SPREADS_IN_FRAME * side**0.7 * longer**0.3 for side in (wide, high))
    around = outline.crop((round(x - wide), round(y - high), round(x + wide), round(y + high)))
    return around.resize((FRAME, FRAME), Image.Resampling.BILINEAR)


def _spread(outline: Image.Image) -> tuple[float, float]:
    """The mean and standard deviation of the outline from left to right."""
    columns = outline.convert("F").resize((outline.width, 1), Image.Resampling.BOX)
    weights = memoryview(columns.tobytes()).cast("f")
    total = sum(weights) or 1
    mean = sum(x * weight for x, weight in enumerate(weights)) / total
    variance = sum((x - mean) ** 2 * weight for x, weight in enumerate(weights)) / total
    return mean + 0.5, max(1, math.sqrt(variance))


def _slope(frame: Image.Image, degrees: float) -> Image.Image:
    """How steeply the brightness rises or falls along that heading."""
    way = heading(degrees)
    sobel = [
        (x * way.real + y * way.imag) * (1 if x and y else 2)
        for y in (-1, 0, 1)
        for x in (-1, 0, 1)
    ]
    return frame.filter(ImageFilter.Kernel((3, 3), sobel, 5, 128)).point(_DISTANCE_FROM_GREY)
