"""Shares a contest's games among workers, and carries on when a bot takes one down."""

import signal
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from heapq import heappop, heappush
from multiprocessing.connection import wait

from gamenight_client.arena.contest import Contest, Order, Outcome
from gamenight_client.arena.recording import discard
from gamenight_client.arena.watch import NO_BOT, THE_END, Halt
from gamenight_client.arena.worker import Stop, Worker
from gamenight_client.errors import BotFailed, GameNightError

BATCHES = 100
HALTS_IN_A_ROW = 3
CHECK_SECONDS = 0.05
EXIT_SECONDS = 5


class Pool:
    """Outcomes are judged in the games' order, so that no result depends on the number of jobs."""

    def __init__(
        self, contest: Contest, games: int, jobs: int, tell: Callable[[int, str], None]
    ) -> None:
        """`tell` gets a bot and news of it that should not wait for the result."""
        self._contest, self._games, self._jobs, self._tell = contest, games, jobs, tell
        self._workers: list[Worker] = []
        self._unassigned = list(range(1, games + 1))  # a heap
        self._results: dict[int, Outcome | GameNightError] = {}
        self._judged = 0
        self._halts: defaultdict[int, dict[int, Halt]] = defaultdict(dict)
        self._streaks = [0] * len(contest.bots)
        self._halted: set[int] = set()
        self._failed_at_an_end: set[int] = set()
        self._retired: dict[int, Halt] = {}

    def run(self) -> Generator[Outcome, None, None]:
        with _exit_on_signals():
            try:
                yield from self._play()
                for worker in self._workers:
                    worker.finish(EXIT_SECONDS)
            finally:
                for worker in self._workers:
                    worker.kill()

    def _play(self) -> Iterator[Outcome]:
        checked = time.monotonic()
        while self._judged < self._games:
            self._assign()
            wait([worker.orders for worker in self._workers], CHECK_SECONDS)
            # Time that the whole arena spent suspended is no bot's.
            now = time.monotonic()
            elapsed, checked = min(now - checked, 10 * CHECK_SECONDS), now
            for worker in self._workers[:]:
                stop = worker.check(elapsed, self._contest.move_seconds)
                self._results |= worker.collect()
                if stop:
                    self._drop(worker, stop)
            while self._judged + 1 in self._results:
                self._judged += 1
                yield self._judge(self._judged)

    def _assign(self) -> None:
        idle = [worker for worker in self._workers if not worker.unplayed]
        while self._unassigned and (idle or len(self._workers) < self._jobs):
            if not idle:
                idle.append(Worker(self._contest))
                self._workers += idle
            # The first games go singly, so that a bot that always hangs does so in all at once.
            size = max(1, min(self._games // BATCHES, self._unassigned[0] // 4))
            numbers = [heappop(self._unassigned) for _ in self._unassigned[:size]]
            idle.pop().give([Order(n, self._halts.get(n, {}) | self._retired) for n in numbers])

    def _drop(self, worker: Worker, stop: Stop) -> None:
        """Its game is played again, up to the move that did not come."""
        self._workers.remove(worker)
        if stop.bot != NO_BOT and not stop.game:
            raise BotFailed(f"{self._contest.bots[stop.bot]} does not load: it {stop.reason}.")
        if stop.bot != NO_BOT:
            if stop.game in worker.unplayed:
                when = "It" if stop.move == THE_END else f"On its move {stop.move} it"
                text = f"{when} {stop.reason}."
                self._halts[stop.game][stop.bot] = Halt(stop.move, text)
        elif worker.unplayed:
            number = worker.unplayed.popleft()
            where = f"game {number} of seed {self._contest.seed}"
            message = f"In {where}, with no bot on the move, a worker {stop.reason}."
            self._results[number] = GameNightError(message)
        for number in worker.unplayed:
            heappush(self._unassigned, number)
        if any(isinstance(result, GameNightError) for result in self._results.values()):
            self._forget_games_after_an_error()

    def _forget_games_after_an_error(self) -> None:
        failed = min(n for n, each in self._results.items() if isinstance(each, GameNightError))
        self._unassigned = sorted(number for number in self._unassigned if number < failed)

    def _judge(self, number: int) -> Outcome:
        outcome = self._results.pop(number)
        if isinstance(outcome, GameNightError):
            raise outcome
        halts = {**self._halts.pop(number, {}), **outcome.breakdowns}
        for bot, text in outcome.end_faults:
            if bot not in self._failed_at_an_end:
                self._failed_at_an_end.add(bot)
                self._tell(bot, f"failed at the end of game {number}, whose result stands. {text}")
        for bot, streak in enumerate(self._streaks):
            others_out = sum(fault.bot != bot for fault in outcome.faults)
            if bot in halts:
                self._streaks[bot] = streak + 1
                if bot not in self._halted and halts[bot].move != THE_END:
                    self._halted.add(bot)
                    self._tell(bot, f"forfeits game {number}. {halts[bot].text}")
            elif others_out < len(self._streaks) - 1:  # a walkover shows nothing
                self._streaks[bot] = 0
        for bot in halts:
            if self._streaks[bot] == HALTS_IN_A_ROW and number < self._games:
                self._retire(bot, number)
        return outcome

    def _retire(self, bot: int, number: int) -> None:
        why = f"broken down in {HALTS_IN_A_ROW} games in a row"
        self._tell(bot, f"has {why}, and forfeits every game after game {number}.")
        self._retired[bot] = Halt(1, f"It was not asked, having {why}.")
        # How far the workers have got beyond this game is chance, so none of that may count.
        for worker in self._workers:
            worker.kill()
            self._results |= worker.collect()
        for later, result in self._results.items():
            if self._contest.folder and isinstance(result, Outcome) and result.saved:
                discard(later, self._contest.folder)
        self._workers, self._results = [], {}
        self._halts.clear()
        self._unassigned = list(range(number + 1, self._games + 1))


@contextmanager
def _exit_on_signals() -> Iterator[None]:
    """By default these end the process at once, with no chance to end the workers."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    numbers = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    for number in numbers:
        signal.signal(number, lambda number, frame: sys.exit(128 + number))
    try:
        yield
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)
