"""A `TableView` as text. Every word in it is the game's, so none is trusted with the terminal."""

from collections.abc import Callable
from itertools import zip_longest
from math import isfinite
from string import ascii_uppercase

from msgspec.structs import replace
from rich import box
from rich.columns import Columns
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from gamenight.adapters.terminal import harmless, player
from gamenight.engine.tables import Made, TableArea, TableBar, TableCell, TableView
from gamenight.kit.rules import Seat
from gamenight_client.terminal.moves import move_keys

# In the browser's order. The symbols alone tell the seats apart.
_SEAT_COLOURS = ("bright_red", "bright_blue", "bright_green", "bright_yellow", "magenta", "cyan")
_SYMBOLS = "●▲■◆★▼" + ascii_uppercase
_COLOURS = {
    "red": "red",
    "orange": "dark_orange",
    "yellow": "yellow",
    "green": "green",
    "blue": "blue",
    "purple": "magenta",
    "grey": "bright_black",
}
_BAR_WIDTH = 16
_MOST_LISTED = 12
"""More players than that would push the table off the screen."""
_HIDDEN = "(hidden by the host)"
# A rounded edge, and no lines between the cells.
_FRAME = box.Box("╭──╮\n│  │\n│  │\n│  │\n│  │\n│  │\n│  │\n╰──╯\n")

Locate = Callable[[str], str]
"""From a picture's path on the server to where the reader can open it."""


class Drawing:
    """For rich to print. `names[0]` is seat 1's."""

    def __init__(
        self, table: TableView, names: list[str], viewer: Seat, locate: Locate = str
    ) -> None:
        # A replay's names include those who have yet to join.
        self._names = names[: len(table.notes) or None]
        self._table, self._viewer, self._locate = table, viewer, locate

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        table, pen = self._table, _Pen(console, move_keys(self._table), self._locate)
        if table.news:
            yield Text(harmless(table.news))
        if phase := table.phase:
            kind = " (a pause)" * phase.pause + " (secret)" * phase.secret
            yield Text(harmless(f"Phase: {phase.name}{kind}"), "dim")
        players = Table.grid(padding=(0, 2))
        seats = range(1, len(self._names) + 1)
        is_crowd = len(seats) > _MOST_LISTED
        for seat in (each for each in seats if not is_crowd or each == self._viewer):
            who = player(self._names, seat, self._viewer, seat in table.awaited)
            note = table.notes[seat - 1] if seat <= len(table.notes) else ""
            players.add_row(who, pen.piece(seat), Text(harmless(note)))
        yield players
        if is_crowd:
            yield Text(f"{len(seats)} are playing.", "dim")
        for area in table.areas:
            yield from self._area(area, pen)

    def _area(self, area: TableArea, pen: "_Pen") -> RenderResult:
        title = _words(area.title, area.made)
        if area.shape == "paragraph":
            yield Text(f"{self._name(area.seat)}: {title}" if area.seat else title)
        elif title:
            yield Text(title, "bold")
        match area.shape:
            case "square" | "round" | "card":
                yield pen.area(area)
            case "choices":
                yield pen.choices(area.rows[0])
            case "strip":
                for cell in area.rows[0]:
                    step = pen.picture(cell.picture) if cell.picture else Text()
                    step.append(_words(cell.text, cell.made))
                    yield step if not cell.seat else self._signed(step, cell.seat)
            case "picture" if area.picture:
                yield pen.picture(area.picture)
            case "bars":
                yield pen.bars([self._with_author(bar) for bar in area.bars])
            case "ranking":
                yield pen.bars(area.bars)
            case "answered" if (phase := self._table.phase) and not phase.pause:
                count = len(phase.done)
                yield Text(f"{count} of {count + len(self._table.awaited)} are done.", "dim")

    def _signed(self, words: Text, seat: Seat) -> Text:
        name = f"{self._name(seat)}: "
        return Text.assemble(name, words, no_wrap=words.no_wrap, overflow=words.overflow)

    def _with_author(self, bar: TableBar) -> TableBar:
        text, name = _words(bar.text, bar.made), self._name(bar.seat)
        return replace(bar, text=f"{name}: {text}" if bar.seat and text != name else text)

    def _name(self, seat: Seat) -> str:
        return self._names[seat - 1] if 0 < seat <= len(self._names) else f"Seat {seat}"


