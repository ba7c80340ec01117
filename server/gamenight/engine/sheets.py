"""Lists and sheets in a text, as people type, paste and export them.

Rows are counted as a spreadsheet shows them: from 1, with the empty ones.
"""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

import msgspec
from msgspec import inspect

from gamenight.adapters.messages import explain
from gamenight.kit.content import Unusable
from gamenight.kit.errors import quoted, shortened

Row = list[str]

SEPARATORS = "\t;|,"
"""The rarer a sign is in a sentence, the earlier it stands."""
MOST_ROWS = 20_000
ROWS_SAMPLED = 100
CHARACTERS_SAMPLED = 100_000
MOST_TITLE_ROWS = 30
MOST_COLUMNS = 200

_DECLARED = re.compile(r'"?sep=([^"\n])"?[,;\t]*\n')
_NO_CONTENT = re.compile(r'[\s,;"]*|```\w*')
_RULE = re.compile(":?-{3,}:?")
_NUMBER = re.compile(r"-?\d{1,18}(\.\d+|,\d{1,2})?")
"""`1,234` is left out, since it can be read in two ways."""
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")
_YES_OR_NO = {"yes": "true", "x": "true", "no": "false"}
_CELLS = (
    inspect.StrType,
    inspect.IntType,
    inspect.FloatType,
    inspect.BoolType,
    inspect.LiteralType,
    inspect.EnumType,
)


def rows_in(text: str) -> list[Row]:
    """The cells of CSV, or of a paste from a spreadsheet. Row 1 is the first, empty or not."""
    return _cells(text, lambda row: 0)


def _cells(text: str, named: Callable[[Row], int]) -> list[Row]:
    text = _plain(text)
    if declared := _DECLARED.match(text):
        return _rows(text[declared.end() :], declared[1])
    return _rows(text, max(SEPARATORS, key=lambda sign: _fit(text, sign, named)))


def table_in(text: str, named: Callable[[Row], int]) -> list[tuple[int, Row]]:
    """The headings and the filled rows below them, each with its number and equally wide.

    `named` counts the headings that it knows in a row. What is above the best row is a title.
    """
    rows = [(number, row) for number, row in enumerate(_cells(text, named), 1) if _has_content(row)]
    if not rows:
        raise Unusable("there is nothing in it", "content_empty")
    counts = [named(row[:MOST_COLUMNS]) for _, row in rows[: MOST_TITLE_ROWS + 1]]
    if not any(counts):
        raise Unusable(
            f"row {rows[0][0]} needs the columns' headings, as in the template",
            "content_no_table",
            row=rows[0][0],
        )
    (top, headings), *below = rows[counts.index(max(counts)) :]
    width = max(place for place, name in enumerate(headings[:MOST_COLUMNS]) if name) + 1
    table = [(top, headings[:width])]
    for number, row in below:
        if any(row[width:]):
            raise _broken_row(number)
        if row != headings:
            table.append((number, row[:width] + [""] * (width - len(row))))
    return table


def lines_in(text: str, heading: str) -> Iterator[tuple[int, str]]:
    """With their rows. A comma is part of a line, unless an export has put one after each."""
    text = _plain(text)
    text = text[declared.end() :] if (declared := _DECLARED.match(text)) else text
    filled = [line.rstrip() for line in text.split("\n") if line.strip()]
    for sign in ",;":
        if all(line.endswith(sign) for line in filled):
            text = "\n".join(line.rstrip().rstrip(sign) for line in text.split("\n"))
    is_first = True
    for number, row in enumerate(_rows(text, "\t"), 1):
        cells = [cell for cell in row if not _NO_CONTENT.fullmatch(cell)]
        if len(cells) > 1:
            raise Unusable(
                f"row {number} has several cells; keep only one column",
                "content_one_column",
                row=number,
            )
        if cells and not (is_first and _key(cells[0]) == _key(heading)):
            yield number, cells[0]
        is_first = is_first and not cells


def _plain(text: str) -> str:
    # DOS tools end a file with Ctrl+Z.
    text = re.sub("\r\n?", "\n", text.replace("\ufeff", "")).removesuffix("\x1a")
    # An export may go on with empty rows to the end of the sheet.
    end = text.find("\n", len(text.rstrip(",;\t\n ")))
    text = text if end < 0 else text[: end + 1]
    if text.count("\n") > MOST_ROWS:
        raise too_long(MOST_ROWS, "rows")
    return unicodedata.normalize("NFC", text)


def _fit(text: str, separator: str, named: Callable[[Row], int]) -> tuple[int, int]:
    """How many headings the separator brings out, and how many rows it splits."""
    headings = split = 0
    with suppress(csv.Error):
        start = io.StringIO(text[:CHARACTERS_SAMPLED])
        rows = csv.reader(start, delimiter=separator, skipinitialspace=True)
        for number, row in enumerate(islice(filter(any, rows), ROWS_SAMPLED)):
            if number <= MOST_TITLE_ROWS:
                headings = max(headings, named(row[:MOST_COLUMNS]))
            split += len(row) > 1
    return headings, split


def _rows(text: str, separator: str) -> list[Row]:
    source, start = io.StringIO(text), 0
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True)
    rows: list[Row] = []
    while start < len(text):
        try:
            cells = next(reader)
        except csv.Error:
            if separator != "\t":
                raise _broken_row(len(rows) + 1) from None
            # A spreadsheet copies `"Help!" is by whom?` as it stands.
            source.seek(start)
            cells = source.readline().split(separator)
        rows.append([cell.strip() for cell in cells])
        start = source.tell()
    return rows


