"""What to type for each move of a `TableView`. A move is its index in `legal`."""

import re
from collections.abc import Sequence

from gamenight.adapters.terminal import Choice, Question, harmless
from gamenight.engine.tables import TableView
from gamenight.kit.rules import Move
from gamenight_client.terminal.filling import Filling

_ONE_NUMBER = re.compile(r"[^\d-]*(0|[1-9][0-9]{0,8})\D*")


def move_menu(table: TableView, legal: Sequence[Move]) -> Question:
    labels = _labels(table)
    asks = (area.ask for area in table.areas if area.ask)
    fillings = {ask.move: Filling(legal[ask.move], ask.blanks, ask.suggestion) for ask in asks}
    choices = [
        Choice(key, harmless(labels[move]), fillings.get(move) or legal[move])
        for move, key in move_keys(table).items()
    ]
    return Question(harmless(table.prompt) or "Your turn", choices)


def move_keys(table: TableView) -> dict[int, str]:
    """Moves that are told apart by a number, as "Drop 4" is, keep that number when others are no
    longer legal. Any others are counted from 1."""
    labels = _labels(table)
    found = {move: _ONE_NUMBER.fullmatch(label) for move, label in labels.items()}
    numbers = {move: match[1] for move, match in found.items() if match}
    if len(set(numbers.values())) == len(labels):
        return dict(sorted(numbers.items(), key=lambda pair: int(pair[1])))
    return {move: str(key) for key, move in enumerate(labels, 1)}


def _labels(table: TableView) -> dict[int, str]:
    """In the order in which they are drawn."""
    labels: dict[int, str] = {}
    for area in table.areas:
        if area.ask:
            labels.setdefault(area.ask.move, area.ask.button)
        for cell in (cell for row in area.rows for cell in row):
            if cell.move is not None:
                words = cell.text if area.shape == "choices" else ""
                labels.setdefault(cell.move, words or cell.label)
    return labels | {button.move: button.label for button in table.buttons}
