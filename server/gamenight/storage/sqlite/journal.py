"""The journal in SQLite. The writes that arrive during one commit share the next."""

import asyncio
import logging
import sqlite3
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from gamenight.storage.journal import LOST, Damaged, Done, StorageError, StoredRoom, Write
from gamenight.storage.sqlite.check import is_damage
from gamenight.storage.sqlite.file import DATABASE, lock_folder, open_database
from gamenight.storage.sqlite.format import NEXT_ID, checksum
from gamenight.storage.sqlite.repair.rebuild import ask_for_check
from gamenight.storage.sqlite.sweeper import Sweeper
from gamenight.storage.sqlite.thread import DatabaseThread

log = logging.getLogger(__name__)

T = TypeVar("T")
Statement = tuple[str, Sequence[object]]
Batch = list[tuple[Write, Done]]

ROWS_A_STATEMENT = 100
STUCK_SECONDS = 10
_FORGET_ROOM = "DELETE FROM rooms WHERE room = ?"


class SqliteJournal:
    def __init__(self, folder: Path) -> None:
        self._lock = lock_folder(folder)
        try:
            self._db = open_database(folder)
        except StorageError:
            self._lock.close()
            raise
        self._path = folder / DATABASE
        self._sweeper = Sweeper(self._db)
        self._sweeper.sweep_all()
        self._thread = DatabaseThread(self._db)
        self._loop = asyncio.get_running_loop()
        self._of_this_turn: Batch = []
        self._waiting: deque[Batch] = deque()
        """For the thread, which takes them as soon as its last commit is done."""
        self._unanswered = 0
        self._all_answered = asyncio.Event()
        self._commit_began = 0.0
        self._fault: str | None = None
        self._needs_repair = False

    def tasks(self) -> list[asyncio.Task[None]]:
        return [self._thread.task]

    def owns_rooms(self) -> bool:
        return True

    def append(self, write: Write, done: Done) -> None:
        if not self._of_this_turn:
            self._loop.call_soon(self._hand_over)
        if not self._unanswered:
            self._commit_began = time.monotonic()
        self._of_this_turn.append((write, done))
        self._unanswered += 1

    def _hand_over(self) -> None:
        self._waiting.append(self._of_this_turn)
        self._of_this_turn = []
        self._thread.start(self._commit_waiting)

    def _commit_waiting(self) -> None:
        """On the thread. A task and futures would cost each move three more turns of the loop."""
        batch: Batch = []
        while self._waiting:
            batch += self._waiting.popleft()
        if not batch:
            return
        failure = None
        try:
            self._commit(partial(self._store, [write for write, _ in batch]))
        except StorageError as error:
            failure = error
        self._loop.call_soon_threadsafe(self._answer, batch, failure)

    def _answer(self, batch: Batch, failure: StorageError | None) -> None:
        self._commit_began = time.monotonic()
        for write, done in batch:
            try:
                done(failure)
            except Exception:  # the other rooms still need their answers
                log.exception("a room failed after its commit", extra={"room": write.room})
        self._unanswered -= len(batch)
        if not self._unanswered:
            self._all_answered.set()

    async def _write(self, job: Callable[[], T]) -> T:
        return await self._thread.run(partial(self._commit, job))

    def _commit(self, job: Callable[[], T]) -> T:
        try:
            result = self._thread.commit(job)
        except Exception as error:  # whatever it is, rooms wait for an answer
            if not self._fault:
                log.error("commits are failing", extra={"cause": str(error)})
            self._fault = str(error)
            if is_damage(error):
                self._needs_repair = True
                ask_for_check(self._path)
            raise StorageError(str(error)) from error
        if self._fault:
            log.info("commits work again")
            self._fault = None
        return result

    def _store(self, writes: list[Write]) -> None:
        """After each call into SQLite the thread waits for the GIL, so there are few. The usual
        batch is one statement, which commits by itself."""
        statements = [*_beside_entries(writes), *_entries(writes)]
        if any(write.closes_room for write in writes):
            self._sweeper.hurry()
        sweep_is_due = self._sweeper.count(len(writes))
        if sweep_is_due or len(statements) > 1:
            self._db.execute("BEGIN IMMEDIATE")
        # Not `executemany`, whose cursor resets the statement in whichever thread drops it last.
        for statement in statements:
            self._db.execute(*statement)
        if sweep_is_due:
            self._sweeper.sweep()

    def _blob(self, query: str, key: str) -> bytes | None:
        try:
            found = self._db.execute(query, (key,)).fetchall()
        except sqlite3.Error as error:
            if is_damage(error):
                raise self._found_damage(str(error)) from error
            raise StorageError(str(error)) from error
        if not found:
            return None
        blob, stored = found[0]
        if stored != checksum(key, blob):
            raise self._found_damage("a row does not match its checksum")
        if blob == LOST:
            raise Damaged("it was lost")
        return bytes(blob)

    def _found_damage(self, cause: str) -> Damaged:
        log.error("stored data is damaged", extra={"cause": cause, "file": str(self._path)})
        ask_for_check(self._path)
        return Damaged(cause)

    async def live_rooms(self) -> list[StoredRoom]:
        def read() -> list[StoredRoom]:
            games = self._db.execute("SELECT room, game FROM rooms ORDER BY rowid")
            rooms = {room: StoredRoom(room, game, []) for room, game in games}
            for room, entry in self._db.execute("SELECT room, entry FROM entries ORDER BY id"):
                rooms[room].entries.append(entry)
            return list(rooms.values())

        try:
            return await self._thread.run(read)
        except sqlite3.Error as error:
            raise StorageError(f"Cannot read the rooms in {self._path}: {error}.") from error

    async def set_aside(self, room: str, reason: str) -> None:
        def move() -> None:
            self._db.execute("BEGIN IMMEDIATE")
            self._db.execute(
                "INSERT INTO set_aside SELECT room, game, ?, seq, entry"
                " FROM rooms LEFT JOIN entries USING (room) WHERE room = ?",
                (reason, room),
            )
            self._db.execute(_FORGET_ROOM, (room,))
            self._sweeper.hurry()

        await self._write(move)

    async def match(self, match: str) -> bytes | None:
        query = "SELECT archive, checksum FROM matches WHERE match = ?"
        return await self._thread.run(partial(self._blob, query, match))

    async def picture(self, picture: str) -> bytes | None:
        query = "SELECT png, checksum FROM pictures WHERE picture = ?"
        return await self._thread.run(partial(self._blob, query, picture))

    async def delete_match(self, match: str) -> bool:
        return bool(await self._delete_matches("match = ?", match))

    async def prune(self, ended_before: float) -> int:
        return await self._delete_matches("ended < ? ORDER BY ended LIMIT 20", ended_before)

    async def _delete_matches(self, condition: str, value: object) -> int:
        def delete() -> int:
            run, chosen = self._db.execute, f"SELECT match FROM matches WHERE {condition}"
            run("BEGIN IMMEDIATE")
            run(f"DELETE FROM pictures WHERE match IN ({chosen})", (value,))
            deleted = run(f"DELETE FROM matches WHERE match IN ({chosen})", (value,)).rowcount
            # Or finding nothing to delete would pass for a disk that works again.
            self._thread.probe()
            return deleted

        return await self._write(delete)

    async def fault(self) -> str | None:
        if self._needs_repair:
            return "the database is damaged, and a restart repairs it"
        if self._unanswered and time.monotonic() > self._commit_began + STUCK_SECONDS:
            return "the disk does not answer"
        # A balancer sends no players to a failing server, so no move would ever clear the fault.
        if self._fault:
            with suppress(StorageError):
                await self._write(self._thread.probe)
        return self._fault

    async def close(self) -> None:
        while self._unanswered:
            self._all_answered.clear()
            await self._all_answered.wait()
        await self._thread.close()
        self._lock.close()


