"""Replaces a damaged database by a sound one, at start-up. The damaged file is kept.

A write to a damaged file can overwrite pages that are in use, so the server never opens one that
it knows of for writing.
"""

import logging
import os
import shutil
import sqlite3
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from gamenight.storage import files
from gamenight.storage.sqlite.check import READ_ERRORS, find_damage
from gamenight.storage.sqlite.format import FORMAT_VERSION, upgrade
from gamenight.storage.sqlite.repair.pages import Pages
from gamenight.storage.sqlite.repair.salvage import Salvage

log = logging.getLogger(__name__)

# Of a larger file only the live rooms are checked, so that history does not slow every start.
CHECK_WHOLE_BYTES = 50_000_000


def ask_for_check(path: Path) -> None:
    """Makes the next start check the whole file, however large."""
    with suppress(OSError):
        files.create_private(_request(path))
        files.flush_folder(path.parent)


def _request(path: Path) -> Path:
    return path.with_suffix(".check")


def repair_if_damaged(path: Path, reader: sqlite3.Connection, version: int) -> None:
    """Closes `reader`. If this raises, the file holds what it did."""
    whole = (
        version < FORMAT_VERSION
        or path.stat().st_size <= CHECK_WHOLE_BYTES
        or _request(path).exists()
    )
    if damage := find_damage(reader, version, history=whole):
        draft = path.with_suffix(".repair")
        try:
            _salvage(path, reader, draft, version)
            reader.close()
            kept = _replace(path, draft)
        finally:
            draft.unlink(missing_ok=True)
        log.error("database repaired", extra={"cause": damage, "file": str(kept)})
    reader.close()
    _request(path).unlink(missing_ok=True)


def _salvage(path: Path, damaged: sqlite3.Connection, draft: Path, version: int) -> None:
    draft.unlink(missing_ok=True)  # left by a start that was killed
    files.create_private(draft)
    [(page_size,)] = damaged.execute("PRAGMA page_size")
    with closing(sqlite3.connect(draft)) as new, path.open("rb") as file:
        new.execute("PRAGMA journal_mode = MEMORY")
        upgrade(new, 0, version)
        with new:
            Salvage(damaged, Pages(file, page_size), new, version).run()


def _replace(path: Path, draft: Path) -> Path:
    """At every moment `path` is one whole database or the other. Returns where the old one is."""
    # The old file's log must end up in the old file: applied to the new one, it would ruin it.
    if (old_log := Path(f"{path}-wal")).exists():
        with closing(sqlite3.connect(path)) as old, suppress(*READ_ERRORS):
            old.execute("PRAGMA fullfsync = ON")
            old.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
        if old_log.exists():
            raise sqlite3.OperationalError(
                "it is damaged, and its log is in use or cannot be saved"
            )
    names = (Path(f"{path}.damaged-{number}") for number in count(1))
    kept = next(name for name in names if not name.exists())
    try:
        os.link(path, kept)
    except OSError:  # FAT has no links
        shutil.copy(path, kept)
        files.flush_file(kept)
    files.flush_folder(path.parent)
    files.replace(draft, path)
    return kept
