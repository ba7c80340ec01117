"""Wins if it can, blocks if it must, and otherwise takes the cell on most lines."""

from gamenight_client.tictactoe import LINES, Mark, View


def bot(view: View) -> Mark:
    rival = "o" if view.mark == "x" else "x"

    def worth(move: Mark) -> tuple[bool, bool, int]:
        lines = [[view.cells[cell] for cell in line] for line in LINES if move.cell in line]
        wins = any(line.count(view.mark) == 2 for line in lines)
        blocks = any(line.count(rival) == 2 for line in lines)
        return wins, blocks, len(lines)

    return max(view.legal, key=worth)
