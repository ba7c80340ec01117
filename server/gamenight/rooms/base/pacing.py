"""Work that can wait is done a little in each turn of the event loop, so that moves get between."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

import msgspec

from gamenight.adapters.messages import Message

R = TypeVar("R")

BYTES_A_TURN = 500_000
BYTES_A_WRITE = 5_000
"""What a message costs besides its length, in bytes that take as long."""


class Backlog(Generic[R]):
    """For messages that each replace the last of their kind, such as views. A recipient who is
    still waiting gets only the newest, so the backlog cannot outgrow the audience."""

    def __init__(self, send: Callable[[R, Message], None]) -> None:
        self._send = send
        self._unsent: OrderedDict[R, dict[type[Message], tuple[Message, int]]] = OrderedDict()
        self._scheduled = False

    def spread(self, messages: Sequence[tuple[R, Message]]) -> None:
        """Sends a turn's worth now, and the rest later. They are all about as long as the first."""
        if messages:
            cost = len(msgspec.json.encode(messages[0][1])) + BYTES_A_WRITE
            for number, (recipient, message) in enumerate(messages):
                if number * cost < BYTES_A_TURN:
                    self.send(recipient, message, cost)
                else:
                    self._put_off(recipient, message, cost)

    def send(self, recipient: R, message: Message, cost: int = BYTES_A_WRITE) -> None:
        """At once, unless it would overtake another."""
        if recipient in self._unsent:
            self._put_off(recipient, message, cost)
        else:
            self._send(recipient, message)

    def flush(self, recipient: R) -> int:
        """Returns the cost."""
        if recipient not in self._unsent:
            return 0
        unsent = self._unsent.pop(recipient).values()
        for message, _ in unsent:
            self._send(recipient, message)
        return sum(cost for _, cost in unsent)

    def discard(self, recipient: R) -> None:
        self._unsent.pop(recipient, None)

    def _put_off(self, recipient: R, message: Message, cost: int) -> None:
        unsent = self._unsent.setdefault(recipient, {})
        unsent.pop(type(message), None)  # so that the order is that of the newest
        unsent[type(message)] = message, cost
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

    def _renew(self) -> None:
        self._left = self._per_turn
        while self.waiting and self._left:
            try_again, _ = self.waiting.popitem(last=False)
            try_again()
