"""Whose the resident bots' names are. It outlasts a restart, so that nobody can slip in then."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Literal, Protocol

import msgspec

from gamenight.storage import files
from gamenight.storage.journal import StorageError

Verdict = Literal["granted", "taken", "full"]


class Claim(msgspec.Struct, frozen=True):
    id: str
    key: str
    """The hash of the resident's secret."""
    game: str
    name: str
    connection: str


class Names(Protocol):
    async def claim(self, claim: Claim) -> Verdict:
        """A name is granted if it is free, or was last claimed with the same key."""

    def hold(self, id: str) -> None:
        """Its connection has ended. The name becomes free unless it is claimed again in time."""

    async def release(self, id: str) -> None: ...


class NamesFile:
    """For one server. The file matters only across a restart, so a damaged one counts as empty."""

    def __init__(
        self, folder: Path, most: int, hold_seconds: float, now: Callable[[], float]
    ) -> None:
        self._path = folder / "residents.json"
        self._most, self._hold_seconds, self._now = most, hold_seconds, now
        self._keys: dict[str, str] = {}
        with suppress(OSError, ValueError):
            self._keys = msgspec.json.decode(self._path.read_bytes(), type=dict[str, str])
        self._held_until = dict.fromkeys(self._keys, now() + hold_seconds)

    async def claim(self, claim: Claim) -> Verdict:
        for id in [id for id, until in self._held_until.items() if until <= self._now()]:
            del self._keys[id], self._held_until[id]
        if claim.id not in self._keys:
            if len(self._keys) >= self._most:
                return "full"
            await self._save({**self._keys, claim.id: claim.key})
        elif self._keys[claim.id] != claim.key:
            return "taken"
        self._held_until.pop(claim.id, None)
        return "granted"

    def hold(self, id: str) -> None:
        self._held_until[id] = self._now() + self._hold_seconds

    async def release(self, id: str) -> None:
        await self._save({other: key for other, key in self._keys.items() if other != id})
        self._held_until.pop(id, None)

    async def _save(self, keys: dict[str, str]) -> None:
        try:
            await asyncio.to_thread(self._write, msgspec.json.encode(keys))
        except OSError as error:
            raise StorageError(f"{self._path} cannot be written: {error.strerror}") from None
        self._keys = keys

    def _write(self, content: bytes) -> None:
        draft = self._path.with_suffix(".tmp")
        draft.unlink(missing_ok=True)
        files.create_private(draft)
        draft.write_bytes(content)
        files.replace(draft, self._path)
