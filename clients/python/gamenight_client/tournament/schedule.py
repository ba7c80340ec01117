"""Who plays whom, in which seats and on which deals."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, groupby
from math import ceil, comb, gcd
from random import Random
from typing import NamedTuple

from gamenight.engine.game import AnyGame
from gamenight_client.errors import GameNightError

MOST_GAMES = 5_000_000

Table = tuple[int, ...]
"""Different bots, in rising order."""


class Seating(NamedTuple):
    seats: int
    sides: int
    """The teams, or else the seats."""
    bots: int
    """At one table. If they are fewer than the sides, they sit alternately."""

    def lineup(self, order: Sequence[int], rotation: int) -> tuple[int, ...]:
        """The bot at each seat. Over all rotations, each bot has each seat once."""
        sides = (seat % self.sides for seat in range(self.seats))
        return tuple(order[(side + rotation) % self.bots] for side in sides)


class Planned(NamedTuple):
    number: int
    """From 1, through the whole tournament."""
    deal: str
    """Seeds the game. A deal's rotations share it."""
    rotation: int
    lineup: tuple[int, ...]


Sitting = list[Planned]
"""The games that some bots play in a row."""


def table_sizes(game: AnyGame) -> list[int]:
    """Those at which there are opponents."""
    teams = game.teams
    if len(teams.names) == 1:
        return []
    return sorted(size for size in game.seats if size >= max(2, len(teams.names), teams.least))


def seating(game: AnyGame, bots: int, seats: int | None) -> Seating:
    """With no `seats`, two bots share the smallest table."""
    size = seats or table_sizes(game)[0]
    sides = len(game.teams.names) or size
    return Seating(size, sides, min(bots, sides) if seats else 2)


def schedule(keys: Sequence[str], seating: Seating, games: int, seed: int) -> list[Sitting]:
    """Every two bots meet in `games` games: at tables for more, on average and rounded up."""
    bots, size = len(keys), seating.bots
    if games * comb(bots, 2) > MOST_GAMES * comb(size, 2):
        raise GameNightError(f"A tournament has at most {MOST_GAMES:,} games. Lower --games.")
    if size == 2:
        tables = [(pair, games) for pair in pairs(bots)]
    else:
        seated = balanced_tables(bots, size, _deals(bots, size, games), Random(seed))
        tables = [(table, size * len(list(run))) for table, run in groupby(seated)]
    numbers, dealt = count(1), Counter[Table]()

    def sitting(table: Table, length: int) -> Iterator[Planned]:
        # By the bots' keys, so that a pair's deals do not depend on who else has entered.
        name = "/".join([str(seed), *(keys[bot] for bot in table)])
        for first in range(0, length, size):
            deal = f"{name}/{dealt[table]}"
            dealt[table] += 1
            # It matters whom one follows. A pair draws only who starts an odd last game.
            order = Random(f"{deal if size > 2 else name}/order").sample(table, size)
            for rotation in range(min(size, length - first)):
                yield Planned(next(numbers), deal, rotation, seating.lineup(order, rotation))

    return [list(sitting(*each)) for each in tables]


def pairs(bots: int) -> Iterator[Table]:
    """By the circle method: the pairs of one round have no bot in common."""
    circle = list(range(bots + bots % 2))
    for _ in circle[1:]:
        for place in range(len(circle) // 2):
            one, other = sorted((circle[place], circle[-1 - place]))
            if other < bots:
                yield one, other
        circle.insert(1, circle.pop())


def _deals(bots: int, size: int, games: int) -> int:
    """A deal is `size` games. There are so many that each bot can have the same number."""
    step = bots // gcd(bots, size)
    return step * ceil(games * comb(bots, 2) / (comb(size, 2) * size * step))


def balanced_tables(bots: int, size: int, tables: int, lot: Random) -> Iterator[Table]:
    """Each place goes to a bot that has played least, and has met those at the table least."""
    played, met = [0] * bots, [[0] * bots for _ in range(bots)]
    for _ in range(tables):
        waiting, table = lot.sample(range(bots), bots), list[int]()
        for _ in range(size):
            bot = min(waiting, key=lambda each: (played[each], sum(met[each][o] for o in table)))
            waiting.remove(bot)
            played[bot] += 1
            for other in table:
                met[bot][other] += 1
                met[other][bot] += 1
            table.append(bot)
        yield tuple(sorted(table))
