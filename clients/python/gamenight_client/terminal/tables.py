"""Any game's table and events as text. `names[0]` is seat 1's."""

from collections.abc import Iterable
from typing import Any

from rich.console import RenderableType

from gamenight.kit.terminal import harmless
from gamenight_client.games import GAMES

LOOKS = {id: game.terminal for id, game in GAMES.items() if game.terminal}


def render(game_id: str, view: Any, names: list[str]) -> RenderableType:
    return LOOKS[game_id].render(view, [harmless(name) for name in names])


def describe(game_id: str, events: Iterable[Any], names: list[str]) -> list[str]:
    """Plain sentences, not markup: print them as `Text`. Relay Sketch's events are its facts."""
    sentences = (LOOKS[game_id].sentence(event, names) for event in events)
    return [harmless(sentence) for sentence in sentences if sentence]
