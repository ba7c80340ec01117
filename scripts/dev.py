"""`make dev`: `gamenight serve`, restarted when Python changes, behind Vite's dev server."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

from gamenight.cli.restarting import lasting_port, restart_on_edits, running, until_stopped

ROOT = Path(__file__).resolve().parents[1]
SOURCES = [ROOT / "server", ROOT / "clients/python"]


def port_of(flags: list[str]) -> str:
    parser = argparse.ArgumentParser(prog="make dev", add_help=False, allow_abbrev=False)
    parser.add_argument("--port", type=int, default=os.environ.get("GAMENIGHT_PORT") or "8080")
    return str(lasting_port(parser.parse_known_args(flags)[0].port))


def files_named(flags: list[str]) -> list[Path]:
    """The Python files in flags such as `--game nim.py` and `--game=nim.py:NIM`."""
    values = (flag.partition("=")[2] if flag.startswith("--") else flag for flag in flags)
    paths = (Path(value.partition(":")[0]).expanduser() for value in values)
    return [path for path in paths if path.suffix == ".py" and path.is_file()]


def folders(flags: list[str]) -> set[Path]:
    files = [file for source in SOURCES for file in source.rglob("*.py")]
    return {file.resolve().parent for file in (*files, *files_named(flags))}


def main(flags: list[str]) -> int:
    port = port_of(flags)
    vite = ROOT / "node_modules/.bin/vite", ROOT / "web"
    server = sys.executable, "-m", "gamenight", "serve", *flags, "--port", port
    # Without the terminal's input, Vite cannot leave it in raw mode or swallow a Ctrl+C.
    with running(*vite, stdin=subprocess.PIPE, env=os.environ | {"GAMENIGHT_PORT": port}):
        return restart_on_edits(
            lambda first: running(*server, stdin=subprocess.PIPE),
            lambda: folders(flags),
            lambda path: path.suffix == ".py",
        )


if __name__ == "__main__":
    with until_stopped():
        sys.exit(main(sys.argv[1:]))
