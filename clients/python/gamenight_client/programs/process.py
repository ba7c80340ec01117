"""A bot's process from outside: a line in, a line out, within limits.

Modules that Windows lacks are imported where they are used, so that a command can refuse there.
"""

import os
import re
import select
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from weakref import WeakSet

from gamenight_client.errors import GameNightError

MOST_OUTPUT = 256 * 1024
"""Bytes on stderr, for one move."""
LONGEST_ANSWER = 4 * 1024 * 1024
BYTES_KEPT, LINES_KEPT = 2000, 20
OPEN_FILES = 10_000
MOST_STRETCH = 10
"""How many times its limit a move may last on a machine that is short of cores."""
# One core a bot, or the libraries' threads would take the other games' time.
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
USE_STDERR = "Print all but answers to stderr."
WANT_END = b'{"want": "end"}'
_WANT_END = re.compile(rb'\s*\{\s*"want"\s*:\s*"end"\s*\}\s*')

Printed = Callable[[bytes], None]
"""Gets what a bot writes to stderr."""


class Breakdown(Exception):
    """The process is of no more use."""


class CannotStart(GameNightError):
    """No bot is at fault."""


class Launcher:
    """Starts bots through `supervisor.py`, for any thread. Closing it ends them all."""

    def __init__(
        self, specs: Sequence[str], supervisor: Sequence[str] = (f"{__package__}.supervisor",)
    ) -> None:
        """`supervisor` is a module with its first arguments. The default starts only commands."""
        self._requests, theirs = socket.socketpair()
        self._controls: WeakSet[socket.socket] = WeakSet()
        self._lock = threading.Lock()
        with theirs:
            # With -P, a helper.py in the working folder does not hide a bot's own.
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-u", "-m", *supervisor, *specs],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                env={**ONE_THREAD, **os.environ, "PYTHONHASHSEED": "0"},
                start_new_session=True,
            )
        _allow_more_files()

    def wait_until_ready(self) -> None:
        if not self._requests.recv(1):
            raise CannotStart("The process that starts the bots has failed.")

    def start(self, bot: int, printed: Printed) -> "BotProcess":
        try:
            stdin, stdout, stderr = os.pipe(), os.pipe(), os.pipe()
            control, theirs = socket.socketpair()
            with self._lock, theirs:
                descriptors = [stdin[0], stdout[1], stderr[1], theirs.fileno()]
                socket.send_fds(self._requests, [bot.to_bytes(4)], descriptors)
                self._controls.add(control)
            return BotProcess(control, stdin, stdout, stderr, printed)
        except (OSError, ValueError) as error:
            raise CannotStart(f"Cannot start a bot's process: {error}.") from None

    def close(self) -> None:
        with self._lock:
            # Closing alone would not do, if this process has forked since.
            for each in (self._requests, *self._controls):
                with suppress(OSError):
                    each.shutdown(socket.SHUT_WR)
        self._process.wait()
        self._requests.close()


def _allow_more_files() -> None:
    """A process takes eight here, and macOS starts with a limit of 256."""
    import resource

    with suppress(OSError, ValueError):
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < OPEN_FILES:
            wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


Pipe = tuple[int, int]
"""Its reading end and its writing end."""


