"""Shows a host their own words as a room would deal them."""

from typing import Annotated

import msgspec

from gamenight.adapters.protocol import Query
from gamenight.games.sketch.word_errors import UnusableWords
from gamenight.games.sketch.words import check_own_words, read_words, tidied
from gamenight.games.sketch.words.cells import as_line
from gamenight.games.word_files import decode, known_encoding
from gamenight.kit import Refused
from gamenight.kit.rules import Frozen

MOST_FILE_BYTES = 100_000


class Preview(Frozen, omit_defaults=True):
    words: list[str]
    text: str | None = None
    """For a file: the option `words` that gives these."""
    encoding: str | None = None
    """For a file that is not Unicode: the one that was assumed."""


class PreviewQuery(Query):
    """The option `words`, or a file and the encoding that it has if it is not Unicode."""

    words: str | list[str] | None = None
    file: bytes | None = None
    encoding: Annotated[str, msgspec.Meta(max_length=40)] = "cp1252"

    def answer(self) -> Preview:
        try:
            if self.words is not None and self.file is None:
                return Preview(_as_dealt(self.words))
            if self.file is not None and self.words is None:
                return _of_file(self.file, self.encoding)
        except UnusableWords as error:
            raise error.refusal("These words cannot be used") from None
        raise Refused("bad_request", "Send either words or a file.")


def _of_file(file: bytes, encoding: str) -> Preview:
    if len(file) > MOST_FILE_BYTES:
        message = f"A word file has at most {MOST_FILE_BYTES:,} bytes."
        raise Refused("too_large", message, "words_file_too_large")
    try:
        encoding = known_encoding(encoding)
    except ValueError as error:
        raise Refused("bad_request", f"In the body: {error}.") from None
    content, assumed = decode(file, encoding)
    try:
        text = as_line(tidied(content))
        return Preview(_as_dealt(text), text, assumed)
    except UnusableWords as error:
        if assumed:  # which may be the true cause
            error.values["encoding"] = assumed
        raise


def _as_dealt(words: str | list[str]) -> list[str]:
    check_own_words(words)
    return read_words(words)
