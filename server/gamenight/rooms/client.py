"""A connection as rooms see it.

A client's events are handled one at a time: the next starts when the last is answered. So they
keep their order across doors and rooms, and a flood waits here instead of in a room's queue.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from time import perf_counter
from typing import Any, Protocol

from gamenight.adapters.messages import Message
from gamenight.adapters.protocol import Accepted, Notice, Rejected, RoomInfo
from gamenight.engine.game import AnyGame
from gamenight.kit.errors import Refused
from gamenight.kit.rules import State
from gamenight.rooms.base.metrics import Metrics
from gamenight.rooms.base.secret import Attempt, not_asked
from gamenight.rooms.messages import ClaimRequest, Error, WatchRequest
from gamenight.rooms.residents import Resident

PING = "room:ping"
"""Every open page sends it all the time, which would bury the rest of a trace."""


class Link(Protocol):
    """A transport's end of a client. No method blocks or raises."""

    def send(self, message: Message) -> None: ...

    def answer(self, ack: int, body: dict[str, Any]) -> None: ...

    def watch_closely(self) -> None:
        """From now on, tell the hub within seconds if the connection falls silent."""


class Dispatcher(Protocol):
    metrics: Metrics

    def handle(self, call: "Call") -> None: ...

    def forget(self, client: "Client") -> None: ...

    def step_out(self, client: "Client") -> None: ...


class Caller(Protocol):
    """Whoever waits for a request's outcome. One of `accept` and `refuse` is called, once."""

    arrived: float

    def confirm(self, room: str) -> None:
        """The request has been committed in `room`, and what it causes is about to be told."""

    def accept(self, body: dict[str, Any] | None = None) -> None: ...

    def refuse(self, reason: Refused) -> None: ...


class Waiter:
    """A caller that is no client."""

    def __init__(self) -> None:
        self.arrived = perf_counter()
        self._refusal: asyncio.Queue[Refused | None] = asyncio.Queue()

    def confirm(self, room: str) -> None:
        pass

    def accept(self, body: dict[str, Any] | None = None) -> None:
        self._refusal.put_nowait(None)

    def refuse(self, reason: Refused) -> None:
        self._refusal.put_nowait(reason)

    async def outcome(self) -> None:
        if refusal := await self._refusal.get():
            raise refusal


@dataclass(slots=True, eq=False, repr=False)
class Client:
    id: str
    game: AnyGame
    address: str
    link: Link
    hub: Dispatcher
    room: str | None = None
    """The code of its room, if that is on this node."""
    room_info: RoomInfo[State] | None = None
    elsewhere: bool = False
    """Its room is on another node."""
    key: str = ""
    """Its person's; empty for a spectator."""
    secret: str = ""
    seat: int = 0
    watching: WatchRequest | None = None
    """What a spectator has asked for."""
    claiming: ClaimRequest | None = None
    password: Attempt = not_asked
    resident: Resident | None = None
    wants_views: bool = False
    wants_changes: bool = False
    untimed: bool = False
    """It cannot follow a move that is made for it, so no clock runs for its seat."""
    watched: bool = False
    aim: tuple[str, int] | None = None
    """The match and phase that its present event is meant for, if it has said so."""
    next_aim: tuple[str, int] | None = None
    round_trip: float = 0.0
    """Seconds, as measured while it is watched closely."""
    party_shown: tuple[bytes, ...] = ()
    """Its pieces."""
    secret_view: object = None
    """What it was last shown in a secret phase."""
    waiting_bytes: int = 0
    tap: Callable[["Client", Any, Any], None] | None = None
    _inbox: deque["Call"] = field(default_factory=deque)
    _current: "Call | None" = None
    _pumping: bool = False
    _hung_up: bool = False

    @property
    def in_a_room(self) -> bool:
        return self.room is not None or self.elsewhere

    def receive(self, call: "Call") -> None:
        self._inbox.append(call)
        self.waiting_bytes += call.size
        self._pump()

    def hang_up(self) -> None:
        """Takes effect after the events that it has already sent."""
        self._hung_up = True
        self._pump()

    def answered(self, call: "Call") -> None:
        if call is self._current:
            self._current = None
            self.waiting_bytes -= call.size
            if self._inbox or self._hung_up:
                self._pump()

    def _pump(self) -> None:
        if self._pumping:
            return
        self._pumping = True
        try:
            while self._inbox and self._current is None:
                self._current = self._inbox.popleft()
                self.aim, self.next_aim = self.next_aim, None
                self.hub.handle(self._current)
            if self._hung_up and self._current is None:
                self._hung_up = False
                self.hub.forget(self)
        finally:
            self._pumping = False

    def notify(self, notice: Notice[State]) -> None:
        for message in self.game.protocol.tell(notice):
            self.link.send(message)

    def warn(self, reason: Refused) -> None:
        self.link.send(Error(reason.message, reason.code))


class Call:
    """One event from a client, answered exactly once."""

    __slots__ = (
        "ack",
        "arrived",
        "client",
        "enters",
        "event",
        "message",
        "open",
        "size",
        "then",
        "wants_views",
    )

    def __init__(self, client: Client, event: list[Any], ack: int | None, size: int = 0) -> None:
        self.client, self.event, self.ack, self.size = client, event, ack, size
        self.message: Message | None = None
        self.arrived = perf_counter()
        self.open = True
        self.enters = False
        """If it succeeds, the client leaves any other room."""
        self.then: Callable[[dict[str, Any]], None] | None = None
        self.wants_views: bool | None = None
        """Set on a resume that a server makes for its client, which gets views only if it did."""
        if client.tap and event[0] != PING:
            client.tap(client, "in", event)

    @property
    def rejoins(self) -> bool:
        return self.wants_views is not None

    def confirm(self, room: str) -> None:
        if self.enters and self.client.room != room:
            self.client.hub.step_out(self.client)
        if self.message:
            self.client.notify(Accepted(self.message))

    def accept(self, body: dict[str, Any] | None = None) -> None:
        self.conclude({"ok": True, **body} if body else {"ok": True})

    def refuse(self, reason: Refused) -> None:
        client = self.client
        if self.open and not self.rejoins:
            client.hub.metrics.refusals.labels(reason.code).inc()
            client.warn(reason)
            client.notify(Rejected(self.event[0], client.room_info, client.seat))
        self.conclude(reason.body())

    def conclude(self, body: dict[str, Any]) -> None:
        if self.open:
            self.open = False
            if self.client.tap and self.event[0] != PING:
                self.client.tap(self.client, "ack", body)
            if self.ack is not None:
                self.client.link.answer(self.ack, body)
            if self.then:
                self.then(body)
            self.client.answered(self)
