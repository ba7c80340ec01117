"""Makes sure that what Redis has answered for is on its disk, and stays there."""

import logging
from typing import Any, Literal

from redis import ResponseError

from gamenight.storage.journal import StorageError
from gamenight.storage.redis.scripts import PREFIX

log = logging.getLogger(__name__)

Flushing = Literal["before it answers", "when waited for"]

_FLUSH_EVERY_WRITE = {"appendfsync": "always", "no-appendfsync-on-rewrite": "no"}
_FLUSH_MS = 1800
_OR_ACCEPT = "or accept the risk with --redis-volatile"


async def secure(redis: Any) -> Flushing:
    """Refuses a Redis that would lose data."""
    # Not CONFIG, which most managed services refuse.
    try:
        info = await redis.info("persistence") | await redis.info("memory")
    except ResponseError:
        raise StorageError(
            f"Redis refuses INFO, which tells whether it keeps its data. Allow that, {_OR_ACCEPT}."
        ) from None
    if not info.get("aof_enabled"):
        raise StorageError(
            "Redis has no append-only file, so its crash would lose rooms and matches. "
            f"Set `appendonly yes` and `appendfsync always` there, {_OR_ACCEPT}."
        )
    # The policies `volatile-*` evict only keys that expire.
    if (policy := str(info.get("maxmemory_policy"))).startswith("allkeys"):
        raise StorageError(
            f"Redis may evict rooms and matches, since its maxmemory-policy is {policy}. "
            f"Set it to noeviction, {_OR_ACCEPT}."
        )
    if await _have_every_write_flushed(redis):
        return "before it answers"
    try:
        await redis.execute_command("WAITAOF", 0, 0, 1)
    except ResponseError:
        raise StorageError(
            "Redis has neither CONFIG nor WAITAOF, so nothing shows that a move is on its disk. "
            f"Allow CONFIG or use version 7.2, {_OR_ACCEPT}."
        ) from None
    return "when waited for"


async def _have_every_write_flushed(redis: Any) -> bool:
    """Waiting for the flush of `appendfsync everysec` instead would cost a move up to a second."""
    try:
        for name, wanted in _FLUSH_EVERY_WRITE.items():
            found = list((await redis.config_get(name)).values())
            if found not in ([wanted], [wanted.encode()]):
                await redis.config_set(name, wanted)
                log.warning("Redis is set to `%s %s`, so that an ack is on its disk", name, wanted)
    except ResponseError:
        return False
    return True


async def wait_for_flush(redis: Any) -> None:
    """WAITAOF covers the file up to its own connection's last write, so one is sent with it."""
    pipeline = redis.pipeline(transaction=False)
    pipeline.set(f"{PREFIX}probe", "", ex=1).execute_command("WAITAOF", 1, 0, _FLUSH_MS)
    _, (flushed, _) = await pipeline.execute()
    if not flushed:
        raise StorageError("Redis has not flushed its append-only file in time")
