"""Moves the write-ahead log into the database, in a thread.

A checkpoint waits for the disk twice. Left to SQLite it would do so inside a commit, on the event
loop, and stall every room for tens of milliseconds.
"""

import sqlite3
import threading
from contextlib import closing, suppress
from pathlib import Path

EVERY_SECONDS = 2


class Checkpoints:
    def __init__(self, database: Path) -> None:
        self._database = database
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name="checkpoints", daemon=True)
        self._thread.start()

    def _run(self) -> None:
        with closing(sqlite3.connect(self._database, isolation_level=None)) as connection:
            while not self._stop.wait(EVERY_SECONDS):
                # A failing disk shows in the commits; the log simply stays until it has healed.
                with suppress(sqlite3.Error):
                    connection.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def stop(self) -> None:
        self._stop.set()
        self._thread.join()
