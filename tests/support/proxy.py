"""A TCP proxy on loopback that fails as a phone's network does: by saying nothing."""

import asyncio
from contextlib import asynccontextmanager, suppress

from tests.support.player import PATIENCE


class Connection:
    def __init__(self, silent):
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
        self.arrived = asyncio.Event()
        self.last_words = None
        self.tasks = set()

    def go_silent(self, up=True):
        """Holds back all bytes, and the news of a close. With `up` false, only the server's."""
        self.silent = True
        for connection in self.connections:
            connection.down.clear()
            if up:
                connection.up.clear()

    def go_silent_at(self, words):
        """From the first bytes of the server's that contain `words`, which are held back too."""
        self.last_words = words

    def come_back(self):
        """New connections work. The old ones stay dead, as after a change of network."""
        self.silent = False

    def deliver_late(self):
        """What the old connections have held back arrives after all."""
        for connection in self.connections:
            connection.open()

    async def next_connection(self):
        self.arrived.clear()
        await asyncio.wait_for(self.arrived.wait(), PATIENCE)

    async def accept(self, from_client, to_client):
        self.tasks.add(asyncio.current_task())
        self.connections.append(connection := Connection(self.silent))
        self.arrived.set()
        with suppress(OSError, asyncio.CancelledError):
            await connection.up.wait()
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self.target_port)
            await asyncio.gather(
                self.carry(from_client, to_server, connection.up),
                self.carry(from_server, to_client, connection.down),
            )
        to_client.close()

    async def carry(self, reader, writer, passing):
        try:
            with suppress(OSError):
                while data := await reader.read(65536):
                    if self.last_words and self.last_words in data:
                        self.last_words = None
                        self.go_silent()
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
        for task in proxy.tasks:
            task.cancel()
        await asyncio.gather(*proxy.tasks)
