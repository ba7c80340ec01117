"""A host's own word lists, as editors and spreadsheets save them."""

import codecs
import json
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from gamenight.games.sketch.word_errors import UnusableWords
from gamenight.games.sketch.words import read_words
from gamenight.kit import quoted
from gamenight.kit.errors import CannotLoad, escaped

SUFFIXES = (".txt", ".csv")
WORDS_SHOWN = 3
_NOT_FOR_FILES = ("idna", "punycode", "raw-unicode-escape", "unicode-escape", "utf-7")


class Decoded(NamedTuple):
    text: str
    encoding: str | None
    """None for Unicode."""


def known_encoding(name: str) -> str:
    """Python's name for it."""
    with suppress(LookupError, ValueError):
        "".encode(name)  # raises for a codec that is not for text, such as rot13
        if (encoding := codecs.lookup(name).name) not in _NOT_FOR_FILES:
            return encoding
    raise ValueError(
        f"there is no encoding {quoted(name)}; try one such as windows-1250 or shift_jis"
    )


def decode(data: bytes, named: str | None) -> Decoded:
    """The `named` encoding is only for what is not Unicode, since a folder may hold both."""
    for encoding in (None, named):
        with suppress(UnicodeError):
            # Python's reader of byte order marks, which gives UTF-8 where there is none.
            text = data.decode(encoding or json.detect_encoding(data))
            if "\0" not in text:
                return Decoded(text, encoding)
    if b"\0" in data:
        raise UnusableWords(
            "it holds a NUL byte, so it is damaged, no text, or UTF-16 without a byte order mark; "
            "save it as UTF-8",
            "words_not_text",
        )
    what = f"neither Unicode nor {named}" if named else "not Unicode"
    raise UnusableWords(
        f"it is {what}; save it as UTF-8", "words_wrong_encoding", encoding=named or ""
    )


def read_word_lists(
    folder: Path, encoding: str | None = None, tell: Callable[[str], None] = lambda line: None
) -> dict[str, list[str]]:
    """A category for each word file in `folder`, named after it. `tell` gets a line for each."""
    lists: dict[str, list[str]] = {}
    for file in _word_files(folder):
        category, read_as = unicodedata.normalize("NFC", file.stem), None
        try:
            if not category.isprintable():
                raise ValueError("its name cannot be shown to players; rename it")
            if category in lists:
                raise ValueError(f"another file already gives the category {category}")
            text, read_as = decode(file.read_bytes(), encoding)
            lists[category] = read_words(text)
        except OSError as error:
            raise CannotLoad(f"Cannot read the word file {file}: {error.strerror}.") from None
        except ValueError as error:
            advice = _encoding_advice(error, read_as)
            raise CannotLoad(f"Cannot use the word file {file}: {error}{advice}.") from None
        tell(_summary(file, lists[category], read_as))
    return lists


def _encoding_advice(error: ValueError, read_as: str | None) -> str:
    if read_as:
        return f". It was read as {read_as}; if that is wrong, change --words-encoding"
    undecoded = ("words_wrong_encoding", "words_not_text")
    if isinstance(error, UnusableWords) and error.reason in undecoded:
        return ", or name its encoding with --words-encoding, such as windows-1252 or cp949"
    return ""


def _summary(file: Path, words: list[str], read_as: str | None) -> str:
    line = f"Read {len(words)} words from {file.name}"
    if read_as:
        # Plain letters look right in any encoding, so the others come first.
        line += f" as {read_as}: {', '.join(sorted(words, key=str.isascii)[:WORDS_SHOWN])}"
    return escaped(line)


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
