"""Bots as the command line names them."""

from collections.abc import Sequence

from gamenight.adapters.terminal import harmless
from gamenight.engine.game import AnyGame
from gamenight_client.errors import GameNightError
from gamenight_client.programs.commands import command_of


def check_specs(game: AnyGame, specs: Sequence[str]) -> None:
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


def distinct_names(specs: Sequence[str]) -> list[str]:
    """Safe to print. Equal ones get their place on the command line, as in the arena."""
    names = [harmless(spec) for spec in specs]
    while len(set(names)) < len(names):
        names = [
            f"{name} (#{n})" if names.count(name) > 1 else name for n, name in enumerate(names, 1)
        ]
    return names
