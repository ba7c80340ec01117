"""One life of a chaos run's server.

Imports take most of a start, so each life is forked from a process that has imported this module.
"""

import gc
import os
from pathlib import Path

import uvloop  # noqa: F401

import gamenight.cluster.ownership
import gamenight.engine.doodles.drawing
import gamenight.server
from gamenight.games.registry import all_games
from gamenight.settings import Settings
from gamenight.storage.sqlite import file as sqlite_file
from gamenight.storage.sqlite import thread

all_games()
# Or a collection in the server would copy every page that it shares with this process.
gc.freeze()
# A life is shorter than the usual time between two checkpoints.
thread.CHECKPOINT_SECONDS /= 10


def serve(settings: Settings, log: Path, flushing: bool) -> None:
    if not flushing:
        sqlite_file.PRAGMAS["synchronous"] = "NORMAL"  # flushes only in a checkpoint
    with log.open("ab") as file:
        os.dup2(file.fileno(), 2)
    gamenight.server.run(settings, on_ready=lambda _: None)
