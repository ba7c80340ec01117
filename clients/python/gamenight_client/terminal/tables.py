"""Any game's table and events as text. `names[0]` is seat 1's."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from rich.console import RenderableType

from gamenight.games.mankomania import terminal as mankomania
from gamenight.games.sketch import terminal as sketch
from gamenight.games.tictactoe import terminal as tictactoe
from gamenight.games.uno import terminal as uno
from gamenight.kit.terminal import Question, harmless


class Look(NamedTuple):
    render: Callable[[Any, list[str]], RenderableType]
    sentence: Callable[[Any, list[str]], str | None]
    question: Callable[[Any], Question] | None = None


LOOKS = {
    "uno": Look(uno.render, uno.sentence, uno.question),
    "mankomania": Look(mankomania.render, mankomania.sentence, mankomania.question),
    "tictactoe": Look(tictactoe.render, tictactoe.sentence, tictactoe.question),
    "sketch": Look(sketch.render, sketch.sentence),
}


def render(game_id: str, view: Any, names: list[str]) -> RenderableType:
    return LOOKS[game_id].render(view, [harmless(name) for name in names])


def describe(game_id: str, events: Iterable[Any], names: list[str]) -> list[str]:
    """Plain sentences, not markup: print them as `Text`. Relay Sketch's events are its facts."""
    sentences = (LOOKS[game_id].sentence(event, names) for event in events)
    return [harmless(sentence) for sentence in sentences if sentence]
