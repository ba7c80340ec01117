"""Shows a bot's or a game's author the part of a failure that is theirs."""

import asyncio
import os
import traceback

import gamenight_client
from gamenight import adapters, engine, kit
from gamenight.kit.errors import GameBug
from gamenight_client.programs.program import ProgramFailed

_PLUMBING = tuple(
    package.__path__[0] + os.sep for package in (gamenight_client, kit, engine, adapters, asyncio)
)


class Forfeit(Exception):
    """Raised in a bot's place: it loses the game, for the reason given."""


def authors_traceback(error: BaseException) -> str:
    if isinstance(error, Forfeit):
        return str(error)
    if isinstance(error, ProgramFailed):
        return error.report
    if isinstance(error, GameBug):
        cause = f"{authors_traceback(error.__cause__)}\n" if error.__cause__ else ""
        return f"{cause}{error}"
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(_PLUMBING)]
    return "".join(report.format()).rstrip()
