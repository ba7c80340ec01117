"""One bot through a tournament: its processes, what they print, and when it is retired."""

import hashlib
import sys
from collections.abc import Callable, Sequence
from functools import partial

from gamenight.adapters.terminal import harmless
from gamenight.engine.game import AnyGame
from gamenight.kit.rules import Move, View
from gamenight_client.arena.blame import Forfeit
from gamenight_client.bots import fills_at_random
from gamenight_client.ends import MatchEnd
from gamenight_client.programs.commands import command_of
from gamenight_client.programs.process import Launcher
from gamenight_client.programs.program import BrokeDown, DidNotLoad, Limits, Program, ProgramFailed
from gamenight_client.tournament.python_bot import PythonProgram

BREAKDOWNS_IN_A_ROW = 3
OUTPUT_KEPT = 64 * 1024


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
        start = partial(launcher.start, number, self._keep)
        self._new_program: Callable[[], Program] = (
            partial(Program, spec, start, limits)
            if command_of(spec)
            else partial(PythonProgram, spec, start, limits, is_built_in=spec in game.bots)
        )
        self._programs: dict[int, Program] = {}
        self._output = b""
        self._breakdowns = self._breakdowns_at_ends = 0
        self._has_failed_at_an_end = False

    def move(self, slot: int, view: View, new_game: str | None) -> Move | None:
        """`slot` tells its seats apart. `new_game` is a text to seed its choices from."""
        if slot not in self._programs:
            self._programs[slot], self.was_started = self._new_program(), True
        program = self._programs[slot]
        if isinstance(program, PythonProgram):
            program.seed = _hashed(new_game) if new_game else None
        try:
            return program.move(view)
        except ProgramFailed as failure:
            if isinstance(failure, BrokeDown):
                self._breakdowns += 1
                self._break_down(failure, self._breakdowns)
            raise Forfeit(failure.report) from None

    def tell_end(self, slot: int, end: MatchEnd) -> None:
        """The result stands, whatever the bot does. Its first failure here is shown at once."""
        try:
            if slot in self._programs:
                self._programs[slot].tell_end(end)
                self._breakdowns_at_ends = 0
        except ProgramFailed as failure:
            if isinstance(failure, BrokeDown):
                self._breakdowns_at_ends += 1
                self._break_down(failure, self._breakdowns_at_ends)
            if not self._has_failed_at_an_end:
                self._has_failed_at_an_end = True
                news = f"{failure.bot} failed at the end of a game, whose result stands."
                for line in f"{news} {failure.report}".split("\n"):
                    print(harmless(line), file=sys.stderr)

    def take_output(self) -> str:
        """The end of what its seats have printed since the last call."""
        output, self._output = self._output, b""
        return output.decode(errors="replace")

    def finished_a_game(self) -> None:
        self._breakdowns = 0

    def end_processes(self) -> None:
        while self._programs:
            self._programs.popitem()[1].close()

    def _keep(self, output: bytes) -> None:
        self._output = (self._output + output)[-OUTPUT_KEPT:]

    def _break_down(self, failure: BrokeDown, in_a_row: int) -> None:
        self.end_processes()
        if isinstance(failure, DidNotLoad):
            self.retired = "It did not load."
        elif in_a_row == BREAKDOWNS_IN_A_ROW and not self.retired:
            self.retired = f"It broke down in {BREAKDOWNS_IN_A_ROW} games in a row."


def _hashed(text: str) -> int:
    """The text itself would lead to the deal."""
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:7])
