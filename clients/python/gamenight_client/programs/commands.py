"""The name `cmd:COMMAND`."""

import shlex

from gamenight_client.errors import BotFailed


def command_of(spec: str) -> list[str] | None:
    """The words of a `cmd:` bot."""
    if not spec.startswith("cmd:"):
        return None
    try:
        words = shlex.split(spec.removeprefix("cmd:"))
    except ValueError as error:
        raise BotFailed(f"Cannot read the command of {spec!r}: {error}.") from None
    if not words:
        raise BotFailed("cmd: needs a command, as in 'cmd:node bot.js'.")
    return words
