"""An .xlsx file's sheets, with each cell as the sheet shows it.

openpyxl is called part by part. Its `load_workbook` would unpack hidden sheets and charts, fill
the gaps between far cells, and give a formula that was never worked out as an empty cell.
"""

import io
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from typing import IO, Any
from xml.etree import ElementTree

from openpyxl import Workbook
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles import Font
from openpyxl.styles.numbers import BUILTIN_FORMATS, FORMAT_GENERAL, FORMAT_TEXT
from openpyxl.utils import get_column_letter
from openpyxl.utils.datetime import CALENDAR_MAC_1904
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, ROW_TAG, WorkSheetParser
from openpyxl.xml.constants import ARC_STYLE
from xlfmt import format_value

from gamenight.engine.sheets import MOST_COLUMNS, MOST_ROWS
from gamenight.kit.content import Unusable
from gamenight.kit.errors import shortened

Cells = dict[tuple[int, int], str]
"""Those that show something, by row and column, from 1."""

MOST_UNPACKED_BYTES = 16_000_000
MOST_MARKUP = 600_000
"""XML tags and attributes. A cell of text takes about 11, and a formatted empty one 3."""
MOST_INDEX_BYTES = 300_000
MOST_SHEETS = 50
MOST_CHARACTERS = 2_500_000
LONGEST_TOKEN = 100_000
LONGEST_FORMAT = 255
"""As in Excel."""

_DATE, _TIME = "yyyy-mm-dd", "h:mm:ss"
_FORMATS = {
    **BUILTIN_FORMATS,
    # These follow the computer's region, which a file does not tell. From 27 they are East Asian.
    **dict.fromkeys([14, *range(27, 37), *range(50, 59)], _DATE),
    22: f"{_DATE} h:mm",
    32: "h:mm",
    33: _TIME,
}
_OTHER_KINDS = {
    "mimetype": "OpenDocument",
    "Index/Document.iwa": "Numbers/Pages",
    "word/document.xml": "Word",
    "ppt/presentation.xml": "PowerPoint",
    "xl/workbook.bin": ".xlsb",
}


def sheets_in(data: bytes) -> dict[str, Cells]:
    """The visible sheets that have something in them, by name."""
    try:
        return dict(_Book(data).sheets())
    except Unusable:
        raise
    except Exception:  # a damaged file can make the libraries fail in any way
        raise _damaged() from None


def workbook_of(rows: Sequence[Sequence[str]]) -> bytes:
    """One sheet with headings. Its columns are text, so that Excel makes no date of `1/2`."""
    book = Workbook()
    sheet = book.worksheets[0]
    for number, row in enumerate(rows, 1):
        for place, text in enumerate(row, 1):
            cell = sheet.cell(number, place, text)
            cell.data_type, cell.number_format = "s", FORMAT_TEXT
            if number == 1:
                cell.font = Font(name="Calibri", size=11, bold=True)
            column = sheet.column_dimensions[get_column_letter(place)]
            column.number_format = FORMAT_TEXT
            # As wide as its bytes, which leaves room for Korean letters.
            column.width = max(column.width, len(text.encode()) + 2)
    sheet.freeze_panes = "A2"
    book.save(file := io.BytesIO())
    return file.getvalue()


class _Archive(zipfile.ZipFile):
    """Checks each part before a parser sees it. One that nobody opens, as a logo, costs nothing."""

    _bytes = _markup = 0

    def open(self, name: Any, *_: Any, **__: Any) -> IO[bytes]:
        part = self.getinfo(name)
        self._bytes += part.file_size
        if self._bytes > MOST_UNPACKED_BYTES:
            raise _too_large(f"{MOST_UNPACKED_BYTES:,} bytes")
        # Only these stop unpacking at a given size.
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise _damaged()
        with super().open(part) as packed:
            xml = packed.read(part.file_size)
        self._markup += xml.count(b"<") + xml.count(b"=")
        if self._markup > MOST_MARKUP:
            raise _too_large(f"{MOST_MARKUP:,} XML tags and attributes")
        # Entities need a DOCTYPE, which UTF-16 would hide. No spreadsheet writes either.
        if b"<!DOCTYPE" in xml or b"\0" in xml or _may_have_a_huge_token(xml):
            raise _damaged()
        return io.BytesIO(xml)

    def read(self, name: Any, *_: Any, **__: Any) -> bytes:
        """openpyxl parses these parts in one call, during which no other thread runs."""
        if self.getinfo(name).file_size > MOST_INDEX_BYTES:
            raise _too_large(f"{MOST_INDEX_BYTES:,} bytes in its list of sheets")
        return self.open(name).read()


def _may_have_a_huge_token(xml: bytes) -> bool:
    """Expat takes quadratic time for one tag or comment, and lets no other thread run."""
    starts = range(0, len(xml) - LONGEST_TOKEN, LONGEST_TOKEN)
    after_declaration = xml.find(b"?>", 0, 200) + 1
    # Only a comment or an instruction can have a `<` inside.
    if starts and (b"<!--" in xml or xml.find(b"<?", after_declaration) >= 0):
        return True
    return any(xml.find(b"<", start, start + LONGEST_TOKEN) < 0 for start in starts)


