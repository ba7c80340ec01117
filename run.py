#!/usr/bin/env python3
"""Runs Game Night from this clone. It needs only Python, and installs the rest into .venv/.

python3 run.py serve --lan   any command of `gamenight`, with its flags
python3 run.py test          the tests, with any of pytest's flags
python3 run.py setup         only installs what the tests need
"""

# So that a Python that is too old gets as far as being told so.
from __future__ import annotations

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path
from typing import NoReturn

OLDEST = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
LOG = VENV / "install.log"
NPM_INPUTS = ("package.json", "package-lock.json")
# The install is editable, so a change to Python code needs no new one.
INPUTS = ("pyproject.toml", "constraints.txt", "web", "clients/js/changes.js", *NPM_INPUTS)
APP = ROOT / "server/gamenight/static/index.html"


class Stamp:
    """Remembers in `file` which files an install was made from, where, and by which tool."""

    def __init__(self, file: Path, inputs: tuple[str, ...], tool: str) -> None:
        digest = hashlib.sha256(os.fsencode(tool))
        for name in inputs:
            for path in [ROOT / name, *sorted((ROOT / name).rglob("*"))]:
                if path.is_file() and path.suffix != ".pyc":
                    digest.update(os.fsencode(path) + path.read_bytes())
        self._file, self._digest = file, digest.hexdigest().encode()

    def holds(self) -> bool:
        return self._file.is_file() and self._file.read_bytes() == self._digest

    def write(self) -> None:
        self._file.write_bytes(self._digest)


def say(words: str) -> None:
    print(words, file=sys.stderr, flush=True)


def fail(reason: str) -> NoReturn:
    sys.exit(f"gamenight: {reason}")


def succeeds(*command: str | Path) -> bool:
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False


def make_environment() -> None:
    """One that works is kept, since it may hold packages of the user's own."""
    if not succeeds(PYTHON, "-c", f"import sys; sys.exit(sys.version_info < {OLDEST})"):
        venv.create(VENV, clear=True, symlinks=sys.platform != "win32")
    if not (
        succeeds(PYTHON, "-m", "pip", "--version")
        or succeeds(PYTHON, "-m", "ensurepip", "--default-pip")
        # Debian packages ensurepip and pip apart from Python, and either will do.
        or succeeds(sys.executable, "-m", "pip", "--python", PYTHON, "install", "pip")
    ):
        fail("This Python has no pip. On Debian or Ubuntu, run: sudo apt install python3-venv")


def pip_install(*arguments: str) -> None:
    # Most of what is installed is never imported, and Python compiles the rest when it is.
    command = [str(PYTHON), "-m", "pip", "install", "--no-compile", "--prefer-binary", *arguments]
    with LOG.open("wb") as log:
        done = subprocess.run(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
    if done.returncode:
        lines = [line.strip() for line in LOG.read_text("utf-8", "replace").splitlines()]
        ours = [line for line in lines if line.startswith("gamenight: ")]
        pips = [line for line in lines if line.startswith("ERROR: ")]
        cause = " ".join(line.partition(": ")[2] for line in ours[:1] or pips)
        fail(f"The install failed (see {LOG}). {cause}")


def install(for_tests: bool) -> None:
    serving = Stamp(VENV / "serve.stamp", INPUTS, sys.version)
    testing = Stamp(VENV / "test.stamp", INPUTS, sys.version)
    if (testing if for_tests else serving).holds() and PYTHON.exists() and APP.exists():
        return
    say(f"Installing into {VENV}. The first time takes about a minute.")
    make_environment()
    if for_tests:
        pip_install("--constraint", "constraints.txt", "--editable", ".[dev]")
        testing.write()
    else:
        # No pins: a Python that is newer than they are would have to compile those versions.
        pip_install("--editable", ".")
    serving.write()


def install_npm_packages() -> None:
    """The tests that run JavaScript are skipped without these, and say so."""
    npm = shutil.which("npm")
    if npm is None:
        return
    stamp = Stamp(ROOT / "node_modules/.stamp", NPM_INPUTS, npm)
    if stamp.holds():
        return
    # Strict, because under a Node that Vite does not support, npm leaves parts of Vite out.
    command = [npm, "ci", "--engine-strict", "--no-audit", "--no-fund"]
    if subprocess.run(command, cwd=ROOT).returncode == 0:
        stamp.write()
    else:
        shutil.rmtree(ROOT / "node_modules", ignore_errors=True)
        say("npm failed, so the tests that need Node cannot run.")


def become(*arguments: str) -> NoReturn:
    """Hands over to the environment's Python, with this process's input, signals and status."""
    # -P, or a file in the working folder could stand in for a module, as it cannot for `gamenight`.
    command = [str(PYTHON), "-P", "-m", *arguments]
    if sys.platform != "win32":
        os.execv(PYTHON, command)
    # Windows cannot replace a process. Ctrl+C reaches both, and the child decides.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def main(arguments: list[str]) -> None:
    if sys.version_info < OLDEST:
        fail(f"It needs Python 3.11 or newer, and {sys.executable} is {sys.version.split()[0]}.")
    if not arguments:
        sys.exit(__doc__)
    command, *flags = arguments
    install(for_tests=command in ("test", "setup"))
    if command not in ("test", "setup"):
        become("gamenight", *arguments)
    install_npm_packages()
    if command == "test":
        os.chdir(ROOT)
        # Many container images set this, and then every process that a test starts compiles anew.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        become("pytest", "-n", "auto", "--dist", "worksteal", *flags)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except OSError as error:
        fail(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
