"""Moves the write-ahead log into the database, in a thread.

A checkpoint waits for the disk twice. Left to SQLite it would do so inside a commit, on the event
loop, and stall every room for tens of milliseconds.
"""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

EVERY_SECONDS = 2
LONG_LOG_PAGES = 4000


class Checkpoints:
    def __init__(self, database: Path, resume_commits: Callable[[], None]) -> None:
        self.writable = asyncio.Event()
        """No transaction may start while this is clear."""
        self.writable.set()
        self._resume_commits = resume_commits
        self._db = sqlite3.connect(database, isolation_level=None, check_same_thread=False)
        # Its own thread, so that commits never wait behind other work.
        self._thread = ThreadPoolExecutor(1, "checkpoints")
        self._loop = asyncio.get_running_loop()
        self._task = self._loop.create_task(self._run())

    async def _run(self) -> None:
        while True:
            await asyncio.sleep(EVERY_SECONDS)
            # The log starts over only after a checkpoint during which nothing was committed, which
            # a busy server never has. So commits wait for a second one, with little left to move.
            if await self._loop.run_in_executor(self._thread, self._checkpoint) > LONG_LOG_PAGES:
                self.writable.clear()
                await self._loop.run_in_executor(self._thread, self._checkpoint)
                self.writable.set()
                self._loop.call_soon(self._resume_commits)

    def _checkpoint(self) -> int:
        """Returns the log's length in pages."""
        # A failing disk shows in the commits; the log simply stays until it has healed.
        with suppress(sqlite3.Error):
            [(_, pages, _)] = self._db.execute("PRAGMA wal_checkpoint(PASSIVE)")
            return int(pages)
        return 0

    async def stop(self) -> None:
        self._task.cancel()
        await self._loop.run_in_executor(self._thread, self._db.close)
        self._thread.shutdown()
        self.writable.set()
