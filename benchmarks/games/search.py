"""How well `search` plays at its default budget, and how long it thinks.

    python -m benchmarks.games.search [PART ...] [--seed N] [--games N]

The part `openspiel` needs `pip install open_spiel`, and runs only if it is named.
"""

import argparse
import statistics
import sys
import time
from itertools import count
from random import Random

from gamenight.kit import Search
from gamenight_client import sim
from gamenight_client.arena.scores import score
from gamenight_client.games import game_named

CONNECT_FOUR = "server/examples/connect_four.py"
HIGH_WATER = "server/examples/high-water/high_water.py"
SIMULATIONS = 200
"""For each side, beside OpenSpiel."""


class Timed:
    """A bot, and the CPU time of each move in which it had a choice."""

    def __init__(self, bot):
        self.bot, self.times = bot, []

    def __call__(self, view, chance, memory):
        started = time.thread_time()
        move = self.bot(view, chance, memory)
        if len(view.legal) > 1:
            self.times.append(1000 * (time.thread_time() - started))
        return move

    def __str__(self):
        mean = statistics.fmean(self.times)
        return f"{mean:.0f} ms of CPU a move, {max(self.times):.0f} ms at worst"


def play(game, bots, seed, number, options=None):
    """The finished match, and the first bot's seat. Each deal is played from every seat."""
    deal, shift = divmod(number, len(bots))
    match = sim.new_game(game, len(bots), options, seed=f"{seed}/{deal}")
    chance, memories = Random(f"{seed}/bots/{number}"), [{} for _ in bots]
    while match.winners is None:
        seat = match.awaited[0]
        bot = (seat - 1 - shift) % len(bots)
        match.play(seat, bots[bot](match.view(seat), chance, memories[bot]))
    return match, shift + 1


def duel(game, bot, rival, name, games, seed):
    """Gives the share of the points, with half for a tie, and the interval of the wins alone."""
    timed, winners = Timed(bot), []
    for number in range(games):
        match, seat = play(game, [timed, rival], seed, number)
        winners.append(int(match.winners != [seat]) if len(match.winners) == 1 else None)
    wins, ties = score(winners, 2, 0), winners.count(None)
    points = (wins.wins + ties / 2) / games
    print(
        f"{game.title} against {name}: {points:.1%} of the points. Of {games} games it won "
        f"{wins.wins} ({wins.low:.1%} to {wins.high:.1%}) and tied {ties}. {timed}"
    )
    return points, wins


def against(name, rival, games, seed):
    game = game_named(name)
    return duel(game, game.bots["search"], game.bots[rival], rival, games, seed)


def connect4(seed, games=200):
    return against(CONNECT_FOUR, "smart", games, seed)[0] >= 0.8


def high_water(seed, games=400):
    return against(HIGH_WATER, "random", games, seed)[1].low > 0.5


def uno(seed, games=40):
    against("uno", "smart", games, seed)
    return True


def mankomania(seed, games=20):
    against("mankomania", "smart", games, seed)
    return True


def tictactoe(seed, games=1000):
    """Counts rounds, in whole series at the default options."""
    game, unbeaten = game_named("tictactoe"), True
    for rival in ("smart", "random"):
        timed, won, lost, tied = Timed(game.bots["search"]), 0, 0, 0
        for number in count():
            match, seat = play(game, [timed, game.bots[rival]], seed, number)
            end = match.view(seat)
            won, lost, tied = won + end.wins[seat - 1], lost + end.wins[2 - seat], tied + end.ties
            if won + lost + tied >= games:
                break
        print(f"{game.title} against {rival}: {won} rounds won, {tied} tied, {lost} lost. {timed}")
        unbeaten &= not lost
    return unbeaten


def full_tables(seed, games=1):
    """The dearest moves: the most seats, and in UNO a long history under house rules."""
    rules = {"stack": True, "challenge": True, "seven_zero": True, "target": 300}
    quick = True
    for name, options in (("uno", rules), ("mankomania", None)):
        game = game_named(name)
        timed, seats = Timed(game.bots["search"]), game.seats[-1]
        for number in range(games):
            play(game, [timed, *[game.bots["smart"]] * (seats - 1)], seed, number, options)
        print(f"{game.title} with {seats} seats: {timed}")
        quick &= max(timed.times) < 1000
    return quick


def openspiel(seed, games=40):
    """Its MCTS bot in C++, as its example sets it: UCT at 2, one rollout a leaf, and the solver."""
    import pyspiel

    game, theirs = game_named(CONNECT_FOUR), pyspiel.load_game("connect_four")
    rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
    mcts = pyspiel.MCTSBot(theirs, rollouts, 2.0, SIMULATIONS, 1000, True, seed, False)
    search = Search(simulations=SIMULATIONS, steps=sys.maxsize).bot_for(game)

    def rival(view, chance, memory):
        if "state" not in memory:
            memory["state"] = theirs.new_initial_state()
        state = memory["state"]
        if view.last:
            state.apply_action(view.last.column - 1)
        state.apply_action(action := mcts.step(state))
        return next(move for move in view.legal if move.column == action + 1)

    duel(game, search, rival, f"OpenSpiel, {SIMULATIONS} simulations each", games, seed)
    return True


USUAL = (connect4, tictactoe, high_water, uno, mankomania, full_tables)
PARTS = {part.__name__: part for part in (*USUAL, openspiel)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--games", type=int)
    given = parser.parse_args()
    if unknown := set(given.parts) - set(PARTS):
        parser.error(f"there is no part {min(unknown)}")
    size = {"games": given.games} if given.games else {}
    met = [part(given.seed, **size) for part in [PARTS[name] for name in given.parts] or USUAL]
    sys.exit(not all(met))
