"""How often Relay Sketch's `smart` bot names a drawing, and how long it takes.

python -m benchmarks.games.sketch_bots [--doodles DOODLES.ndjson.gz]

Without `--doodles` it shows the bot its own sketches, moved, shaken and inked by other code than
in training. With it, it shows the people's doodles that training leaves out.
"""

import argparse
import io
import math
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from PIL import Image, ImageDraw

from gamenight.engine.doodles.figures import FIGURES
from gamenight.engine.doodles.strokes import Path, heading, parse, stretch
from gamenight.games.sketch.bots import smart
from gamenight.games.sketch.rules import Move
from gamenight.games.sketch.state import Task
from gamenight.games.sketch.view import View
from scripts.doodles import people
from scripts.doodles.other_ways import LEARNED, UNSEEN
from scripts.doodles.people import CATEGORY_OF, PENS, Doodle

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


class Bot:
    """`smart`, holding the relay with nothing but a category and a word or a PNG."""

    def __init__(self, seed: int) -> None:
        self.chance = Random(seed)
        self.milliseconds: list[float] = []

    def move(self, task: Task, category: str, png: bytes | None, word: str | None = None) -> Move:
        view = View(
            seat=1,
            team="A",
            stage="relay",
            category=category,
            seconds=100,
            teams={},
            out=[],
            task=task,
            word=word,
            picture=None,
            sending=False,
            answered=0,
            gallery=[],
            legal=[],
            png=png,
        )
        return smart(view, self.chance, {})

    def guess(self, category: str, png: bytes) -> str:
        began = time.process_time()
        word = self.move("guess", category, png).text
        self.milliseconds.append((time.process_time() - began) * 1e3)
        return word

    def guess_redrawn(self, category: str, png: bytes) -> str:
        return self.guess(category, self.move("draw", category, png).png)


Verdicts = Iterator[tuple[str, bool]]


def own_sketches(bot: Bot, times: int, luck: Random) -> Verdicts:
    for word, category in list(CATEGORY_OF.items()) * times:
        for name, hand in HANDS.items():
            yield name, bot.guess(category, picture(FIGURES[category][word], hand, luck)) == word
        first = bot.move("draw", category, None, word).png
        yield "a relay of three bots", bot.guess_redrawn(category, first) == word
    for word in list(UNSEEN) * times:
        answer = bot.guess(CATEGORY_OF[word], picture(UNSEEN[word], HANDS["scaled"], luck))
        yield "neat, drawn another way", answer == word
        yield "neat: taken for a word without doodles", answer in LEARNED


def peoples_doodles(bot: Bot, test: list[Doodle], luck: Random) -> Verdicts:
    for number, doodle in enumerate(test):
        word, category, pen = doodle.word, CATEGORY_OF[doodle.word], luck.choice(PENS)
        png = people.on_paper(doodle.paths, pen, luck)
        answer = bot.guess(category, png)
        for row in ("in the category", f"in the category: {category}", f"pen of {pen:2} px"):
            yield row, answer == word
        yield "taken for a word without doodles", answer in LEARNED
        # A category that the bots do not know leaves them all their words.
        yield "among all words", bot.guess("custom", png) == word
        if number % 2 and (filled := people.on_paper(doodle.paths, pen, luck, fill=True)):
            yield "filled", bot.guess(category, filled) == word
            yield "filled: the same doodles unfilled", answer == word
        if number % 4 == 0:
            yield "redrawn by a bot, then guessed", bot.guess_redrawn(category, png) == word


def interval(share: float, count: int) -> str:
    """Wilson's, at 95%."""
    z = 1.96
    middle = share + z**2 / (2 * count)
    reach = z * math.sqrt(share * (1 - share) / count + (z / (2 * count)) ** 2)
    low, high = (abs(middle + side * reach) / (1 + z**2 / count) for side in (-1, 1))
    return f"{low:.1%} to {high:.1%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--doodles", help="the file that the bots were trained on")
    parser.add_argument("--drawings", type=int, default=3, help="of each sketch, for each row")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    bot, luck, rows = Bot(arguments.seed), Random(arguments.seed), defaultdict(list)
    if arguments.doodles:
        verdicts = peoples_doodles(bot, people.load(arguments.doodles).test, luck)
    else:
        verdicts = own_sketches(bot, arguments.drawings, luck)
    for row, verdict in verdicts:
        rows[row].append(verdict)
    for row, results in sorted(rows.items()):
        share, count = statistics.mean(results), len(results)
        print(f"{row:38} {share:6.1%} of {count:4}   {interval(share, count)}")
    median, first = statistics.median(bot.milliseconds), bot.milliseconds[0]
    print(f"a guess: median {median:.0f} ms of processor time, the first {first:.0f} ms")


if __name__ == "__main__":
    main()
