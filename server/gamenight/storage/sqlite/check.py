"""Finds damage: SQLite checks the file's structure, and checksums the bytes in it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing

from gamenight.storage.sqlite.format import CHECKED_COLUMNS, CHECKSUMS_SINCE, checksum, upgrade

# The sqlite3 module raises the second when SQLite's own message quotes damaged text.
READ_ERRORS = (sqlite3.Error, UnicodeDecodeError)


def error_code(error: Exception) -> int:
    """SQLite's primary result code, or 0 if the error is not from there."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def is_damage(error: Exception) -> bool:
    """As opposed to a full disk or a lock, which pass."""
    return error_code(error) in (
        sqlite3.SQLITE_CORRUPT,
        sqlite3.SQLITE_NOTADB,
        sqlite3.SQLITE_TOOBIG,
    )


def find_damage(database: sqlite3.Connection, version: int, *, history: bool = True) -> str | None:
    """The first thing found. Without `history`, only the live rooms' tables are read."""
    database.text_factory = lambda text: text.decode(errors="replace")
    try:
        return next(_findings(database, version, history), None)
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise
        return str(error)


def _findings(database: sqlite3.Connection, version: int, history: bool) -> Iterator[str]:
    with closing(sqlite3.connect(":memory:")) as new:
        upgrade(new, 0, version)
        if not _definitions(new) <= _definitions(database):
            yield "the definition of a table has changed"
    live_tables = ("rooms", "journal")
    for scope in ("1",) if history else live_tables:
        [(verdict,), *_] = database.execute(f"PRAGMA integrity_check({scope})")
        if verdict != "ok":
            yield verdict.splitlines()[-1]
    if version >= CHECKSUMS_SINCE:
        for table, columns in CHECKED_COLUMNS.items():
            if history or table in live_tables:
                for stored, *row in database.execute(f"SELECT checksum, {columns} FROM {table}"):
                    if stored != checksum(*row):
                        yield f"a row of {table} does not match its checksum"


def _definitions(database: sqlite3.Connection) -> set[tuple[str]]:
    return set(database.execute("SELECT sql FROM sqlite_master"))
