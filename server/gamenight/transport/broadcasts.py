"""Messages that go out by the clock. Their timers run only while somebody listens."""

from gamenight.games.messages import Message
from gamenight.rooms.client import Link
from gamenight.rooms.clock import Clock, Timer
from gamenight.rooms.directory import Directory
from gamenight.rooms.messages import RoomPage, Rooms

LOBBY_SECONDS = 0.5


class Broadcast:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._links: set[Link] = set()
        self._timer: Timer | None = None

    def add(self, link: Link) -> None:
        self._links.add(link)

    def discard(self, link: Link) -> None:
        self._links.discard(link)
        if self._timer and not self._links:
            self._timer.cancel()
            self._timer = None

    def _send(self, message: Message) -> None:
        for link in list(self._links):
            link.send(message)


class Heartbeat(Broadcast):
    def __init__(self, clock: Clock, message: Message, seconds: float) -> None:
        super().__init__(clock)
        self._message, self._seconds = message, seconds

    def add(self, link: Link) -> None:
        super().add(link)
        if self._timer is None:
            self._wind()

    def _wind(self) -> None:
        self._timer = self._clock.call_at(self._clock.now() + self._seconds, self._beat)

    def _beat(self) -> None:
        self._wind()
        self._send(self._message)


class Lobby(Broadcast):
    def __init__(self, directory: Directory) -> None:
        super().__init__(directory.house.clock)
        self._directory = directory
        directory.on_change = self._changed

    def add(self, link: Link) -> None:
        super().add(link)
        link.send(Rooms(RoomPage(self._directory.page())))

    def _changed(self) -> None:
        if self._links and self._timer is None:
            self._timer = self._clock.call_at(self._clock.now() + LOBBY_SECONDS, self._push)

    def _push(self) -> None:
        self._timer = None
        self._send(Rooms(RoomPage(self._directory.page())))
