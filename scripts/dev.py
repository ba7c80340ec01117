"""`make dev`: `gamenight serve`, restarted when Python changes, behind Vite's dev server."""

import argparse
import os
import signal
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from watchfiles import PythonFilter, watch

ROOT = Path(__file__).resolve().parents[1]
SOURCES = [ROOT / "server", ROOT / "clients/python"]
SECONDS_TO_STOP = 5


@contextmanager
def running(*command: str | Path, **how: Any) -> Iterator[None]:
    # Without the terminal's input, Vite cannot leave it in raw mode or swallow a Ctrl+C.
    with subprocess.Popen(command, stdin=subprocess.PIPE, **how) as process:
        try:
            yield
        finally:
            process.terminate()
            try:
                process.wait(SECONDS_TO_STOP)
            except subprocess.TimeoutExpired:  # as after an edit that loops for ever
                process.kill()


def port_of(flags: list[str]) -> str:
    """Vite has to know it, so "any free port" is chosen here, once."""
    parser = argparse.ArgumentParser(prog="make dev", add_help=False, allow_abbrev=False)
    parser.add_argument("--port", type=int, default=os.environ.get("GAMENIGHT_PORT") or "8080")
    if port := parser.parse_known_args(flags)[0].port:
        return str(port)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return str(probe.getsockname()[1])


def files_named(flags: list[str]) -> list[Path]:
    """The Python files in flags such as `--game nim.py` and `--game=nim.py:NIM`."""
    values = (flag.partition("=")[2] if flag.startswith("--") else flag for flag in flags)
    paths = (Path(value.partition(":")[0]).expanduser() for value in values)
    return [path for path in paths if path.suffix == ".py" and path.is_file()]


def main(flags: list[str]) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    port = port_of(flags)
    vite = ROOT / "node_modules/.bin/vite", ROOT / "web"
    with running(*vite, env=os.environ | {"GAMENIGHT_PORT": port}):
        while True:
            with running(sys.executable, "-m", "gamenight", "serve", *flags, "--port", port):
                # A new watch each time: an editor that saves by renaming ends the watch on a file.
                changes = next(watch(*SOURCES, *files_named(flags), watch_filter=PythonFilter()))
                names = sorted({Path(path).name for _, path in changes})
                print(f"Restarting for {', '.join(names)}", flush=True)


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        main(sys.argv[1:])
