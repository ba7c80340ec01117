"""One bot through a tournament: its processes, its answers as moves, and when it is retired."""

import functools
import hashlib
import operator
from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec

from gamenight.engine.game import AnyGame
from gamenight.kit.rules import Move, View
from gamenight_client.arena.blame import Forfeit
from gamenight_client.bots import fills_at_random
from gamenight_client.programs.process import BotProcess, Breakdown, Launcher
from gamenight_client.tournament.python_bot import FAILURE, Request
from gamenight_client.tournament.specs import command_of

BREAKDOWNS_IN_A_ROW = 3
WARM_UP_SECONDS = 2


class Limits(NamedTuple):
    move_seconds: float
    load_seconds: float


class Entrant:
    """It plays one game at a time, with a process for each of its seats."""

    def __init__(
        self, game: AnyGame, number: int, specs: Sequence[str], limits: Limits, launcher: Launcher
    ) -> None:
        self.number, spec = number, specs[number]
        self.key = f"{spec}#{specs[:number].count(spec)}"
        """Seeds its games. Unlike its number, it does not depend on who else has entered."""
        self.retired = ""
        """Why it plays no more."""
        self.was_started = False
        self.may_retry = fills_at_random(game, game.bots.get(spec))
        self._limits, self._launcher = limits, launcher
        self._is_command, self._is_built_in = bool(command_of(spec)), spec in game.bots
        self._processes: dict[int, BotProcess] = {}
        self._breakdowns = 0

    def move(self, slot: int, view: View, new_game: str | None) -> Move | None:
        """`slot` tells its seats apart. `new_game` is a text to seed its choices from."""
        line = msgspec.json.encode(view)
        if not self._is_command:
            seed = _hashed(new_game) if new_game else None
            line = msgspec.json.encode(Request(msgspec.Raw(line), seed))
        try:
            return self._move_in(self._ask(slot, line), view.legal)
        except Breakdown as breakdown:
            output = self._processes[slot].last_output
            self.end_processes()
            self._breakdowns += 1
            if self._breakdowns == BREAKDOWNS_IN_A_ROW and not self.retired:
                self.retired = f"It broke down in {BREAKDOWNS_IN_A_ROW} games in a row."
            shown = f"\nIts last output:\n{output}" if output else ""
            raise Forfeit(f"{breakdown}{shown}") from None

    def finished_a_game(self) -> None:
        self._breakdowns = 0

    def end_processes(self) -> None:
        while self._processes:
            self._processes.popitem()[1].close()

    def _ask(self, slot: int, line: bytes) -> bytes:
        is_first = slot not in self._processes
        if is_first:
            self._start(slot, line)
        else:
            self._processes[slot].send(line)
        # Neither can say when it has loaded: the game's own bots do so when they first need to.
        warms_up = self._is_built_in or (is_first and self._is_command)
        seconds = self._limits.move_seconds
        try:
            return self._processes[slot].receive(seconds + WARM_UP_SECONDS * warms_up)
        except TimeoutError:
            raise Breakdown(f"It did not answer within {seconds:g} s.") from None

    def _start(self, slot: int, line: bytes) -> None:
        process = self._processes[slot] = self._launcher.start(self.number)
        self.was_started, seconds = True, self._limits.load_seconds
        try:
            if not self._is_command and (failure := _loading_failure(process, seconds)):
                raise Breakdown(failure)
            process.send(line)
            if self._is_command:
                process.wait_until_read(seconds)
        except Breakdown:
            self.retired = "It did not load."
            raise

    def _move_in(self, line: bytes, legal: Sequence[Move]) -> Move | None:
        if line.startswith(FAILURE) and not self._is_command:
            raise Forfeit(_reason_in(line))
        try:
            answer = _decoder(frozenset(map(type, legal))).decode(line)
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            # A program that prints other things is out of step from here on.
            failure = Breakdown if self._is_command else Forfeit
            shown = line[:80].decode(errors="replace")
            raise failure(f"Its answer {shown!r} is no index or move: {error!s:.200}") from None
        if not isinstance(answer, int):
            return answer
        if answer not in range(len(legal)):
            raise Forfeit(f"Its answer {answer} is no index in legal, 0 to {len(legal) - 1}.")
        return legal[answer]


def _hashed(text: str) -> int:
    """The text itself would lead to the deal."""
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:7])


@functools.cache
def _decoder(moves: frozenset[type[Move]]) -> msgspec.json.Decoder[int | Move | None]:
    kinds: Any = functools.reduce(operator.or_, moves)
    return msgspec.json.Decoder(kinds | int | None)


def _loading_failure(process: BotProcess, seconds: float) -> str:
    try:
        line = process.receive(seconds)
    except TimeoutError:
        return f"It had not loaded after {seconds:g} s."
    return _reason_in(line) if line else ""


def _reason_in(line: bytes) -> str:
    try:
        return msgspec.json.decode(line.removeprefix(FAILURE), type=str)
    except (msgspec.DecodeError, ValueError):
        raise Breakdown("It wrote to the tournament's own pipe.") from None
