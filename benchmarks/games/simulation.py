"""Random two-player UNO games a CPU second: `sim` and `envs` beside RLCard.

RLCard is no dependency of Game Night. Get it with: pip install rlcard
"""

import random
import sys
import time
from collections.abc import Callable
from itertools import count

from gamenight_client import envs, sim

try:
    import rlcard
    from rlcard.agents.random_agent import RandomAgent
except ImportError as missing:
    sys.exit(f"{missing}. This benchmark needs RLCard: pip install rlcard setuptools")

ROUNDS = 10
SECONDS = float(sys.argv[1]) if len(sys.argv) > 1 else 3
"""For each contender. They take turns in short rounds, so that a busy spell slows them all."""

luck, seeds = random.Random(1), count()
environment = rlcard.make("uno", config={"seed": 1})
environment.set_agents([RandomAgent(environment.num_actions)] * 2)
table = envs.env("uno")
table.reset(seed=1)


def simulated_game() -> int:
    """As in RLCard, a player draws only if it must. Each game returns its number of moves."""
    game, moves = sim.new_game("uno", 2, seed=next(seeds)), 0
    while game.winners is None:
        seat = game.awaited[0]
        legal = game.view(seat).legal  # Draw comes last
        game.play(seat, luck.choice(legal[:-1] or legal))
        moves += 1
    return moves


def pettingzoo_game() -> int:
    """With an observation and a mask at each step."""
    moves = 0
    table.reset()
    while True:
        seen, _, terminated, truncated, _ = table.last()
        if terminated or truncated:
            return moves
        legal = seen["action_mask"].nonzero()[0].tolist()  # drawing comes last
        table.step(luck.choice(legal[:-1] or legal))
        moves += 1


def rlcard_game() -> int:
    """As RLCard's own examples play it. It makes an observation at each step."""
    before = environment.timestep
    environment.run(is_training=True)  # which spares the agents their probabilities
    return environment.timestep - before


def rlcard_stepped_game() -> int:
    """Its environment, with a quicker choice than its agent's and no record of the game."""
    moves, (state, _) = 0, environment.reset()
    while not environment.is_over():
        state, _ = environment.step(luck.choice(list(state["legal_actions"])))
        moves += 1
    return moves


def rlcard_bare_game() -> int:
    """The class under its environment, with no observations and no check of a move."""
    game, moves = environment.game, 0
    state, _ = game.init_game()
    while not game.is_over():
        state, _ = game.step(luck.choice(state["legal_actions"]))
        moves += 1
    return moves


def race(contenders: dict[str, Callable[[], int]]) -> tuple[dict[str, float], dict[str, float]]:
    """Games a second, and steps a second."""
    games, moves, seconds = (dict.fromkeys(contenders, 0.0) for _ in range(3))
    for _ in range(ROUNDS):
        for name, play in contenders.items():
            started = time.process_time()
            while (spent := time.process_time() - started) < SECONDS / ROUNDS:
                moves[name] += play()
                games[name] += 1
            seconds[name] += spent
    speeds = {name: games[name] / seconds[name] for name in contenders}
    for name, speed in speeds.items():
        length, ratio = moves[name] / games[name], speeds["sim"] / speed
        print(f"{name:<16}{speed:>7,.0f} games/s of {length:.0f} moves; sim plays {ratio:.1f} ×")
    steps = {name: moves[name] / seconds[name] for name in contenders}
    for name in ("envs.env", "RLCard env.run", "RLCard env.step"):
        ratio = steps["envs.env"] / steps[name]
        print(f"{name:<16}{steps[name]:>7,.0f} steps/s; envs.env makes {ratio:.1f} ×")
    return speeds, steps


speeds, steps = race(
    {
        "sim": simulated_game,
        "envs.env": pettingzoo_game,
        "RLCard env.run": rlcard_game,
        "RLCard env.step": rlcard_stepped_game,
        "RLCard UnoGame": rlcard_bare_game,
    }
)
sys.exit(
    speeds["sim"] < 2 * speeds["RLCard env.run"] or steps["envs.env"] < steps["RLCard env.run"]
)
