"""Trains UNO's `expert` by playing simulated games, and writes its weights.

Each round plays some games with the network as it is, then fits the network to the TD(λ) returns
of the latest rounds. The network for two players comes first, and the one for more starts from it.
A player sees only its views. The same seed gives the same weights, though another processor
or NumPy may round differently.
"""

import argparse
import time
from collections import deque
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import fmean
from typing import cast

import msgspec
import numpy as np
from numpy.typing import NDArray

from gamenight.games.uno import bots
from gamenight.games.uno.bots import network, search
from gamenight.games.uno.bots.beliefs import CardNotes
from gamenight.games.uno.bots.inputs import features
from gamenight.games.uno.bots.planning import rivals_in_order
from gamenight.games.uno.moves import Draw, Move
from gamenight.games.uno.view import View
from gamenight.kit.rules import Memory
from gamenight_client import sim

Array = NDArray[np.float32]

INPUTS, UNITS = 50, 32
DUEL, CROWD = (2,), (3, 4, 4, 4, bots.MOST_SEATS_LEARNED)
"""The numbers of seats, taken in turn."""
ROUNDS_KEPT = 10
ROUNDS_WITHOUT_DRAWING, MOVES_WITH_DRAWING = 2, 30
"""A network that knows little yet might draw for ever."""
SMART_EVERY = 4
"""In one game in so many, `smart` has a seat. The network has all the others."""
EXPLORATION = 0.04
LAMBDA = 0.6
BATCH = 512
FITS_PER_ROUND, STEPS_PER_FIT = 3, 400
FIRST_RATE, LAST_RATE = 4e-3, 3e-4


