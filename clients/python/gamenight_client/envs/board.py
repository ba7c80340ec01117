"""An encoding for a game that gives none, read from the board in its layout."""

import msgspec

from gamenight.engine.game import AnyGame
from gamenight.kit import Cell, Encoding, Grid, Move, View
from gamenight_client.errors import GameNightError


def board_encoding(game: AnyGame, opening: View) -> Encoding[Move, View]:
    """Observes whose piece each cell holds. The actions are the moves of the opening board's cells,
    then the game's moves that have no fields."""
    seats = range(1, max(game.seats) + 1)
    names = {seat: f"Seat {seat}" for seat in seats}

    def refuse(reason: str) -> GameNightError:
        return GameNightError(
            f"{game.title} needs an encoding, since {reason}. Give one to Game() or to this call, "
            "as encoding=gamenight.kit.Encoding(...)."
        )

    def cells(view: View) -> list[Cell]:
        areas = game.layout(view, names).areas if game.layout else ()
        grids = [area for area in areas if isinstance(area, Grid)]
        if not grids or len(grids) < len(areas):
            raise refuse("its layout is more than a board" if grids else "its layout has no board")
        found = [cell for grid in grids for row in grid.rows for cell in row]
        if any((cell.text or cell.colour) and not cell.seat for cell in found):
            raise refuse("its board shows more than the players' pieces")
        return found

    def observe(view: View) -> list[float]:
        board = cells(view)
        return [cell.seat == seat for seat in seats for cell in board]

    # Keyed by their JSON, since a move that holds a list cannot be hashed.
    key = msgspec.json.encode
    moves = [cell.move for cell in cells(opening) if cell.move]
    moves += [kind() for kind in game.moves if not kind.__struct_fields__]
    numbers = {move: number for number, move in enumerate(dict.fromkeys(map(key, moves)))}

    def action(view: View, move: Move) -> int:
        if (number := numbers.get(key(move))) is None:
            raise refuse(f"no cell of its opening board makes the move {move!r}")
        return number

    return Encoding(observe=observe, actions=len(numbers), action=action)
