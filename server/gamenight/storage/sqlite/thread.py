"""The one thread that uses the database, so that the event loop never waits for the disk."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from gamenight.storage.sqlite.check import error_code
from gamenight.storage.sqlite.format import FORMAT_VERSION

log = logging.getLogger(__name__)

T = TypeVar("T")

CHECKPOINT_SECONDS = 2


class DatabaseThread:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._db = database
        self._thread = ThreadPoolExecutor(1, "database")
        self._loop = asyncio.get_running_loop()
        self._log_matters = True
        self._checkpoints_fail = False
        # A server that was killed may have left a commit that is not on the disk yet.
        self._checkpoint()
        self.task = self._loop.create_task(self._make_checkpoints())

    def run(self, job: Callable[[], T]) -> asyncio.Future[T]:
        return self._loop.run_in_executor(self._thread, job)

    def start(self, job: Callable[[], None]) -> None:
        """For a job that reports back by itself."""
        self._thread.submit(job)

    def commit(self, job: Callable[[], T]) -> T:
        """On the thread. Returns once it is on the disk. A job of more than one statement begins a
        transaction."""
        self._log_matters = True
        try:
            with self._db:  # commits, or rolls back
                return job()
        except sqlite3.Error as error:
            if error_code(error) in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_FULL):
                self._erase_failed_commit()
            raise

    def _erase_failed_commit(self) -> None:
        """SQLite leaves a commit whose flush failed in the log, where the next start would find it.

        Neither step needs a flush to succeed. The first empties a log that holds nothing else; in
        any other, the second writes over the failed commit."""
        for step in (self._empty_log, self.probe):
            with suppress(sqlite3.Error):
                step()

    def probe(self) -> None:
        """A commit that changes nothing."""
        self._db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")

    def _empty_log(self) -> bool:
        """Moves it into the database. False while a reader, such as a backup, still needs it."""
        [(busy, _, _)] = self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        return not busy

    async def _make_checkpoints(self) -> None:
        while True:
            await asyncio.sleep(CHECKPOINT_SECONDS)
            if self._log_matters:
                await self.run(self._checkpoint)

    def _checkpoint(self) -> None:
        """SQLite drops a log from its first damaged byte on, without a word. So none is kept."""
        try:
            if self._empty_log():
                # A new log costs one more flush, which the next move is spared.
                self.probe()
                self._log_matters = self._checkpoints_fail = False
        except sqlite3.Error as error:
            if not self._checkpoints_fail:
                log.error("checkpoints are failing", extra={"cause": str(error)})
            self._checkpoints_fail = True

    async def close(self) -> None:
        self.task.cancel()
        await self.run(self._close)
        self._thread.shutdown()

    def _close(self) -> None:
        # Closing would do it too, but not while another process has the file open.
        if self._log_matters:
            self._checkpoint()
        self._db.close()
