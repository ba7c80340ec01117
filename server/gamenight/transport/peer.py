"""One Engine.IO connection, and the way out to it."""

import asyncio
from collections.abc import Callable
from typing import Any

import msgspec
from engineio import packet as engine_packet
from socketio import packet

from gamenight.games.messages import Message
from gamenight.rooms.throttle import Bucket
from gamenight.transport.frames import FrameWriter, prefix
from gamenight.transport.packets import Packet


class Peer:
    """Sends inline, where the library would start a task for each recipient."""

    def __init__(
        self, socket: Any, address: str, unsent_limit: int, end: Callable[["Peer"], None]
    ) -> None:
        self.socket, self.address = socket, address
        self.transport: asyncio.Transport | None = None
        self.rate: Bucket | None = None
        self.over_rate = False
        self.received = 0
        """The size so far of the message being read, attachments included."""
        self._unsent_limit = unsent_limit
        self._end = end
        self._aborted = False

    def send(self, outgoing: Any) -> None:
        if self._aborted:
            return
        queue, encoded = self.socket.queue, outgoing.encode()
        for part in encoded if isinstance(encoded, list) else (encoded,):
            queue.put_nowait(engine_packet.Packet(engine_packet.MESSAGE, part))
        # The library's queue to a client that has stopped reading has no bound.
        if queue.size > self._unsent_limit:
            self.abort()

    def abort(self) -> None:
        """End the transport itself: the library's disconnect leaves the socket open."""
        if self._aborted:
            return
        self._aborted = True
        self.socket.queue.end()
        if self.transport:
            self.transport.abort()
        self._end(self)


class SocketLink:
    """A peer on one namespace."""

    def __init__(self, peer: Peer, namespace: str, frames: FrameWriter) -> None:
        self._peer, self._namespace, self._take = peer, namespace, frames.take
        self._event, self._ack = prefix(packet.EVENT, namespace), prefix(packet.ACK, namespace)

    def send(self, message: Message) -> None:
        if message.binary:
            event = [message.__struct_config__.tag, *msgspec.structs.astuple(message)]
            self._peer.send(Packet(packet.EVENT, event, self._namespace, binary=True))
        elif not self._take(self._peer, self._event, message):
            self._peer.send(Packet(packet.EVENT, message, self._namespace))

    def answer(self, ack: int, body: dict[str, Any]) -> None:
        if not self._take(self._peer, b"%b%d" % (self._ack, ack), [body]):
            self._peer.send(Packet(packet.ACK, [body], self._namespace, ack))
