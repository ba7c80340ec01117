"""The contract with a bot's process: a view or a match's end goes in, and one line comes out."""

import functools
import operator
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

import msgspec

from gamenight.kit.rules import Move, View
from gamenight_client.ends import MatchEnd
from gamenight_client.errors import BotFailed
from gamenight_client.programs.process import USE_STDERR, BotProcess, Breakdown

WARM_UP_SECONDS = 2


class Limits(NamedTuple):
    move_seconds: float
    load_seconds: float


class EndLine(msgspec.Struct):
    end: MatchEnd


class ErrorLine(msgspec.Struct, forbid_unknown_fields=True):
    """The answer of a bot that has failed, but can go on."""

    error: str


class ProgramFailed(BotFailed):
    def __init__(self, bot: str, reason: str, output: str = "") -> None:
        super().__init__(bot, reason, output)
        self.bot, self.reason = bot, reason
        if output:
            self.add_note(f"Its last output:\n{output}")

    def __str__(self) -> str:
        return f"{self.bot} failed. {self.reason}"

    @property
    def report(self) -> str:
        """For a place that names the bot itself."""
        return "\n".join([self.reason, *getattr(self, "__notes__", ())])


class BrokeDown(ProgramFailed):
    """Its process has been ended."""


class DidNotLoad(BrokeDown):
    def __str__(self) -> str:
        return f"{self.bot} does not load. {self.reason}"


class Program:
    """One seat's process, which starts when it is needed, and afresh after a breakdown.

    Its methods raise `ProgramFailed`, and any thread may call them.
    """

    _if_never_heard = " Does it read one line at a time, and flush each answer?"

    def __init__(self, name: str, start: Callable[[], BotProcess], limits: Limits) -> None:
        self._name, self._start, self._limits = name, start, limits
        self._process: BotProcess | None = None
        self._has_loaded = False
        self._lock = threading.RLock()

    def try_out(self, seconds: float) -> None:
        """Starts it ahead of its first view. Only an early exit shows that it cannot play."""
        with self._running() as process:
            process.wait_for_a_sign(seconds)

    def move(self, view: View) -> Move | None:
        with self._running() as process:
            return self._move_in(self._ask(process, self._line_for(view)), view.legal)

    def tell_end(self, end: MatchEnd) -> None:
        with self._lock:
            if self._process and self._process.wants_end:
                with self._running() as process:
                    self._ask(process, msgspec.json.encode(EndLine(end)))

    def close(self) -> None:
        with self._lock:
            process, self._process, self._has_loaded = self._process, None, False
            if process:
                process.close()

    @contextmanager
    def _running(self) -> Iterator[BotProcess]:
        with self._lock:
            process = self._process = self._process or self._start()
            try:
                yield process
            except Breakdown as breakdown:
                kind = BrokeDown if self._has_loaded else DidNotLoad
                self.close()
                raise kind(self._name, str(breakdown), process.last_output) from None

    def _line_for(self, view: View) -> bytes:
        # JSON allows these two in a string, but some languages' readers end a line at them.
        line = msgspec.json.encode(view)
        return line.replace("\u2028".encode(), rb"\u2028").replace("\u2029".encode(), rb"\u2029")

    def _ask(self, process: BotProcess, line: bytes) -> bytes:
        seconds, spare = self._limits.move_seconds, self._spare_seconds()
        hint = "" if self._has_loaded else self._if_never_heard
        if self._has_loaded:
            process.send(line)
        else:
            self._load(process, line)
        try:
            answer = process.receive(seconds + spare)
        except TimeoutError:
            raise Breakdown(f"It did not answer within {seconds:g} s.{hint}") from None
        self._raise_if_error(answer)
        return answer

    def _spare_seconds(self) -> float:
        """It may read its first view before it has finished loading."""
        return 0 if self._has_loaded else WARM_UP_SECONDS

    def _load(self, process: BotProcess, first_line: bytes) -> None:
        process.send(first_line)
        try:
            process.wait_until_read(self._limits.load_seconds)
        except Breakdown:
            self._has_loaded = not process.has_unread_input()  # it read the view, and then failed
            raise
        self._has_loaded = True

    def _raise_if_error(self, line: bytes) -> None:
        if reason := error_in(line):
            raise ProgramFailed(self._name, reason)

    def _move_in(self, line: bytes, legal: Sequence[Move]) -> Move | None:
        try:
            answer = _decoder(frozenset(map(type, legal))).decode(line)
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            shown = line[:80].decode(errors="replace")
            reason = f"Its answer {shown!r} is no index or move: {error!s:.200}"
            raise self._unreadable(reason) from None
        if not isinstance(answer, int):
            return answer
        if answer not in range(len(legal)):
            reason = f"Its answer {answer} is no index in legal, 0 to {len(legal) - 1}."
            raise ProgramFailed(self._name, reason)
        return legal[answer]

    def _unreadable(self, reason: str) -> Exception:
        """A program that prints other things is out of step from here on."""
        return Breakdown(f"{reason}. {USE_STDERR}")


def error_in(line: bytes) -> str:
    if b'"error"' in line:
        with suppress(msgspec.DecodeError, ValueError):
            return f"{msgspec.json.decode(line, type=ErrorLine).error:.2100}" or "It gave no cause."
    return ""


@functools.cache
def _decoder(moves: frozenset[type[Move]]) -> msgspec.json.Decoder[int | Move | None]:
    kinds: Any = functools.reduce(operator.or_, moves)
    return msgspec.json.Decoder(kinds | int | None)
