"""How often a tournament tells equal bots apart, and finds a better one, at UNO for four.

The schedule, the games and the ratings are the command's. Only the bots run in this process.
"""

import sys
from itertools import combinations
from random import Random

from gamenight_client.arena.contest import read_options
from gamenight_client.games import game_named
from gamenight_client.tournament.pairing import Terms
from gamenight_client.tournament.round_robin import play_schedule
from gamenight_client.tournament.standings import standings, verdicts


class InProcess:
    """In the place of an `Entrant`."""

    retired, was_started, may_retry = "", True, False

    def __init__(self, number, bot):
        self.number, self.key, self._bot = number, str(number), bot

    def move(self, slot, view, new_game):
        if new_game:
            self._chance, self._memory = Random(new_game), {}
        return self._bot(view, self._chance, self._memory)

    def take_output(self):
        return ""

    def tell_end(self, slot, end):
        pass

    def finished_a_game(self):
        pass

    def end_processes(self):
        pass


def tournament(bots, games, seed):
    game = game_named("uno")
    entrants = [InProcess(number, game.bots[bot]) for number, bot in enumerate(bots)]
    terms = Terms(game, read_options(game, {}), games, seed, seats=4)
    return standings(bots, play_schedule(terms, entrants, 1, lambda *_: None))


def all_overlap(table):
    ratings = [each.rating for each in table]
    return all(a.low <= b.high and b.low <= a.high for a, b in combinations(ratings, 2))


def claims_a_difference(table):
    return any(verdict.differ for verdict in verdicts(table))


def finds(table, bot):
    top = verdicts(table)[0]
    return top.higher == bot and top.differ


def main(seeds=100):
    least = seeds
    for games in (20, 100):
        tables = [tournament(["random"] * 4, games, seed) for seed in range(seeds)]
        overlap, wrong = (sum(map(test, tables)) for test in (all_overlap, claims_a_difference))
        covered = sum(each.rating.low <= 1500 <= each.rating.high for t in tables for each in t)
        print(f"Four of random, {games} games, {seeds} seeds:")
        print(f"  every two intervals overlap in {overlap}")
        print(f"  some bot is wrongly called better than the next in {wrong}")
        print(f"  {covered} of {4 * seeds} intervals hold the true 1500", flush=True)
        least = min(least, overlap)
    for games, runs in ((100, seeds // 5), (1000, seeds // 5)):
        tables = [tournament(["smart", *["random"] * 3], games, seed) for seed in range(runs)]
        share = sum(table[0].record.won for table in tables) / (games * runs)
        first = sum(table[0].rank == 1 for table in tables)
        found = sum(finds(table, "smart") for table in tables)
        print(
            f"smart, which wins {share:.0%} against three of random, {games} games, {runs} seeds:"
        )
        print(
            f"  it is first in {first}, and is called better than the next in {found}", flush=True
        )
    return least < 0.9 * seeds


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
