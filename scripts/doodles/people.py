"""People's doodles: reading them, splitting them, and drawing them as on the app's paper.

The file is gzipped, in Quick, Draw!'s simplified format: a line a drawing,
`{word, key_id, drawing: [[xs, ys], …]}`, within 256 × 256.
"""

import gzip
import hashlib
import io
import re
from collections import defaultdict
from random import Random
from typing import NamedTuple

import msgspec
from PIL import Image, ImageColor

from gamenight.engine.doodles.drawing import ink_of
from gamenight.engine.doodles.figures import FIGURES
from gamenight.engine.doodles.strokes import Path

CATEGORY_OF = {word: name for name, figures in FIGURES.items() for word in figures}
PAPER = 640
PENS = (3, 6, 12, 30)
"""The app's three, and a finer one that another client might have."""
COLOURS = ("#261f3d", "#e0313f", "#f5821f", "#f7c600", "#1f9d55", "#1f7ae0", "#9147d8", "#8a5a2b")

# With a literal first, the search is several times faster than for `\0+`.
_RUN = re.compile(b"\0\0*")


class Doodle(msgspec.Struct):
    word: str
    key_id: str
    drawing: list[tuple[list[float], list[float]]]

    @property
    def paths(self) -> list[Path]:
        return [list(map(complex, xs, ys)) for xs, ys in self.drawing]


class Split(NamedTuple):
    training: list[Doodle]
    validation: list[Doodle]
    test: list[Doodle]


def load(file: str) -> Split:
    """70%, 10% and 20% of each word's drawings. No seed moves a drawing to another part."""
    by_word: dict[str, dict[bytes, Doodle]] = defaultdict(dict)
    try:
        with gzip.open(file) as lines:
            for doodle in msgspec.json.Decoder(Doodle).decode_lines(lines.read()):
                by_word[doodle.word][hashlib.sha256(doodle.key_id.encode()).digest()] = doodle
    except (OSError, EOFError, msgspec.DecodeError) as error:
        raise SystemExit(f"{file} cannot be read as gzipped doodles: {error}") from None
    split = Split([], [], [])
    for word in CATEGORY_OF:
        doodles = [by_word[word][key] for key in sorted(by_word[word])]
        first, second = len(doodles) * 7 // 10, len(doodles) * 8 // 10
        split.training.extend(doodles[:first])
        split.validation.extend(doodles[first:second])
        split.test.extend(doodles[second:])
    if not split.validation:
        raise SystemExit(f"{file} holds too few drawings of the bots' words")
    return split


def fitted(paths: list[Path], size: float, centre: complex) -> list[Path]:
    """Moved to `centre`, and scaled so that the longer side is `size`."""
    xs = [point.real for path in paths for point in path]
    ys = [point.imag for path in paths for point in path]
    low, high = complex(min(xs), min(ys)), complex(max(xs), max(ys))
    middle, scale = (low + high) / 2, size / (max((high - low).real, (high - low).imag) or 1)
    return [[centre + (point - middle) * scale for point in path] for path in paths]


def closed_areas(ink: Image.Image, luck: Random) -> list[Image.Image]:
    """The masks of what one to three taps of the fill tool cover, inside closed lines."""
    pixels = bytearray(ink.point([0] + [255] * 255).tobytes())
    _flood(pixels, ink.width, 0, 255)
    masks = []
    for tap in range(1, luck.randint(1, 3) + 1):
        if runs := [run.span() for run in _RUN.finditer(pixels)]:
            [(start, _)] = luck.choices(runs, [end - start for start, end in runs])
            _flood(pixels, ink.width, start, tap)
            marks = Image.frombytes("L", ink.size, bytes(pixels))
            masks.append(marks.point([255 * (value == tap) for value in range(256)]))
    return masks


def _flood(pixels: bytearray, width: int, start: int, mark: int) -> None:
    """A run of zeros at a time: Pillow's own flood goes by pixel, and takes a second a sheet."""
    seeds = [start]
    while seeds:
        seed = seeds.pop()
        row = seed - seed % width
        if run := _RUN.match(pixels, seed, row + width):
            left, right = row + len(pixels[row:seed].rstrip(b"\0")), run.end()
            pixels[left:right] = bytes([mark]) * (right - left)
            for step in (-width, width):
                if 0 <= row + step < len(pixels):
                    seeds += [
                        run.start() for run in _RUN.finditer(pixels, left + step, right + step)
                    ]


def on_paper(paths: list[Path], pen: int, luck: Random, fill: bool = False) -> bytes | None:
    """A PNG: 200 to 600 px, anywhere, in any colour. None if there is no area to fill."""
    size = luck.uniform(200, 600) / PAPER
    leeway = (1 - size - pen / PAPER) / 2
    centre = complex(*(0.5 + luck.uniform(-leeway, leeway) for _ in "xy"))
    ink = ink_of(fitted(paths, size, centre), 2 * PAPER, 2 * pen).reduce(2)
    areas = closed_areas(ink, luck) if fill else []
    if fill and not areas:
        return None
    # A palette is much quicker to write than RGB: the pen's soft edge in 128 steps, then the fills.
    line, *fills = (ImageColor.getrgb(luck.choice(COLOURS)) for _ in range(1 + len(areas)))
    palette = [255 - (255 - channel) * step // 127 for step in range(128) for channel in line]
    sheet = ink.point([value // 2 for value in range(256)])
    for index, (area, colour) in enumerate(zip(areas, fills, strict=True), 128):
        sheet.paste(index, mask=area)
        palette += colour
    sheet.putpalette(palette)
    sheet.save(file := io.BytesIO(), "PNG", compress_level=1)
    return file.getvalue()
