"""Copies of the stored samples, and ways to damage them."""

import sqlite3
from contextlib import closing

from gamenight.storage.sqlite.file import DATABASE
from gamenight.storage.sqlite.format import FORMAT_VERSION
from tests.reliability.test_stored_sample import SAMPLES

PAGE = 4096


def sample(version=FORMAT_VERSION):
    return (SAMPLES / f"format-{version}" / "data.sqlite").read_bytes()


def folder_with(folder, data):
    folder.mkdir()
    (folder / DATABASE).write_bytes(data)
    return folder


def zeroed(data, *pages):
    """Pages count from 1, as in SQLite."""
    damaged = bytearray(data)
    for page in pages:
        damaged[(page - 1) * PAGE : page * PAGE] = bytes(PAGE)
    return bytes(damaged)


def changed(data, at, bits=1):
    return data[:at] + bytes([data[at] ^ bits]) + data[at + 1 :]


def query(file, statement, *values):
    with closing(sqlite3.connect(file)) as database, database:
        return database.execute(statement, values).fetchall()


def pages_holding(data, piece):
    return [at // PAGE + 1 for at in range(0, len(data), PAGE) if piece in data[at : at + PAGE]]


def root_page(file, name):
    return query(file, "SELECT rootpage FROM sqlite_master WHERE name = ?", name)[0][0]


def logged(caplog, event, field):
    return [getattr(record, field) for record in caplog.records if record.msg == event]
