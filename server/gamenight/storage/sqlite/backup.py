"""A backup is one SQLite file, whichever store it is from or for."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from gamenight.storage import files
from gamenight.storage.journal import StorageError
from gamenight.storage.sqlite.check import READ_ERRORS, find_damage
from gamenight.storage.sqlite.file import (
    DATABASE,
    LOCK,
    connect,
    lock_folder,
    one_line,
    readable_format,
)
from gamenight.storage.sqlite.format import upgrade
from gamenight.storage.sqlite.repair.rebuild import ask_for_check


def back_up(folder: Path, target: Path) -> None:
    """Writes one consistent snapshot, also while a server runs."""
    source = (folder / DATABASE).resolve()
    if not source.is_file():
        raise StorageError(f"There is no {DATABASE} in {folder}; name the folder with --data.")
    if target.resolve().parent == source.parent and target.name.startswith((DATABASE, LOCK)):
        raise StorageError(f"{target} is one of the server's own files; choose another name.")
    with (
        failing_as(f"Cannot back up {source} to {target}"),
        replacing(target) as copy,
        closing(connect(source, "ro")) as database,
    ):
        database.backup(copy)
        if damage := find_damage(copy, readable_format(copy, source)):
            ask_for_check(source)
            raise StorageError(
                f"{source} is damaged ({damage}), so nothing was saved. "
                "Restart the server to repair it, then back up again."
            )


def restore(file: Path, folder: Path) -> None:
    path = folder / DATABASE
    with (
        failing_as(f"Cannot restore {file} to {folder}"),
        _verified(file) as backup,
        closing(lock_folder(folder)),
    ):
        if path.exists() and _holds_data(path):
            raise StorageError(f"{path} already holds rooms or matches. Name an empty folder.")
        # Applied to the new file, another file's log would ruin it.
        for suffix in ("-wal", "-shm", "-journal"):
            Path(f"{path}{suffix}").unlink(missing_ok=True)
        with replacing(path) as copy:
            backup.backup(copy)


@contextmanager
def in_present_format(file: Path) -> Iterator[sqlite3.Connection]:
    """A verified copy of a backup. SQLite deletes a database with no name when it is closed."""
    with (
        failing_as(f"Cannot restore {file}"),
        _verified(file) as backup,
        closing(sqlite3.connect("")) as copy,
    ):
        backup.backup(copy)
        upgrade(copy, readable_format(copy, file))
        yield copy


@contextmanager
def replacing(target: Path) -> Iterator[sqlite3.Connection]:
    """A new database, which takes the place of `target` only if the body ends well."""
    with TemporaryDirectory(dir=target.parent, prefix=".gamenight-") as scratch:
        files.create_private(draft := Path(scratch) / DATABASE)
        with closing(sqlite3.connect(draft)) as database:
            yield database
            database.commit()
        files.replace(draft, target)


@contextmanager
def failing_as(what: str) -> Iterator[None]:
    try:
        yield
    except (OSError, *READ_ERRORS) as error:
        raise StorageError(f"{what}: {one_line(error)}.") from None


@contextmanager
def _verified(file: Path) -> Iterator[sqlite3.Connection]:
    if not file.is_file():
        raise StorageError(f"There is no file {file}.")
    # Otherwise SQLite would make a log beside it, which it cannot on a read-only disk.
    mode = "ro" if Path(f"{file}-wal").exists() else "ro&immutable=1"
    with closing(connect(file, mode)) as backup:
        version = readable_format(backup, file)
        if version < 1:
            raise StorageError(f"{file} is no backup of Game Night.")
        if damage := find_damage(backup, version):
            raise StorageError(f"{file} is damaged ({damage}), so nothing was restored.")
        yield backup


def _holds_data(path: Path) -> bool:
    """A server that was only started and stopped leaves a file with empty tables."""
    with closing(connect(path, "rw")) as database:
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        # Without a room, the journal's rows are spent.
        names = (name.replace('"', '""') for (name,) in tables if name != "journal")
        return any(database.execute(f'SELECT 1 FROM "{name}" LIMIT 1').fetchall() for name in names)
