"""A game's content options: finding them, reading what a host brings, and its limits."""

from collections.abc import Iterable, Mapping, Sequence
from hashlib import blake2b
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

import msgspec

from gamenight.adapters.messages import explain
from gamenight.engine import sheets
from gamenight.kit.content import IS_CONTENT, ContentReader, Unusable
from gamenight.kit.rules import Options

# Whatever is within these also fits into a request.
MOST_ENTRIES = 5_000
MOST_BYTES = 3_500_000
MOST_VALUES = 30_000
"""Counted as a request's are: by the commas and opening brackets in its JSON."""
MOST_CHARACTERS = 1_200_000
"""Of a text. One that is given as a room's option is read on the event loop."""
COUNTS_KEPT = 4096


class ContentOption:
    def __init__(self, field: msgspec.structs.FieldInfo, entry: Any, reader: ContentReader) -> None:
        self.name, self.field_name, self.reader = field.encode_name, field.name, reader
        self._entry = entry
        self.keeps_text = any(_base(form) is str for form in _forms(field.type))
        factory = field.default_factory
        self.starter_pack = field.default if factory is msgspec.NODEFAULT else factory()
        self._counts: dict[bytes, int] = {}

        kind = _base(entry)
        is_struct = isinstance(kind, type) and issubclass(kind, msgspec.Struct)
        if not (is_struct or kind is str):
            raise TypeError(f"the option {self.name} must be Content of str or of a msgspec.Struct")
        self.columns: tuple[str, ...] = kind.__struct_encode_fields__ if is_struct else ()
        self._sheet = sheets.Sheet(kind) if is_struct and not reader.read else None

    def read(self, text: str) -> list[object]:
        if len(text) > MOST_CHARACTERS:
            raise sheets.too_long(MOST_CHARACTERS, "characters")
        if self.reader.read:
            return self._checked(enumerate(self.reader.read(text), 1))
        sheet = self._sheet
        return self._checked(sheet.entries_in(text) if sheet else sheets.lines_in(text, self.name))

    def is_table(self, text: str) -> bool:
        """Whether a workbook's sheet is meant as this content, even if it has a mistake."""
        try:
            return bool(self.read(text))
        except ValueError as error:
            return getattr(error, "reason", None) != "content_no_table"

    def template(self, language: str | None) -> Sequence[Sequence[str]]:
        if own := self.reader.template:
            return own.get(language or "") or next(iter(own.values()))
        return [self._sheet.headings() if self._sheet else self.columns or [self.name]]

    def described(self, language: str | None) -> dict[str, object]:
        if not self.reader.template:
            return {"columns": self.columns}
        return {"columns": self.columns and self.template(language)[0], "template": True}

    def chosen(self, given: object) -> object:
        """The option's value for what a host gave. A text is kept where the type allows one."""
        if isinstance(given, str) and not self.keeps_text:
            return self.read(given)
        return self._checked(enumerate(given, 1)) if isinstance(given, list | tuple) else given

    def _checked(self, numbered: Iterable[tuple[int, object]]) -> list[object]:
        entries: list[object] = []
        for row, entry in numbered:
            if len(entries) == MOST_ENTRIES:
                raise sheets.too_long(MOST_ENTRIES, "entries")
            try:
                # By way of builtins, since msgspec takes a ready struct unchecked.
                entries.append(msgspec.convert(msgspec.to_builtins(entry), self._entry))
                if isinstance(entry, str) and not (entry.strip() or self.reader.played):
                    raise ValueError("it is empty")
            except ValueError as error:
                cause = explain(error)
                raise Unusable(
                    f"row {row}: {cause}", "content_bad_row", row=row, detail=cause
                ) from None
        return entries

    def check_size(self, value: object) -> None:
        if isinstance(value, str) and not self.reader.played:
            value = self.read(value)
        if not value:
            raise Unusable(f"there is nothing in the {self.name}", "content_empty")
        encoded = msgspec.json.encode(value)
        if len(encoded) > MOST_BYTES:
            raise sheets.too_long(MOST_BYTES, "bytes")
        if sum(map(encoded.count, b",[{")) > MOST_VALUES:
            raise sheets.too_long(MOST_VALUES, "cells and commas")

    def is_own(self, value: Any) -> bool:
        """Whether a host brought it."""
        if value is None or value is self.starter_pack:
            return False
        return self.starter_pack is None or list(value) != list(self.starter_pack)

    def played(self, value: Any) -> Sequence[object]:
        if self.reader.played:
            return self.reader.played(value)
        return self.read(value) if isinstance(value, str) else list(value)

    def count(self, value: Any) -> int:
        """Remembered where it takes work, since a party is shown anew with every move."""
        if not (self.reader.played or isinstance(value, str)):
            return len(value)
        key = blake2b(msgspec.json.encode(value), digest_size=16).digest()
        if key not in self._counts:
            if len(self._counts) == COUNTS_KEPT:
                del self._counts[next(iter(self._counts))]
            try:
                self._counts[key] = len(self.played(value))
            except ValueError:  # a stored text, which the game has stopped reading
                self._counts[key] = 0
        return self._counts[key]


def content_options(
    options: type[Options], readers: Mapping[str, ContentReader]
) -> dict[str, ContentOption]:
    """By the name that a host gives each."""
    if not all(isinstance(reader, ContentReader) for reader in readers.values()):
        raise TypeError('readers= takes {"words": ContentReader(read=...)}')
    found = [
        ContentOption(field, get_args(_base(form))[0], readers.get(field.name, ContentReader()))
        for field in msgspec.structs.fields(options)
        for form in _forms(field.type)
        if IS_CONTENT in getattr(form, "__metadata__", ())
    ]
    if unknown := {*readers} - {each.field_name for each in found}:
        raise ValueError(f"{options.__name__} has no Content option {min(unknown)}")
    return {each.name: each for each in found}


def _base(hint: Any) -> Any:
    return get_args(hint)[0] if get_origin(hint) is Annotated else hint


def _forms(hint: Any) -> tuple[Any, ...]:
    """The members of a union, or else the type itself."""
    return get_args(_base(hint)) if get_origin(_base(hint)) in (Union, UnionType) else (hint,)
