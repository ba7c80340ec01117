"""Deletes the journal's spent rows: those of closed rooms, and of a room's earlier matches.

They lie scattered among the live ones, so deleting one room's would rewrite a page for each. The
sweeper goes round the table instead, a short stretch at a time and twice as fast as it grows,
which keeps the table within a few times the size of what is live.
"""

import sqlite3
from contextlib import suppress

STRETCH_ROWS = 512

_DELETE_SPENT = """
DELETE FROM journal WHERE id > ? AND id <= coalesce(?, 1 << 62)
AND NOT EXISTS (SELECT 1 FROM rooms WHERE rooms.room = journal.room AND first_id <= journal.id)
"""
_STRETCH_END = f"SELECT id FROM journal WHERE id > ? ORDER BY id LIMIT 1 OFFSET {STRETCH_ROWS - 1}"


class Sweeper:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._db = database
        self._swept_to = 0
        self._owed = 0

    def sweep_all(self) -> None:
        """For start-up: a server that only ever runs briefly would never get round."""
        # A full disk must not keep the rooms from loading.
        with suppress(sqlite3.Error):
            self._db.execute(_DELETE_SPENT, (0, None))

    def hurry(self) -> None:
        """Sweep with the next rows, which on a quiet server may be the last for days."""
        self._owed = max(self._owed, STRETCH_ROWS)

    def count(self, new_rows: int) -> bool:
        """Whether it is time to sweep."""
        self._owed += 2 * new_rows
        return self._owed >= STRETCH_ROWS

    def sweep(self) -> None:
        while self._owed >= STRETCH_ROWS:
            self._owed -= STRETCH_ROWS
            ends = self._db.execute(_STRETCH_END, (self._swept_to,)).fetchall()
            end = ends[0][0] if ends else None
            self._db.execute(_DELETE_SPENT, (self._swept_to, end))
            self._swept_to = end or 0
