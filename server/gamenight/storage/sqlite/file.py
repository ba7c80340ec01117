"""The data folder: its lock, and opening the database."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from gamenight.storage import files
from gamenight.storage.journal import StorageError
from gamenight.storage.sqlite.check import READ_ERRORS
from gamenight.storage.sqlite.format import FORMAT_VERSION, upgrade
from gamenight.storage.sqlite.repair.rebuild import repair_if_damaged

DATABASE = "gamenight.db"
LOCK = "gamenight.lock"
_OWN_FILES = (
    "gamenight.db*",
    LOCK,
    "gamenight.check",
    "gamenight.repair",
    "residents.json",
    "residents.tmp",
)

PRAGMAS = {
    "synchronous": "FULL",  # a commit returns once it is on the disk
    "fullfsync": "ON",  # and on macOS, not only in the drive's cache
    "journal_mode": "WAL",
    "cell_size_check": "ON",  # refuses to write to a damaged page
}


def lock_folder(folder: Path) -> sqlite3.Connection:
    """Held until closed. SQLite's own lock works on every platform and dies with the process."""
    try:
        files.make_folder(folder)
        _check_writable(folder)
        files.create_private(folder / LOCK)
        lock = sqlite3.connect(folder / LOCK, timeout=0, isolation_level=None)
    except (OSError, sqlite3.Error) as error:
        raise _unwritable(folder, error) from None
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        lock.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise StorageError(f"Another server is using the data folder {folder}.") from None
        raise _unwritable(folder, error) from None
    # The folder keeps its mode, since it may hold other things too.
    for path in (path for name in _OWN_FILES for path in folder.glob(name) if path.is_file()):
        files.make_private(path)
    return lock


def _check_writable(folder: Path) -> None:
    """SQLite opens a read-only file without a word, and fails only at the first move."""
    effective = os.access in os.supports_effective_ids
    if not os.access(folder, os.W_OK | os.X_OK, effective_ids=effective):
        raise StorageError(f"Cannot write to {folder / DATABASE}: its folder is read-only.")
    for name in (DATABASE, f"{DATABASE}-wal", f"{DATABASE}-shm", LOCK):
        path = folder / name
        if path.exists() and not os.access(path, os.R_OK | os.W_OK, effective_ids=effective):
            raise StorageError(f"Cannot write to {path}: it is read-only, or another user's.")


def one_line(error: Exception) -> str:
    """The cause, although SQLite may quote damaged text."""
    cause = str(getattr(error, "strerror", None) or error)
    return "".join(each if each.isprintable() else " " for each in cause)


def _unwritable(folder: Path, error: Exception) -> StorageError:
    return StorageError(f"Cannot write to the data folder {folder}: {one_line(error)}.")


def open_database(folder: Path) -> sqlite3.Connection:
    path = folder / DATABASE
    try:
        return _open_for_writing(path, _examine(path) if path.exists() else 0)
    except (OSError, *READ_ERRORS) as error:
        raise StorageError(f"Cannot open {path}: {one_line(error)}.") from None


def connect(path: Path, mode: str) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode={mode}", uri=True)


def _examine(path: Path) -> int:
    """Returns the file's format, having repaired it if need be."""
    # Closing a writer would move a log into the file; a reader would leave a new log behind.
    with closing(connect(path, "ro" if Path(f"{path}-wal").exists() else "rw")) as reader:
        reader.execute("PRAGMA writable_schema = ON")  # lets a file that was cut short be read
        version = readable_format(reader, path)
        repair_if_damaged(path, reader, version)
    return version


def readable_format(database: sqlite3.Connection, path: Path) -> int:
    [(version,)] = database.execute("PRAGMA user_version")
    if version > FORMAT_VERSION:
        raise StorageError(
            f"{path} has format {version}, and this release reads up to {FORMAT_VERSION}: "
            "upgrade gamenight."
        )
    return int(version)


def _open_for_writing(path: Path, version: int) -> sqlite3.Connection:
    files.create_private(path)  # SQLite gives the log the same mode
    # Every room's moves wait for a commit or checkpoint, so one that meets a lock must fail soon.
    database = sqlite3.connect(path, timeout=0.02, isolation_level=None, check_same_thread=False)
    try:
        for name, value in PRAGMAS.items():
            database.execute(f"PRAGMA {name} = {value}")
        upgrade(database, version)
    except READ_ERRORS:
        database.close()
        raise
    return database
