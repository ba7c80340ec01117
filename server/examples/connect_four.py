"""Connect Four. Host it with: gamenight serve --game connect_four.py"""

from gamenight.kit import NOBODY, Chance, Ended, Fact, Facts, Game, Move, Seat, State, Turn, View
from gamenight.kit import Cell, Grid, Layout, Names
from gamenight.kit import Memory, Options

COLUMNS, ROWS = range(1, 8), range(1, 7)
Discs = dict[tuple[int, int], Seat]  # by column and row; row 1 is at the bottom


class Board(State):
    discs: Discs = {}


def landing(discs: Discs, column: int) -> tuple[int, int]:
    return column, 1 + sum((column, row) in discs for row in ROWS)


class Dropped(Fact[Board], tag="dropped"):
    seat: Seat
    column: int

    def apply(self, board: Board) -> None:
        board.discs[landing(board.discs, self.column)] = self.seat


class Drop(Move):
    """Drop a disc into a column, 1 to 7."""

    column: int


def decide(board: Board, seat: Seat, move: Drop, chance: Chance) -> Facts[Board]:
    yield Dropped(seat, move.column)
    if has_four(board.discs, seat):
        yield Ended(winners=[seat])
    elif len(board.discs) == len(COLUMNS) * len(ROWS):
        yield Ended(winners=[])
    else:
        yield Turn(board.after(seat))


def has_four(discs: Discs, seat: Seat) -> bool:
    own = {place for place, owner in discs.items() if owner == seat}
    return any(
        {(column + 2 * right, row + 2 * up), (column + 3 * right, row + 3 * up)} <= own
        for column, row in own
        for right, up in ((1, 0), (0, 1), (1, 1), (1, -1))
        if (column + right, row + up) in own
    )


class BoardView(View):
    rows: list[list[Seat]]  # top row first; an empty place is 0
    last: Dropped | None
    legal: list[Drop]


def view(board: Board, seat: Seat) -> BoardView:
    drops = [Dropped(owner, column) for (column, _), owner in board.discs.items()]
    return BoardView(
        rows=[[board.discs.get((column, row), NOBODY) for column in COLUMNS] for row in ROWS[::-1]],
        last=drops[-1] if drops else None,
        legal=[Drop(column) for column in COLUMNS if (column, ROWS[-1]) not in board.discs],
    )


def layout(view: BoardView, names: Names) -> Layout:
    rows = [
        [Cell(seat=owner, move=Drop(column)) for column, owner in enumerate(row, 1)]
        for row in view.rows
    ]
    news = f"{names[view.last.seat]} drops in column {view.last.column}." if view.last else ""
    return Layout([Grid(rows, shape="round")], prompt="Pick a column", news=news)


def sample(view: BoardView, seen: object, chance: Chance) -> Board:
    discs = {(x, y): owner for x in COLUMNS for y in ROWS if (owner := view.rows[-y][x - 1])}
    board = Board(options=Options(), seats=2, turn=len(discs) % 2 + 1, discs=discs)
    if last := view.last:
        del discs[last.column, landing(discs, last.column)[1] - 1]
        last.apply(board)  # `view` takes the newest disc for the last move
        won, full = has_four(discs, last.seat), all(view.rows[0])
        board.winners = [last.seat] if won else [] if full else None
    return board


def smart(view: BoardView, chance: Chance, memory: Memory) -> Drop:
    """Wins if it can, and blocks if it must."""
    board = sample(view, (), chance)
    for seat in board.turn, board.after(board.turn):
        for move in view.legal:
            if has_four(board.discs | {landing(board.discs, move.column): seat}, seat):
                return move
    return chance.choice(view.legal)


GAME = Game(
    id="connect4",
    title="Connect Four",
    about="Drop your discs, and line up four first.",
    rules="""
        Take turns to drop a disc into a column. It falls to the lowest free place.

        Four of your discs in a line, across, up or diagonal, win. A full board is a draw.
    """,
    state=Board,
    decide=decide,
    view=view,
    layout=layout,
    sample=sample,
    bots={"smart": smart},
)
