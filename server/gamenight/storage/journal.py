"""What rooms need from a store."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from typing import Protocol

import msgspec


class StorageError(Exception):
    """The store cannot do it now. Nothing was changed."""


class Damaged(StorageError):
    """What was asked for was stored, but cannot be read as it was written."""


LOST = b""
"""Stands in for an entry, an archive or a picture that damage has destroyed."""


class Write(msgspec.Struct):
    """One journal entry, and what must be committed with it."""

    room: str
    game: str
    seq: int
    entry: bytes
    match: str | None = None
    pictures: Mapping[str, bytes] = {}
    restates_room: bool = False
    """The entry holds the whole room, so earlier ones are dropped, and `game` may be a new one."""
    archive: bytes | None = None
    """The match has ended, and this is its record."""
    closes_room: bool = False
    card: bytes | None = None
    """What the lobby shows of the room, if that has changed: for other servers to read."""
    public: bool = False
    amends_archive: bool = False
    """The match had ended before, so its record is replaced, unless it has been deleted."""
    erased_pictures: Sequence[str] = ()


class StoredRoom(msgspec.Struct):
    room: str
    game: str
    entries: list[bytes]


Done = Callable[[StorageError | None], None]


class Journal(Protocol):
    def tasks(self) -> list[asyncio.Task[None]]:
        """Those that must run until `close`, for the server to watch."""

    def owns_rooms(self) -> bool:
        """False while another server may have taken this one's rooms over."""

    def append(self, write: Write, done: Done) -> None:
        """Call `done` later, once it is on the disk. Writes made in one turn of the event loop
        commit together or not at all. A room has one write under way at a time."""

    async def live_rooms(self) -> list[StoredRoom]:
        """Oldest first."""

    async def set_aside(self, room: str, reason: str) -> None:
        """Keep an unreadable room's entries, but stop loading it."""

    async def match(self, match: str) -> bytes | None: ...

    async def picture(self, picture: str) -> bytes | None: ...

    async def delete_match(self, match: str) -> bool:
        """With its pictures. False if no such match has finished."""

    async def prune(self, ended_before: float) -> int:
        """Delete some of the matches that old, with their pictures; return how many."""

    async def fault(self) -> str | None:
        """Why commits fail at present, if they do."""

    async def close(self) -> None: ...
