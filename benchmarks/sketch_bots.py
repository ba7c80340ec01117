"""How often Relay Sketch's `smart` bot names a distorted drawing, and how long it takes.

The bot's templates come from `drawing.pose`. These drawings start from the same sketches but
share none of that code: they are moved, shaken and inked here.
"""

import argparse
import io
import statistics
import time
from random import Random
from typing import NamedTuple

from PIL import Image, ImageDraw

from gamenight.games.sketch import seeing
from gamenight.games.sketch.sketches import SKETCHES
from gamenight.games.sketch.strokes import Path, heading, parse, stretch

WIDTH, HEIGHT = 800, 600


class Hand(NamedTuple):
    """Lengths are in hundredths of the drawing's size."""

    shift: bool = False
    scale: bool = False
    shake: float = 0
    misplace: float = 0
    tilt: float = 0
    forget: float = 0


HANDS = {
    "shifted": Hand(shift=True),
    "scaled": Hand(scale=True),
    "shaky": Hand(shake=1, misplace=2),
    "all three": Hand(True, True, shake=1, misplace=2),
    "careless": Hand(True, True, shake=1.5, misplace=4, tilt=20, forget=0.2),
}


def shaken(path: Path, hand: Hand, luck: Random) -> Path:
    def nudge(size: float) -> complex:
        return complex(luck.gauss(0, size), luck.gauss(0, size))

    offset, tremor, points = nudge(hand.misplace), 0j, []
    for point in path:
        tremor = 0.6 * tremor + nudge(hand.shake)
        points.append(point + offset + tremor)
    return points


def picture(sketch: str, hand: Hand, luck: Random) -> bytes:
    size = luck.uniform(1.3, 4.5) if hand.scale else 3.5
    proportions = complex(luck.uniform(0.6, 1), luck.uniform(0.6, 1)) if hand.scale else 1 + 1j
    turn = heading(luck.uniform(-hand.tilt, hand.tilt)) * size
    centre = complex(WIDTH, HEIGHT) / 2
    if hand.shift:
        leeway = centre - (60 + 60j) * size
        centre += stretch(leeway, complex(luck.uniform(-1, 1), luck.uniform(-1, 1)))
    proportions = stretch(proportions, complex(luck.choice((-1, 1)), 1))
    image = Image.new("RGB", (WIDTH, HEIGHT), "white")
    pen, colour = luck.randint(2, 12), luck.choice(("black", "red", "gold", "skyblue"))
    paths = [
        path
        for stroke in parse(sketch)
        if not stroke.optional or luck.random() < 0.5
        for path in stroke.paths
    ]
    for path in luck.sample(paths, len(paths) - round(len(paths) * hand.forget)):
        spots = (
            centre + stretch(point - (50 + 50j), proportions) * turn
            for point in shaken(path, hand, luck)
        )
        ImageDraw.Draw(image).line([(spot.real, spot.imag) for spot in spots], colour, pen, "curve")
    image.save(file := io.BytesIO(), "PNG", compress_level=1)
    return file.getvalue()


def guess(png: bytes, sketches: dict[str, str]) -> tuple[str | None, float]:
    """The word, and the milliseconds of processor time that it took."""
    began = time.process_time()
    ink = seeing.find_ink(png)
    word = seeing.closest(ink, sketches).word if ink else None
    return word, (time.process_time() - began) * 1e3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--drawings", type=int, default=5, help="of each word, for each row")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    luck, times = Random(arguments.seed), []
    first = [
        guess(picture(next(iter(sketches.values())), Hand(), luck), sketches)[1]
        for sketches in SKETCHES.values()
    ]
    for name, hand in HANDS.items():
        verdicts = []
        for sketches in SKETCHES.values():
            for word in list(sketches) * arguments.drawings:
                answer, took = guess(picture(sketches[word], hand, luck), sketches)
                verdicts.append(answer == word)
                times.append(took)
        print(f"{name:10} {statistics.mean(verdicts):6.1%} of {len(verdicts)}")
    print(f"a guess: median {statistics.median(times):.0f} ms")
    print(f"the first in a category: {statistics.median(first):.0f} ms")


if __name__ == "__main__":
    main()
