"""Letters between nodes: a Stream for each node, and one entry for a whole batch."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable
from itertools import count
from typing import NoReturn

import msgspec

from gamenight.storage.journal import StorageError
from gamenight.storage.redis.connection import ANSWER_SECONDS, Connection
from gamenight.storage.redis.scripts import PREFIX

log = logging.getLogger(__name__)

RETRY_SECONDS = 0.2
_WAIT_MS = 1000


class Parcel(msgspec.Struct, array_like=True):
    """Numbered, because a parcel whose sending failed is sent again and may have arrived."""

    sender: str
    number: int
    letters: list[msgspec.Raw]


_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(Parcel).decode


class Post:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._outgoing: defaultdict[str, list[msgspec.Raw]] = defaultdict(list)
        self._work = asyncio.Event()

    def send(self, node: str, letter: object) -> None:
        self._outgoing[node].append(msgspec.Raw(_encode(letter)))
        self._work.set()

    async def deliver(self) -> NoReturn:
        connection, numbers = self._connection, count(1)
        while True:
            await self._work.wait()
            self._work.clear()
            outgoing, self._outgoing = self._outgoing, defaultdict(list)
            for node, letters in outgoing.items():
                parcel = {"parcel": _encode(Parcel(connection.node, next(numbers), letters))}
                while True:
                    try:
                        await connection.ask(connection.redis.xadd(f"{PREFIX}inbox:{node}", parcel))
                        break
                    except StorageError:
                        await asyncio.sleep(RETRY_SECONDS)

    async def collect(self, read: Callable[[str, msgspec.Raw], None]) -> NoReturn:
        connection, inbox = self._connection, f"{PREFIX}inbox:{self._connection.node}"
        last_number: dict[str, int] = {}
        while True:
            waiting = connection.redis.xread({inbox: connection.last_letter}, block=_WAIT_MS)
            try:
                streams = await connection.ask(waiting, ANSWER_SECONDS + _WAIT_MS / 1000)
            except StorageError:
                await asyncio.sleep(RETRY_SECONDS)
                continue
            for id, fields in streams[0][1] if streams else ():
                connection.last_letter = id.decode()
                parcel = _decode(fields[b"parcel"])
                if parcel.number <= last_number.get(parcel.sender, 0):
                    continue
                last_number[parcel.sender] = parcel.number
                for letter in parcel.letters:
                    try:
                        read(parcel.sender, letter)
                    except Exception:
                        log.exception("a letter from another node failed")
