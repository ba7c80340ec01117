"""Moves the write-ahead log into the database, in a thread.

A checkpoint waits for the disk twice. Left to SQLite it would do so inside a commit, on the event
loop, and stall every room for tens of milliseconds.
"""

import sqlite3
import threading
from contextlib import closing, suppress
from pathlib import Path

EVERY_SECONDS = 2
LONG_LOG_PAGES = 4000
_CHECKPOINT = "PRAGMA wal_checkpoint(PASSIVE)"


class Checkpoints:
    def __init__(self, database: Path) -> None:
        self._database = database
        self.writing = threading.Lock()
        """To be held during a transaction."""
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name="checkpoints", daemon=True)
        self._thread.start()

    def _run(self) -> None:
        with closing(sqlite3.connect(self._database, isolation_level=None)) as connection:
            while not self._stop.wait(EVERY_SECONDS):
                # A failing disk shows in the commits; the log simply stays until it has healed.
                with suppress(sqlite3.Error):
                    self._checkpoint(connection)

    def _checkpoint(self, connection: sqlite3.Connection) -> None:
        [(_, pages, _)] = connection.execute(_CHECKPOINT)
        # The log starts over only after a checkpoint during which nothing was committed, which a
        # busy server never has. So commits wait for a second one, which has little left to move.
        if pages > LONG_LOG_PAGES:
            with self.writing:
                connection.execute(_CHECKPOINT).fetchall()

    def stop(self) -> None:
        self._stop.set()
        self._thread.join()
