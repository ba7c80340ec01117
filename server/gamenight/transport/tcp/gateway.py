"""A listening port for one game's byte protocol, under the limits of every other connection."""

import asyncio

from gamenight.rooms.hub import Hub
from gamenight.rooms.throttle import Bucket
from gamenight.settings import Settings
from gamenight.transport.network import Network
from gamenight.transport.reaper import Reaper
from gamenight.transport.tcp.codec import Codec
from gamenight.transport.tcp.connection import Connection


class Gateway:
    def __init__(self, hub: Hub, network: Network, settings: Settings, codec: type[Codec]) -> None:
        self.hub, self.game = hub, hub.directory.game(codec.game)
        self._network, self._settings, self._codec = network, settings, codec
        self._addresses: dict[Connection, str] = {}
        self._listener: asyncio.Server | None = None
        self._reaper: Reaper[Connection] = Reaper(
            hub.house.clock,
            settings.limits.unseated_seconds,
            lambda connection: connection.client.in_a_room,
            Connection.hang_up,
        )

    async def listen(self, host: str, port: int) -> int:
        """Returns the port, which is any free one for 0."""
        loop = asyncio.get_running_loop()
        self._listener = await loop.create_server(self._connection, host, port, backlog=1024)
        return int(self._listener.sockets[0].getsockname()[1])

    def close(self) -> None:
        if self._listener:
            self._listener.close()
            self._listener = None
        for connection in list(self._addresses):
            connection.abort()

    def _connection(self) -> Connection:
        limits, now = self._settings.limits, self.hub.house.clock.now()
        rate = Bucket(limits.events_per_second, limits.event_burst, now)
        codec = self._codec(limits.message_bytes)
        return Connection(self, codec, None if self._settings.testing else rate)

    def admit(self, connection: Connection, address: str) -> bool:
        metrics = self.hub.house.metrics
        if self._listener is None:
            return False
        if not self._network.admit(address):
            metrics.refusals.labels("rate_limited").inc()
            return False
        self._addresses[connection] = address
        self._reaper.watch(connection)
        metrics.connections.inc()
        return True

    def release(self, connection: Connection) -> None:
        self._network.release(self._addresses.pop(connection))
        self._reaper.forget(connection)
        self.hub.house.metrics.connections.dec()
