"""One node's way to Redis, and its lease."""

import asyncio
import logging
import secrets
import time
from collections.abc import Awaitable
from contextlib import suppress
from typing import Any, NamedTuple

from redis import RedisError
from redis.asyncio import Redis

from gamenight.storage.journal import Damaged, StorageError
from gamenight.storage.redis import durability, scripts
from gamenight.storage.redis.scripts import FORMAT_VERSION, PREFIX
from gamenight.storage.redis.url import pool_for

log = logging.getLogger(__name__)

LEASE_SECONDS = 4
SECURE_EVERY_SECONDS = 10
ANSWER_SECONDS = 2
PATIENT_SECONDS = 30
"""For a long reply, such as all of a room's entries."""


class Renewal(NamedTuple):
    lapsed: bool
    listing_changes: int
    owner_changes: int
    live: set[str]
    dead: list[str]
    """Nodes whose rooms wait for a new owner."""


class Connection:
    def __init__(self, url: str, *, volatile: bool = False) -> None:
        """With `volatile`, Redis is taken as it is, even if it would lose data."""
        self.redis: Any = Redis.from_pool(pool_for(url))
        self.node = secrets.token_hex(6)
        self.last_message = "0-0"
        self.in_doubt = False
        """Set when a commit has failed, and so may or may not be stored."""
        self._scripts: dict[str, Any] = {}
        self._renewed_at = self._leased_until = self._clock_offset = 0.0
        self._volatile = volatile
        self._secured_until = 0.0
        self._flushing: durability.Flushing | None = None

    async def open(self) -> None:
        await self.stored_format()
        await self._secure()
        await self.run(scripts.RAISE_FORMAT, FORMAT_VERSION)

    async def stored_format(self) -> int:
        """0 if Redis holds nothing of ours. Refuses one that this release cannot read."""
        try:
            version = await self.run(scripts.FORMAT)
        except StorageError:
            raise
        except Exception as error:  # redis-py first looks at most options when it connects
            cause = type(error).__name__
            raise StorageError(f"--redis: the URL's host or an option is bad ({cause}).") from None
        if version is None:
            raise StorageError(f"The key {PREFIX}format in Redis holds no format's number.")
        if version > FORMAT_VERSION:
            raise StorageError(
                f"The data in Redis has format {version}, and this release reads up to "
                f"{FORMAT_VERSION}: upgrade gamenight."
            )
        return int(version)

    async def _secure(self) -> None:
        """Again and again, since Redis's settings can change while it runs."""
        if self._volatile or time.monotonic() < self._secured_until:
            return
        flushing = await self.ask(durability.secure(self.redis))
        self._flushing, self._secured_until = flushing, time.monotonic() + SECURE_EVERY_SECONDS

    async def commit(self, script: str, *arguments: object) -> Any:
        """Runs a script, and returns once its writes are on the disk."""
        await self._secure()
        answer = await self.run(script, *arguments)
        if self._flushing == "when waited for":
            await self.ask(durability.wait_for_flush(self.redis))
        return answer

    async def ask(self, command: Awaitable[Any], seconds: float = ANSWER_SECONDS) -> Any:
        try:
            async with asyncio.timeout(seconds):
                return await command
        except (RedisError, OSError) as error:
            # It may come back with other settings.
            self._secured_until = 0
            # Redis quotes the arguments of a command that it lacks, even those of AUTH.
            said = str(error).partition(", with args")[0]
            cause = " ".join(said.split()).rstrip(".") or "no answer in time"
            kind = Damaged if cause.startswith("WRONGTYPE") else StorageError
            raise kind(f"Redis cannot be used: {cause}") from None

    async def run(self, script: str, *arguments: object, seconds: float = ANSWER_SECONDS) -> Any:
        if script not in self._scripts:
            self._scripts[script] = self.redis.register_script(script)
        return await self.ask(self._scripts[script](args=arguments), seconds)

    def now(self) -> int:
        """Redis's clock in milliseconds, the one that all nodes share."""
        return int(time.monotonic() * 1000 + self._clock_offset)

    def leased(self) -> bool:
        return time.monotonic() < self._leased_until

    async def renew(self) -> Renewal:
        """The lease counts as held only from `confirm` on: after a lapse, check the rooms first."""
        started = time.monotonic()
        now, lapsed, listing, owners, live, dead = await self.run(
            scripts.RENEW, self.node, LEASE_SECONDS * 1000, self.last_message
        )
        self._renewed_at = started
        # A slow reply makes the offset too small, which would only bring deadlines forward.
        if time.monotonic() - started < 0.5 or not self._clock_offset:
            self._clock_offset = now - time.monotonic() * 1000
        # By our own clock too: the renewal that found it lapsed may have lost its answer.
        lapsed = lapsed or not self.leased()
        if lapsed:
            self._leased_until = 0
        return Renewal(bool(lapsed), listing, owners, set(texts(live)), texts(dead))

    def confirm(self) -> None:
        self._leased_until = self._renewed_at + LEASE_SECONDS

    async def aclose(self) -> None:
        """Gives the lease up, so that other nodes need not wait for it to lapse."""
        self._leased_until = 0
        if self._renewed_at:
            with suppress(StorageError):
                await self.ask(
                    self.redis.zadd(f"{PREFIX}nodes", {self.node: self.now() - 1000}), 0.5
                )
        await self.redis.aclose()


def texts(values: list[bytes]) -> list[str]:
    return [value.decode(errors="replace") for value in values]
