"""What keeps the SQLite file small and its commits cheap."""

import asyncio
import random
import sqlite3
import threading
from contextlib import closing

import pytest

from gamenight.storage.journal import StorageError, Write
from gamenight.storage.sqlite import sweeper, thread
from gamenight.storage.sqlite.file import DATABASE
from gamenight.storage.sqlite.journal import SqliteJournal
from tests.storage.test_journals import commit, stored, write
from tests.support.player import PATIENCE


def rows_in(folder, table):
    with closing(sqlite3.connect(folder / DATABASE)) as database:
        return database.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


@pytest.fixture
async def journal(tmp_path, monkeypatch):
    monkeypatch.setattr(thread, "CHECKPOINT_SECONDS", 3600)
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


async def test_moves_reach_the_file_itself_although_commits_never_pause(tmp_path, monkeypatch):
    monkeypatch.setattr(thread, "CHECKPOINT_SECONDS", 0.01)
    journal, seq = SqliteJournal(tmp_path), 0
    journal._db.execute("PRAGMA wal_autocheckpoint = 0")
    async with asyncio.timeout(PATIENCE):
        while b"entry 20 " not in (tmp_path / DATABASE).read_bytes():
            assert await commit(journal, write("1", seq := seq + 1)) == [None]
    await journal.close()


async def test_a_stop_leaves_nothing_in_the_log_although_a_reader_has_the_file_open(tmp_path):
    journal = SqliteJournal(tmp_path)
    with closing(sqlite3.connect(tmp_path / DATABASE)) as reader:
        reader.execute("SELECT * FROM rooms").fetchall()
        await commit(journal, write("1", 1))
        await journal.close()
        assert b"entry 1 " not in (tmp_path / f"{DATABASE}-wal").read_bytes()
        assert b"entry 1 " in (tmp_path / DATABASE).read_bytes()


async def test_writes_that_arrive_during_a_commit_share_the_next(journal, monkeypatch):
    loop, reached, disk = asyncio.get_running_loop(), asyncio.Event(), threading.Event()
    commits = []

    def slow_disk(statement):
        if statement == "COMMIT":
            commits.append(statement)
            loop.call_soon_threadsafe(reached.set)
            disk.wait(PATIENCE)

    journal._db.set_trace_callback(slow_disk)
    waiting = [loop.create_task(commit(journal, write("0", 1)))]
    await reached.wait()
    for room in range(1, 250):
        waiting.append(loop.create_task(commit(journal, write(str(room), 1))))
        await asyncio.sleep(0)
    monkeypatch.setattr("gamenight.storage.sqlite.journal.STUCK_SECONDS", 0)
    during = any(each.done() for each in waiting), await journal.fault()
    disk.set()
    assert during == (False, "the disk does not answer")
    assert await asyncio.gather(*waiting) == [[None]] * 250
    assert (len(commits), len(await stored(journal)), await journal.fault()) == (2, 250, None)


async def test_a_room_that_raises_when_told_holds_no_other_up(journal):
    journal.append(write("1", 1), lambda _: 1 / 0)
    assert await commit(journal, write("2", 1)) == await commit(journal, write("2", 2)) == [None]


async def test_a_commit_asks_for_the_full_flush_of_macos(journal):
    assert journal._db.execute("PRAGMA fullfsync").fetchall() == [(1,)]


async def test_a_lone_move_is_one_statement(journal, tmp_path):
    await commit(journal, write("1", 1))
    statements = []
    journal._db.set_trace_callback(statements.append)
    assert await commit(journal, write("1", 2)) == [None]
    assert (len(statements), rows_in(tmp_path, "journal")) == (1, 2)


@pytest.mark.parametrize(
    "batch",
    [
        [write("1", 2), write("2", 2)],
        [write("2", 2, restates_room=True)],
        [write("2", 2, match="m", archive=b"record")],
        [write("2", 2, closes_room=True)],
    ],
)
async def test_a_batch_whose_last_row_fails_leaves_nothing(journal, batch):
    await commit(journal, write("1", 1), write("2", 1))
    journal._db.execute(
        "CREATE TRIGGER failing BEFORE INSERT ON journal WHEN new.room = '2'"
        " BEGIN SELECT raise(ABORT, 'no space'); END"
    )
    before = list(journal._db.iterdump())
    assert {type(outcome) for outcome in await commit(journal, *batch)} == {StorageError}
    assert list(journal._db.iterdump()) == before


async def test_a_failing_sweep_takes_a_lone_move_back(journal, monkeypatch):
    def fail():
        raise sqlite3.OperationalError("no space")

    await commit(journal, write("1", 1))
    journal._sweeper.hurry()
    monkeypatch.setattr(journal._sweeper, "sweep", fail)
    assert [type(outcome) for outcome in await commit(journal, write("1", 2))] == [StorageError]
    assert await stored(journal) == {"1": [write("1", 1).entry]}
