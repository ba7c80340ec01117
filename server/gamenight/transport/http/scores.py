"""A finished match's scores as CSV, for a spreadsheet."""

import csv
import io
from collections.abc import Sequence

from gamenight.adapters.spreadsheets import CSV_ENCODING, as_text


def scores_csv(names: Sequence[str], scores: Sequence[float]) -> bytes:
    rows = csv.writer(file := io.StringIO())
    rows.writerow(["rank", "name", "score"])
    ranks: dict[float, int] = {}
    players = sorted(zip(names, scores, strict=True), key=lambda player: -player[1])
    for count, (name, score) in enumerate(players, 1):
        rows.writerow([ranks.setdefault(score, count), as_text(name), f"{score:.15g}"])
    return file.getvalue().encode(CSV_ENCODING)
