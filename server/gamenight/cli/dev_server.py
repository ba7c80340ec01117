"""One life of the server under `--dev`. It starts even if the game does not load, to say why."""

import io
import os
import signal
import sys
import threading
import time
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from gamenight.cli.dev import LAUNCH, Launch
from gamenight.cli.serve import greet
from gamenight.games.registry import all_games, game_in
from gamenight.kit.errors import CannotLoad, escaped
from gamenight.server import Server, run
from gamenight.settings import CannotStart, Dev, Settings

LOOK_SECONDS = 0.5
SECONDS_TO_STOP = 3


def with_what_loads(settings: Settings) -> Settings:
    # Python takes bytecode for current if the file has the same size and second, as two saves can.
    sys.dont_write_bytecode = True
    try:
        all_games(settings.games)
    except CannotLoad as error:
        print(f"gamenight: {error}", file=sys.stderr)
        return replace(settings, games=(), options={}, dev=Dev(error=str(error)))
    return replace(settings, dev=Dev(games=[game_in(file).id for file in settings.games]))


def stop_without(parent: int) -> None:
    """A watcher that is killed cannot end its server. The input is left to `breakpoint()`."""
    while os.getppid() == parent:
        time.sleep(LOOK_SECONDS)
    signal.raise_signal(signal.SIGINT)
    time.sleep(SECONDS_TO_STOP)
    os._exit(1)


def main() -> None:
    threading.Thread(target=stop_without, args=[os.getppid()], daemon=True).start()
    launch = msgspec.json.decode(
        os.environ.pop(LAUNCH), type=Launch, dec_hook=lambda kind, path: kind(path)
    )

    def on_ready(server: Server) -> None:
        if launch.first:
            greet(server, launch.lan)
            print(f"Try your game at {server.url}/?dev and save to reload it", flush=True)
        elif server.settings.games:
            print("Reloaded", flush=True)

    try:
        run(with_what_loads(launch.settings), on_ready)
    except CannotStart as reason:
        sys.exit(f"gamenight: {escaped(str(reason))}")


if __name__ == "__main__":
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    with suppress(KeyboardInterrupt):
        main()
