"""One TCP connection as a client of the hub.

Its events go in one at a time, and nothing is read while one waits. So a flood stays in the
sender's own buffers, where it costs the server nothing.
"""

import asyncio
import socket
from typing import Any, Protocol, cast

import msgspec

from gamenight.adapters.codec import Codec, Event, Garbage
from gamenight.adapters.messages import Message
from gamenight.engine.game import AnyGame
from gamenight.rooms.base import identity
from gamenight.rooms.base.clock import Timer
from gamenight.rooms.base.throttle import Bucket
from gamenight.rooms.client import Call, Client
from gamenight.rooms.commands.closing import CLOSED_BY_OPERATOR
from gamenight.rooms.hub.dispatch import Hub
from gamenight.rooms.messages import Error
from gamenight.transport.tcp.pacer import Pacer

FLUSH_SECONDS = 1
SHORTEST_PAUSE_SECONDS = 0.05


class Port(Protocol):
    """What a connection needs of its listener."""

    hub: Hub
    game: AnyGame

    def admit(self, connection: "Connection", address: str) -> bool: ...

    def release(self, connection: "Connection") -> None: ...


class Connection(asyncio.Protocol):
    client: Client
    _transport: asyncio.Transport

    def __init__(self, port: Port, codec: Codec, rate: Bucket | None, gap_seconds: float) -> None:
        self._port, self._codec, self._rate = port, codec, rate
        self._hub, self._clock = port.hub, port.hub.services.clock
        self._loop = asyncio.get_running_loop()
        self._pacer = Pacer(self._clock, gap_seconds, self._write, self._wrote_late)
        self._asked: Event | None = None
        """The event that the hub has yet to answer."""
        self._heard_at = self._beat_at = self._clock.now()
        self._heartbeat_timer: Timer | None = None
        self._rate_timer: Timer | None = None
        self._sent_all = False
        self._ending = False
        self._has_left = False
        self._gone = True

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        peer = transport.get_extra_info("peername")
        if not (peer and self._port.admit(self, peer[0])):
            self._transport.abort()
            return
        self._gone = False
        self.client = self._hub.connect(identity.new_id(), self._port.game, peer[0], self)
        self.client.untimed = True
        if self._codec.heartbeat:
            self._beat_at += self._codec.heartbeat.every_seconds
            self._keep_heartbeat()
        else:
            # Nothing else would notice a machine that vanished, and free its room.
            transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)

    def data_received(self, data: bytes) -> None:
        self._heard_at = self._clock.now()
        if not (self._ending or self._gone):
            self._codec.feed(data)
            self._go_on()

    def eof_received(self) -> bool:
        """Stays open to answer what has been sent."""
        self._sent_all = True
        self._go_on()
        return True

    def connection_lost(self, error: Exception | None) -> None:
        self._pacer.stop()
        self.hang_up()

    def send(self, message: Message) -> None:
        event = [message.__struct_config__.tag, *msgspec.structs.astuple(message)]
        if not (self._pacer.gap_seconds and self._codec.is_repeat(event)):
            self._pacer.send(self._codec.encode(event))
        if isinstance(message, Error) and message.message == CLOSED_BY_OPERATOR:
            # No frame can say so, and the client would wait for its turn.
            self._loop.call_soon(self.hang_up)

    def answer(self, ack: int, body: dict[str, Any]) -> None:
        if self._asked and not body["ok"] and not self._has_left:
            self._pacer.send(self._codec.refusal(self._asked))
        # Not from inside the room's own step, and only after other connections have had a turn.
        self._loop.call_soon(self._answered)

    def watch_closely(self) -> None:
        """A byte protocol has its own heartbeat, or none that could be asked for."""

    def hang_up(self) -> None:
        """Leave the room, then close: with no token, nobody could come back to the seat."""
        self._ending = True
        self._go_on()

    def abort(self) -> None:
        """Close at once, without leaving the room."""
        self._pacer.stop()
        self._transport.abort()
        self._finish()

    def _write(self, data: bytes) -> None:
        if data and not self._transport.is_closing():
            self._transport.write(data)
            if self._transport.get_write_buffer_size() > self._hub.services.limits.unsent_bytes:
                self._transport.abort()

    def _wrote_late(self) -> None:
        # A client that speaks only on its turn is not silent while we hold that turn back.
        self._heard_at = self._clock.now()
        if self._ending:
            self._go_on()

    def _answered(self) -> None:
        self._asked = None
        self._go_on()

    def _rested(self) -> None:
        self._rate_timer = None
        self._go_on()

    def _go_on(self) -> None:
        if self._gone:
            return
        if not (self._asked or self._rate_timer or self._ending):
            self._take_event()
        if self._ending and not self._asked:
            self._leave()
        if not (self._sent_all or self._transport.is_closing()):
            if (self._asked or self._rate_timer) and self._codec.has_unread:
                self._transport.pause_reading()
            else:
                self._transport.resume_reading()

    def _take_event(self) -> None:
        now, rate = self._clock.now(), self._rate
        if rate and self._codec.has_unread and not rate.has_one(now):
            pause = max(1 / rate.rate, SHORTEST_PAUSE_SECONDS)
            self._rate_timer = self._clock.call_at(now + pause, self._rested)
            return
        try:
            event = self._codec.next_event()
        except Garbage:
            self._hub.services.metrics.refusals.labels("bad_request").inc()
            self._ending = True
            return
        if event is None:
            self._ending = self._sent_all
            return
        if rate:
            rate.take(now)
        self._heard_at, self._ending = now, self._codec.is_farewell(event)
        self._ask(event)

    def _ask(self, event: Event) -> None:
        self._asked = event
        self.client.receive(Call(self.client, list(event), ack=0))

    def _leave(self) -> None:
        if self.client.in_a_room and not self._has_left:
            self._has_left = True
            self._ask(["room:leave"])
            return
        if self._pacer.waiting:
            return
        if self._transport.get_write_buffer_size():
            # Closing waits for the client to read, which it may never do.
            self._loop.call_later(FLUSH_SECONDS, self._transport.abort)
        self._transport.close()
        self._finish()

    def _finish(self) -> None:
        if self._gone:
            return
        self._gone = True
        for timer in (self._heartbeat_timer, self._rate_timer):
            if timer:
                timer.cancel()
        self._port.release(self)
        self._hub.disconnect(self.client)

    def _keep_heartbeat(self) -> None:
        heartbeat, now = self._codec.heartbeat, self._clock.now()
        assert heartbeat is not None
        silent_at = self._heard_at + heartbeat.silence_seconds
        if now >= silent_at:
            self.hang_up()
            return
        if now >= self._beat_at:
            self._beat_at = now + heartbeat.every_seconds
            self._write(heartbeat.beat)
        self._heartbeat_timer = self._clock.call_at(
            min(self._beat_at, silent_at), self._keep_heartbeat
        )
