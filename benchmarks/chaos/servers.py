"""The processes of a chaos run: servers to kill, and a Redis for them to share."""

import asyncio
import multiprocessing
import re
import shutil
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing.process import BaseProcess
from pathlib import Path
from random import Random

from benchmarks.disk import Disk
from gamenight.settings import Settings

PATIENCE = 60
PRELOADED = ["benchmarks.chaos.kills", "benchmarks.chaos.life"]


class Server:
    """A server, again and again on one port."""

    def __init__(
        self, log: Path, data: Path, redis: str | None, disk: Disk | None, flushing: bool
    ) -> None:
        """With `disk`, each kill is a power cut."""
        self._disk, self._flushing = disk, flushing
        self.log, self.port = log, steady_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.start_seconds = 0.0
        """How long the last complete start took."""
        self._settings = Settings(data=data, redis=redis, port=self.port, testing=True)
        self._process: BaseProcess | None = None
        self._launched = 0.0
        log.touch()

    def launch(self) -> None:
        forks = multiprocessing.get_context("forkserver")
        forks.set_forkserver_preload(PRELOADED)
        arguments = (self._settings, self.log, self._flushing)
        self._process = forks.Process(target=_serve, args=arguments, daemon=True)
        self._process.start()
        self._launched = time.monotonic()

    async def ready(self) -> None:
        async with asyncio.timeout(PATIENCE):
            while not is_listening(self.port):
                self._check_alive()
                await asyncio.sleep(0.01)
                self.start_seconds = time.monotonic() - self._launched

    def kill(self) -> None:
        self._check_alive()
        self.close()
        if self._disk:
            self._disk.cut_power()

    def close(self) -> None:
        if self._process:
            self._process.kill()
            self._process.join()
            self._process.close()
            self._process = None

    def errors(self) -> list[str]:
        return re.findall(r'^.*(?:Traceback|"level":"error").*', self.log.read_text(), re.MULTILINE)

    def _check_alive(self) -> None:
        if not (self._process and self._process.is_alive()):
            raise RuntimeError(f"The server ended by itself:\n{self.log.read_text()[-2000:]}")


def _serve(settings: Settings, log: Path, flushing: bool) -> None:
    # Here, because importing it changes the process.
    from benchmarks.chaos.life import serve

    serve(settings, log, flushing)


@contextmanager
def own_redis(folder: Path) -> Iterator[str]:
    """Its URL. It is never killed."""
    program, port = shutil.which("redis-server") or shutil.which("valkey-server"), steady_port()
    if program is None:
        raise RuntimeError("--redis needs redis-server or valkey-server on the PATH.")
    command = [program, "--bind", "127.0.0.1", "--port", str(port), "--save", "", "--dir", folder]
    command += ["--appendonly", "yes", "--appendfsync", "always"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        try:
            while not is_listening(port):
                if process.poll() is not None:
                    raise RuntimeError(f"Redis ended with status {process.returncode}.")
                time.sleep(0.01)
            yield f"redis://127.0.0.1:{port}"
        finally:
            process.kill()


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def steady_port() -> int:
    """Below the ports that the system hands out, so that none takes it between two lives."""
    for port in Random().sample(range(20_000, 30_000), 20):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise RuntimeError("Found no free port.")
