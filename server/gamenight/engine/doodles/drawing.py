"""Turning a figure into a picture that is never quite the same twice."""

import io
import math

from PIL import Image, ImageDraw

from gamenight.engine.doodles.strokes import Path, Point, heading, parse, stretch
from gamenight.kit.rules import Chance

SIDE = 512
PENS = ("#1f2430", "#1d4ed8", "#b91c1c", "#15803d", "#7e22ce", "#b45309", "#0f766e")
_HALF = 0.46
"""The width of each of two figures, which leaves a clear gap between them."""


def draw(figure: str, chance: Chance) -> bytes:
    # Pillow's lines are jagged, so they are drawn at twice the size.
    ink = ink_of(pose(figure, chance), 2 * SIDE, chance.randint(9, 18)).reduce(2)
    return _in_colour(ink, chance)


def draw_pair(left: str, right: str, chance: Chance) -> bytes:
    paths = [
        [corner + point * _HALF for point in path]
        for figure, corner in ((left, 0.27j), (right, 1 - _HALF + 0.27j))
        for path in pose(figure, chance)
    ]
    return _in_colour(ink_of(paths, 2 * SIDE, chance.randint(7, 10)).reduce(2), chance)


def trace(ink: Image.Image, chance: Chance) -> bytes:
    """A loose copy of somebody else's ink."""
    copy = ink.crop(ink.getbbox())
    scale = SIDE * 0.72 / max(copy.size)
    width, height = (math.ceil(side * scale * chance.uniform(0.88, 1.08)) for side in copy.size)
    sheet = Image.new("L", (SIDE, SIDE))
    copy = copy.resize((width, height), Image.Resampling.BICUBIC)
    sheet.paste(copy, ((SIDE - width) // 2, (SIDE - height) // 2))
    return _in_colour(sheet.rotate(chance.uniform(-6, 6), Image.Resampling.BICUBIC), chance)


def pose(figure: str, chance: Chance) -> list[Path]:
    """The figure's paths in the unit square: flipped, stretched, tilted and wobbly."""
    size = complex(chance.choice((-1, 1)) * chance.uniform(0.68, 0.84), chance.uniform(0.68, 0.84))
    tilt = heading(chance.uniform(-7, 7))
    centre = complex(chance.uniform(0.48, 0.52), chance.uniform(0.48, 0.52))
    # The whole sheet ripples, so strokes that meet stay joined.
    ripples = [
        (heading(chance.uniform(0, 360)) * pace, chance.uniform(0, math.tau), depth * way)
        for pace, depth in ((0.05, 2.2), (0.17, 0.6))
        for way in (1, 1j)
    ]

    def place(point: Point) -> Point:
        point += sum(push * math.sin((point * wave).real + phase) for wave, phase, push in ripples)
        return centre + stretch((point - (50 + 50j)) / 100, size) * tilt

    strokes = [each for each in parse(figure) if not each.optional or chance.random() < 0.7]
    return [[place(point) for point in path] for stroke in strokes for path in stroke.paths]


def ink_of(paths: list[Path], side: int, pen: int) -> Image.Image:
    ink = Image.new("L", (side, side))
    canvas, radius = ImageDraw.Draw(ink), (pen - 1) / 2
    for path in paths:
        points = [(point.real * side, point.imag * side) for point in path]
        canvas.line(points, 255, pen)
        for x, y in points:
            canvas.ellipse((x - radius, y - radius, x + radius, y + radius), 255)
    return ink


def _in_colour(ink: Image.Image, chance: Chance) -> bytes:
    picture = Image.new("RGB", ink.size, "white")
    picture.paste(chance.choice(PENS), mask=ink)
    picture.save(file := io.BytesIO(), "PNG")
    return file.getvalue()
