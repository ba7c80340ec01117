"""The client's process, with whatever it starts."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress

from gamenight.settings import CannotStart

KEPT_BYTES = 8000
SECONDS_TO_END = 1


class Program:
    def __init__(self, command: Sequence[str], environment: Mapping[str, str]) -> None:
        try:
            self._process = subprocess.Popen(
                command,
                bufsize=0,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                env={**os.environ, **environment},
                start_new_session=True,
            )
        except OSError as error:
            raise CannotStart(f"Cannot run {command[0]}: {error.strerror}.") from None
        self._tail = b""
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    @property
    def status(self) -> int | None:
        return self._process.poll()

    @property
    def output(self) -> str:
        """The end of what it wrote, to either stream."""
        return self._tail.decode(errors="replace")

    def _read(self) -> None:
        assert self._process.stdout
        with self._process.stdout as pipe:
            while chunk := pipe.read(65_536):
                self._tail = (self._tail + chunk)[-KEPT_BYTES:]

    def end(self) -> None:
        try:
            self._signal(force=False)
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(SECONDS_TO_END)
        finally:
            self._signal(force=True)
            self._process.wait()
        self._reader.join(SECONDS_TO_END)

    def _signal(self, force: bool) -> None:
        if sys.platform == "win32":
            if self.status is None:
                tree = ["taskkill", "/T", "/F", "/PID", str(self._process.pid)]
                subprocess.run(tree, capture_output=True, check=False)
        else:
            # macOS answers "not permitted" for a group of which only the dead are left.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL if force else signal.SIGTERM)
