"""Any game as text: by its own `TextTable` if it has one, and otherwise from its `TableView`.

`names[0]` is seat 1's.
"""

from collections.abc import Iterable, Sequence

from rich.console import RenderableType

from gamenight.adapters.terminal import Question, harmless
from gamenight.engine.game import AnyGame
from gamenight.engine.tables import TableView, plain_layout, table_view
from gamenight.engine.texts import Reader
from gamenight.kit.rules import Options, Seat, State, View
from gamenight_client.terminal.drawing import Drawing, Locate
from gamenight_client.terminal.moves import move_menu


def render(
    game: AnyGame,
    view: View,
    table: TableView | None,
    names: list[str],
    viewer: Seat,
    locate: Locate = str,
) -> RenderableType:
    names = [harmless(name) for name in names]
    if game.protocol.terminal:
        return game.protocol.terminal.render(view, names)
    return Drawing(table or _plain_table(game, view), names, viewer, locate)


def describe(game: AnyGame, events: Iterable[object], names: list[str]) -> list[str]:
    """Plain sentences, not markup: print them as `Text`. A `TableView` brings its own news."""
    if game.protocol.terminal is None:
        return []
    sentences = (game.protocol.terminal.sentence(event, names) for event in events)
    return [harmless(sentence) for sentence in sentences if sentence]


def new_lines(before: TableView | None, now: TableView | None) -> list[str]:
    """What the reader's log has gained."""
    count = now.told - (before.told if before else 0) if now else 0
    return [harmless(line) for line in now.log[-count:]] if now and count > 0 else []


def ranking(scores: Sequence[float] | None, names: list[str]) -> list[str]:
    """The best first. Equal scores share a place."""
    ranked = sorted(zip(scores or (), names, strict=False), key=lambda pair: -pair[0])
    points = [score for score, _ in ranked]
    return [harmless(f"{points.index(score) + 1}. {name}: {score:.10g}") for score, name in ranked]


def question(game: AnyGame, view: View, table: TableView | None, names: list[str]) -> Question:
    if game.protocol.terminal and game.protocol.terminal.question:
        return game.protocol.terminal.question(view, [harmless(name) for name in names])
    return move_menu(table or _plain_table(game, view), view.legal)


def hideable(table: TableView | None) -> list[dict[str, str]]:
    """A request for `room:hide` for each text or picture of a player's that is on the table."""
    shown = []
    for area in table.areas if table else ():
        shown.append((area.made, area.title, area.picture))
        shown += [(cell.made, cell.text, cell.picture) for row in area.rows for cell in row]
        shown += [(bar.made, bar.text, "") for bar in area.bars]
    return [
        {"picture": url} if url else {"text": text} for made, text, url in shown if made == "shown"
    ]


def redraws(game: AnyGame) -> bool:
    """Whether the table is shown after every move, and not only on the player's turn."""
    return game.protocol.terminal is None or game.protocol.terminal.redraws


def _plain_table(game: AnyGame, view: View) -> TableView:
    """For a game that leaves all drawing to clients of its own."""
    nobody = State(options=Options(), seats=0, winners=[])
    return table_view(plain_layout(view, {}), view.legal, nobody, game.texts, Reader(), {})
