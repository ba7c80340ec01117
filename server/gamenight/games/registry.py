"""The games on offer."""

from collections.abc import Mapping, Sequence

from gamenight.games import mankomania, sketch, tictactoe, uno
from gamenight.kit.game import Game


def all_games(word_lists: Mapping[str, Sequence[str]] | None = None) -> dict[str, Game]:
    games = (mankomania.GAME, uno.GAME, sketch.game(word_lists or {}), tictactoe.GAME)
    return {game.id: game for game in games}
