"""What the network learns from: people's doodles, the bots' figures and scribbles, distorted."""

import math
from collections.abc import Iterator
from itertools import pairwise
from random import Random

from gamenight.engine.doodles import seeing
from gamenight.engine.doodles.drawing import ink_of, pose
from gamenight.engine.doodles.figures import FIGURES
from gamenight.engine.doodles.recognising import SCRIBBLE
from gamenight.engine.doodles.strokes import Path, heading, stretch
from scripts.doodles.other_ways import LEARNED
from scripts.doodles.people import CATEGORY_OF, Doodle, closed_areas, fitted

SHEET = 200
EACH_DOODLE = 4
EACH_SKETCH = 50
"""Every word's figure is learned, so that neatness says nothing about the word."""
EACH_WORD_WITHOUT_DOODLES = 200
SCRIBBLES = 400


def examples(doodles: list[Doodle], luck: Random) -> Iterator[tuple[str, list[float]]]:
    for word, paths in _drawings(doodles, luck):
        yield word, seeing.features(_inked(_skewed(paths, luck), luck))


def _drawings(doodles: list[Doodle], luck: Random) -> Iterator[tuple[str, list[Path]]]:
    for doodle in doodles * EACH_DOODLE:
        yield doodle.word, doodle.paths
    drawn = {doodle.word for doodle in doodles}
    for word, category in CATEGORY_OF.items():
        figure = FIGURES[category][word]
        for _ in range(EACH_SKETCH):
            yield word, _roughened(pose(figure, luck), luck.random(), luck)
        if word not in drawn:
            for way in luck.choices([figure, *LEARNED.get(word, ())], k=EACH_WORD_WITHOUT_DOODLES):
                yield word, _roughened(pose(way, luck), luck.uniform(0.3, 1.3), luck)
    for _ in range(SCRIBBLES):
        yield SCRIBBLE, _scribble(luck)


def _nudge(size: float, luck: Random) -> complex:
    return complex(luck.gauss(0, size), luck.gauss(0, size))


def _roughened(paths: list[Path], haste: float, luck: Random) -> list[Path]:
    """As a person might draw: details are left out, strokes miss each other and cut corners."""
    lengths = [sum(abs(b - a) for a, b in pairwise(path)) for path in paths]
    rough = []
    for path, length in zip(paths, lengths, strict=True):
        if length < sum(lengths) / max(6, len(paths)) and luck.random() < 0.2 * haste:
            continue
        points = [*path[: -1 : luck.choice((1, 2, 4))], path[-1]]
        middle = sum(points) / len(points)
        place, turn = middle + _nudge(0.018 * haste, luck), 1 + _nudge(0.07 * haste, luck)
        rough.append(
            [place + (point - middle) * turn + _nudge(0.006 * haste, luck) for point in points]
        )
    return rough


def _scribble(luck: Random) -> list[Path]:
    paths = []
    for _ in range(luck.choice((1, 1, 2, 3, 5))):
        path, step, curl = [_nudge(2, luck)], heading(luck.uniform(0, 360)), luck.uniform(10, 110)
        for _ in range(luck.choice((1, 8, 20, 40))):
            path.append(path[-1] + step)
            step *= heading(luck.gauss(0, curl))
        paths.append(path)
    return paths


def _skewed(paths: list[Path], luck: Random) -> list[Path]:
    proportions, tilt = complex(math.exp(luck.gauss(0, 0.15)), 1), heading(luck.gauss(0, 6))
    shear, bend = luck.gauss(0, 0.08), _nudge(0.15, luck)
    return [
        [
            stretch(point + shear * point.imag + bend * point**2, proportions) * tilt
            for point in path
        ]
        for path in fitted(paths, 1, 0)
    ]


def _inked(paths: list[Path], luck: Random) -> seeing.Picture:
    """In greys and small, which gives much the same features as a PNG in a fraction of the time."""
    ink = ink_of(fitted(paths, 0.82, 0.5 + 0.5j), SHEET, round(22 ** luck.random()))
    areas = closed_areas(ink, luck) if luck.random() < 0.3 else []
    sheet = ink.copy()
    for area in areas:
        sheet.paste(min(255, luck.randint(60, 330)), mask=area)
    return seeing.Picture(sheet, ink)
