"""Messages that go out by the clock. Their timers run only while somebody listens."""

from typing import Protocol

from gamenight.kit.messages import Message
from gamenight.rooms.client import Link
from gamenight.rooms.clock import Clock, Timer
from gamenight.rooms.directory import Directory
from gamenight.rooms.messages import RoomPage, Rooms
from gamenight.transport.periodic import Periodic

LOBBY_SECONDS = 0.5


class Broadcast(Protocol):
    def add(self, link: Link, /) -> None: ...

    def discard(self, link: Link, /) -> None: ...


def heartbeat(clock: Clock, message: Message, seconds: float) -> Periodic[Link]:
    return Periodic(clock, seconds, lambda link: link.send(message))


class Lobby:
    def __init__(self, directory: Directory) -> None:
        self._directory, self._clock = directory, directory.services.clock
        self._links: set[Link] = set()
        self._timer: Timer | None = None
        directory.on_change = self._changed

    def add(self, link: Link) -> None:
        self._links.add(link)
        link.send(self._page())

    def discard(self, link: Link) -> None:
        self._links.discard(link)
        if self._timer and not self._links:
            self._timer.cancel()
            self._timer = None

    def _page(self) -> Rooms:
        return Rooms(RoomPage(self._directory.page()))

    def _changed(self) -> None:
        if self._links and self._timer is None:
            self._timer = self._clock.call_at(self._clock.now() + LOBBY_SECONDS, self._push)

    def _push(self) -> None:
        self._timer, page = None, self._page()
        for link in list(self._links):
            link.send(page)
