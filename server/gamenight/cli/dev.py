"""`serve --dev`: watches a game's files, and restarts `dev_server` after each save."""

import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from gamenight.cli.restarting import Process, lasting_port, restart_on_edits, running, until_stopped
from gamenight.settings import Settings

TEXTS = "texts"
# Not every file: a game that writes a log beside itself would restart for ever.
SUFFIXES = {".py", ".json", ".toml", ".yaml", ".yml", ".txt", ".csv", ".tsv", ".xlsx", ".png"}


class Launch(msgspec.Struct):
    """What `dev_server` is told, in the variable `LAUNCH`."""

    settings: Settings
    lan: bool
    first: bool


LAUNCH = "_GAMENIGHT_LAUNCH"


def develop(settings: Settings, lan: bool) -> int:
    """Serves until asked to stop. Returns the exit status."""
    settings = replace(settings, port=lasting_port(settings.port))
    homes, data = {file.resolve().parent for file in settings.games}, settings.data.resolve()

    def start(first: bool) -> AbstractContextManager[Process]:
        launch = msgspec.json.encode(Launch(settings, lan, first), enc_hook=str).decode()
        # With -P, an author's random.py in the working folder hides nothing.
        command = sys.executable, "-P", "-m", "gamenight.cli.dev_server"
        return running(*command, env=os.environ | {LAUNCH: launch})

    def folders() -> list[Path]:
        return [folder for home in homes for folder in folders_of(home)]

    def counts(path: Path) -> bool:
        return is_source(path) and (path.suffix == ".py" or path.parent != data)

    with until_stopped():
        return restart_on_edits(start, folders, counts)
    return 0


def folders_of(home: Path) -> Iterator[Path]:
    """A game's folder, its texts and its packages. Not all below it: it may be a home folder."""
    yield from (home, home / TEXTS)
    for package in home.glob("*/__init__.py"):
        yield from folders_of(package.parent)


def is_source(path: Path) -> bool:
    is_hidden = path.name.startswith((".", "~"))  # as are editors' locks and drafts
    return (path.suffix in SUFFIXES or path.name == TEXTS) and not (is_hidden or _is_output(path))


def _is_output(path: Path) -> bool:
    """As with `> log.txt`."""
    with suppress(OSError):
        return any(os.path.samestat(path.stat(), os.fstat(stream)) for stream in (1, 2))
    return False
