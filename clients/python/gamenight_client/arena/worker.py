"""A process that plays a contest's games, and the arena's hold on it."""

import multiprocessing
import os
import signal
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from typing import NamedTuple

from gamenight_client.arena.contest import LOAD_SECONDS, Contest, Order, Outcome, play_each
from gamenight_client.arena.processes import start_process
from gamenight_client.arena.watch import NO_BOT, Activity
from gamenight_client.errors import GameNightError


class Stop(NamedTuple):
    """Where a worker died or ran out of time."""

    game: int
    bot: int
    move: int
    reason: str


class Worker:
    def __init__(self, contest: Contest) -> None:
        self.unplayed: deque[int] = deque()
        self._activity = multiprocessing.RawValue(Activity, 0, NO_BOT, 0)
        self._seen, self._waited = (0, NO_BOT, 0), 0.0
        # Outcomes have a pipe of their own, so that the arena need not wake for each game.
        self.orders, their_orders = multiprocessing.Pipe()
        self._outcomes, their_outcomes = multiprocessing.Pipe(duplex=False)
        arguments = (contest, self._activity, their_orders, their_outcomes)
        self._process = start_process(partial(_work, *arguments))
        their_orders.close()
        their_outcomes.close()

    def give(self, orders: list[Order]) -> None:
        self.unplayed += (order.number for order in orders)
        with suppress(OSError):  # it has died, which `check` will tell
            self.orders.send(orders)

    def collect(self) -> dict[int, Outcome | GameNightError]:
        results = {}
        with suppress(EOFError, OSError):
            while self.orders.poll():
                self.orders.recv_bytes()
        with suppress(EOFError, OSError):
            while self.unplayed and self._outcomes.poll():
                result = self._outcomes.recv()
                results[self.unplayed.popleft()] = result
        return results

    def check(self, elapsed: float, move_seconds: float) -> Stop | None:
        """Whether it has died, or has been in one move for too long and is hereby killed."""
        status = self._process.exitcode
        doing = (self._activity.game, self._activity.bot, self._activity.move)
        if status is not None:
            return Stop(*doing, f"ended its process with {_ending(status)}")
        self._waited = self._waited + elapsed if doing == self._seen else 0.0
        self._seen = game, bot, _ = doing
        limit = move_seconds if game else move_seconds + LOAD_SECONDS
        if not move_seconds or bot == NO_BOT or self._waited <= limit:
            return None
        self.kill()
        return Stop(*doing, f"took more than {limit:g} s (see --move-seconds)")

    def finish(self, seconds: float) -> None:
        """Lets the bots' exit handlers run."""
        self.orders.close()
        self._process.join(seconds)

    def kill(self) -> None:
        self._process.kill()
        self._process.join()


def _ending(status: int) -> str:
    if status >= 0:
        return f"exit status {status}"
    return f"signal {-status} ({signal.strsignal(-status)})"


def _work(contest: Contest, activity: Activity, orders: Connection, outcomes: Connection) -> None:
    os.dup2(2, 1)
    sys.stdout = sys.stderr  # which holds back no line that a crash would lose
    try:
        for outcome in play_each(contest, _received(orders), activity):
            outcomes.send(outcome)
    except GameNightError as error:
        activity.bot = NO_BOT
        outcomes.send(error)


def _received(orders: Connection) -> Iterator[Order]:
    with suppress(EOFError, OSError):
        while True:
            yield from orders.recv()
            orders.send_bytes(b"done")