class _Pen:
    """Draws with what this terminal has: its width, and colours and symbols or none."""

    def __init__(self, console: Console, keys: dict[int, str], locate: Locate) -> None:
        self._keys, self._width, self._locate = keys, console.width, locate
        self._has_colour = bool(console.color_system) and not console.no_color
        plain = console.options.ascii_only
        self._symbols, self._empty = (ascii_uppercase, ".") if plain else (_SYMBOLS, "·")
        self._block = "#" if plain else "█"

    def piece(self, seat: Seat) -> Text:
        colour = _SEAT_COLOURS[(seat - 1) % len(_SEAT_COLOURS)]
        return Text(self._symbols[(seat - 1) % len(self._symbols)], f"bold {colour}")

    def area(self, area: TableArea) -> RenderableType:
        if not any(area.rows):
            return Text("none", "dim")
        cells = [cell for row in area.rows for cell in row]
        pictures = [self.picture(cell.picture) for cell in cells if cell.picture]
        if area.shape == "card":
            return Group(Columns(list(map(self._card, cells)), padding=0), *pictures)
        return Group(self._grid(area), *pictures)

    def picture(self, url: str) -> Text:
        """On one line however long, so that it can be opened."""
        return Text(harmless(f"Picture: {self._locate(url)}"), no_wrap=True, overflow="ignore")

    def choices(self, cells: list[TableCell]) -> RenderableType:
        lines = []
        for cell in cells:
            lines.append(Text.assemble((f"{self._key(cell):>3}  ", "bold"), self._face(cell)))
            if cell.picture:
                lines.append(self.picture(cell.picture))
        return Group(*lines)

    def bars(self, bars: list[TableBar]) -> RenderableType:
        longest = max((bar.value for bar in bars if isfinite(bar.value)), default=0)
        rows = Table.grid(padding=(0, 2))
        for bar in bars:
            length = round(_BAR_WIDTH * bar.value / longest) if 0 < bar.value <= longest else 0
            rows.add_row(
                Text(f"{f'{bar.place}. ' if bar.place else ''}{harmless(bar.text)}"),
                Text(self._block * length, _COLOURS[bar.colour] if bar.colour else ""),
                Text(f"{bar.value:.10g}{' *' * bar.marked}"),
                style="bold" if bar.marked else "",
            )
        return rows

    def _key(self, cell: TableCell) -> str:
        return "" if cell.move is None else self._keys[cell.move]

    def _face(self, cell: TableCell) -> Text:
        parts = [self.piece(cell.seat)] if cell.seat else []
        if cell.colour and not self._has_colour:
            parts.append(Text(cell.colour))
        if words := _words(cell.text, cell.made):
            parts.append(Text(words))
        if cell.marked:
            parts.append(Text("(your pick)", "bold"))
        return Text(" ").join(parts)

    def _card(self, cell: TableCell) -> RenderableType:
        """Its key is written into its lower edge."""
        face, key = self._face(cell), self._key(cell)
        colour = _COLOURS[cell.colour] if cell.colour else ""
        face.style, face.justify = f"bold {colour}", "center"
        return Panel(
            face,
            box.ROUNDED,
            subtitle=Text(key, "bold") if key else None,
            width=min(self._width, max(face.cell_len + 4, len(key) + 6, 7)),
            border_style=colour or "dim",
        )

    def _grid(self, area: TableArea) -> RenderableType:
        heads = self._column_keys(area)
        rows = [[self._square(cell, show_key=not heads) for cell in row] for row in area.rows]
        columns = max(map(len, rows))
        size = max(each.cell_len for row in (*rows, heads) for each in row)
        roomy = columns * (size + 3) + 1 <= self._width
        ruled = roomy and area.shape == "square"
        grid = Table(
            box=box.SQUARE if ruled else _FRAME if roomy else None,
            show_header=False,
            show_lines=ruled,
            border_style="dim",
            padding=(0, 1) if roomy else (0, 1, 0, 0),
        )
        for _ in range(columns):
            grid.add_column(justify="center", min_width=size, overflow="fold")
        for row in rows:
            grid.add_row(*row)
        if not heads:
            return grid
        for head in heads:
            head.align("center", size)
        margin, gap = ("  ", "   ") if roomy else ("", " ")
        return Group(Text(margin) + Text(gap).join(heads), grid)

    def _column_keys(self, area: TableArea) -> list[Text]:
        """Where each move takes a whole column, its key stands above that column."""
        keys = [{self._key(cell) for cell in column} for column in _columns(area)]
        if len(area.rows) < 2 or any(len(each) > 1 for each in keys) or set().union(*keys) == {""}:
            return []
        return [Text(key, "bold") for (key,) in keys]

    def _square(self, cell: TableCell, show_key: bool) -> Text:
        face, key = self._face(cell), self._key(cell) if show_key else ""
        if not face:
            face = Text(key or self._empty, "dim")
        elif key:
            face.append(f" ({key})", "dim")
        if cell.colour:
            face.style = f"bright_white on {_COLOURS[cell.colour]}"
        return face


def _words(text: str, made: Made | None) -> str:
    return _HIDDEN if made == "hidden" else harmless(text)


def _columns(area: TableArea) -> list[tuple[TableCell, ...]]:
    return list(zip_longest(*area.rows, fillvalue=TableCell()))
