"""`gamenight backup`."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from gamenight.cli.options import DEFAULT_DATA, DataOption, StoreOption, with_home
from gamenight.storage.redis import require_package
from gamenight.storage.sqlite import backup as sqlite_backup


def backup(
    file: Annotated[Path, typer.Argument(help="The file to write.")],
    data: DataOption = DEFAULT_DATA,
    redis: StoreOption = None,
) -> None:
    """Copy the data to one file, also while a server is using it, and verify the copy."""
    if redis:
        require_package()
        from gamenight.storage.redis.backup import back_up

        asyncio.run(back_up(redis, with_home(file)))
    else:
        sqlite_backup.back_up(with_home(data), with_home(file))
    print(f"Saved {file}, from {'Redis' if redis else data}. `gamenight restore` reads it.")