class BotProcess:
    """Both ends of each pipe stay open here, so only the supervisor tells of an exit."""

    def __init__(
        self, control: socket.socket, stdin: Pipe, stdout: Pipe, stderr: Pipe, printed: Printed
    ) -> None:
        self.wants_end = False
        """Its first line has asked to be told when a match ends."""
        self._has_written_a_line, self._printed = False, printed
        self._control, self._reports = control, control.makefile("rb", buffering=0)
        self._descriptors = [*stdin, *stdout, *stderr]
        (self._unread, self._stdin), self._stdout, self._stderr = stdin, stdout[0], stderr[0]
        self._poll = select.poll()
        for source in (self._stdout, self._stderr, control):
            self._poll.register(source, select.POLLIN)
        os.set_blocking(self._stdin, False)
        self._unsent = self._answer = self._last_output = b""
        self._output_size = 0
        self._schedstat: int | None = None
        pid = int(self._reports.readline())
        with suppress(OSError):
            self._schedstat = os.open(f"/proc/{pid}/schedstat", os.O_RDONLY)
            self._descriptors.append(self._schedstat)

    @property
    def last_output(self) -> str:
        return "\n".join(
            self._last_output.decode(errors="replace").strip().split("\n")[-LINES_KEPT:]
        )

    def send(self, line: bytes) -> None:
        self._unsent, self._output_size = line + b"\n", 0
        self._write()

    def wait_for_a_sign(self, seconds: float) -> None:
        """Of life, on stdout. A program need not give one."""
        deadline = time.monotonic() + seconds
        while not (self.wants_end or self._answer) and (left := deadline - time.monotonic()) > 0:
            self._exchange(left)

    def wait_until_read(self, seconds: float) -> None:
        """A program has started once it reads its input."""
        deadline = time.monotonic() + seconds
        while self.has_unread_input() and not self._answer:
            if time.monotonic() > deadline:
                raise Breakdown(f"It had not read its first view after {seconds:g} s.")
            self._exchange(0.005)

    def receive(self, seconds: float) -> bytes:
        """Raises `TimeoutError`. The time that the bot waits for a free core does not count."""
        start, queued = time.monotonic(), self._seconds_queued()
        left = seconds
        while b"\n" not in self._answer:
            is_late = left <= 0
            self._exchange(min(max(left, 0), 1))
            if b"\n" in self._answer:
                break
            if is_late:
                raise TimeoutError
            allowed = min(seconds + self._seconds_queued() - queued, seconds * MOST_STRETCH)
            left = start + allowed - time.monotonic()
        line, _, rest = self._answer.partition(b"\n")
        self._answer = b""
        if rest or self._unsent or self.has_unread_input():
            start_of_it = line[:60].decode(errors="replace")
            raise Breakdown(
                f"It wrote more to stdout than one line a view: {start_of_it!r}. {USE_STDERR}"
            )
        return line

    def close(self) -> None:
        """Returns once the bot and all that it started have ended."""
        with self._control, self._reports, suppress(OSError):
            self._control.shutdown(socket.SHUT_WR)
            self._reports.read()
        for descriptor in self._descriptors:
            os.close(descriptor)

    def _exchange(self, seconds: float) -> None:
        """Waits so long at most for something to read."""
        self._write()
        ready = dict(self._poll.poll(1 if self._unsent else seconds * 1000))
        if self._stderr in ready:
            output = os.read(self._stderr, MOST_OUTPUT)
            self._last_output = (self._last_output + output)[-BYTES_KEPT:]
            self._printed(output)
            self._output_size += len(output)
            if self._output_size > MOST_OUTPUT:
                raise Breakdown(f"It printed over {MOST_OUTPUT // 1024} KB for one move.")
        if self._stdout in ready:
            self._answer += os.read(self._stdout, MOST_OUTPUT)
            if len(self._answer) > LONGEST_ANSWER:
                raise Breakdown(f"It wrote a line of over {LONGEST_ANSWER >> 20} MB to stdout.")
            if not self._has_written_a_line and b"\n" in self._answer:
                self._read_first_line()
        elif self._control.fileno() in ready:
            code = int(self._reports.readline() or -9)
            how = f"exited with status {code}" if code >= 0 else f"was ended by signal {-code}"
            raise Breakdown(f"It {how}.")

    def _read_first_line(self) -> None:
        self._has_written_a_line = True
        line, _, rest = self._answer.partition(b"\n")
        if _WANT_END.fullmatch(line):
            self.wants_end, self._answer = True, rest

    def _write(self) -> None:
        if self._unsent:
            with suppress(BlockingIOError):
                self._unsent = self._unsent[os.write(self._stdin, self._unsent) :]

    def has_unread_input(self) -> bool:
        import fcntl
        import termios

        return any(fcntl.ioctl(self._unread, termios.FIONREAD, bytes(4)))

    def _seconds_queued(self) -> float:
        """Only Linux tells."""
        if self._schedstat is not None:
            with suppress(OSError, IndexError):
                return int(os.pread(self._schedstat, 100, 0).split()[1]) / 1e9
        return 0
