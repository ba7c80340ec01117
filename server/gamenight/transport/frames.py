"""The fast way out: a turn's messages to one WebSocket, as frames in a single write.

The library's way costs a queue, a task switch and a system call for each message. It is still
taken for polling, during an upgrade, for binary data, and whenever it has anything left to send.

Order holds across the two. Frames are gathered only while the library's writer is idle, and their
write is scheduled before anything that could wake it.

What this needs beyond the libraries' public interfaces, pinned in pyproject.toml: the Engine.IO
socket's `upgraded`, `closed` and `queue`, and writing to the asyncio transport under aiohttp's
WebSocket, which is sound while compression is off.
"""

import asyncio
import struct
from typing import TYPE_CHECKING, Any

import msgspec

if TYPE_CHECKING:
    from gamenight.transport.peer import Peer

_encode = msgspec.json.Encoder().encode
_FINAL_TEXT = 0x81
_SHORT_HEADERS = [bytes((_FINAL_TEXT, length)) for length in range(126)]


def _long_header(length: int) -> bytes:
    if length < 1 << 16:
        return struct.pack("!BBH", _FINAL_TEXT, 126, length)
    return struct.pack("!BBQ", _FINAL_TEXT, 127, length)


def prefix(packet_type: int, namespace: str) -> bytes:
    """An Engine.IO message that holds a Socket.IO packet of that type."""
    return f"4{packet_type}{'' if namespace == '/' else namespace + ','}".encode()


class FrameWriter:
    """Shared by all peers, so that one callback a turn writes for them all."""

    def __init__(self, unsent_limit: int) -> None:
        self._unsent_limit = unsent_limit
        self._loop = asyncio.get_running_loop()
        self._gathered: dict[Peer, list[bytes]] = {}
        self._last_data: object = None
        self._last_start = self._last_frame = b""

    def take(self, peer: "Peer", start: bytes, data: Any) -> bool:
        """False if the packet must go the library's way."""
        socket = peer.socket
        if not (socket.upgraded and socket.queue.drained and peer.transport):
            return False
        frames = self._gathered.get(peer)
        if frames is None:
            if not self._gathered:
                self._loop.call_soon(self._write)
            frames = self._gathered[peer] = []
        # A broadcast arrives here as the same immutable message, once for each recipient.
        if data is not self._last_data or start != self._last_start:
            payload = start + _encode(data)
            size = len(payload)
            self._last_frame = (
                _SHORT_HEADERS[size] if size < 126 else _long_header(size)
            ) + payload
            self._last_data, self._last_start = data, start
        frames.append(self._last_frame)
        return True

    def _write(self) -> None:
        gathered, self._gathered = self._gathered, {}
        for peer, frames in gathered.items():
            transport = peer.transport
            if transport and not transport.is_closing() and not peer.socket.closed:
                transport.write(b"".join(frames))
                if transport.get_write_buffer_size() + peer.socket.queue.size > self._unsent_limit:
                    peer.abort()
