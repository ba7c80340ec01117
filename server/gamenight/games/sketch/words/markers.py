"""The bullets and numbers of a list, which are no part of its words."""

import re
from collections.abc import Sequence
from itertools import pairwise

_BULLET = r"(?:[-–—*+>·・]|\[[ xX]?\]|\(?[a-zA-Z]\))(?:\s+|$)|[•◦‣⁃∙●○▪▫■□◆◇►▶➢➤→✓✔☐☑☒①-⒛\uf0b7]\s*"
_BULLETS = re.compile(rf"(?:{_BULLET})(?:\[[ xX]?\]\s*)?")
# "1.5 litres" and "9:30" start with no marker.
_NUMBER = re.compile(
    r"[(（\[]?(\d{1,4})(?:\.?[)）\]]|[.．:]-?(?!\d)|\s*[-–—](?=\s))\s*|#(\d{1,4})[.:]?\s+"
)
_LABEL = re.compile(r"\(?([a-z]|[ivxl]+)[.)](?:\s+|$)|(\d{1,4})\s+", re.IGNORECASE)
_FIRST_LABELS = (["a", "b"], ["i", "ii"], ["1", "2", "3"])


def is_marker(cell: str) -> bool:
    return bool(_BULLETS.fullmatch(cell) or _NUMBER.fullmatch(cell))


def without_markers(cells: Sequence[str]) -> list[str]:
    """A word can start as a marker does, as "1. FC Köln" and "J. K. Rowling" do, so a number or a
    letter is one only where the list counts with them."""
    markers = [_NUMBER] if _is_numbered(cells) else []
    markers += [_LABEL] if _is_labelled(cells) else []
    markers.append(_BULLETS)
    found = [next(filter(None, (each.match(cell) for each in markers)), None) for cell in cells]
    is_marked = any(found)
    return [
        cell[marker.end() :] if marker else cell
        for cell, marker in zip(cells, found, strict=True)
        # Among marked items, "Animals:" is a heading.
        if marker or not (is_marked and cell.endswith((":", "：")))
    ]


def _is_numbered(cells: Sequence[str]) -> bool:
    numbers = [int(found[1] or found[2]) for found in map(_NUMBER.match, cells) if found]
    counts_up = any(one + 1 == other for one, other in pairwise(numbers))
    return counts_up or 2 * len(numbers) > len(cells)


def _is_labelled(cells: Sequence[str]) -> bool:
    labels = [(found[1] or found[2]).lower() for found in map(_LABEL.match, cells) if found]
    starts = any(labels[: len(first)] == first for first in _FIRST_LABELS)
    return starts and 2 * len(labels) > len(cells)
