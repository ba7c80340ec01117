"""Plays the schedule. A bot plays its games one at a time and in a fixed order, so the number of
jobs changes nothing that happens to it."""

import os
import threading
from collections.abc import Callable, Sequence
from contextlib import closing
from math import comb
from multiprocessing.pool import ThreadPool
from typing import NamedTuple

from gamenight_client.programs.program import Limits
from gamenight_client.tournament import python_bot
from gamenight_client.tournament.entrant import Entrant
from gamenight_client.tournament.pairing import Played, Terms, play_game, play_trial
from gamenight_client.tournament.schedule import Sitting, schedule, seating

MATCHES_KEPT = 12
"""For the report, beside each bot's first fault. With many bots, it is one for each pair."""

AfterGame = Callable[[Played, int], None]
"""Is told of each game, with its match, and how many there are in all. It runs in any thread."""


class Results(NamedTuple):
    games: list[Played]
    retired: dict[int, str]
    """Why, by bot."""


def cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def play_all(
    game_name: str,
    specs: Sequence[str],
    terms: Terms,
    limits: Limits,
    jobs: int | None,
    after_game: AfterGame,
) -> Results:
    with closing(python_bot.launcher(game_name, specs)) as launcher:
        launcher.wait_until_ready()
        entrants = [
            Entrant(terms.game, number, specs, limits, launcher) for number in range(len(specs))
        ]
        return play_schedule(terms, entrants, jobs, after_game)


def play_schedule(
    terms: Terms, entrants: Sequence[Entrant], jobs: int | None, after_game: AfterGame
) -> Results:
    table = seating(terms.game, len(entrants), terms.seats)
    sittings = schedule([each.key for each in entrants], table, terms.games, terms.seed)
    games: list[Played] = []
    # Threads are enough, since the bots think in processes of their own. More games at once than
    # cores would only eat into their time.
    with ThreadPool(min(jobs or cores(), cores(), len(entrants) // table.bots)) as pool:
        for rotation in range(table.bots):
            games += _play_rotation(terms, entrants, sittings, rotation, pool, after_game)
            # So that no bot remembers a deal from another seat.
            for entrant in entrants:
                entrant.end_processes()
    # If all its opponents forfeited first, a game against itself shows whether a bot loads.
    for entrant in entrants:
        if not entrant.was_started:
            trial = play_trial(terms, table._replace(bots=2).lineup((0, 1), 0), entrant)
            games += [trial] if entrant.retired else []
            entrant.end_processes()
    return Results(games, {each.number: each.retired for each in entrants if each.retired})


def _play_rotation(
    terms: Terms,
    entrants: Sequence[Entrant],
    sittings: Sequence[Sitting],
    rotation: int,
    pool: ThreadPool,
    after_game: AfterGame,
) -> list[Played]:
    total = sum(map(len, sittings))
    done = [threading.Event() for _ in sittings]
    awaited, latest = [], dict[int, threading.Event]()
    for sitting, event in zip(sittings, done, strict=True):
        awaited.append([latest[bot] for bot in sitting[0].lineup if bot in latest])
        latest |= dict.fromkeys(sitting[0].lineup, event)
    keeping = min(len(sittings), max(MATCHES_KEPT, comb(len(entrants), 2)))
    have_faulted: set[int] = set()
    stopped = threading.Event()

    def play(index: int) -> list[Played]:
        for event in awaited[index]:
            event.wait()
        games, kept = [], max(1, MATCHES_KEPT // keeping) if index < keeping else 0
        try:
            for place, planned in enumerate(sittings[index]):
                if planned.rotation == rotation:
                    played = play_game(terms, planned, entrants)
                    if stopped.is_set():  # its bots may have been ended, by no fault of theirs
                        break
                    after_game(played, total)
                    first_faults = {fault.bot for fault in played.faults} - have_faulted
                    have_faulted.update(first_faults)
                    keep = first_faults or place < kept
                    games.append(played if keep else played.without_match())
        finally:
            done[index].set()
        return games

    try:
        return [played for games in pool.imap(play, range(len(sittings))) for played in games]
    finally:
        stopped.set()
