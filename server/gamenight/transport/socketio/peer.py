"""One Engine.IO connection, and the library's way out to it."""

import asyncio
import math
from collections.abc import Callable
from typing import Any, NamedTuple

import msgspec
from engineio import packet as engine_packet
from socketio import packet

from gamenight.adapters.messages import Message
from gamenight.rooms.base.throttle import Bucket
from gamenight.rooms.client import Client
from gamenight.transport.socketio.outbox import Outbox
from gamenight.transport.socketio.packets import Packet

CLOSING_SECONDS = 2


class Session(NamedTuple):
    """A peer's connection to one namespace. The lobby has no client."""

    link: "SocketLink"
    client: Client | None


class Peer:
    """Sends inline, where the library would start a task for each recipient."""

    def __init__(
        self,
        socket: Any,
        address: str,
        unsent_limit: int,
        end: Callable[["Peer"], None],
        watch_closely: Callable[["Peer"], None],
    ) -> None:
        self.socket, self.address, self.watch_closely = socket, address, watch_closely
        self.outbox: Outbox = socket.queue
        self.transport: asyncio.Transport | None = None
        self.sessions: dict[str, Session] = {}
        self.rate: Bucket | None = None
        self.over_rate = False
        self.received = 0
        """The size so far of the message being read, attachments included."""
        self._unsent_limit = unsent_limit
        self._end = end
        self._last_round_trip = math.inf
        self._aborted = False

    def in_use(self) -> bool:
        clients = (client for _, client in self.sessions.values())
        return any(each is None or each.in_a_room or each.resident for each in clients)

    def send(self, outgoing: Any) -> None:
        if self._aborted:
            return
        encoded = outgoing.encode()
        for part in encoded if isinstance(encoded, list) else (encoded,):
            self.outbox.put_nowait(engine_packet.Packet(engine_packet.MESSAGE, part))
        # The library's queue to a client that has stopped reading has no bound.
        if self.outbox.size > self._unsent_limit:
            self.abort()

    def ping(self) -> None:
        self.outbox.put_nowait(engine_packet.Packet(engine_packet.PING))

    def note_round_trip(self, seconds: float) -> None:
        """The shorter of the last two counts, since one slow answer is no slow line."""
        usual, self._last_round_trip = min(seconds, self._last_round_trip), seconds
        for _, client in self.sessions.values():
            if client:
                client.round_trip = usual

    def finish(self) -> None:
        """The session has ended. A client that does not read would keep its socket for ever."""
        self.outbox.release()
        if self.transport and not self._aborted:
            asyncio.get_running_loop().call_later(CLOSING_SECONDS, self.transport.abort)

    def abort(self) -> None:
        """End the transport itself: the library's disconnect leaves the socket open."""
        if self._aborted:
            return
        self._aborted = True
        self.outbox.end()
        if self.transport:
            self.transport.abort()
        self._end(self)


class SocketLink:
    """A peer on one namespace."""

    __slots__ = ("_namespace", "peer")

    def __init__(self, peer: Peer, namespace: str) -> None:
        self.peer, self._namespace = peer, namespace

    def send(self, message: Message) -> None:
        if message.binary:
            event = [message.__struct_config__.tag, *msgspec.structs.astuple(message)]
            self.peer.send(Packet(packet.EVENT, event, self._namespace, binary=True))
        else:
            self.peer.send(Packet(packet.EVENT, message, self._namespace))

    def watch_closely(self) -> None:
        self.peer.watch_closely(self.peer)

    def answer(self, ack: int, body: dict[str, Any]) -> None:
        self.peer.send(Packet(packet.ACK, [body], self._namespace, ack))
