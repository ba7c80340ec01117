"""A folder of word lists, which `serve --words` adds to Relay Sketch's categories."""

import unicodedata
from collections.abc import Callable
from pathlib import Path

from gamenight.engine.files import decode
from gamenight.games.sketch.words import read_words
from gamenight.kit import Unusable
from gamenight.kit.errors import CannotLoad, escaped

SUFFIXES = (".txt", ".csv", ".xlsx")
WORDS_SHOWN = 3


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
    if isinstance(error, Unusable) and error.reason in undecoded:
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
        raise CannotLoad(f"The words folder {folder} holds no .txt, .csv or .xlsx file.")
    return files
