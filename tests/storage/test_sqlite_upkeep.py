"""What keeps the SQLite file small and its commits cheap."""

import asyncio
import random
import sqlite3
from contextlib import closing

import pytest

from gamenight.storage import checkpoints, sweeper
from gamenight.storage.journal import Write
from gamenight.storage.sqlite import SqliteJournal
from gamenight.storage.sqlite_file import DATABASE
from tests.storage.test_journals import commit, stored, write


def rows_in(folder, table):
    with closing(sqlite3.connect(folder / DATABASE)) as database:
        return database.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


@pytest.fixture
async def journal(tmp_path, monkeypatch):
    monkeypatch.setattr(checkpoints, "EVERY_SECONDS", 0.01)
    monkeypatch.setattr(checkpoints, "LONG_LOG_PAGES", 50)
    yield (opened := SqliteJournal(tmp_path))
    await opened.close()


@pytest.mark.parametrize("seed", range(3))
async def test_sweeping_takes_spent_rows_and_no_others(journal, tmp_path, seed):
    chance, seqs, live = random.Random(seed), {}, {}
    for batch in range(500):
        writes = []
        # The first rooms fall idle, so their rows stay at the head of the table.
        for room in map(str, chance.sample(range(0 if batch < 50 else 20, 60), 20)):
            seqs[room], roll = seqs.get(room, 0) + 1, chance.random()
            entry = b"%d" % batch
            starts, closes = roll < 0.03, seed > 0 and roll > 0.999
            writes.append(
                Write(room, "uno", seqs[room], entry, restates_room=starts, closes_room=closes)
            )
            live[room] = [entry] if starts else [*live.get(room, ()), entry]
            if closes:
                del live[room], seqs[room]
        assert set(await commit(journal, *writes)) == {None}
        if batch % 25 == 24:
            assert await stored(journal) == live
            most = 3 * sum(map(len, live.values())) + sweeper.STRETCH_ROWS
            assert rows_in(tmp_path, "journal") < most


async def test_a_quiet_server_keeps_nothing_of_a_closed_room(journal, tmp_path):
    for each in (write("1", 1), write("1", 2), write("1", 3, closes_room=True)):
        await commit(journal, each)
    assert rows_in(tmp_path, "journal") == 0


async def test_start_up_sweeps_what_a_short_run_left(tmp_path):
    first = SqliteJournal(tmp_path)
    for each in (write("1", 1), write("1", 2, restates_room=True)):
        await commit(first, each)
    await first.close()
    assert rows_in(tmp_path, "journal") == 2
    await SqliteJournal(tmp_path).close()
    assert rows_in(tmp_path, "journal") == 1


async def test_the_log_starts_over_although_commits_never_pause(journal, tmp_path):
    def times_started_over():
        with (tmp_path / f"{DATABASE}-wal").open("rb") as log:
            return int.from_bytes(log.read(16)[12:])

    journal._db.execute("PRAGMA wal_autocheckpoint = 0")
    seq = 0
    async with asyncio.timeout(20):
        while times_started_over() < 3:
            assert await commit(journal, write("1", seq := seq + 1)) == [None]
    assert len((await stored(journal))["1"]) == seq
