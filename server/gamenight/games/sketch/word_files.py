"""A host's own word lists, as editors and spreadsheets save them."""

import codecs
import re
import unicodedata
from pathlib import Path

from gamenight.games.sketch.words import word_list
from gamenight.kit.errors import CannotLoad

SUFFIXES = (".txt", ".csv")
_SAVE_AS_UTF8 = "its encoding is not UTF-8, UTF-16 or Windows-1252; save it as UTF-8"
# Excel names its separator in a first line; DOS tools end a file with Ctrl+Z.
_NOT_WORDS = re.compile(r'\A"?sep=."?[\r\n]|\x1a\s*\Z')


def read_word_lists(folder: Path) -> dict[str, list[str]]:
    """A category for each word file in `folder`, named after the file."""
    lists: dict[str, list[str]] = {}
    for file in _word_files(folder):
        category = unicodedata.normalize("NFC", file.stem)
        try:
            if not category.isprintable():
                raise ValueError("its name cannot be shown to players; rename it")
            if category in lists:
                raise ValueError(f"another file already gives the category {category}")
            lists[category] = word_list(_NOT_WORDS.sub("", _decode(file.read_bytes())))
        except OSError as error:
            raise CannotLoad(f"Cannot read the word file {file}: {error.strerror}.") from None
        except ValueError as error:
            raise CannotLoad(f"Cannot use the word file {file}: {error}.") from None
    return lists


def _word_files(folder: Path) -> list[Path]:
    try:
        files = [
            path
            for path in sorted(folder.iterdir())
            if path.suffix.lower() in SUFFIXES
            and not path.name.startswith((".", "~$"))
            and not path.is_dir()
        ]
    except OSError as error:
        raise CannotLoad(f"Cannot read the words folder {folder}: {error.strerror}.") from None
    if not files:
        raise CannotLoad(f"The words folder {folder} holds no .txt or .csv file.")
    return files


def _decode(data: bytes) -> str:
    try:
        if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
            return data.decode("utf-32")
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            return data.decode("utf-16")
        if b"\0" in data:
            return data.decode(max(("utf-16-le", "utf-16-be"), key=lambda e: _separators(data, e)))
        # Line by line, since a list that was pasted together may mix the two encodings.
        return "\n".join(map(_decode_line, data.removeprefix(codecs.BOM_UTF8).splitlines()))
    except UnicodeDecodeError:
        raise ValueError(_SAVE_AS_UTF8) from None


def _separators(data: bytes, encoding: str) -> int:
    """Only the right byte order shows the marks between the words."""
    return sum(map(data.decode(encoding, "replace").count, "\r\n,;\t"))


def _decode_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        # Western words have no four accented letters in a row. Cyrillic, Greek or Japanese code
        # pages do, and would reach the players as nonsense.
        if re.search(rb"[\x80-\xff]{4}", line):
            raise
        return line.decode("cp1252")