def _beside_entries(writes: list[Write]) -> Iterator[Statement]:
    """These come first, while `NEXT_ID` is still that of the batch's first entry."""
    for place, write in enumerate(writes):
        if write.seq == 1:
            opened = (write.room, write.game, place)
            yield f"INSERT INTO rooms VALUES (?, ?, {NEXT_ID} + ?)", opened
        elif write.restates_room:
            restated = (write.game, place, write.room)
            yield f"UPDATE rooms SET game = ?, first_id = {NEXT_ID} + ? WHERE room = ?", restated
        for picture, png in write.pictures.items():
            drawn = (picture, write.match, png, checksum(picture, png))
            yield "INSERT INTO pictures VALUES (?, ?, ?, ?)", drawn
        for picture in write.erased_pictures:
            yield "DELETE FROM pictures WHERE picture = ?", (picture,)
        if write.archive and write.amends_archive:
            amended = (write.archive, checksum(write.match, write.archive), write.match)
            yield "UPDATE matches SET archive = ?, checksum = ? WHERE match = ?", amended
        elif archive := write.archive:
            ended = (write.match, time.time(), archive, checksum(write.match, archive))
            yield "INSERT INTO matches VALUES (?, ?, ?, ?)", ended
        if write.closes_room:
            yield _FORGET_ROOM, (write.room,)
            unfinished = "NOT EXISTS (SELECT 1 FROM matches WHERE match = ?1)"
            yield f"DELETE FROM pictures WHERE match = ?1 AND {unfinished}", (write.match,)


def _entries(writes: list[Write]) -> Iterator[Statement]:
    rows = [(w.room, w.seq, w.entry, checksum(w.room, w.seq, w.entry)) for w in writes]
    for start in range(0, len(rows), ROWS_A_STATEMENT):
        some = rows[start : start + ROWS_A_STATEMENT]
        blanks = ", ".join(["(NULL, ?, ?, ?, ?)"] * len(some))
        yield f"INSERT INTO journal VALUES {blanks}", [value for row in some for value in row]
