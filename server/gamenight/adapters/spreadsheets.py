"""What CSV needs before a spreadsheet opens it."""

import re

CSV_ENCODING = "utf-8-sig"
"""Excel reads UTF-8 only after a byte order mark."""

# Where Excel expects semicolons, it starts a cell after each, even between quotes.
_BEFORE_A_FORMULA = re.compile(r'(?:^|(?<=;))(?=[\s"]*[-+=@－＋＝＠])')


def as_text(cell: str) -> str:
    """So that it is not run as a formula."""
    return _BEFORE_A_FORMULA.sub("'", cell)
