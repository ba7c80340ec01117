"""Puts a backup into an empty Redis, in one transaction: it is all there, or none of it."""

import sqlite3
from collections import defaultdict
from contextlib import aclosing
from itertools import pairwise
from pathlib import Path
from typing import Any

from gamenight.storage.journal import StorageError
from gamenight.storage.redis.connection import Connection
from gamenight.storage.redis.scripts import FORMAT_VERSION, PREFIX
from gamenight.storage.sqlite.backup import in_present_format

_OWNER = "restored"
"""A node that is long dead, so that the first real one takes the rooms over."""
_SIGNS_OF_DATA = [f"{PREFIX}{name}" for name in ("leases", "matches", "set_aside")]
_NODES = f"{PREFIX}nodes"
_SECONDS = 600

Rows = list[tuple[int | None, bytes]]


async def restore(file: Path, url: str) -> None:
    with in_present_format(file) as backup:
        async with aclosing(Connection(url)) as connection:
            await connection.stored_format()
            await connection.ask(_fill(connection.redis, backup), _SECONDS)


async def _fill(redis: Any, backup: sqlite3.Connection) -> None:
    async with redis.pipeline() as transaction:
        await transaction.watch(_NODES, *_SIGNS_OF_DATA)
        if await transaction.exists(*_SIGNS_OF_DATA):
            raise StorageError(
                "The Redis of --redis (GAMENIGHT_REDIS) already holds rooms or matches. "
                "Name an empty database."
            )
        seconds, microseconds = await transaction.time()
        if await transaction.zcount(_NODES, seconds * 1000 + microseconds // 1000, "+inf"):
            raise StorageError("A server is using that Redis. Stop it first.")
        transaction.multi()
        transaction.set(f"{PREFIX}format", FORMAT_VERSION)
        _add_rooms(transaction, backup)
        _add_history(transaction, backup)
        await transaction.execute()


def _add_rooms(transaction: Any, backup: sqlite3.Connection) -> None:
    live = _by_room(backup, "SELECT room, seq, entry FROM entries ORDER BY id")
    transaction.zadd(_NODES, {_OWNER: 0})
    for room, game in backup.execute("SELECT room, game FROM rooms"):
        seq = _add_entries(transaction, f"{PREFIX}journal:{room}", live[room])
        transaction.hset(f"{PREFIX}leases", room, f"{_OWNER}:{seq}")
        transaction.hset(f"{PREFIX}games", room, game)
        transaction.sadd(f"{PREFIX}owned:{_OWNER}", room)

    kept = _by_room(backup, "SELECT room, seq, entry FROM set_aside WHERE entry IS NOT NULL")
    for room, reason in backup.execute("SELECT room, max(reason) FROM set_aside GROUP BY room"):
        transaction.hset(f"{PREFIX}set_aside", str(room), str(reason))
        _add_entries(transaction, f"{PREFIX}set_aside:{room}", kept[room])


def _by_room(backup: sqlite3.Connection, query: str) -> defaultdict[str, Rows]:
    rooms: defaultdict[str, Rows] = defaultdict(list)
    for room, seq, entry in backup.execute(query):
        rooms[room].append((seq, entry))
    return rooms


def _add_entries(transaction: Any, key: str, rows: Rows) -> int:
    """Returns the last one's id. A stream's ids must rise, and a damaged room's seqs may not."""
    ids = [seq if isinstance(seq, int) else 0 for seq, _ in rows]
    if any(earlier >= later for earlier, later in pairwise([0, *ids])):
        ids = list(range(1, len(rows) + 1))
    transaction.delete(key)
    for id, (_, entry) in zip(ids, rows, strict=True):
        transaction.xadd(key, {"entry": entry}, f"{id}-0")
    return max(ids, default=0)


def _add_history(transaction: Any, backup: sqlite3.Connection) -> None:
    for match, ended, archive in backup.execute("SELECT match, ended, archive FROM matches"):
        transaction.set(f"{PREFIX}match:{match}", archive)
        transaction.zadd(f"{PREFIX}matches", {match: int(ended * 1000)})
    for picture, match, png in backup.execute("SELECT picture, match, png FROM pictures"):
        transaction.set(f"{PREFIX}picture:{picture}", png)
        transaction.sadd(f"{PREFIX}pictures:{match}", picture)
