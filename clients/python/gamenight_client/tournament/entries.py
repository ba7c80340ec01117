"""The bots of a tournament's command line, with their names."""

import os
from collections.abc import Sequence
from typing import NamedTuple

from gamenight.adapters.terminal import harmless
from gamenight.engine.game import AnyGame
from gamenight_client.errors import GameNightError
from gamenight_client.programs.commands import command_of


class Entry(NamedTuple):
    spec: str
    given_name: str
    """Its NAME, or else its spec."""
    place: int
    """On the command line."""
    name: str
    """Safe to print, and nobody else's."""


def read_entries(game: AnyGame, arguments: Sequence[str]) -> list[Entry]:
    """Sorted, so that nothing after this depends on the order of the command line."""
    named = [_name_and_spec(game, argument) for argument in arguments]
    _check_specs(game, [spec for _, spec in named])
    names = distinct_names([name for name, _ in named])
    return sorted(Entry(spec, name, n, names[n]) for n, (name, spec) in enumerate(named))


def _name_and_spec(game: AnyGame, argument: str) -> tuple[str, str]:
    """A command or a path may have an `=` of its own, as `runs/rate=0.1/bot.py` has."""
    name, equals, spec = argument.partition("=")
    if not equals or _exists(game, argument) or (os.sep in name and not _exists(game, spec)):
        return argument, argument
    if not (name.strip() and spec):
        raise GameNightError(f"NAME=BOT needs both a name and a bot, unlike {argument!r}.")
    return name.strip(), spec


def _exists(game: AnyGame, spec: str) -> bool:
    file = spec if spec.endswith(".py") else spec.rpartition(":")[0]
    is_file = os.path.isfile(file)  # noqa: PTH113, since Path's raises for some names
    return spec.startswith("cmd:") or spec in game.bots or is_file


def _check_specs(game: AnyGame, specs: Sequence[str]) -> None:
    """Only their form: a file or a program that does not load is that bot's own fault."""
    if len(specs) < 2:
        raise GameNightError("A tournament takes two bots or more.")
    for spec in specs:
        is_file = spec.endswith(".py") or spec.rpartition(":")[0].endswith(".py")
        if not (command_of(spec) or is_file or spec in game.bots):
            known = ", ".join(game.bots)
            raise GameNightError(
                f"There is no bot {spec!r}: name one of {known}, file.py:function or cmd:COMMAND."
            )


def distinct_names(given: Sequence[str]) -> list[str]:
    """Safe to print. Equal ones get their place on the command line, as in the arena."""
    names = [harmless(name) for name in given]
    while len(set(names)) < len(names):
        names = [
            f"{name} (#{n})" if names.count(name) > 1 else name for n, name in enumerate(names, 1)
        ]
    return names
