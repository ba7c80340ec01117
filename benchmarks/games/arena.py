"""The arena's speed on one core, and how often its intervals cover the truth."""

import sys
import time

from gamenight_client.arena.contest import Contest, play_games
from gamenight_client.arena.scores import score

GAMES, SEEDS = 100, int(sys.argv[1]) if len(sys.argv) > 1 else 400

covered, started = 0, time.process_time()
for seed in range(SEEDS):
    outcomes = play_games(Contest("uno", ("random", "random"), seed), range(1, GAMES + 1))
    result = score([outcome.winner for outcome in outcomes], 2, 0)
    covered += result.low <= 0.5 <= result.high
speed = GAMES * SEEDS / (time.process_time() - started)
print(f"UNO, random against random: {speed:,.0f} games a CPU second")
print(f"Intervals from {GAMES} games covered 50% for {covered} of {SEEDS} seeds")
sys.exit(speed < 1000)
