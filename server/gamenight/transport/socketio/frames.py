"""The fast way out: a turn's messages to one WebSocket, as frames in a single write.

The library's way costs a queue, a task switch and a system call for each message. It is still
taken for polling, during an upgrade, for binary data, and whenever it has anything left to send.

Order holds across the two. Frames are gathered only while the library's writer is idle, and their
write is scheduled before anything that could wake it.

It writes to the asyncio transport under aiohttp's WebSocket, which is sound while compression is
off.
"""

import asyncio
import struct
from collections import defaultdict
from functools import cache
from typing import Any

import msgspec
from engineio import packet as engine_packet
from socketio import packet

from gamenight.adapters.messages import Message
from gamenight.transport.socketio.peer import Peer, SocketLink

_encode = msgspec.json.Encoder().encode
_FINAL_TEXT = 0x81
_LENGTHS_KEPT = 4096


def _header(length: int) -> bytes:
    if length < 126:
        return bytes((_FINAL_TEXT, length))
    if length < 1 << 16:
        return struct.pack("!BBH", _FINAL_TEXT, 126, length)
    return struct.pack("!BBQ", _FINAL_TEXT, 127, length)


_PING_FRAME = _header(1) + b"%d" % engine_packet.PING


class _Heads(dict[int, bytes]):
    """What precedes a packet's body, by the body's length: the frame's header, the Engine.IO and
    Socket.IO types, and the namespace."""

    def __init__(self, packet_type: int, namespace: str) -> None:
        named = "" if namespace == "/" else f"{namespace},"
        self._start = f"{engine_packet.MESSAGE}{packet_type}{named}".encode()

    def __missing__(self, length: int) -> bytes:
        head = _header(len(self._start) + length) + self._start
        if length < _LENGTHS_KEPT:
            self[length] = head
        return head


_shared_heads = cache(_Heads)


class FrameWriter:
    """Shared by all peers, so that one callback a turn writes for them all."""

    def __init__(self, unsent_limit: int) -> None:
        self._unsent_limit = unsent_limit
        self._loop = asyncio.get_running_loop()
        self.gathered: defaultdict[Peer, list[bytes]] = defaultdict(list)

    def write_soon(self) -> None:
        self._loop.call_soon(self._write)

    def gather(self, peer: Peer, *parts: bytes) -> bool:
        """False if the packet must go the library's way."""
        if not (peer.socket.upgraded and peer.outbox.drained):
            return False
        if not self.gathered:
            self.write_soon()
        self.gathered[peer] += parts
        return True

    def ping(self, peer: Peer) -> None:
        if self.gather(peer, _PING_FRAME):
            peer.outbox.pings.unanswered += 1
        else:
            peer.ping()

    def _write(self) -> None:
        gathered, self.gathered = self.gathered, defaultdict(list)
        for peer, frames in gathered.items():
            transport = peer.transport
            if transport and not transport.is_closing() and not peer.socket.closed:
                transport.write(b"".join(frames))
                if transport.get_write_buffer_size() + peer.outbox.size > self._unsent_limit:
                    peer.abort()


class FastLink(SocketLink):
    __slots__ = ("_acks", "_events", "_writer")

    def __init__(self, peer: Peer, namespace: str, writer: FrameWriter) -> None:
        super().__init__(peer, namespace)
        self._writer = writer
        self._events = _shared_heads(packet.EVENT, namespace)
        self._acks = _shared_heads(packet.ACK, namespace)

    def send(self, message: Message) -> None:
        # `gather`, spelt out: this runs ten times a move.
        peer, writer = self.peer, self._writer
        if peer.socket.upgraded and peer.outbox.drained and not message.binary:
            body = _encode(message)
            if not writer.gathered:
                writer.write_soon()
            writer.gathered[peer] += self._events[len(body)], body
        else:
            super().send(message)

    def answer(self, ack: int, body: dict[str, Any]) -> None:
        numbered = b"%d[%b]" % (ack, _encode(body))
        if not self._writer.gather(self.peer, self._acks[len(numbered)], numbered):
            super().answer(ack, body)
