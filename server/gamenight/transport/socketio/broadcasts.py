"""Messages that go out by the clock. Their timers run only while somebody listens."""

from typing import Protocol

from gamenight.adapters.messages import Message
from gamenight.rooms.base.clock import Clock, Timer
from gamenight.rooms.base.pacing import Backlog
from gamenight.rooms.client import Link
from gamenight.rooms.hub.directory import Directory
from gamenight.rooms.messages import RoomPage, Rooms
from gamenight.transport.periodic import Periodic

LOBBY_SECONDS = 0.5


class Broadcast(Protocol):
    def add(self, link: Link, /) -> None: ...

    def discard(self, link: Link, /) -> None: ...


def heartbeat(clock: Clock, message: Message, seconds: float) -> Periodic[Link]:
    return Periodic(clock, seconds, lambda link: link.send(message))


class Lobby:
    """One page for everybody, made when it has changed."""

    def __init__(self, directory: Directory) -> None:
        self._directory, self._clock = directory, directory.services.clock
        self._page = Rooms(RoomPage([]))
        self._stale = True
        self._shown: dict[Link, Rooms] = {}
        self._backlog = Backlog[Link](lambda link, page: link.send(page))
        self._timer: Timer | None = None
        directory.on_change = self._changed

    def add(self, link: Link) -> None:
        page = self._shown[link] = self._present_page()
        link.send(page)

    def discard(self, link: Link) -> None:
        self._shown.pop(link, None)
        self._backlog.discard(link)
        if self._timer and not self._shown:
            self._timer.cancel()
            self._timer = None

    def _present_page(self) -> Rooms:
        if self._stale:
            self._stale, rooms = False, self._directory.page()
            if rooms != self._page.page.rooms:
                self._page = Rooms(RoomPage(rooms))
        return self._page

    def _changed(self) -> None:
        self._stale = True
        if self._shown and self._timer is None:
            self._timer = self._clock.call_at(self._clock.now() + LOBBY_SECONDS, self._push)

    def _push(self) -> None:
        self._timer, page = None, self._present_page()
        behind = [link for link, shown in self._shown.items() if shown is not page]
        self._shown.update(dict.fromkeys(behind, page))
        self._backlog.spread([(link, lambda: page) for link in behind])