def _key(heading: str) -> str:
    """The same for `Right answers:`, `right_answer` and `Right answer (optional)`."""
    words = unicodedata.normalize("NFKC", heading[:100]).casefold().partition("(")[0]
    return re.sub(r"[\W_]", "", words).removesuffix("s")


def _bare(kind: inspect.Type) -> inspect.Type:
    """Without its `Meta` and its `| None`."""
    if isinstance(kind, inspect.Metadata):
        return _bare(kind.type)
    if isinstance(kind, inspect.UnionType) and kind.includes_none and len(kind.types) == 2:
        return _bare(next(each for each in kind.types if not isinstance(each, inspect.NoneType)))
    return kind


class _Column:
    """A field in a sheet. That of a list has several columns: `answer 1`, `answer 2`."""

    def __init__(self, field: msgspec.structs.FieldInfo) -> None:
        self.field, self.name, self._key = field, field.encode_name, _key(field.encode_name)
        kind = _bare(inspect.type_info(field.type))
        self.is_list = isinstance(kind, inspect.CollectionType)
        self._cell = _bare(kind.item_type) if isinstance(kind, inspect.CollectionType) else kind
        self._most: int = getattr(kind, "max_length", None) or 4
        if not isinstance(self._cell, _CELLS):
            raise TypeError(f"{self.name} does not fit into a cell; give the option a reader")

    def headings(self) -> Row:
        if self.is_list and not isinstance(self._cell, inspect.IntType):
            return [f"{self.name} {number + 1}" for number in range(min(self._most, 10))]
        return [self.name]

    def places(self, keys: Sequence[str]) -> list[int]:
        numbered = re.compile(re.escape(self._key) + (r"(?:s?(\d+))?" if self.is_list else "()"))
        found = {
            place: match for place, key in enumerate(keys) if (match := numbered.fullmatch(key))
        }
        return sorted(found, key=lambda place: int(found[place][1] or 0))

    def value(self, cells: Row) -> object:
        """Raises `ValueError`. A gap in a list would change the numbers of what follows it."""
        if not cells or "" in cells:
            raise ValueError("a cell is empty")
        if len(cells) == 1 and self.is_list and isinstance(self._cell, inspect.IntType):
            cells = re.split(r"\s*[,;]\s*", cells[0])
        values = [self._as_typed(cell) for cell in cells]
        return msgspec.convert(values if self.is_list else values[0], self.field.type, strict=False)

    def _as_typed(self, cell: str) -> str:
        match self._cell:
            case inspect.IntType() | inspect.FloatType():
                return _number(cell, is_whole=isinstance(self._cell, inspect.IntType))
            case inspect.BoolType():
                return _YES_OR_NO.get(cell.lower(), cell)
            case inspect.LiteralType(values):
                return next((str(v) for v in values if str(v).lower() == cell.lower()), cell)
        return cell


def _number(cell: str, is_whole: bool) -> str:
    """As JSON writes it."""
    cell = unicodedata.normalize("NFKC", cell)
    if is_whole and _THOUSANDS.fullmatch(cell):
        raise ValueError("write a whole number with digits only")
    if not _NUMBER.fullmatch(cell):
        raise ValueError("it must be a number, such as 12")
    return cell.replace(",", ".")


class Sheet:
    """Reads a struct from each row below the headings, which are its fields' names."""

    def __init__(self, entry: type[msgspec.Struct]) -> None:
        self._columns = [_Column(field) for field in msgspec.structs.fields(entry)]

    def headings(self) -> Row:
        return [heading for column in self._columns for heading in column.headings()]

    def entries_in(self, text: str) -> Iterator[tuple[int, dict[str, object]]]:
        """With their rows. Columns with other headings are a host's own notes."""
        (top, headings), *rows = table_in(text, self._named)
        places = self._places(headings)
        for column, found in places.items():
            if (not found and column.field.required) or (len(found) > 1 and not column.is_list):
                raise Unusable(
                    f"row {top} needs the heading {column.name!r} once; "
                    f"the columns are {', '.join(each.name for each in self._columns)}",
                    "content_no_heading",
                    row=top,
                    column=column.name,
                )
        for number, row in rows:
            if any(row[place] for found in places.values() for place in found):
                yield number, dict(_values(number, row, places))

    def _named(self, row: Row) -> int:
        return sum(map(bool, self._places(row).values()))

    def _places(self, row: Row) -> dict[_Column, list[int]]:
        keys = list(map(_key, row))
        return {column: column.places(keys) for column in self._columns}


def _has_content(row: Row) -> bool:
    return any(cell and not _RULE.fullmatch(cell) and cell[:3] != "```" for cell in row)


def _values(number: int, row: Row, at: dict[_Column, list[int]]) -> Iterator[tuple[str, object]]:
    for column, places in at.items():
        cells = [row[place] for place in places]
        while cells and not cells[-1]:
            cells.pop()
        try:
            if cells or column.field.required:
                yield column.name, column.value(cells)
        except ValueError as error:
            written = ", ".join(cells)
            raise Unusable(
                f"row {number} has {quoted(written)} for {column.name}: {explain(error)}",
                "content_bad_cell",
                row=number,
                column=column.name,
                cell=shortened(written),
                detail=explain(error),
            ) from None


def too_long(limit: int, things: str) -> Unusable:
    return Unusable(
        f"it has over {limit:,} {things}, which is too long for a room; leave some out",
        "content_too_long",
    )


def _broken_row(number: int) -> Unusable:
    return Unusable(
        f"row {number} does not fit the headings; look for a stray quote or separator",
        "content_broken_row",
        row=number,
    )
