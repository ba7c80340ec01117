"""Flushes the write-ahead log to the disk, and moves it into the database, in a thread.

Left to SQLite, both would happen inside a commit, on the event loop, and stall every room for as
long as the disk takes.

Commits queue up during a checkpoint. Before 3.51.3, a commit on one connection during a checkpoint
on another can corrupt the file: https://sqlite.org/wal.html#walresetbug
"""

import asyncio
import os
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from gamenight.storage.sqlite_format import FORMAT_VERSION

EVERY_SECONDS = 2
LONG_LOG_BYTES = 16_000_000


class Checkpoints:
    def __init__(self, database: Path, resume_commits: Callable[[], None]) -> None:
        self.writable = asyncio.Event()
        """No transaction may start while this is clear."""
        self.writable.set()
        self._resume_commits = resume_commits
        self._log = Path(f"{database}-wal")
        self._db = sqlite3.connect(
            database, timeout=0, isolation_level=None, check_same_thread=False
        )
        # The log's file is cut back to this when it starts over, so a larger file is a long log.
        self._db.execute(f"PRAGMA journal_size_limit = {LONG_LOG_BYTES}")
        # Its own thread, so that commits never wait behind other work.
        self._thread = ThreadPoolExecutor(1, "checkpoints")
        self._loop = asyncio.get_running_loop()
        self.task = self._loop.create_task(self._run())

    async def _run(self) -> None:
        while True:
            await asyncio.sleep(EVERY_SECONDS)
            if await self._loop.run_in_executor(self._thread, self._flush) > LONG_LOG_BYTES:
                self.writable.clear()
                await self._loop.run_in_executor(self._thread, self._checkpoint)
                self.writable.set()
                self._loop.call_soon(self._resume_commits)

    def _flush(self) -> int:
        """Returns the log's size. Commits go on meanwhile, and a checkpoint has less to wait for.

        Closing a file drops the process's locks on it, but SQLite keeps none on the log."""
        # A failing disk shows in the commits; the log simply stays until it has healed.
        with suppress(OSError), self._log.open("r+b") as log:
            os.fsync(log)
            return log.seek(0, os.SEEK_END)
        return 0

    def _checkpoint(self) -> None:
        with suppress(sqlite3.Error):
            self._db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
            # The commit that starts the log over waits for the disk too, so it is made here.
            self._db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")

    async def stop(self) -> None:
        self.task.cancel()
        self.writable.clear()
        await self._loop.run_in_executor(self._thread, self._db.close)
        self._thread.shutdown()
        self.writable.set()
