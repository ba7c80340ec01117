"""The learned rating of a position. `scripts/train_uno_expert.py` writes its weights."""

from functools import cache
from importlib import resources
from math import dist, hypot

import msgspec


class Unit(msgspec.Struct, frozen=True):
    weights: tuple[float, ...]
    bias: float
    output: float


class Network:
    """One hidden layer of rectified linear units."""

    def __init__(self, units: list[Unit]) -> None:
        self._units = [
            (unit.weights, hypot(*unit.weights) ** 2 + 2 * unit.bias, unit.output / 2)
            for unit in units
        ]

    def rate(self, features: list[float]) -> float:
        """The log odds of winning, less a constant."""
        # 2 w·x = |w|² + |x|² - |w - x|², and `dist` is far quicker than a sum of products.
        inputs = tuple(map(float, features))
        square, rating = hypot(*inputs) ** 2, 0.0
        for weights, offset, output in self._units:
            if (doubled := offset + square - dist(weights, inputs) ** 2) > 0:
                rating += output * doubled
        return rating


@cache
def trained(duel: bool) -> Network:
    """For two players, or for more."""
    stored = resources.files(__package__).joinpath("weights.json").read_bytes()
    units = msgspec.json.decode(stored, type=dict[str, list[Unit]])
    return Network(units["duel" if duel else "crowd"])