class Learner:
    """The network as arrays, with Adam to fit it."""

    def __init__(self, luck: np.random.Generator) -> None:
        self.luck = luck
        shapes = [(INPUTS, UNITS), (UNITS,), (UNITS,), (1,)]
        self.parts = [luck.normal(0, 0.2, shape).astype(np.float32) for shape in shapes]
        self.means = [np.zeros_like(part) for part in self.parts]
        self.squares = [np.zeros_like(part) for part in self.parts]
        self.steps = 0

    def rate(self, inputs: Array) -> Array:
        weights, biases, outputs, bias = self.parts
        return cast(Array, np.maximum(inputs @ weights + biases, 0) @ outputs + bias)

    def chances(self, inputs: Array) -> Array:
        return cast(Array, 1 / (1 + np.exp(-self.rate(inputs))))

    def step(self, inputs: Array, targets: Array, rate: float) -> None:
        """Down the gradient of the cross entropy."""
        weights, biases, outputs, _ = self.parts
        hidden = np.maximum(inputs @ weights + biases, 0)
        errors = (self.chances(inputs) - targets) / len(inputs)
        back = np.outer(errors, outputs) * (hidden > 0)
        slopes = [inputs.T @ back, back.sum(axis=0), errors @ hidden, errors.sum()]
        self.steps += 1
        rate *= (1 - 0.999**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        for part, mean, square, slope in zip(
            self.parts, self.means, self.squares, slopes, strict=True
        ):
            mean += 0.1 * (slope - mean)
            square += 0.001 * (slope * slope - square)
            part -= rate * mean / (np.sqrt(square) + 1e-8)

    def units(self) -> list[network.Unit]:
        """The last bias is the same for every position, so a player does not need it."""
        rounded = (part.T.astype(float).round(4).tolist() for part in self.parts[:3])
        return [network.Unit(tuple(row), *rest) for row, *rest in zip(*rounded, strict=True)]


@dataclass
class Player:
    """Plays as `expert` does, but explores a little, and keeps the features of its choices."""

    learner: Learner
    notes: CardNotes
    may_draw: bool
    chosen: list[Array] = field(default_factory=list)
    best: list[Array] = field(default_factory=list)

    def move(self, view: View) -> Move:
        self.notes.read(view)
        rivals = tuple(rivals_in_order(view))
        if win := search.winning_play(view, rivals):
            return win
        lines = search.lines(view, rivals)
        may_draw = self.may_draw and len(self.chosen) < MOVES_WITH_DRAWING
        positions = [each for each in lines if may_draw or lines[each] != Draw()]
        inputs = np.array(features(positions, view, self.notes), np.float32)
        ratings = self.learner.rate(inputs)
        choice = (ratings + self.learner.luck.gumbel(0, EXPLORATION, len(ratings))).argmax()
        self.chosen.append(inputs[choice])
        self.best.append(inputs[ratings.argmax()])
        return lines[positions[choice]]


class Round:
    """The choices of one round's players, each player's in order."""

    def __init__(self, results: list[tuple[Player, bool]]) -> None:
        self.chosen = np.array([row for player, _ in results for row in player.chosen])
        self.best = np.array([row for player, _ in results for row in player.best])
        self.won = np.array([won for player, won in results for _ in player.chosen], np.float32)
        left = np.concatenate([np.arange(len(player.chosen))[::-1] for player, _ in results])
        self.last_first = [np.flatnonzero(left == moves) for moves in range(1, left.max() + 1)]

    def returns(self, learner: Learner) -> Array:
        """What each choice led to, as if the later ones had all been the best."""
        chosen, best = learner.chances(self.chosen), learner.chances(self.best)
        returns = self.won.copy()
        for rows in self.last_first:
            returns[rows] = best[rows + 1] + LAMBDA * (returns[rows + 1] - chosen[rows + 1])
        return returns


def play(
    learner: Learner, seats: int, with_smart: bool, may_draw: bool
) -> list[tuple[Player, bool]]:
    """One game. Gives the network's players, and whether each has won."""
    seed = int(learner.luck.integers(2**62))
    game, chance = sim.new_game("uno", seats, seed=seed), Random(seed)
    players = {
        seat: Player(learner, CardNotes(cast(View, game.view(seat))), may_draw)
        for seat in range(1, seats + 1)
    }
    if with_smart:
        del players[chance.randint(1, seats)]
    memory: Memory = {}
    while game.winners is None:
        seat = game.awaited[0]
        view, player = cast(View, game.view(seat)), players.get(seat)
        game.play(seat, player.move(view) if player else bots.smart(view, chance, memory))
    return [(player, seat in game.winners) for seat, player in players.items()]


def train(learner: Learner, tables: tuple[int, ...], rounds: int, games: int) -> list[network.Unit]:
    kept: deque[Round] = deque(maxlen=ROUNDS_KEPT)
    for number, rate in enumerate(np.geomspace(FIRST_RATE, LAST_RATE, rounds).tolist(), 1):
        may_draw = number > ROUNDS_WITHOUT_DRAWING
        played = [
            play(learner, tables[game % len(tables)], game % SMART_EVERY == 0, may_draw)
            for game in range(games)
        ]
        kept.append(Round([result for results in played for result in results]))
        inputs = np.concatenate([each.chosen for each in kept])
        for _ in range(FITS_PER_ROUND):
            targets = np.concatenate([each.returns(learner) for each in kept])
            for rows in learner.luck.integers(len(inputs), size=(STEPS_PER_FIT, BATCH)):
                learner.step(inputs[rows], targets[rows], rate)
        smart_won = fmean(not any(won for _, won in each) for each in played[::SMART_EVERY])
        spent = f"{time.process_time():.0f} s of CPU"
        print(f"Seats {tables}, round {number}: smart won {smart_won:.0%}; {spent}", flush=True)
    return learner.units()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=14, help="for each network")
    parser.add_argument("--games", type=int, default=400, help="in each round")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=Path(network.__file__).parent / "weights.json")
    given = parser.parse_args()
    if min(given.rounds, given.games) < 1:
        parser.error("--rounds and --games must be at least 1")
    learner = Learner(np.random.default_rng(given.seed))
    weights = {
        "duel": train(learner, DUEL, given.rounds, given.games),
        "crowd": train(learner, CROWD, given.rounds, given.games),
    }
    given.out.write_bytes(msgspec.json.encode(weights) + b"\n")


if __name__ == "__main__":
    main()