class _Book:
    def __init__(self, data: bytes) -> None:
        self._archive = _Archive(io.BytesIO(data))
        names = self._archive.namelist()
        if "xl/workbook.xml" not in names:
            raise other_kind(next((_OTHER_KINDS[n] for n in names if n in _OTHER_KINDS), "ZIP"))
        self._reader = reader = ExcelReader(io.BytesIO(data), keep_links=False)
        reader.archive = self._archive
        reader.read_manifest()
        reader.read_strings()
        reader.read_workbook()
        self._formats = _number_formats(self._archive) if ARC_STYLE in names else {}
        self._characters = 0

    def sheets(self) -> Iterator[tuple[str, Cells]]:
        listed = list(self._reader.parser.find_sheets())
        if not listed:
            raise _damaged()
        if len(listed) > MOST_SHEETS:
            raise _too_large(f"{MOST_SHEETS} sheets")
        for sheet, part in listed:
            if sheet.state == "visible" and part.Type.endswith("/worksheet"):
                cells = dict(self._cells(shortened(sheet.name), self._archive.open(part.target)))
                if cells:
                    # As text, the empty cells between them take a character each.
                    height, width = map(max, zip(*cells, strict=True))
                    self._count(height * width)
                    yield sheet.name, cells

    def _cells(self, sheet: str, xml: IO[bytes]) -> Iterator[tuple[tuple[int, int], str]]:
        parser: Any = WorkSheetParser(xml, self._reader.shared_strings, data_only=True)
        for _, row in ElementTree.iterparse(xml):
            if row.tag != ROW_TAG:
                continue
            for element, cell in zip(row, parser.parse_row(row)[1], strict=True):
                text = "" if cell["value"] is None else self._shown(cell["value"], cell["style_id"])
                if text or element.find(FORMULA_TAG) is not None:
                    _check(cell, text, sheet)
                if text:
                    yield (cell["row"], cell["column"]), text
            row.clear()

    def _shown(self, value: object, style: int) -> str:
        code = self._formats.get(style, FORMAT_GENERAL)
        if code == FORMAT_GENERAL and type(value) is int and abs(value) < 10**15:
            code = "0"  # only Excel rounds such a number, and two answers would look the same
        is_1904 = self._reader.wb.epoch == CALENDAR_MAC_1904
        text = value if isinstance(value, str) else format_value(value, code, date1904=is_1904)
        self._count(len(text))  # many cells can share one long text
        # An emoji may be escaped as its two halves.
        halves = unescape(text).replace("\0", "").encode("utf-16", "surrogatepass")
        return halves.decode("utf-16").strip()

    def _count(self, characters: int) -> None:
        self._characters += characters
        if self._characters > MOST_CHARACTERS:
            raise _too_large(f"{MOST_CHARACTERS:,} characters")


def _number_formats(archive: _Archive) -> Mapping[int, str]:
    """By style. openpyxl would read fonts and fills too, and fails at those of some programs."""
    styles = ElementTree.parse(archive.open(ARC_STYLE))
    codes = _FORMATS | {
        int(each.attrib["numFmtId"]): each.attrib["formatCode"][:LONGEST_FORMAT]
        for each in styles.iterfind("{*}numFmts/{*}numFmt")
    }
    return {
        style: codes.get(int(each.get("numFmtId", 0)), FORMAT_GENERAL)
        for style, each in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
    }


def other_kind(kind: str) -> Unusable:
    return Unusable(
        f"its format is {kind}; save it as .xlsx, CSV or plain text", "file_other_kind", kind=kind
    )


def _check(cell: Mapping[str, Any], text: str, sheet: str) -> None:
    """Of a cell that has a text or a formula."""
    name = f"{get_column_letter(cell['column'])}{cell['row']}"
    subject = f"cell {name} of the sheet '{sheet}'"
    if cell["data_type"] == "e":
        error = shortened(text)
        cause = f"{subject} shows {error}"
        raise Unusable(cause, "file_error_cell", cell=name, sheet=sheet, error=error)
    # A formula that gives an empty text has the type "str".
    if cell["value"] is None and cell["data_type"] != "str":
        cause = f"{subject} has a formula with no result; open the file and save it again"
        raise Unusable(cause, "file_no_result", cell=name, sheet=sheet)
    if text and not (0 < cell["row"] <= MOST_ROWS and cell["column"] <= MOST_COLUMNS):
        cause = f"{subject} is past row {MOST_ROWS:,} or column {MOST_COLUMNS}; empty it"
        raise Unusable(cause, "file_far_cell", cell=name, sheet=sheet)


def _too_large(limit: str) -> Unusable:
    return Unusable(
        f"it unpacks to over {limit}; copy the rows that you need into a new file",
        "file_unpacks_too_large",
    )


def _damaged() -> Unusable:
    return Unusable(
        "it is damaged, or no ordinary workbook; save it again as .xlsx or CSV", "file_damaged"
    )
