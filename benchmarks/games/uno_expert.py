"""How long UNO's `expert` thinks: in whole games, and with the hands that cost it most."""

import statistics
import time
from random import Random

import msgspec

from gamenight.games.uno.bots import expert
from gamenight.games.uno.bots.search import STOPS
from gamenight.games.uno.cards import DECK
from gamenight.games.uno.view import View
from gamenight.kit.rules import Memory
from gamenight_client import sim

GAMES, HANDS = 20, 20


def timed(view: View, memory: Memory, times: list[float]) -> object:
    started = time.thread_time()
    move = expert(view, Random(0), memory)
    times.append(1000 * (time.thread_time() - started))
    return move


def in_games(seats: int) -> list[float]:
    times: list[float] = []
    for seed in range(GAMES):
        game, memories = sim.new_game("uno", seats, seed=seed), [{} for _ in range(seats)]
        while game.winners is None:
            seat = game.awaited[0]
            game.play(seat, timed(game.view(seat), memories[seat - 1], times))
    return times


def with_chains(size: int) -> list[float]:
    """Hands with as many cards as can be that let their player go again, against 50 cards."""
    times: list[float] = []
    for seed in range(HANDS):
        shuffled = Random(seed).sample(DECK, len(DECK))
        hand = sorted(shuffled, key=lambda card: card[2] not in STOPS)[:size]
        view = sim.new_game("uno", 2, seed=seed).view(1)
        timed(msgspec.structs.replace(view, hand=hand, top="R-S", counts=[size, 50]), {}, times)
    return times


cases = {f"{seats} seats": in_games(seats) for seats in (2, 4)}
cases |= {f"{size} cards that chain": with_chains(size) for size in (7, 20, 50)}
for name, times in cases.items():
    print(f"{name}: {statistics.fmean(times):.2f} ms of CPU a move, {max(times):.1f} ms at worst")
