"""Puts a game's messages into a reader's words. They are in ICU's format, as the app's own are."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from pyicumessageformat import Parser

from gamenight.kit.errors import GameBug
from gamenight.kit.hiding import Quote
from gamenight.kit.layout import Names
from gamenight.kit.rules import NOBODY, Seat, State
from gamenight.kit.texts import LINES_KEPT, Line, Texts, Translated, Words

Parsed = list[str | dict[str, Any]]

_SEATS = re.compile(r"(.*_)?names?")
_ONE_FROM_ZERO = ("fr", "pt")
"""Where 0 takes the singular."""


class Reader(NamedTuple):
    seat: Seat = NOBODY
    language: str | None = None
    big_screen: bool = False
    own_language: str | None = None
    """For the names of bots, also if the game has no texts in it."""


SPECTATOR = Reader()


class Catalogue:
    def __init__(self, texts: Texts) -> None:
        """Raises `TypeError` or `ValueError` for a message that cannot be read."""
        if not (isinstance(texts, Mapping) and all(isinstance(m, Mapping) for m in texts.values())):
            raise TypeError('texts= takes messages by language: {"en": {"key": "Text"}}')
        self.messages = {
            language: {key: _parsed(language, key, text) for key, text in messages.items()}
            for language, messages in texts.items()
        }
        self._first = next(iter(self.messages.values()), {})
        for language in self.messages:  # the lobby has no values to give these
            for key in ("title", "about", "rules", *self.labels(language)):
                self.text(key, language, "")

    def __contains__(self, key: str) -> bool:
        return key in self._first

    def language_for(self, wanted: str | None) -> str | None:
        """None stands for the first, so that all who read it share what is made for them."""
        return wanted if wanted in self.messages else None

    def text(self, key: str, language: str | None, otherwise: str) -> str:
        """A message that takes no values, if the game has it."""
        return self.say(Line(key), Reader(language=language), {}) if key in self else otherwise

    def labels(self, language: str | None) -> dict[str, str]:
        """What the lobby calls the game's options and teams, by their keys."""
        keys = (key for key in self._first if key.startswith(("option.", "team.")))
        return {key: self.text(key, language, "") for key in keys}

    def check(self, line: Line) -> None:
        """It must be possible to say it in every language."""
        for language in self.messages or (None,):
            self.say(line, Reader(language=language), None)

    def say(self, words: Words, reader: Reader, names: Names | None) -> str:
        """Without `names`, seats are left as numbers."""
        if isinstance(words, Translated):
            return words.in_language(reader.language)
        if not isinstance(words, Line):
            return words.text if isinstance(words, Quote) else words
        language = reader.language if reader.language in self.messages else None
        message = self.messages[language].get(words.key) if language else None
        if message is None:
            language, message = next(iter(self.messages), ""), self._first.get(words.key)
        if message is None:
            raise GameBug(f"texts= has no message {words.key!r}.")
        named = words.values.get("name")
        values: dict[str, object] = {"yours": bool(reader.seat) and named == reader.seat}
        for name, value in words.values.items():
            values[name] = self._value(name, value, reader, names)
        try:
            return "".join(_formatted(message, values, language or ""))
        except KeyError as missing:
            raise GameBug(f"The message {words.key!r} in {language} needs {missing}.") from None

    def _value(self, name: str, value: object, reader: Reader, names: Names | None) -> object:
        if isinstance(value, Line):
            return self.say(value, reader, names)
        if isinstance(value, list):
            return ", ".join(str(self._value(name, each, reader, names)) for each in value)
        if names is not None and type(value) is int and _SEATS.fullmatch(name):
            return names.get(value, "")
        return value

    def log(self, state: State, reader: Reader, names: Names) -> tuple[list[str], int]:
        """The reader's last lines, and how many they have been told in all."""
        logs = [log for seat, log in state.kit.logs.items() if seat in (NOBODY, reader.seat)]
        lines = sorted((each for log in logs for each in log.lines), key=lambda each: each[0])
        told = [self.say(line, reader, names) for _, line in lines[-LINES_KEPT:]]  # type: ignore[arg-type]
        return told, sum(log.count for log in logs)


def _parsed(language: str, key: str, text: object) -> Parsed:
    if not isinstance(text, str):
        raise TypeError(f"the message {key!r} in {language} is a {type(text).__name__}, not text")
    try:
        text.encode()
        parsed: Parsed = Parser().parse(text)
    except (SyntaxError, UnicodeError) as error:
        raise ValueError(f"the message {key!r} in {language}: {error}") from None
    return parsed


def _formatted(message: Parsed, values: Mapping[str, object], language: str) -> Iterator[str]:
    for part in message:
        if isinstance(part, str):
            yield part
            continue
        value, cases = values[part["name"]], part.get("options")
        if cases is None:
            yield f"{value:g}" if isinstance(value, float) else str(value)
            continue
        if part["type"] == "select":
            wanted = [str(value).lower() if isinstance(value, bool) else str(value)]
        else:
            is_one = value == 1 or (value == 0 and language in _ONE_FROM_ZERO)
            wanted = [f"={value}", "one" * is_one]
        case = next((each for each in wanted if each in cases), "other")
        yield from _formatted(cases[case], values, language)
