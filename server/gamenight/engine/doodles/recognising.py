"""Naming a picture, by a small neural network over `seeing.py`'s features.

`scripts/doodles/train.py` makes `weights.msgpack`. It is learned from the bots' figures and from
Google's Quick, Draw! data set, drawn by that game's players and published under CC BY 4.0.
"""

import math
from array import array
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files

import msgspec
from PIL import Image, ImageMath

from gamenight.engine.doodles import seeing

WEIGHTS = files(__package__) / "weights.msgpack"
SCRIBBLE = ""
"""The network's word for a picture of nothing."""


class Layer(msgspec.Struct):
    weights: bytes
    """A row of inputs for each output. A weight is `(byte - 128) * step`."""
    step: float
    biases: list[float]

    def apply(self, inputs: Sequence[float]) -> list[float]:
        # Pillow multiplies the matrix, several times faster than a loop in Python.
        size = len(inputs), len(self.biases)
        row = Image.frombytes("F", (len(inputs), 1), array("f", inputs).tobytes())
        products = ImageMath.lambda_eval(
            lambda images: images["weights"] * images["inputs"],
            weights=Image.frombytes("L", size, self.weights).convert("F"),
            inputs=row.resize(size, Image.Resampling.NEAREST),
        )
        means = array("f", products.reduce((len(inputs), 1)).tobytes())
        offset = 128 * sum(inputs)
        return [
            (mean * len(inputs) - offset) * self.step + bias
            for mean, bias in zip(means, self.biases, strict=True)
        ]


class Network(msgspec.Struct):
    credit: str
    words: list[str]
    hidden: Layer
    output: Layer

    def recognise(self, features: Sequence[float], candidates: Iterable[str]) -> tuple[str, float]:
        """The likeliest word, and its probability beside the other candidates and a scribble."""
        hidden = [max(0, value) for value in self.hidden.apply(features)]
        scores = dict(zip(self.words, self.output.apply(hidden), strict=True))
        odds = {word: math.exp(scores[word]) for word in candidates}
        best = max(odds, key=odds.__getitem__)
        return best, odds[best] / (sum(odds.values()) + math.exp(scores[SCRIBBLE]))


@cache
def network() -> Network:
    return msgspec.msgpack.decode(WEIGHTS.read_bytes(), type=Network)


def name(picture: seeing.Picture, candidates: Iterable[str]) -> tuple[str, float]:
    word, probability = network().recognise(seeing.features(picture), candidates)
    return word, 0 if picture.is_one_line() else probability
