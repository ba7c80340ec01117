"""How long Mankomania takes in the browser, by seats and starting balance.

Plays seeded games by the real rules, and adds up the app's beats and an assumed time to think.
Prints the table of docs/games/mankomania.md. With --write it also renews the app's own.
"""

import argparse
import json
import statistics
from collections.abc import Iterable
from pathlib import Path
from random import Random

from gamenight.games.mankomania import GAME
from gamenight.games.mankomania import state as facts
from gamenight.games.mankomania.view import legal_moves
from gamenight.kit.people import Begin, Player
from gamenight.kit.rules import NOBODY

LENGTHS = Path(__file__).parents[2] / "web/src/games/mankomania/lengths.json"

GAMES = 1000
BALANCES = (200_000, 400_000, 700_000, 1_000_000)
THINKING_SECONDS = {"stocks": 20, "duel": 5, "tiebreak": 5, "roll": 5, "path": 10, "lot": 10}
"""Assumed, not measured. It counts once where several think at the same time."""


def play(seats: int, money: int, seed: int) -> tuple[int, float]:
    """The turns and the seconds of one game, in which every choice is made at random."""
    chance = Random(f"{seats} {money} {seed}")
    table = GAME.new_state(facts.MankomaniaOptions(money=money), seats)
    players = [Player(str(seat), str(seat)) for seat in range(seats)]
    GAME.play(table, NOBODY, Begin(players), chance)
    thinking = 0
    while not table.winners:
        thinking += THINKING_SECONDS[table.stage]
        for seat in table.waiting_for[:]:
            GAME.play(table, seat, chance.choice(legal_moves(table)), chance)
    turns = sum(isinstance(event, facts.Rolled) for event in table.log)
    return turns, thinking + sum(map(facts.shown_ms, table.log)) / 1000


def length(seats: int, money: int, games: int = GAMES) -> dict[str, int]:
    """Half of the games end within `usual` seconds, and nine in ten within `long`."""
    turns, seconds = zip(*(play(seats, money, seed) for seed in range(games)), strict=True)
    deciles = statistics.quantiles(seconds, n=10)
    figures = {"turns": statistics.median(turns), "usual": deciles[4], "long": deciles[8]}
    return {"seats": seats, "money": money} | {name: round(n) for name, n in figures.items()}


def table_row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true", help=f"renew {LENGTHS.name}")
    write = parser.parse_args().write
    rows = {money: [length(seats, money) for seats in GAME.seats] for money in BALANCES}
    print(table_row(["`money`", *(f"{seats} seats" for seats in GAME.seats)]))
    print("|---" * (len(GAME.seats) + 1) + "|")
    for money, row in rows.items():
        cells = (f"{n['usual'] / 60:.1f} ({n['long'] / 60:.1f}), {n['turns']} turns" for n in row)
        print(table_row([f"{money:,}", *cells]))
    if write:
        lines = (f"  {{ {json.dumps(each)[1:-1]} }}" for row in rows.values() for each in row)
        LENGTHS.write_text("[\n" + ",\n".join(lines) + "\n]\n")


if __name__ == "__main__":
    main()
