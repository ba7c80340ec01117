"""`gamenight restore`."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from gamenight.cli.options import DEFAULT_DATA, DataOption, StoreOption, with_home
from gamenight.storage.redis import require_package
from gamenight.storage.sqlite import backup as sqlite_backup


def restore(
    file: Annotated[Path, typer.Argument(help="What `gamenight backup` wrote.")],
    data: DataOption = DEFAULT_DATA,
    redis: StoreOption = None,
) -> None:
    """Verify a backup, and put it into an empty data folder or Redis."""
    if redis:
        require_package()
        from gamenight.storage.redis import restore as into_redis

        asyncio.run(into_redis.restore(with_home(file), redis))
    else:
        sqlite_backup.restore(with_home(file), with_home(data))
    print(f"Restored {file} to {'Redis' if redis else data}.")
