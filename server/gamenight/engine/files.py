"""A host's file as text. Every reader of content starts from text, so formats end here."""

import codecs
import json
from collections.abc import Callable, Mapping
from typing import NamedTuple

from gamenight.kit.content import Unusable
from gamenight.kit.errors import quoted, shortened

# Python has these for names and source code. Some take quadratic time.
_NOT_FOR_FILES = ("idna", "punycode", "raw-unicode-escape", "unicode-escape", "utf-7")

ZIP = b"PK\3\4"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_OTHER_KINDS = {_OLD_OFFICE: ".xls/.doc", b"%PDF-": "PDF", b"{\\rtf": "RTF"}


class Decoded(NamedTuple):
    text: str
    encoding: str | None
    """None for Unicode."""


def known_encoding(name: str) -> str:
    """Python's name for it."""
    try:
        "".encode(name)  # raises for a codec that is not for text, such as rot13
        if (encoding := codecs.lookup(name).name) not in _NOT_FOR_FILES:
            return encoding
    except (LookupError, ValueError):
        pass
    raise ValueError(
        f"there is no encoding {quoted(name)}; try one such as windows-1250 or shift_jis"
    )


def decode(
    data: bytes, named: str | None, is_table: Callable[[str], bool] | None = None
) -> Decoded:
    """The `named` encoding is only for what is not Unicode, since a host may bring both.

    `is_table` tells a workbook's table from its sheets of notes. Without it the file is a list.
    """
    if data.startswith((ZIP, *_OTHER_KINDS)):
        return Decoded(_sheet_as_text(data, is_table), None)
    try:
        return Decoded(_text(data, None), None)
    except Unusable:
        return Decoded(_text(data, named), named)


def _sheet_as_text(data: bytes, is_table: Callable[[str], bool] | None) -> str:
    # openpyxl takes long to import, and most servers never see a workbook.
    from gamenight.engine import workbooks

    if data.startswith(_OLD_OFFICE) and "EncryptedPackage".encode("utf-16-le") in data:
        raise Unusable("it has a password; save it without one", "file_password")
    for start, kind in _OTHER_KINDS.items():
        if data.startswith(start):
            raise workbooks.other_kind(kind)
    sheets = workbooks.sheets_in(data)
    texts = {name: _with_tabs(cells, is_list=not is_table) for name, cells in sheets.items()}
    names = [name for name in texts if len(texts) == 1 or not is_table or is_table(texts[name])]
    if len(names) > 1:
        listed = ", ".join(map(shortened, names[:5]))
        raise Unusable(
            f"it has several sheets ({listed}); keep one, and hide or delete the others",
            "file_several_sheets",
            sheets=listed,
        )
    return texts[names[0]] if names else next(iter(texts.values()), "")


def _with_tabs(cells: Mapping[tuple[int, int], str], is_list: bool) -> str:
    """Each cell is quoted, so that it stays one. A list's entry also stays on one line."""
    height, width = map(max, zip(*cells, strict=True))
    rows = [[""] * width for _ in range(height)]
    for (row, column), text in cells.items():
        text = " ".join(text.split()) if is_list else text
        rows[row - 1][column - 1] = '"{}"'.format(text.replace('"', '""'))
    return "\n".join(map("\t".join, rows))


def _text(data: bytes, encoding: str | None) -> str:
    try:
        # `detect_encoding` is Python's reader of byte order marks. Without one it gives UTF-8.
        text = data.decode(encoding or json.detect_encoding(data))
    except UnicodeError:
        if b"\0" in data:
            raise _not_text() from None
        what = f"neither Unicode nor {encoding}" if encoding else "not Unicode"
        raise Unusable(
            f"it is {what}; save it as UTF-8", "words_wrong_encoding", encoding=encoding or ""
        ) from None
    if "\0" in text:
        raise _not_text()
    return text


def _not_text() -> Unusable:
    return Unusable(
        "it holds a NUL byte, so it is damaged, no text, or UTF-16 without a byte order mark; "
        "save it as UTF-8",
        "words_not_text",
    )
