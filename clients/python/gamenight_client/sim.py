"""The server's own rules with no server: to step through, to copy, and to sample from a view."""

import os
import random
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

from gamenight.engine import simulation
from gamenight.engine.game import AnyGame, Game
from gamenight.engine.search import Search
from gamenight.engine.simulation import Seed
from gamenight.kit import errors
from gamenight_client.errors import GameNightError, refusal
from gamenight_client.games import GameName, game_named

__all__ = ["Search", "Simulation", "new_game", "sample", "search_bot"]


class Simulation(simulation.Simulation[Any, Any, Any]):
    """A match. An illegal move raises `IllegalMove` or `NotYourTurn`, and changes nothing."""

    def _refusal(self, reason: errors.Refused) -> Exception:
        return refusal(reason.code, reason.message)


def new_game(
    game: GameName | Game[Any, Any, Any],
    seats: int,
    options: Mapping[str, object] | None = None,
    seed: Seed = None,
) -> Simulation:
    """A match of `game`, which is an id or a FILE.py, dealt and ready for its first move."""
    try:
        return Simulation.new_game(_game(game), seats, options, seed)
    except errors.Refused as reason:
        raise refusal(reason.code, reason.message) from None


def sample(
    game: GameName | Game[Any, Any, Any],
    view: Any,
    seed: Seed = None,
    *,
    seen: Sequence[object] = (),
) -> Simulation:
    """A match that agrees with all that `view` shows, with the hidden rest dealt at random.

    `seen` are the events of the seat's views so far, in order.
    """
    try:
        return Simulation.sample(_game(game), view, seed, seen=seen)
    except errors.Refused as reason:
        raise refusal(reason.code, reason.message) from None


def search_bot(
    game: GameName | Game[Any, Any, Any], search: Search[Any] | None = None
) -> Callable[[Any, dict[str, Any]], Any]:
    """A `bot(view, memory)`. Its chance is the `random` module's, which the arena seeds."""
    if not isinstance(search, Search | None):
        raise GameNightError(f"search_bot takes a Search(...), not {errors.quoted(search)}.")
    try:
        bot = (search or Search()).bot_for(_game(game))
    except ValueError as reason:
        raise GameNightError(f"{reason}.") from None
    return lambda view, memory: bot(view, random.Random(random.getrandbits(64)), memory)


def _game(game: GameName | AnyGame) -> AnyGame:
    if isinstance(game, Game):
        return game
    if not isinstance(game, str | os.PathLike):
        raise GameNightError(f"A game is an id or a FILE.py, not {errors.quoted(game)}.")
    return (
        _game_with_id(game) if isinstance(game, str) and game.isidentifier() else game_named(game)
    )


# A search asks thousands of times a second. A path is not kept: the working folder may change.
_game_with_id = cache(game_named)
