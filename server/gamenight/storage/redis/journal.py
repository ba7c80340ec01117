"""The journal in Redis, with the room directory that the nodes share."""

import asyncio
import logging
import re
from collections.abc import Iterable, Iterator

from gamenight.storage.journal import LOST, Damaged, Done, StorageError, StoredRoom, Write
from gamenight.storage.redis import scripts
from gamenight.storage.redis.connection import ANSWER_SECONDS, PATIENT_SECONDS, Connection, texts
from gamenight.storage.redis.scripts import PREFIX

log = logging.getLogger(__name__)

_LEASE = re.compile(rb"(\w+):(\d{1,18})")
_NO_LEASE = "this server has no lease from Redis"
_ROOMS_AT_ONCE = 100
_BYTES_AT_ONCE = 1_000_000
_RETRY_SECONDS = 0.5


class RedisJournal:
    def __init__(self, connection: Connection) -> None:
        self.connection, self._redis, self._ask = connection, connection.redis, connection.ask
        self._pending: list[tuple[Write, Done]] = []
        self._without_card: set[str] = set()
        self._work = asyncio.Event()
        self._writer = asyncio.create_task(self._write_batches())

    def tasks(self) -> list[asyncio.Task[None]]:
        return [self._writer]

    def owns_rooms(self) -> bool:
        return self.connection.leased()

    def append(self, write: Write, done: Done) -> None:
        self._pending.append((write, done))
        self._work.set()

    async def _write_batches(self) -> None:
        failure: StorageError | None = None
        while True:
            await self._work.wait()
            self._work.clear()
            batch, self._pending = self._pending, []
            try:
                await self._commit([write for write, _ in batch])
                failure = None
            except StorageError as error:
                if not failure:
                    log.warning("commits are failing", extra={"cause": str(error)})
                failure = error
                self.connection.in_doubt = True
            for _, done in batch:
                done(failure)

    async def _commit(self, writes: list[Write]) -> None:
        connection = self.connection
        if connection.leased():
            deadline = connection.now() + ANSWER_SECONDS * 750
            fields = [field for write in writes for field in _fields(write)]
            refusal = await connection.commit(scripts.APPEND, connection.node, deadline, *fields)
            if refusal:
                raise StorageError(refusal.decode())
        # Also afterwards: a node that was paused while it waited must announce nothing.
        if not connection.leased():
            raise StorageError(_NO_LEASE)

    async def live_rooms(self) -> list[StoredRoom]:
        rooms, found = list(await self.leases()), dict[str, StoredRoom | None]()
        while unread := rooms[len(found) : len(found) + _ROOMS_AT_ONCE]:
            found |= await self.read(unread)
        return [stored for stored in found.values() if stored]

    async def read(self, rooms: list[str]) -> dict[str, StoredRoom | None]:
        """The first few of them. None stands for one that is not this node's."""
        arguments = (self.connection.node, _BYTES_AT_ONCE, *rooms)
        found = await self.connection.run(scripts.READ, *arguments, seconds=PATIENT_SECONDS)
        cards = await self._ask(self._redis.hmget(f"{PREFIX}cards", rooms))
        self._without_card.update(room for room, card in zip(rooms, cards, strict=True) if not card)
        return {
            room: StoredRoom(room, texts(stored[:1])[0], stored[1:]) if stored else None
            for room, stored in zip(rooms, found, strict=False)
        }

    async def leases(self) -> dict[str, int]:
        """This node's rooms, each with the seq of its last entry, or 0 if that is damaged."""
        node = self.connection.node
        rooms = texts(await self._ask(self._redis.smembers(f"{PREFIX}owned:{node}")))
        leases = await self._leases(rooms)
        return {room: seq if owner == node else 0 for room, (owner, seq) in leases.items()}

    async def _leases(self, rooms: list[str]) -> dict[str, tuple[str, int]]:
        found = await self._ask(self._redis.hmget(f"{PREFIX}leases", rooms)) if rooms else []
        parts = (_LEASE.fullmatch(lease or b"") for lease in found)
        return {
            room: (lease[1].decode(), int(lease[2])) if lease else ("", 0)
            for room, lease in zip(rooms, parts, strict=True)
        }

    async def owner(self, room: str) -> str | None:
        """None if there is no such room; empty while it waits for a new owner."""
        node = await self.connection.run(scripts.OWNER, room)
        return None if node is None else str(node.decode())

    async def opener(self, game: str, proposed: str, seconds: float) -> str:
        """The same node for all who ask within `seconds` of each other."""
        node = await self.connection.run(scripts.OPENER, game, proposed, int(seconds * 1000))
        return str(node.decode())

    async def owners(self, rooms: list[str]) -> dict[str, str]:
        return {room: node for room, (node, _) in (await self._leases(rooms)).items() if node}

    async def adopt(self, dead: str, games: Iterable[str]) -> tuple[list[str], dict[str, str]]:
        """Takes some of a dead node's rooms. Also returns those of other games, with their game."""
        arguments = (self.connection.node, dead, _ROOMS_AT_ONCE, *games)
        taken, passed = map(texts, await self.connection.run(scripts.ADOPT, *arguments))
        return taken, dict(zip(passed[::2], passed[1::2], strict=True))

    async def scan_games(self, cursor: int, count: int) -> tuple[int, dict[str, str]]:
        """The next cursor, or 0 at the end, and about `count` rooms with their games."""
        cursor, games = await self._ask(self._redis.hscan(f"{PREFIX}games", cursor, count=count))
        return cursor, {room.decode(): game.decode() for room, game in games.items()}

    async def card(self, room: str) -> bytes | None:
        card: bytes | None = await self._ask(self._redis.hget(f"{PREFIX}cards", room))
        return card

    async def add_missing_card(self, room: str, card: bytes, public: bool) -> None:
        """A backup has no cards, so a restored room gets its own from the node that has read it."""
        while room in self._without_card:
            try:
                await self.connection.run(scripts.FIRST_CARD, room, card, int(public))
                self._without_card.discard(room)
            except StorageError:
                await asyncio.sleep(_RETRY_SECONDS)

    async def listing_changes(self) -> int:
        return int(await self._ask(self._redis.hget(f"{PREFIX}changes", "listing")) or 0)

    async def public_cards(self) -> dict[str, bytes]:
        """By room, oldest first."""
        lines = (await self.connection.run(scripts.PUBLIC_CARDS)).splitlines()
        parts = (line.partition(b" ") for line in lines)
        return {room.decode(errors="replace"): card for room, _, card in parts if card}

    async def set_aside(self, room: str, reason: str) -> None:
        await self.connection.run(scripts.SET_ASIDE, self.connection.node, room, reason)

    async def match(self, match: str) -> bytes | None:
        return await self._blob("match", match)

    async def picture(self, picture: str) -> bytes | None:
        return await self._blob("picture", picture)

    async def _blob(self, kind: str, id: str) -> bytes | None:
        try:
            blob: bytes | None = await self._ask(self._redis.get(f"{PREFIX}{kind}:{id}"))
        except Damaged as error:
            log.error("a %s cannot be read", kind, extra={kind: id, "cause": str(error)})
            raise
        if blob == LOST:
            raise Damaged("it was lost")
        return blob

    async def delete_match(self, match: str) -> bool:
        return bool(await self.connection.commit(scripts.DELETE_MATCH, match))

    async def prune(self, ended_before: float) -> int:
        return int(await self.connection.run(scripts.PRUNE, ended_before * 1000))

    async def fault(self) -> str | None:
        try:
            await self.connection.commit(scripts.PROBE)
        except StorageError as error:
            return str(error)
        return None if self.connection.leased() else _NO_LEASE

    async def close(self) -> None:
        self._writer.cancel()
        await self.connection.aclose()


def _fields(write: Write) -> Iterator[str | bytes | int]:
    flags = "s" * write.restates_room + "c" * write.closes_room + "p" * write.public
    flags += "a" * write.amends_archive
    pictures = [*write.pictures.items(), *((id, b"") for id in write.erased_pictures)]
    yield from (write.room, write.game, write.seq, write.entry, flags, write.match or "")
    yield from (write.card or "", write.archive or "", len(pictures))
    for picture in pictures:
        yield from picture
