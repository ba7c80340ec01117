"""Makes .xlsx files, sound and otherwise."""

import io
import zipfile

from openpyxl import Workbook

SHEET = "xl/worksheets/sheet1.xml"


def workbook(rows=(), change=lambda sheet: None, **more_sheets):
    """A cell is a value, or a value and its number format."""
    book = Workbook()
    for sheet, cells in [(book.active, rows)] + [
        (book.create_sheet(name), each) for name, each in more_sheets.items()
    ]:
        for number, row in enumerate(cells, 1):
            for place, cell in enumerate(row, 1):
                value, shown_as = cell if isinstance(cell, tuple) else (cell, None)
                made = sheet.cell(number, place, value)
                made.number_format = shown_as or made.number_format
    change(book.active)
    book.save(file := io.BytesIO())
    return file.getvalue()


def zipped(parts, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", compression) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def parts_of(data):
    archive = zipfile.ZipFile(io.BytesIO(data))
    return {name: archive.read(name) for name in archive.namelist()}


def with_xml(rows, before="", encoding="utf-8"):
    """A workbook whose rows are given as XML."""
    namespace = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    xml = f'{before}<worksheet xmlns="{namespace}"><sheetData>{rows}</sheetData></worksheet>'
    return zipped(parts_of(workbook()) | {SHEET: xml.encode(encoding)})
