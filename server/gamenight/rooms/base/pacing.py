"""Work that can wait is done a little in each turn of the event loop, so that moves get between."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Sequence
from time import perf_counter
from typing import Generic, TypeVar

import msgspec

from gamenight.adapters.messages import Message

R = TypeVar("R")
Draft = Callable[[], Message]
"""Makes a message when its turn has come. A hundred long ones at once would stall the loop."""

BYTES_A_TURN = 500_000
BYTES_A_WRITE = 5_000
"""What a message costs besides its length, in bytes that take as long."""
STINT_SECONDS = 0.004


class Backlog(Generic[R]):
    """For messages that each replace the last of their kind, such as views. A recipient who is
    still waiting gets only the newest, so the backlog cannot outgrow the audience."""

    def __init__(self, send: Callable[[R, Message], None]) -> None:
        self._send = send
        self._unsent: OrderedDict[R, dict[type[Message], tuple[Draft, int]]] = OrderedDict()
        self._scheduled = False

    def spread(self, drafts: Sequence[tuple[R, Draft]]) -> None:
        """Sends a turn's worth now, and the rest later. They are all of the first one's kind, and
        about as long."""
        if drafts:
            first = drafts[0][1]()
            cost = len(msgspec.json.encode(first)) + BYTES_A_WRITE
            for number, (recipient, draft) in enumerate(drafts):
                if number * cost < BYTES_A_TURN and recipient not in self._unsent:
                    self._send(recipient, draft() if number else first)
                else:
                    self._put_off(recipient, type(first), draft, cost)

    def flush(self, recipient: R) -> int:
        """Returns the cost."""
        if recipient not in self._unsent:
            return 0
        unsent = self._unsent.pop(recipient).values()
        for draft, _ in unsent:
            self._send(recipient, draft())
        return sum(cost for _, cost in unsent)

    def discard(self, recipient: R) -> None:
        self._unsent.pop(recipient, None)

    def _put_off(self, recipient: R, kind: type[Message], draft: Draft, cost: int) -> None:
        unsent = self._unsent.setdefault(recipient, {})
        unsent.pop(kind, None)  # so that the order is that of the newest
        unsent[kind] = draft, cost
        if not self._scheduled:
            self._scheduled = True
            asyncio.get_running_loop().call_soon(self._send_some)

    def _send_some(self) -> None:
        spent = 0
        try:
            while self._unsent and spent < BYTES_A_TURN:
                spent += self.flush(next(iter(self._unsent)))
        finally:
            self._scheduled = bool(self._unsent)
            if self._scheduled:
                asyncio.get_running_loop().call_soon(self._send_some)


class Stint:
    """A share of a turn, for work whose cost only the clock can tell."""

    __slots__ = ("_ends",)

    def __init__(self) -> None:
        self._ends: float | None = None

    def is_over(self) -> bool:
        """Never at the first asking in a turn, so the work always gets on."""
        if self._ends is None:
            self._ends = perf_counter() + STINT_SECONDS
            asyncio.get_running_loop().call_soon(self._renew)
            return False
        return perf_counter() >= self._ends

    def _renew(self) -> None:
        self._ends = None


class Quota:
    """Lets so many go ahead in one turn. The others are called back in later ones, in order."""

    def __init__(self, per_turn: int) -> None:
        self._per_turn = self._left = per_turn
        self.waiting: OrderedDict[Callable[[], None], None] = OrderedDict()

    def take(self, try_again: Callable[[], None]) -> bool:
        if not self._left:
            self.waiting[try_again] = None
            return False
        if self._left == self._per_turn:
            asyncio.get_running_loop().call_soon(self._renew)
        self._left -= 1
        return True

    async def wait(self) -> None:
        taken = asyncio.Event()

        def ask() -> None:
            if self.take(ask):
                taken.set()

        ask()
        await taken.wait()

    def _renew(self) -> None:
        self._left = self._per_turn
        while self.waiting and self._left:
            try_again, _ = self.waiting.popitem(last=False)
            try_again()
