"""Reading word lists."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from gamenight.games.sketch.spelling import plain
from gamenight.games.sketch.words.cells import all_cells, as_line, word_cells
from gamenight.kit import ContentReader, Unusable

MAX_WORD_LENGTH = 60
# A room's own words are a text of so many characters. A list may have so many entries, or else as
# many as such a text can give.
MOST_CHARACTERS = 10_000
MOST_ENTRIES = 500
MAX_ENTRY_LENGTH = 100
MOST_LETTERS = 50_000
"""In a room's own words, as `plain` sees them: one character can stand for 18 letters."""
LISTS_KEPT = 32

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")


def tidy(text: str) -> str:
    """A word as it is shown."""
    word = unicodedata.normalize("NFC", " ".join(text.replace("\ufeff", "").split()))
    if len(word) > MAX_WORD_LENGTH:
        raise _word_too_long(word)
    if _CONTROL.search(word):
        shown = _CONTROL.sub("\ufffd", word)
        raise Unusable(f"{word!r} holds a control character", "word_control", word=shown)
    return word


def read_words(source: str | Iterable[str]) -> list[str]:
    """The distinct words of a list, or of a text as people type, paste and export it."""
    return list(_read(source if isinstance(source, str) else tuple(source)))


@lru_cache(maxsize=LISTS_KEPT)
def _read(source: str | tuple[str, ...]) -> tuple[str, ...]:
    """A room's list is first read off the event loop, and then needed on it for every match."""
    words = tuple(_distinct(tidied(source)))
    if len(words) < 2:
        raise Unusable(
            "a word list needs at least two different words, one for each team", "words_too_few"
        )
    return words


def word_list(source: str | Iterable[str]) -> list[str]:
    """The words to deal."""
    try:
        return read_words(source)
    except Unusable:
        if not isinstance(source, str):
            raise
        # A stored room may have a text that was accepted when every cell counted as a word.
        return read_words(all_cells(source))


def check_own_words(source: str | Sequence[str]) -> None:
    """Raises what `read_words` would, and first refuses what would take it long."""
    _check_size(source)
    letters = 0
    for word in tidied(source):
        letters += len(unicodedata.normalize("NFKD", word))
        if letters > MOST_LETTERS:
            raise _list_too_long(f"{MOST_LETTERS:,} letters and accents in all")
    read_words(source)


def tidied(source: str | Iterable[str]) -> list[str]:
    """The words before they are compared, which is the costly part."""
    cells = word_cells(source) if isinstance(source, str) else source
    return [tidy(cell) for cell in dict.fromkeys(cells) if cell]


READER = ContentReader(read=tidied, played=word_list, write=as_line, file_bytes=100_000)


def _distinct(words: Iterable[str]) -> Iterator[str]:
    seen = {""}
    for word in words:
        if (key := plain(word)) not in seen:
            seen.add(key)
            yield word


def _check_size(source: str | Sequence[str]) -> None:
    if isinstance(source, str):
        if len(source) > MOST_CHARACTERS:
            raise _list_too_long(f"{MOST_CHARACTERS:,} characters")
    elif len(source) > MOST_ENTRIES and len(",".join(source)) > MOST_CHARACTERS:
        raise _list_too_long(f"{MOST_ENTRIES} words and {MOST_CHARACTERS:,} characters")
    elif len(longest := max(source, key=len, default="")) > MAX_ENTRY_LENGTH:
        raise _word_too_long(longest)


def _word_too_long(word: str) -> Unusable:
    return Unusable(
        f"{word[:20]!r}… is longer than {MAX_WORD_LENGTH} characters",
        "word_too_long",
        word=word[:20],
    )


def _list_too_long(limit: str) -> Unusable:
    return Unusable(
        f"the word list has over {limit}, which is too long for a room; leave some words out",
        "words_too_long",
    )
