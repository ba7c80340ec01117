"""Reads rows straight from the file's pages, as https://sqlite.org/fileformat.html lays them out.

SQLite finds a row by way of a table's inner pages, so one damaged inner page hides thousands of
sound rows. What is found here may also be stale or another table's: only a checksum can tell.
"""

import struct
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import count
from typing import BinaryIO

_TABLE_LEAF = b"\x0d"
_INTEGER_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_MALFORMED = (IndexError, ValueError, struct.error)


class Pages:
    def __init__(self, file: BinaryIO, page_size: int) -> None:
        self._file, self._size = file, page_size

    def rows(self, rowid: int) -> Iterator[tuple[object, ...]]:
        """Every row with that rowid, of any table."""
        for number, at in self._cells.get(rowid, ()):
            try:
                row = _values(self._payload(self._page(number), at))
            except _MALFORMED:
                continue
            yield row

    @cached_property
    def _cells(self) -> dict[int, list[tuple[int, int]]]:
        """By rowid, the page and the place in it."""
        cells = defaultdict(list)
        for number in count(2):
            if not (page := self._page(number)):
                break
            if page.startswith(_TABLE_LEAF):
                with suppress(*_MALFORMED):
                    for at in struct.unpack_from(f">{int.from_bytes(page[3:5])}H", page, 8):
                        rowid, _ = _varint(page, _varint(page, at)[1])
                        cells[rowid].append((number, at))
        return cells

    def _page(self, number: int) -> bytes:
        self._file.seek((number - 1) * self._size)
        return self._file.read(self._size)

    def _payload(self, page: bytes, at: int) -> bytes:
        length, at = _varint(page, at)
        _, at = _varint(page, at)
        most, least = self._size - 35, (self._size - 12) * 32 // 255 - 23
        if length <= most:
            return page[at : at + length]
        local = least + (length - least) % (self._size - 4)
        end = at + (local if local <= most else least)
        payload, following, seen = bytearray(page[at:end]), int.from_bytes(page[end : end + 4]), {0}
        while len(payload) < length:
            if following in seen:
                raise ValueError("the overflow pages end early, or form a circle")
            seen.add(following)
            overflow = self._page(following)
            following = int.from_bytes(overflow[:4])
            payload += overflow[4:]
        return bytes(payload[:length])


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """The number, and where it ends. No length or rowid of ours needs the ninth byte."""
    number = 0
    for end, byte in enumerate(data[at : at + 8], at + 1):
        number = number << 7 | byte & 0x7F
        if byte < 0x80:
            return number, end
    raise ValueError("the number does not end")


def _values(record: bytes) -> tuple[object, ...]:
    header_end, at = _varint(record, 0)
    values: list[object] = []
    start = header_end
    while at < header_end:
        kind, at = _varint(record, at)
        length = (kind - 12) // 2 if kind >= 12 else 8 if kind == 7 else _INTEGER_BYTES.get(kind, 0)
        values.append(_value(kind, record[start : start + length]))
        start += length
    return tuple(values)


def _value(kind: int, field: bytes) -> object:
    if kind in _INTEGER_BYTES:
        return int.from_bytes(field, signed=True)
    if kind == 7:
        return struct.unpack(">d", field)[0]
    if kind in (8, 9):
        return kind - 8
    if kind >= 12:
        return field.decode() if kind % 2 else field
    return None
