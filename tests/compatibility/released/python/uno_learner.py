"""Learns UNO by REINFORCE with NumPy alone, and then is a bot. It needs the extra [learn].

python uno_learner.py
gamenight arena uno uno_learner.py random --games 2000
"""

import argparse
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gamenight_client import envs

Array = NDArray[np.floating]
Mask = NDArray[np.int8]

WEIGHTS = Path(__file__).with_suffix(".npy")
BATCH = 50  # games for each update
LEARNING_RATE = 0.03

# Action 15 * colour + value plays a card. Cards of one colour or value share what is learned.
PLAYS = 60
TRAITS = np.array([[*np.eye(4)[play // 15], *np.eye(15)[play % 15]] for play in range(PLAYS)])


def probabilities(weights: Array, observation: Array, mask: Mask) -> Array:
    """A linear policy: the softmax of the playable cards' scores. At first it equals `random`."""
    scores = np.where(mask[:PLAYS], TRAITS @ (weights @ observation), -np.inf)
    odds = np.exp(scores - scores.max())
    return np.asarray(odds / odds.sum())


def train(games: int, seed: int) -> Array:
    env = envs.gym_env("uno", opponent="random")
    chance = np.random.default_rng(seed)
    observation, info = env.reset(seed=seed)
    weights = np.zeros((TRAITS.shape[1], len(observation)))
    gradient, rewards = np.zeros_like(weights), []

    for game in range(1, games + 1):
        observation, info = env.reset()
        direction, over = np.zeros_like(weights), False
        while not over:
            mask = info["action_mask"]
            action = mask.argmax()
            if mask[:PLAYS].sum() > 1:
                likely = probabilities(weights, observation, mask)
                action = chance.multinomial(1, likely).argmax()
                direction += np.outer(TRAITS[action] - likely @ TRAITS, observation)
            observation, reward, terminated, truncated, info = env.step(action)
            over = terminated or truncated

        # Make this game's actions likelier if it went better than the last few did.
        rewards.append(reward)
        advantage = reward - np.mean(rewards[-200:])
        gradient += advantage * direction
        if game % BATCH == 0:
            weights += LEARNING_RATE * gradient
            gradient[:] = 0
        if game % 2000 == 0:
            print(f"{game} games, {rewards[-2000:].count(1) / 2000:.0%} of the last 2000 won")
    return weights


@cache
def saved_weights() -> Array:
    if not WEIGHTS.exists():
        raise FileNotFoundError(f"There are no weights yet. Train first: python {__file__}")
    return np.asarray(np.load(WEIGHTS))


def policy(observation: Array, mask: Mask) -> int:
    if not mask[:PLAYS].any():  # only under house rules: draw, swap or catch
        return int(mask.argmax())
    return int(probabilities(saved_weights(), observation, mask).argmax())


bot = envs.policy_bot("uno", policy)

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train, and save the weights beside this file.")
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    np.save(WEIGHTS, train(arguments.games, arguments.seed))
    print(f"Saved {WEIGHTS}")
