"""Copies the data in Redis to a backup, while servers go on using it."""

import sqlite3
from collections.abc import AsyncIterator
from contextlib import aclosing
from pathlib import Path
from typing import Any, NamedTuple

from gamenight.storage.journal import LOST, StorageError
from gamenight.storage.redis import scripts
from gamenight.storage.redis.connection import PATIENT_SECONDS, Connection, texts
from gamenight.storage.redis.scripts import PREFIX
from gamenight.storage.sqlite.backup import failing_as, replacing
from gamenight.storage.sqlite.check import find_damage
from gamenight.storage.sqlite.format import FORMAT_VERSION, NEXT_ID, checksum, upgrade

_BYTES_AT_ONCE = 4_000_000
_BLOBS_AT_ONCE = 20


class Copy(NamedTuple):
    game: str
    seq: int
    entries: dict[int, bytes]


class Moment(NamedTuple):
    rooms: dict[str, Copy]
    at: int
    just_ended: list[str]
    """The matches that ended in that very millisecond, but before the moment."""


async def back_up(url: str, target: Path) -> None:
    async with aclosing(Connection(url)) as connection:
        if not await connection.stored_format():
            raise StorageError("That Redis holds no data of Game Night. Is it the right database?")
        with failing_as(f"Cannot back up Redis to {target}"), replacing(target) as file:
            upgrade(file, 0)
            await _Copier(connection, file).run()
            file.commit()
            if damage := find_damage(file, FORMAT_VERSION):
                raise StorageError(f"The copy is damaged ({damage}), so nothing was saved.")


class _Copier:
    """Rooms change, so they are taken at one moment. The rest never does, and is fetched after."""

    def __init__(self, connection: Connection, file: sqlite3.Connection) -> None:
        self._connection, self._redis, self._insert = connection, connection.redis, file.execute

    async def run(self) -> None:
        moment = await self._catch_up()
        await self._copy_pictures()
        await self._copy_matches(moment)
        await self._copy_set_aside()
        for room, (game, _, entries) in moment.rooms.items():
            self._insert(f"INSERT INTO rooms VALUES (?, ?, {NEXT_ID})", (room, game))
            for seq, entry in entries.items():
                row = (room, seq, entry, checksum(room, seq, entry))
                self._insert("INSERT INTO journal VALUES (NULL, ?, ?, ?, ?)", row)

    async def _catch_up(self) -> Moment:
        """In steps, since Redis serves nobody else during one. The last finds few changes left."""
        rooms: dict[str, Copy] = {}
        while True:
            known = [each for room, copy in rooms.items() for each in (room, copy.seq)]
            changed, closed, moment = await self._connection.run(
                scripts.CHANGES, _BYTES_AT_ONCE, *known, seconds=PATIENT_SECONDS
            )
            for room in texts(closed):
                del rooms[room]
            for code, game, seq, first, *news in changed:
                room = code.decode()
                earlier = rooms[room].entries.items() if room in rooms else ()
                entries = {number: entry for number, entry in earlier if number >= first}
                entries |= zip(news[::2], news[1::2], strict=True)
                if not game or max(entries, default=None) != seq:
                    entries[0] = LOST  # as a repair marks a room that is not whole
                rooms[room] = Copy(texts([game])[0], seq, entries)
            if moment:
                return Moment(rooms, moment[0], texts(moment[1]))

    async def _copy_pictures(self) -> None:
        prefix, keys = f"{PREFIX}pictures:", set[str]()
        cursor = None
        while cursor != 0:
            scan = self._redis.scan(cursor or 0, f"{prefix}*", count=1000, _type="set")
            cursor, found = await self._ask(scan)
            keys.update(texts(found))
        for key in keys:
            pictures = texts(list(await self._ask(self._redis.smembers(key))))
            async for picture, png in self._blobs("picture", pictures):
                row = (picture, key.removeprefix(prefix), png, checksum(picture, png))
                self._insert("INSERT INTO pictures VALUES (?, ?, ?, ?)", row)

    async def _copy_matches(self, moment: Moment) -> None:
        ends = dict.fromkeys(moment.just_ended, float(moment.at))
        cursor = None
        while cursor != 0:
            scan = self._redis.zscan(f"{PREFIX}matches", cursor or 0, count=1000)
            cursor, found = await self._ask(scan)
            ends |= {match.decode(): ended for match, ended in found if ended < moment.at}
        async for match, archive in self._blobs("match", sorted(ends, key=ends.__getitem__)):
            row = (match, ends[match] / 1000, archive, checksum(match, archive))
            self._insert("INSERT INTO matches VALUES (?, ?, ?, ?)", row)

    async def _copy_set_aside(self) -> None:
        for key, value in (await self._ask(self._redis.hgetall(f"{PREFIX}set_aside"))).items():
            room, reason = texts([key, value])
            kept = await self._connection.run(scripts.KEPT, room, seconds=PATIENT_SECONDS)
            for seq, entry in list(zip(kept[::2], kept[1::2], strict=True)) or [(None, None)]:
                row = (room, reason, seq, entry)
                self._insert("INSERT INTO set_aside VALUES (?, NULL, ?, ?, ?)", row)

    async def _blobs(self, kind: str, ids: list[str]) -> AsyncIterator[tuple[str, bytes]]:
        """Without those that have been deleted meanwhile."""
        for start in range(0, len(ids), _BLOBS_AT_ONCE):
            some = ids[start : start + _BLOBS_AT_ONCE]
            blobs = await self._ask(self._redis.mget([f"{PREFIX}{kind}:{id}" for id in some]))
            for id, blob in zip(some, blobs, strict=True):
                if blob is not None:
                    yield id, blob

    async def _ask(self, command: Any) -> Any:
        return await self._connection.ask(command, PATIENT_SECONDS)
