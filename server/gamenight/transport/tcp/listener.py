"""A listening port for one game's byte protocol, under the limits of every other connection."""

import asyncio

from gamenight.engine.game import AnyGame
from gamenight.rooms.base.throttle import Bucket
from gamenight.rooms.hub.dispatch import Hub
from gamenight.settings import Settings
from gamenight.transport.idle_timeout import IdleTimeout
from gamenight.transport.network import Network
from gamenight.transport.tcp.connection import Connection


class Listener:
    def __init__(self, hub: Hub, network: Network, settings: Settings, game: AnyGame) -> None:
        assert game.protocol.codec
        self.hub, self.game = hub, game
        self._network, self._settings, self._codec = network, settings, game.protocol.codec
        self._addresses: dict[Connection, str] = {}
        self._server: asyncio.Server | None = None
        self._idle_timeout: IdleTimeout[Connection] = IdleTimeout(
            hub.services.clock,
            settings.limits.unseated_seconds,
            lambda connection: connection.client.in_a_room,
            Connection.hang_up,
        )

    async def listen(self, host: str, port: int) -> int:
        """Returns the port, which is any free one for 0."""
        loop = asyncio.get_running_loop()
        self._server = await loop.create_server(self._connection, host, port, backlog=1024)
        return int(self._server.sockets[0].getsockname()[1])

    def close(self) -> None:
        if self._server:
            self._server.close()
            self._server = None
        for connection in list(self._addresses):
            connection.abort()

    def _connection(self) -> Connection:
        limits, now = self._settings.limits, self.hub.services.clock.now()
        rate = Bucket(limits.events_per_second, limits.event_burst, now)
        codec = self._codec(limits.message_bytes)
        gap_seconds = self._settings.tcp_pace_ms / 1000 if codec.paced else 0
        return Connection(self, codec, None if self._settings.testing else rate, gap_seconds)

    def admit(self, connection: Connection, address: str) -> bool:
        metrics = self.hub.services.metrics
        if self._server is None:
            return False
        if not self._network.admit(address):
            metrics.refusals.labels("rate_limited").inc()
            return False
        self._addresses[connection] = address
        self._idle_timeout.watch(connection)
        metrics.connections.inc()
        return True

    def release(self, connection: Connection) -> None:
        self._network.release(self._addresses.pop(connection))
        self._idle_timeout.forget(connection)
        self.hub.services.metrics.connections.dec()
