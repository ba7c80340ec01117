"""A TCP proxy on loopback that fails as a phone's network does: by saying nothing."""

import asyncio
import re
from contextlib import asynccontextmanager, suppress


def unmasked(frames):
    """The payload of each of a client's WebSocket frames."""
    while len(frames) >= 6:
        size = frames[1] & 127
        start = {126: 4, 127: 10}.get(size, 2)
        size = int.from_bytes(frames[2:start], "big") or size
        mask, payload = frames[start : start + 4], frames[start + 4 : start + 4 + size]
        yield bytes(byte ^ mask[at % 4] for at, byte in enumerate(payload))
        frames = frames[start + 4 + size :]


class Connection:
    def __init__(self, silent):
        self.task = asyncio.current_task()
        self.websocket = False
        self.up, self.down = asyncio.Event(), asyncio.Event()
        """Set while bytes pass: up to the server, down to the client."""
        if not silent:
            self.open()

    def open(self):
        self.up.set()
        self.down.set()


class Proxy:
    def __init__(self, target_port):
        self.target_port = target_port
        self.silent = False
        self.connections = []
        self.last_words = None

    def go_silent(self, up=True):
        """Holds back all bytes, and the news of a close. With `up` false, only the server's."""
        self.silent = True
        for connection in self.connections:
            connection.down.clear()
            if up:
                connection.up.clear()

    def go_silent_at(self, words):
        """From the first WebSocket message of a client's with `words`, which is held back too."""
        self.last_words = words

    def come_back(self):
        """New connections work. The old ones stay dead, as after a change of network."""
        self.silent = False

    def deliver_late(self):
        """What the old connections have held back arrives after all."""
        for connection in self.connections:
            connection.open()

    def cut(self, connections=None):
        """Closes them at both ends, losing what they have held back."""
        for connection in connections or self.connections:
            connection.task.cancel()

    async def accept(self, from_client, to_client):
        self.connections.append(connection := Connection(self.silent))
        with suppress(OSError, asyncio.CancelledError):
            await connection.up.wait()
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self.target_port)
            await asyncio.gather(
                self.carry(from_client, to_server, connection.up, connection),
                self.carry(from_server, to_client, connection.down),
            )
        to_client.close()

    def overhear(self, connection, data):
        if not connection.websocket:
            connection.websocket = b"upgrade: websocket" in data.lower()
            # Compressed messages could not be read.
            return re.sub(rb"(?im)^sec-websocket-extensions:.*\n", b"", data)
        if self.last_words and any(self.last_words in text for text in unmasked(data)):
            self.last_words = None
            self.go_silent()
        return data

    async def carry(self, reader, writer, passing, of_client=None):
        try:
            with suppress(OSError):
                while data := await reader.read(65536):
                    if of_client:
                        data = self.overhear(of_client, data)
                    await passing.wait()
                    writer.write(data)
            await passing.wait()
        finally:
            writer.close()


@asynccontextmanager
async def proxy_to(port):
    proxy = Proxy(port)
    server = await asyncio.start_server(proxy.accept, "127.0.0.1", 0)
    proxy.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
    try:
        yield proxy
    finally:
        server.close()
        proxy.cut()
        await asyncio.gather(*(connection.task for connection in proxy.connections))
