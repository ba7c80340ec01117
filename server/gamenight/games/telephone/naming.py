"""What the things that the bots can draw are called. The names are model-made.

In `things/LANGUAGE.json` a thing has its names, parted by commas. The bots write the first, and
find it also without what stands in brackets. `_pair` joins two things, and `_endings` may follow
any word of a name: plurals, and Korean's particles.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache

from gamenight.kit import Pack, doodles

_PACK = Pack(__file__, "things")
_LANGUAGES = tuple(_PACK.words(_PACK.texts[0]).versions)
_ARTICLE = re.compile(r"\(.*\)")
_ACCENTS = re.compile("[\u0300-\u036f]")


def sentence(things: Sequence[str], language: str | None) -> str:
    """About one thing or two."""
    left, *right = (re.sub("[()]", "", _names(thing, language)[0]) for thing in things)
    text = _entry("_pair", language).format(left=left, right=right[0]) if right else left
    return text[0].upper() + text[1:]


def things_named(text: str, language: str | None) -> list[str]:
    """In order, as read in the language that explains most words. `language` wins a tie."""
    words = _plain(text)
    languages = sorted(_LANGUAGES, key=lambda each: each != language)
    readings = (_found(words, each) for each in languages)
    best = max(readings, key=lambda found: sum(len(name.split()) for name, _ in found))
    return list(dict.fromkeys(thing for _, thing in best))


def _found(words: str, language: str) -> list[tuple[str, str]]:
    """Each name as it stands there, and its thing."""
    pattern, things = _finder(language)
    return [(hit[0], things[(hit.lastindex or 0) - 1]) for hit in pattern.finditer(words)]


@cache
def _finder(language: str) -> tuple[re.Pattern[str], list[str]]:
    """A pattern with a group for each name, and each group's thing."""
    names = {
        _plain(_ARTICLE.sub("", name)): thing
        for thing in doodles.EVERYTHING
        for name in _names(thing, language)
    }
    # A particle may follow Korean's plural, which is the only ending to take another.
    ending = f"들?(?:{'|'.join(_entry('_endings', language).split())})?"
    # The longest first, so that a palm tree is not taken for a palm and a tree.
    longest_first = sorted(names, key=len, reverse=True)
    groups = (f"({' '.join(word + ending for word in name.split())})" for name in longest_first)
    return re.compile(rf"\b(?:{'|'.join(groups)})\b"), [names[name] for name in longest_first]


def _plain(text: str) -> str:
    """Its words, with no case, accents or punctuation. That also undoes a plural's umlaut."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))
    return " ".join(re.findall(r"\w+", unicodedata.normalize("NFC", bare)))


def _names(thing: str, language: str | None) -> list[str]:
    return _entry(thing, language).split(", ")


def _entry(id: str, language: str | None) -> str:
    return _PACK.words(_PACK.entries[id][0]).in_language(language)
