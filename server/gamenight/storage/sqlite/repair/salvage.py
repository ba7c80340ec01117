"""Copies what can be trusted from a damaged database into a new one of the same format.

What was lost leaves an empty blob behind: a match's archive, a picture, or a room's last entry.
So a loss is never taken for something that did not happen, whenever the server is killed.
"""

import logging
import sqlite3
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from gamenight.storage.journal import LOST
from gamenight.storage.sqlite.check import is_damage
from gamenight.storage.sqlite.format import CHECKSUMS_SINCE, NEXT_ID, checksum
from gamenight.storage.sqlite.repair.pages import Pages

log = logging.getLogger(__name__)

Row = tuple[Any, ...]


class Scan(NamedTuple):
    """The rows that can be reached from either end of a table or an index."""

    head: list[Row]
    tail: list[Row]
    complete: bool

    @property
    def rows(self) -> list[Row]:
        return self.head + self.tail


class Salvage:
    def __init__(
        self, damaged: sqlite3.Connection, pages: Pages, new: sqlite3.Connection, version: int
    ) -> None:
        self._old, self._pages, self._new = damaged, pages, new
        self._has_checksums = version >= CHECKSUMS_SINCE
        self._journal = "entries" if version == 1 else "journal"

    def run(self) -> None:
        """Raises `sqlite3.Error` if it cannot tell which rooms there were, or which are whole."""
        if self._has_checksums:
            self._copy_rooms()
        else:
            self._copy_older_rooms()
        self._copy_matches()
        self._copy_pictures()
        for (rowid,) in sorted(set(self._scan("rowid", "set_aside", "rowid").rows)):
            if row := self._fetch("set_aside", rowid):
                self._insert("set_aside", row)

    def _copy_older_rooms(self) -> None:
        """All or none: nothing in an older format tells whose rows are missing."""
        for table in ("rooms", self._journal):
            if self._read(f"PRAGMA integrity_check({table})") != ([("ok",)], True):
                raise sqlite3.DatabaseError("its live rooms are damaged; restore a backup")
            for row in self._old.execute(f"SELECT * FROM {table} NOT INDEXED"):
                self._insert(table, row)

    def _copy_rooms(self) -> None:
        copies = [
            self._scan("rowid, room, game, first_id", "rooms NOT INDEXED", "rowid"),
            self._scan("rowid, room, game, first_id", "rooms INDEXED BY rooms_copy", "room"),
        ]
        if not any(copy.complete for copy in copies):
            raise sqlite3.DatabaseError("both lists of its rooms are damaged; restore a backup")
        rooms = sorted({*copies[0].rows, *copies[1].rows}, key=lambda row: _number(row[0]))
        versions = Counter(room for _, room, _, _ in rooms)
        keys, trusted = self._journal_keys()
        for _, room, game, first_id in rooms:
            if room not in versions:
                continue
            live = sorted(key for key in keys[room] if key[0] >= _number(first_id))
            entries = [(seq, *self._entry(id, room, seq)) for id, seq in live]
            whole = (
                versions.pop(room) == 1
                and (trusted is None or room in trusted)
                and [id for id, _ in live[:1]] == [first_id]
                and all(later[1] == earlier[1] + 1 for earlier, later in pairwise(live))
                and all(sound for _, _, sound in entries)
            )
            self._new.execute(f"INSERT INTO rooms VALUES (?, ?, {NEXT_ID})", (str(room), str(game)))
            for seq, entry, _ in entries if whole else [*entries, (0, LOST, False)]:
                self._insert("journal", (None, room, seq, entry, checksum(room, seq, entry)))

    def _journal_keys(self) -> tuple[dict[object, set[tuple[int, int]]], set[object] | None]:
        """Each room's ids and seqs. If the table and its index both have a hole, also the rooms
        with a row after it: only theirs are known to end where they seem to."""
        copies = [
            self._scan("id, room, seq", "journal NOT INDEXED", "id"),
            self._scan("id, room, seq", "journal INDEXED BY journal_keys", "id"),
        ]
        keys = defaultdict(set)
        for copy in copies:
            for id, room, seq in copy.rows:
                keys[room].add((_number(id), _number(seq)))
        if any(copy.complete for copy in copies):
            return keys, None
        return keys, {room for copy in copies for _, room, _ in copy.tail}

    def _entry(self, id: int, room: str, seq: int) -> tuple[bytes, bool]:
        """As far as it can be read, and whether it is as it was written."""
        readable = LOST
        for row in self._candidates("journal", id):
            match row:
                case (_, _, _, bytes(entry), stored) if stored == checksum(room, seq, entry):
                    return entry, True
                case (_, owner, _, bytes(entry), _) if owner == room:
                    readable = readable or entry
        return readable, False

    def _copy_matches(self) -> None:
        ends = self._indexed("matches", "ended", "matches_by_age")
        for rowid, match, row in self._history("matches", "match"):
            if row is None:
                log.error("match lost", extra={"match": match})
            ended = row[1] if row else ends.get(rowid)
            ended = ended if isinstance(ended, int | float) else time.time()
            self._insert_history("matches", match, ended, row[2] if row else LOST)

    def _copy_pictures(self) -> None:
        matches = self._indexed("pictures", "match", "pictures_by_match")
        for rowid, picture, row in self._history("pictures", "picture"):
            match = str(row[1] if row else matches.get(rowid, ""))
            if row is None:
                log.error("picture lost", extra={"match": match})
            self._insert_history("pictures", picture, match, row[2] if row else LOST)

    def _history(self, table: str, key: str) -> Iterator[tuple[int, str, Row | None]]:
        """Each row's rowid and name, and the row if it is sound."""
        listed = self._scan(f"rowid, {key}", f"{table} NOT INDEXED", "rowid").rows
        names: dict[Any, Any] = dict(listed)
        indexed = self._indexed(table, key, f"sqlite_autoindex_{table}_1")
        lost = []
        for rowid in sorted(names.keys() | indexed.keys(), key=_number):
            known_as = names.get(rowid), indexed.get(rowid)
            rows = (row for row in self._candidates(table, rowid) if self._is_sound(row, known_as))
            if row := next(rows, None):
                yield rowid, row[0], row
            else:
                lost.append(rowid)
        # A damaged index can name a row twice, and the sound one must win.
        for rowid in lost:
            name, present = (
                str(indexed.get(rowid) or names.get(rowid)),
                f"SELECT 1 FROM {table} WHERE {key} = ?",
            )
            if not self._new.execute(present, (name,)).fetchall():
                yield rowid, name, None

    def _is_sound(self, row: Row, known_as: Row) -> bool:
        match row:
            case (str(name), _, bytes(blob), *stored) if name in known_as:
                return not self._has_checksums or stored == [checksum(name, blob)]
        return False

    def _insert_history(self, table: str, name: str, detail: object, blob: bytes) -> None:
        row = (name, detail, blob)
        self._insert(table, (*row, checksum(name, blob)) if self._has_checksums else row)

    def _insert(self, table: str, row: Row) -> None:
        self._new.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)

    def _indexed(self, table: str, column: str, index: str) -> dict[Any, Any]:
        return dict(self._scan(f"rowid, {column}", f"{table} INDEXED BY {index}", column).rows)

    def _scan(self, columns: str, source: str, order: str) -> Scan:
        query = f"SELECT {columns} FROM {source} ORDER BY {order}"
        head, complete = self._read(query)
        return Scan(head, [] if complete else self._read(f"{query} DESC")[0], complete)

    def _candidates(self, table: str, rowid: int) -> Iterator[Row]:
        """What SQLite finds there, and then what the pages hold, if a checksum can vouch for it."""
        if row := self._fetch(table, rowid):
            yield row
        if self._has_checksums:
            yield from self._pages.rows(rowid)

    def _fetch(self, table: str, rowid: object) -> Row | None:
        rows, _ = self._read(f"SELECT * FROM {table} WHERE rowid = ?", rowid)
        return rows[0] if rows else None

    def _read(self, query: str, *values: object) -> tuple[list[Row], bool]:
        """The rows up to any damage, and whether they are all."""
        rows: list[Row] = []
        try:
            rows.extend(self._old.execute(query, values))
        except sqlite3.DatabaseError as error:
            if not is_damage(error):
                raise
            return rows, False
        return rows, True


def _number(value: object) -> int:
    """Damage can turn a value into one of any type."""
    return value if isinstance(value, int) else 0
