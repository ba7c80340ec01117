"""Every bot against every other. A bot meets its opponents one at a time and in a fixed order, so
the number of jobs changes nothing that happens to it."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from multiprocessing.pool import ThreadPool
from typing import NamedTuple

from gamenight_client.tournament.entrant import Entrant, Limits
from gamenight_client.tournament.pairing import Played, Terms, play_pairing
from gamenight_client.tournament import python_bot

Pair = tuple[int, int]
MATCHES_KEPT = 12
"""Shared among the pairings, with one each at least, and beside each bot's first fault."""


class Results(NamedTuple):
    games: list[Played]
    retired: dict[int, str]
    """Why, by bot."""


def schedule(bots: int) -> Iterator[Pair]:
    """By the circle method: the pairings of one round have no bot in common."""
    circle = list(range(bots + bots % 2))
    for _ in circle[1:]:
        for place in range(len(circle) // 2):
            one, other = sorted((circle[place], circle[-1 - place]))
            if other < bots:
                yield one, other
        circle.insert(1, circle.pop())


def cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def play_all(
    game_name: str,
    specs: Sequence[str],
    terms: Terms,
    limits: Limits,
    jobs: int | None,
    after_game: Callable[[], None],
) -> Results:
    with closing(python_bot.launcher(game_name, specs)) as launcher:
        launcher.wait_until_ready()
        entrants = [
            Entrant(terms.game, number, specs, limits, launcher) for number in range(len(specs))
        ]
        games: list[Played] = []
        # Threads are enough, since the bots think in processes of their own. More games at once
        # than cores would only eat into their time.
        with ThreadPool(min(jobs or cores(), cores(), len(specs) // 2)) as pool:
            for leg in (0, 1):
                games += _play_leg(terms, entrants, leg, pool, after_game)
                # So that no bot remembers a deal from the other side.
                for entrant in entrants:
                    entrant.end_processes()
        # If all its opponents forfeited first, a game against itself shows whether a bot loads.
        for entrant in entrants:
            if not entrant.was_started:
                trial = list(play_pairing(terms._replace(games=1), [entrant, entrant], leg=0))
                games += trial if entrant.retired else []
                entrant.end_processes()
    return Results(games, {each.number: each.retired for each in entrants if each.retired})


def _play_leg(
    terms: Terms,
    entrants: Sequence[Entrant],
    leg: int,
    pool: ThreadPool,
    after_game: Callable[[], None],
) -> list[Played]:
    pairs = list(schedule(len(entrants)))
    done = {pair: threading.Event() for pair in pairs}
    kept = max(1, MATCHES_KEPT // len(pairs))
    have_faulted: set[int] = set()

    def play(pair: Pair) -> list[Played]:
        for earlier in pairs[: pairs.index(pair)]:
            if pair[0] in earlier or pair[1] in earlier:
                done[earlier].wait()
        games = []
        try:
            for played in play_pairing(terms, [entrants[bot] for bot in pair], leg):
                first_faults = {fault.bot for fault in played.faults} - have_faulted
                have_faulted.update(first_faults)
                keep = first_faults or played.number <= kept
                games.append(played if keep else played._replace(match=None))
                after_game()
        finally:
            done[pair].set()
        return games

    return [played for games in pool.imap(play, pairs) for played in games]
