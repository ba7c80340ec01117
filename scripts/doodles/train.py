"""Trains the network by which the kit's `doodles` names a picture, and writes its weights.

Run it from the repository's root: python -m scripts.doodles.train DOODLES.ndjson.gz
"""

import argparse
import math
from collections.abc import Iterable
from pathlib import Path
from random import Random

import msgspec
import numpy as np
from numpy.typing import NDArray

from gamenight.engine.doodles import seeing
from gamenight.engine.doodles.figures import FIGURES
from gamenight.engine.doodles.recognising import SCRIBBLE, WEIGHTS, Layer, Network
from scripts.doodles import people
from scripts.doodles.examples import examples
from scripts.doodles.people import CATEGORY_OF, PENS, Doodle

CREDIT = "Learned from Google's Quick, Draw! data set, drawn by that game's players (CC BY 4.0)."
WORDS = [*CATEGORY_OF, SCRIBBLE]
HIDDEN = 768
EPOCHS = 16
BATCH = 256
LEARNING_RATE = 0.003
WEIGHT_DECAY = 0.1
INPUT_DROPOUT = 0.2
MIXUP = 0.3

Matrix = NDArray[np.float32]


def tabulate(rows: Iterable[tuple[str, list[float]]]) -> Matrix:
    """A row an example: the word's index, then the features."""
    return np.stack([np.array([WORDS.index(word), *row], np.float32) for word, row in rows])


def as_played(drawings: list[Doodle], luck: Random) -> Iterable[tuple[str, list[float]]]:
    for doodle in drawings:
        png = people.on_paper(doodle.paths, luck.choice(PENS), luck)
        if png and (picture := seeing.read(png)):
            yield doodle.word, seeing.features(picture)


def mirrored(features: Matrix) -> Matrix:
    grids = features.reshape(-1, seeing.DIRECTIONS, seeing.CELLS, seeing.CELLS)
    return grids[:, -np.arange(seeing.DIRECTIONS), :, ::-1].reshape(features.shape)


def fit(table: Matrix, seed: int) -> Network:
    """Cross-entropy by AdamW, with a learning rate that rises briefly and falls to nothing."""
    luck = np.random.default_rng(seed)
    features = np.concatenate([table[:, 1:], mirrored(table[:, 1:])])
    targets = np.eye(len(WORDS), dtype=np.float32)[np.tile(table[:, 0].astype(int), 2)]
    mean, deviation = features.mean(axis=0), float(features.std())
    features = (features - mean) / deviation

    def layer(inputs: int, outputs: int) -> list[Matrix]:
        weights = luck.standard_normal((inputs, outputs), np.float32) / math.sqrt(inputs)
        return [weights, np.zeros(outputs, np.float32)]

    parameters = [*layer(len(mean), HIDDEN), *layer(HIDDEN, len(WORDS))]
    moments = [(np.zeros_like(each), np.zeros_like(each)) for each in parameters]
    steps = EPOCHS * len(table) // BATCH
    for step in range(steps):
        rate = LEARNING_RATE * min(20 * (step + 1) / steps, 1 - step / steps)
        one, other = luck.integers(len(features), size=(2, BATCH))
        share = luck.beta(MIXUP, MIXUP, (BATCH, 1)).astype(np.float32)
        inputs, wanted = (share * m[one] + (1 - share) * m[other] for m in (features, targets))
        inputs *= luck.random(inputs.shape, np.float32) > INPUT_DROPOUT
        slopes = gradients(parameters, inputs / (1 - INPUT_DROPOUT), wanted)
        for parameter, slope, (first, second) in zip(parameters, slopes, moments, strict=True):
            first += 0.1 * (slope - first)
            second += 0.01 * (slope * slope + 1e-16 - second)
            parameter -= rate * (first / np.sqrt(second) + WEIGHT_DECAY * parameter)
    w1, b1, w2, b2 = parameters
    hidden = quantised(w1 / deviation, b1, mean)
    return Network(CREDIT, WORDS, hidden, quantised(w2, b2, np.zeros_like(b1)))


def gradients(parameters: list[Matrix], inputs: Matrix, wanted: Matrix) -> list[Matrix]:
    w1, b1, w2, b2 = parameters
    hidden = np.maximum(inputs @ w1 + b1, 0)
    scores = hidden @ w2 + b2
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    error = (odds / odds.sum(axis=1, keepdims=True) - wanted) / len(inputs)
    hidden_error = (error @ w2.T) * (hidden > 0)
    return [inputs.T @ hidden_error, hidden_error.sum(axis=0), hidden.T @ error, error.sum(axis=0)]


def quantised(weights: Matrix, biases: Matrix, mean_input: Matrix) -> Layer:
    """A byte a weight. The biases take over the centring of the inputs."""
    step = float(np.abs(weights).max()) / 127
    levels = np.round(weights / step)
    centred = biases - mean_input @ levels * step
    return Layer((levels.T + 128).astype(np.uint8).tobytes(), step, centred.tolist())


def report(network: Network, table: Matrix) -> None:
    """The table from which `bots.SURE_FROM` is chosen."""
    verdicts = []
    for index, *features in table.tolist():
        word = WORDS[int(index)]
        named, confidence = network.recognise(features, FIGURES[CATEGORY_OF[word]])
        verdicts.append((confidence, named == word))
    print(f"Of {len(verdicts)} validation doodles:\nconfidence  reached by  of which right")
    for least in (0, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9):
        if sure := [right for confidence, right in verdicts if confidence >= least]:
            print(f"{least:10.1f}  {len(sure) / len(verdicts):10.1%}  {np.mean(sure):14.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("doodles", help="a gzipped file in Quick, Draw!'s simplified format")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=Path(str(WEIGHTS)))
    parser.add_argument("--cache", type=Path, help="a file that keeps the features between runs")
    arguments = parser.parse_args()
    split = people.load(arguments.doodles)
    if arguments.cache and arguments.cache.exists():
        tables = dict(np.load(arguments.cache))
    else:
        tables = {
            "training": tabulate(examples(split.training, Random(arguments.seed))),
            "validation": tabulate(as_played(split.validation, Random(arguments.seed))),
        }
        if arguments.cache:
            with arguments.cache.open("wb") as file:
                np.savez(file, **tables)
    network = fit(tables["training"], arguments.seed)
    arguments.out.write_bytes(msgspec.msgpack.encode(network))
    report(network, tables["validation"])


if __name__ == "__main__":
    main()
