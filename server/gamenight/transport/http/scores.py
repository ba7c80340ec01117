"""A finished match's scores as CSV, for a spreadsheet."""

import csv
import io
import re
from collections.abc import Sequence

# Where Excel expects semicolons, it starts a cell after each, even between quotes.
_BEFORE_A_FORMULA = re.compile(r'(?:^|(?<=;))(?=[\s"]*[-+=@－＋＝＠])')


def scores_csv(names: Sequence[str], scores: Sequence[float]) -> bytes:
    rows = csv.writer(file := io.StringIO())
    rows.writerow(["rank", "name", "score"])
    ranks: dict[float, int] = {}
    players = sorted(zip(names, scores, strict=True), key=lambda player: -player[1])
    for count, (name, score) in enumerate(players, 1):
        as_text = _BEFORE_A_FORMULA.sub("'", name)
        rows.writerow([ranks.setdefault(score, count), as_text, f"{score:.15g}"])
    # Excel reads UTF-8 only after a byte order mark.
    return file.getvalue().encode("utf-8-sig")
