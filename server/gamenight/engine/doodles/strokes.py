"""The notation of the bots' figures.

A figure lies on a 100 × 100 grid with y downwards. Semicolons or line ends part its strokes:

    line, shape     straight lines through the points; a shape is closed
    curve, loop     a smooth line through the points; a loop is closed
    box             two opposite corners
    oval            centre, radii
    arc             centre, radii, from and to in degrees clockwise from the right
    rays            centre, inner and outer radius, their number and the first one's angle

Before a stroke, `both` adds its mirror image and `maybe` lets a drawing leave it out.
"""

import math
import re
from functools import cache
from itertools import pairwise
from typing import NamedTuple

Point = complex
Path = list[Point]
STEPS = 8


class Stroke(NamedTuple):
    paths: list[Path]
    optional: bool


@cache
def parse(figure: str) -> list[Stroke]:
    strokes = []
    for text in re.split("[;\n]", figure):
        words = text.split()
        *marks, kind = (word for word in words if word.isalpha())
        points = [complex(*map(float, word.split(","))) for word in words if not word.isalpha()]
        paths = _paths(kind, points)
        if "both" in marks:
            paths += [[100 - point.conjugate() for point in path] for path in paths]
        strokes.append(Stroke(paths, "maybe" in marks))
    return strokes


def _paths(kind: str, points: Path) -> list[Path]:
    match kind, points:
        case "line", _:
            return [_straight(points)]
        case "shape", [first, *_]:
            return [_straight([*points, first])]
        case "curve", [first, *_, last]:
            return [_smooth([first, *points, last])]
        case "loop", [first, second, *_, last]:
            return [_smooth([last, *points, first, second])]
        case "box", [a, b]:
            return [_straight([a, complex(b.real, a.imag), b, complex(a.real, b.imag), a])]
        case "oval", [centre, radii]:
            return [_arc(centre, radii, 0, 360)]
        case "arc", [centre, radii, angles]:
            return [_arc(centre, radii, angles.real, angles.imag)]
        case "rays", [centre, radii, spread]:
            count = int(spread.real)
            ways = (heading(spread.imag + 360 * n / count) for n in range(count))
            return [_straight([centre + radii.real * w, centre + radii.imag * w]) for w in ways]
    raise ValueError(f"{kind} with {len(points)} points is no stroke")


def heading(degrees: float) -> Point:
    return complex(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))


def stretch(point: Point, by: Point) -> Point:
    return complex(point.real * by.real, point.imag * by.imag)


def _straight(points: Path) -> Path:
    """With points along the way, so that a wobble can bend it."""
    steps = (a + (b - a) * n / STEPS for a, b in pairwise(points) for n in range(STEPS))
    return [*steps, points[-1]]


def _smooth(points: Path) -> Path:
    """A Catmull-Rom spline. The first and last points only steer it."""
    path = []
    for a, b, c, d in zip(points, points[1:], points[2:], points[3:], strict=False):
        for t in (n / STEPS for n in range(STEPS)):
            bend = 2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)
            path.append(b + t * (c - a + t * bend) / 2)
    return [*path, points[-2]]


def _arc(centre: Point, radii: Point, start: float, end: float) -> Path:
    steps = math.ceil((end - start) / 10)
    angles = (start + (end - start) * n / steps for n in range(steps + 1))
    return [centre + stretch(heading(angle), radii) for angle in angles]
