"""A `cmd:` bot in the form of any other, for the arena, live tables and environments."""

import shutil
import sys
import weakref
from functools import partial

from gamenight.kit.rules import Chance, Memory, Move, View
from gamenight_client.ends import ListeningBot, MatchEnd
from gamenight_client.errors import BotFailed
from gamenight_client.programs.commands import command_of
from gamenight_client.programs.process import Launcher
from gamenight_client.programs.program import DidNotLoad, Limits, Program

TRY_OUT_SECONDS = 1


class CommandBot(ListeningBot):
    """What its processes print goes to our stderr. They end at `close()`, and at the latest when
    nothing refers to the bot any more."""

    def __init__(self, spec: str, limits: Limits) -> None:
        if sys.platform == "win32":
            raise BotFailed("A cmd: bot needs Linux or macOS. On Windows, use WSL.")
        command = command_of(spec)
        assert command
        if not shutil.which(command[0]):
            raise DidNotLoad(spec, f"There is no program {command[0]!r} that can be run.")
        seats = _Seats(spec, limits)
        super().__init__(seats.move, seats.tell_end)
        self.try_out, self.forget = seats.try_out, seats.forget
        self.close = weakref.finalize(self, seats.close)


class _Seats:
    """A seat keeps a process in its `memory` until the match's end, and then hands it on."""

    def __init__(self, spec: str, limits: Limits) -> None:
        self._spec, self._limits = spec, limits
        self._launcher = Launcher([spec])
        self._all: list[Program] = []
        self._idle: list[Program] = []

    def try_out(self) -> None:
        """Raises `DidNotLoad` if the command fails at once."""
        program = self._take()
        program.try_out(TRY_OUT_SECONDS)
        self._idle.append(program)

    def move(self, view: View, chance: Chance, memory: Memory) -> Move | None:
        program = memory.get("program")
        if not isinstance(program, Program):
            program = memory["program"] = self._take()
        return program.move(view)

    def tell_end(self, end: MatchEnd, chance: Chance, memory: Memory) -> None:
        if isinstance(program := memory.pop("program", None), Program):
            try:
                program.tell_end(end)
            finally:
                self._idle.append(program)

    def forget(self, memory: Memory) -> None:
        """A process that has missed a match's end cannot be given another match."""
        if isinstance(program := memory.pop("program", None), Program):
            program.close()
            self._idle.insert(0, program)

    def close(self) -> None:
        self._launcher.close()  # first, so that no thread goes on waiting for a move
        for program in self._all:
            program.close()

    def _take(self) -> Program:
        try:
            return self._idle.pop()
        except IndexError:
            program = Program(self._spec, partial(self._launcher.start, 0, _echo), self._limits)
            self._all.append(program)
            return program


def _echo(output: bytes) -> None:
    print(output.decode(errors="replace"), end="", file=sys.stderr, flush=True)
