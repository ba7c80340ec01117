"""The games, by id."""

from gamenight.games.registry import all_games
from gamenight.kit.game import AnyGame
from gamenight_client.errors import GameNightError

GAMES = all_games()


def game_named(id: str) -> AnyGame:
    if id not in GAMES:
        raise GameNightError(f"There is no game {id!r}; there are {', '.join(GAMES)}.")
    return GAMES[id]
