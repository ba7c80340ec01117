"""The real `gamenight` command, in a process of its own."""

import os
import re
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

GAMENIGHT = (sys.executable, "-m", "gamenight")
PATIENCE = 60


def environment(variables):
    """Without the developer's own settings, and buffered as output to a pipe is for a host."""
    ours = ("GAMENIGHT_", "PYTHONUNBUFFERED", "PYTHONPATH")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return inherited | {name: str(value) for name, value in (variables or {}).items()}


def gamenight(*arguments, env=None):
    """Run a command that ends by itself."""
    return subprocess.run(
        [*GAMENIGHT, *map(str, arguments)],
        env=environment(env),
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )


@dataclass
class Served:
    process: subprocess.Popen
    log: Path
    url: str = ""

    @property
    def stderr(self):
        """By a handle of its own, since the server's writes move the position of a shared one."""
        return self.log.read_text()


@contextmanager
def serving(*arguments, env=None, command=GAMENIGHT, cwd=None):
    """`gamenight serve` on a free port, once it is ready. A traceback from it fails the test."""
    with (
        tempfile.TemporaryDirectory() as folder,
        (log := Path(folder, "log")).open("a") as errors,
        subprocess.Popen(
            [*command, "serve", "--port", "0", *map(str, arguments)],
            env=environment(env),
            cwd=cwd,
            stdout=subprocess.PIPE,
            stderr=errors,
            text=True,
        ) as process,
    ):
        served = Served(process, log)
        try:
            url = re.search(r"http://\S+", process.stdout.readline())
            assert url, served.stderr
            served.url = url[0]
            yield served
            process.terminate()
            process.wait(PATIENCE)
        finally:
            process.kill()
        assert not re.search('Traceback|"stack":', served.stderr), served.stderr
