"""Tic-tac-toe as text. Cells are numbered 1 to 9, row by row."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from gamenight.adapters.terminal import Choice, Question, TextTable, player, plural
from gamenight.games.tictactoe.rules import Marked, MatchEnded, View

_STYLES = {"x": "bold bright_red", "o": "bold bright_cyan", "": "dim"}
_PLACES = (
    *("top left", "top", "top right"),
    *("left", "centre", "right"),
    *("bottom left", "bottom", "bottom right"),
)


def _board(cells: list[str]) -> Text:
    marks = [Text(f" {mark.upper() or n} ", _STYLES[mark]) for n, mark in enumerate(cells, 1)]
    return Text("\n---+---+---\n").join(Text("|").join(marks[n : n + 3]) for n in (0, 3, 6))


def render(view: View, names: list[str]) -> RenderableType:
    seats = Table.grid(padding=(0, 2))
    for seat, (mark, wins) in enumerate(zip(view.marks, view.wins, strict=True), 1):
        who = player(names, seat, view.seat, seat == view.turn)
        seats.add_row(who, Text(mark.upper(), _STYLES[mark]), plural(wins, "win"))
    goal = Text(f"First to {plural(view.wins_needed, 'win')}; {plural(view.ties, 'tie')} so far.")
    if not view.last_match or any(view.cells):
        return Group(seats, goal, _board(view.cells))
    # The move that ends a board also clears it, so it would never be seen.
    boards = Table.grid(padding=(0, 6))
    boards.add_row("Last board", "Next board")
    boards.add_row(_board(view.last_match.cells), _board(view.cells))
    return Group(seats, goal, boards)


def sentence(event: object, names: list[str]) -> str:
    match event:
        case Marked(seat, cell):
            return f"{names[seat - 1]} marks {cell + 1} ({_PLACES[cell]})."
        case MatchEnded(winner=winner):
            return f"{names[winner - 1]} takes the board." if winner else "The board is a tie."
    return "The game starts again."


def question(view: View, names: list[str]) -> Question:
    choices = [Choice(str(move.cell + 1), _PLACES[move.cell], move) for move in view.legal]
    return Question(f"Your turn, as {view.mark.upper()}", choices)


TERMINAL = TextTable(render, sentence, question, redraws=True)
