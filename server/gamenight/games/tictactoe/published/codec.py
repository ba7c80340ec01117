"""Tic-tac-toe's pickled lists.

Unpickling runs code, so these are read here instead, by a reader that knows only the opcodes that
`pickle.dumps` writes for a flat list of strings.
"""

import pickle
from typing import cast

from gamenight.adapters.codec import MOST_BYTES, Codec, Event, Garbage

# A board takes under 40. The cap keeps reading an unfinished pickle again cheap.
MOST_OPCODES = 128
MOST_STRING_BYTES = 16
_RESULTS = ("w", "l", "t")


class _Unfinished(Exception):
    pass


class _Reader:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self.position = 0
        self.protocol = 0
        self._cells: list[str] = []
        self._loose: list[str] = []
        """Strings not yet appended."""
        self._marked = False
        self._memo: dict[int, str | None] = {}
        """None stands for the list itself."""

    def read(self) -> list[str]:
        frame_end = self._header()
        for _ in range(MOST_OPCODES):
            opcode = self._take(1)
            if opcode == pickle.STOP:
                if self._loose or self._marked or frame_end not in (None, self.position):
                    raise Garbage("the pickle stops in the wrong place")
                return self._cells
            self._follow(opcode)
        raise Garbage(f"a pickle has at most {MOST_OPCODES} opcodes")

    def _header(self) -> int | None:
        """Reads up to the empty list. Returns where the frame ends, if there is one."""
        if self._take(1) == pickle.PROTO:
            self.protocol = self._number(1)
        if not 2 <= self.protocol <= 5:
            raise Garbage("not a pickle of protocol 2 to 5")
        frame_end, opcode = None, self._take(1)
        if opcode == pickle.FRAME:
            frame_end = self._number(8) + self.position
            if frame_end > MOST_BYTES:
                raise Garbage(f"a pickle has at most {MOST_BYTES} bytes")
            opcode = self._take(1)
        if opcode != pickle.EMPTY_LIST:
            raise Garbage("not a list")
        return frame_end

    def _follow(self, opcode: bytes) -> None:
        loose, memo = self._loose, self._memo
        match opcode:
            case pickle.SHORT_BINUNICODE:
                loose.append(self._string(self._number(1)))
            case pickle.BINUNICODE:
                loose.append(self._string(self._number(4)))
            case pickle.MEMOIZE | pickle.BINPUT if loose or not self._marked:
                index = len(memo) if opcode == pickle.MEMOIZE else self._number(1)
                memo[index] = loose[-1] if loose else None
            case pickle.BINGET:
                if (known := memo.get(self._number(1))) is None:
                    raise Garbage("a reference to something other than a string")
                loose.append(known)
            case pickle.MARK if not (loose or self._marked):
                self._marked = True
            case pickle.APPEND if len(loose) == 1 and not self._marked:
                self._cells.append(loose.pop())
            case pickle.APPENDS if self._marked:
                self._cells += loose
                self._loose, self._marked = [], False
            case _:
                raise Garbage(f"opcode {opcode!r} has no place here")

    def _take(self, size: int) -> bytes:
        start, self.position = self.position, self.position + size
        if self.position > len(self._data):
            raise _Unfinished
        return self._data[start : self.position]

    def _number(self, size: int) -> int:
        return int.from_bytes(self._take(size), "little")

    def _string(self, size: int) -> str:
        if size > MOST_STRING_BYTES:
            raise Garbage(f"a string has at most {MOST_STRING_BYTES} bytes")
        try:
            return self._take(size).decode()
        except UnicodeDecodeError:
            raise Garbage("a string is not UTF-8") from None


class TicTacToePickles(Codec):
    def __init__(self, most_bytes: int = MOST_BYTES) -> None:
        super().__init__(most_bytes)
        self._protocol = 2
        self._standing = [""] * 9

    def _decode(self, data: bytes) -> tuple[Event, int] | None:
        reader = _Reader(data)
        try:
            cells = reader.read()
        except _Unfinished:
            return None
        self._protocol = reader.protocol
        return ["BOARD", cells], reader.position

    def encode(self, event: Event) -> bytes:
        if event[0] != "BOARD":
            return b""
        cells = cast(list[str], event[1])
        self._standing = [""] * 9 if cells[-1] in _RESULTS else cells[:9]
        return pickle.dumps(cells, self._protocol)

    def refusal(self, event: Event) -> bytes:
        """The original client waits for a list after each that it sends, and shows that list."""
        tenth = [""] if len(cast(list[str], event[1])) == 10 else []
        return pickle.dumps(self._standing + tenth, self._protocol)

    def is_farewell(self, event: Event) -> bool:
        return event == ["BOARD", ["q"]]
