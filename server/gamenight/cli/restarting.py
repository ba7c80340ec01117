"""Runs a server in a process of its own, and starts it again after each edit.

Only a new process is sure to have nothing left of the old code. Rooms come back from the journal.
"""

import signal
import socket
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any

from watchfiles import watch

from gamenight.kit.errors import escaped

SECONDS_TO_STOP = 5
LOOK_MS = 200

Process = subprocess.Popen[bytes]


@contextmanager
def until_stopped() -> Iterator[None]:
    """Every way of being asked to stop unwinds as Ctrl+C does, so that no process is left."""
    for number in (signal.SIGINT, signal.SIGTERM):  # a shell's background job ignores the first
        signal.signal(number, signal.default_int_handler)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        yield


@contextmanager
def running(*command: str | Path, **how: Any) -> Iterator[Process]:
    with subprocess.Popen(command, **how) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(SECONDS_TO_STOP)
            except subprocess.TimeoutExpired:  # as after an edit that loops for ever
                process.kill()


def lasting_port(port: int) -> int:
    """Pages must find the server again, so "any free port" is chosen once."""
    if port:
        return port
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def restart_on_edits(
    start: Callable[[bool], AbstractContextManager[Process]],
    folders: Callable[[], Iterable[Path]],
    counts: Callable[[Path], bool],
) -> int:
    """`start` is told whether it is the first time. An edit is one to a file that `counts`, right
    inside one of the `folders`. Returns the status of a server that ends before any edit."""
    first = True
    while True:
        with start(first) as process:
            # Folders, not files: an editor that saves by renaming would end the watch on a file.
            for changes in watch(
                *filter(Path.is_dir, folders()),
                watch_filter=lambda _, path: counts(Path(path)),
                recursive=False,
                rust_timeout=LOOK_MS,
                yield_on_timeout=True,
            ):
                if changes:
                    break
                if first and process.poll() is not None:
                    return process.returncode
            names = sorted({Path(path).name for _, path in changes})
            print(f"Restarting for {escaped(', '.join(names))}", flush=True)
        first = False
