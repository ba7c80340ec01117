"""What a table looks like, as data. The browser and the terminal draw it."""

from collections.abc import Mapping, Sequence
from typing import Literal

import msgspec

from gamenight.kit.rules import NOBODY, Frozen, Move, Seat, View

Names = Mapping[Seat, str]
Colour = Literal["red", "orange", "yellow", "green", "blue", "purple", "grey"]


class Cell(Frozen):
    """A square or a card. Tapping it makes `move`, whenever that is legal."""

    text: str = ""
    move: Move | None = None
    seat: Seat = NOBODY
    """Whose it is. It is drawn as that player's piece."""
    colour: Colour | None = None
    label: str = ""
    """What a screen reader or a terminal's menu calls it, if not its move or its text."""


class Grid(Frozen):
    """A board, top row first."""

    rows: Sequence[Sequence[Cell]]
    title: str = ""
    shape: Literal["square", "round"] = "square"


class Row(Frozen):
    """Cards or dice side by side. A long row wraps."""

    cells: Sequence[Cell]
    title: str = ""


class Layout(Frozen):
    """A legal move that no cell makes gets a button."""

    areas: Sequence[Grid | Row] = ()
    prompt: str = ""
    """What the player on turn is to do."""
    news: str = ""
    """What has just happened, as a sentence for the log."""
    notes: Mapping[Seat, str] = {}
    """A few words beside a player's name, such as a score."""


class TableCell(Frozen, omit_defaults=True):
    """`move` is an index into `legal`."""

    text: str = ""
    move: int | None = None
    seat: Seat = NOBODY
    colour: Colour | None = None
    label: str = ""


class TableArea(Frozen):
    shape: Literal["square", "round", "card"]
    title: str
    rows: list[list[TableCell]]


class TableButton(Frozen):
    label: str
    move: int


class TableView(Frozen):
    """A `Layout` as clients get it. `notes[0]` is seat 1's."""

    areas: list[TableArea]
    buttons: list[TableButton]
    prompt: str
    news: str
    notes: list[str]
    awaited: list[Seat]


def table_view(
    layout: Layout, legal: Sequence[Move], seats: int, awaited: Sequence[Seat]
) -> TableView:
    # Keyed by their JSON, since a move that holds a list cannot be hashed.
    key = msgspec.json.encode
    numbers: dict[bytes, int] = {}
    for number, move in enumerate(legal):
        numbers.setdefault(key(move), number)  # two equal cards may list one move twice
    on_cells = set()

    def drawn(cell: Cell) -> TableCell:
        number = numbers.get(key(cell.move)) if cell.move else None
        on_cells.add(number)
        label = cell.label or ("" if number is None else str(cell.move))
        return TableCell(cell.text, number, cell.seat, cell.colour, label)

    areas = [
        TableArea(area.shape, area.title, [list(map(drawn, row)) for row in area.rows])
        if isinstance(area, Grid)
        else TableArea("card", area.title, [list(map(drawn, area.cells))])
        for area in layout.areas
    ]
    buttons = [TableButton(str(legal[n]), n) for n in numbers.values() if n not in on_cells]
    notes = [layout.notes.get(seat, "") for seat in range(1, seats + 1)]
    return TableView(areas, buttons, layout.prompt, layout.news, notes, list(awaited))


def plain_layout(view: View, names: Names) -> Layout:
    """For a game that describes no table: each field of the view under its name."""
    fields: dict[str, object] = msgspec.to_builtins(view, str_keys=True)
    return Layout([_plain_area(name, value) for name, value in fields.items() if name != "legal"])


def _plain_area(name: str, value: object) -> Grid | Row:
    title = name.replace("_", " ").capitalize()
    items = value if isinstance(value, list | tuple) else [value]
    rows = [row for row in items if isinstance(row, list | tuple)]
    if rows and len(rows) == len(items):
        return Grid([[Cell(_plain_text(each)) for each in row] for row in rows], title)
    return Row([Cell(_plain_text(each)) for each in items], title)


def _plain_text(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key}: {_plain_text(each)}" for key, each in value.items())
    return "" if value is None else str(value)
