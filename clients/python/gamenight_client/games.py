"""The games that a client knows: the registry's, and those in the files that it is given."""

import os
from collections.abc import Iterable
from pathlib import Path

from gamenight.engine.game import AnyGame
from gamenight.games.registry import all_games, game_in
from gamenight.kit.errors import CannotLoad
from gamenight_client.errors import GameNightError

GameName = str | os.PathLike[str]
"""A game's id, or the path of its file. Loading a file runs it, so an id that comes from a server
or from a saved match is only ever looked up in `known_games`."""


def _with_home(file: GameName) -> Path:
    """`Path.expanduser` would raise for an unknown user. Here that is a missing file."""
    return Path(os.path.expanduser(file))  # noqa: PTH111


def known_games(files: Iterable[Path] = ()) -> dict[str, AnyGame]:
    try:
        return all_games(map(_with_home, files))
    except CannotLoad as reason:
        raise GameNightError(str(reason)) from None


def game_named(name: GameName) -> AnyGame:
    if not isinstance(name, str) or name.endswith(".py"):
        file = _with_home(name)
        return known_games([file])[game_in(file).id]
    games = known_games()
    if name not in games:
        raise GameNightError(
            f"There is no game {name!r}; there are {', '.join(games)}. "
            "For a game of your own, name its FILE.py."
        )
    return games[name]


def not_hosted(game: AnyGame, url: str) -> GameNightError:
    return GameNightError(
        f"The server at {url} does not host {game.id!r}. Start it with --game FILE.py, "
        "or install the game there."
    )
