"""The server's background chores, on real time."""

import asyncio
import logging
import time
from typing import NoReturn

from gamenight.rooms.base.metrics import Metrics
from gamenight.storage.journal import Journal, StorageError

log = logging.getLogger(__name__)

LAG_SAMPLE_SECONDS = 0.25
PRUNE_EVERY_SECONDS = 3600
PRUNE_RETRY_SECONDS = 60


async def measure_lag(metrics: Metrics) -> NoReturn:
    while True:
        due = time.perf_counter() + LAG_SAMPLE_SECONDS
        await asyncio.sleep(LAG_SAMPLE_SECONDS)
        metrics.loop_lag.observe(max(0, time.perf_counter() - due))


async def prune_matches(journal: Journal, keep_days: float) -> NoReturn:
    while True:
        pruned, pause = 0, PRUNE_EVERY_SECONDS
        try:
            # In small batches, so that moves get their turn in between.
            while batch := await journal.prune(time.time() - keep_days * 86_400):
                pruned += batch
                await asyncio.sleep(0.01)
        except StorageError as error:
            log.warning("pruning failed", extra={"cause": str(error)})
            pause = PRUNE_RETRY_SECONDS
        if pruned:
            log.info("matches pruned", extra={"count": pruned})
        await asyncio.sleep(pause)
