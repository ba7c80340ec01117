"""Puts games, storage, rooms and transports together, and runs them."""

import asyncio
import logging
import os
import sys
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress

from aiohttp import web

from gamenight import upkeep
from gamenight.background import Background
from gamenight.engine.game import AnyGame
from gamenight.games.registry import all_games
from gamenight.garbage import Collector
from gamenight.kit.errors import CannotLoad, Refused
from gamenight.logs import start_logging
from gamenight.rooms.base.clock import Clock, LoopClock, RunningClock
from gamenight.rooms.hub.directory import Directory
from gamenight.rooms.hub.dispatch import Hub
from gamenight.rooms.hub.registrar import Registrar
from gamenight.rooms.services import Services
from gamenight.schema.route import asyncapi_json
from gamenight.settings import CannotStart, Settings
from gamenight.stopping import stop_requests
from gamenight.storage.journal import Journal, StorageError
from gamenight.storage.names import NamesFile
from gamenight.storage.redis import require_package
from gamenight.storage.sqlite.journal import SqliteJournal
from gamenight.transport.http.admin import AdminApi
from gamenight.transport.http.api import Api
from gamenight.transport.http.dev import DevApi
from gamenight.transport.http.health import healthz
from gamenight.transport.http.http_throttle import HttpThrottle
from gamenight.transport.http.pages import Pages
from gamenight.transport.lan import lan_addresses
from gamenight.transport.network import Network
from gamenight.transport.socketio.server import Sockets, hard_size_limit
from gamenight.transport.tcp.listener import Listener
from gamenight.transport.tracing import Inspector, print_crossing, print_turned_away

log = logging.getLogger(__name__)

LoadRooms = Callable[[], Awaitable[None]]


class Server:
    hub: Hub

    def __init__(
        self,
        settings: Settings,
        clock: Clock | None = None,
        games: dict[str, AnyGame] | None = None,
        silence_clock: Clock | None = None,
    ) -> None:
        """`silence_clock` times the pings that notice a silent connection; `clock`, the rooms."""
        self._running = RunningClock(LoopClock())
        self._games, self._silence_clock = games, silence_clock or self._running
        self.settings, self._clock = settings, clock or self._running
        self._undo = AsyncExitStack()
        self.background = Background()
        self.tcp_ports: dict[str, int] = {}
        self.files_read: list[str] = []
        """A line for the host about each word file."""

    async def start(self) -> None:
        self._running.start()
        self._undo.callback(self._running.stop)
        try:
            await self._start()
        except BaseException as error:
            await self.stop()
            if isinstance(error, StorageError | CannotLoad):
                raise CannotStart(str(error)) from None
            raise

    async def stop(self) -> None:
        self.background.stop()
        await self._undo.aclose()

    def lan_url(self) -> str | None:
        """Where phones on the same network find this server, if it listens for them."""
        if self.settings.host != "0.0.0.0":
            return None
        address = self.settings.lan_address or next((each.ip for each in lan_addresses()), None)
        return address and f"http://{address}:{self.port}"

    async def _start(self) -> None:
        settings, network = self.settings, Network(self.settings)
        self.public_url = network.public_url
        games = self._games or all_games(
            settings.games, settings.words, settings.words_encoding, self.files_read.append
        )
        load_rooms = await (self._join_cluster if settings.redis else self._stand_alone)(games)
        directory = self.hub.directory
        try:
            for game in settings.options:
                directory.services.options(directory.services.game(game), {})
        except Refused as refusal:
            raise CannotStart(f"--set: {refusal}") from None

        self.sockets = Sockets(self.hub, network, settings, self._silence_clock, self._running)
        self.app = app = web.Application(client_max_size=hard_size_limit(settings))
        if not settings.testing:
            app.middlewares.append(HttpThrottle(network, self.sockets.peers).middleware)
        self.sockets.attach(app)
        Api(directory, network).attach(app)
        AdminApi(self.hub, network).attach(app)
        app.router.add_get("/healthz", healthz(self.journal, self.background))
        app.router.add_get("/asyncapi.json", asyncapi_json(games))
        Pages(settings, network, self.lan_url).attach(app)
        if settings.testing:
            Inspector(self.hub).attach(app)
        if settings.dev:
            DevApi(settings.dev).attach(app)
        if settings.trace:
            self.hub.wiretap.listen(print_crossing)
            self.hub.wiretap.turned_away.append(print_turned_away)
        app.on_shutdown.append(lambda _: self.sockets.close_all())
        runner = web.AppRunner(app, access_log=None, keepalive_timeout=75, shutdown_timeout=0.5)
        await runner.setup()
        self._undo.push_async_callback(runner.cleanup)
        listeners = [
            Listener(self.hub, network, settings, games[game]) for game in settings.tcp_ports
        ]
        for listener in listeners:
            self._undo.callback(listener.close)
        # Rooms stop first, so that a shutdown does not count as everybody dropping out.
        self._undo.callback(directory.stop)

        await load_rooms()
        for game, count in directory.missing_games().items():
            log.warning("rooms are kept for a missing game", extra={"game": game, "count": count})
        await self._listen(runner)
        for listener in listeners:
            port = settings.tcp_ports[listener.game.id]
            with _listening_on(settings.host, port):
                self.tcp_ports[listener.game.id] = await listener.listen(settings.host, port)
        self._in_background(upkeep.measure_lag(directory.services.metrics))
        if settings.keep_days is not None:
            self._in_background(upkeep.prune_matches(self.journal, settings.keep_days))

    def _services(self, games: dict[str, AnyGame], journal: Journal) -> Services:
        self.journal = journal
        self._undo.push_async_callback(journal.close)
        for task in journal.tasks():
            self.background.watch(task)
        return Services(games, journal, self._clock, self.settings)

    async def _stand_alone(self, games: dict[str, AnyGame]) -> LoadRooms:
        folder, limits = self.settings.data, self.settings.limits
        services = self._services(games, SqliteJournal(folder))
        names = NamesFile(folder, limits.residents, limits.resident_hold_seconds, self._clock.now)
        self.hub = Hub(Directory(services), Registrar(services, names))

        async def load_rooms() -> None:
            for stored in await self.journal.live_rooms():
                await self.hub.directory.restore(stored)

        return load_rooms

    async def _join_cluster(self, games: dict[str, AnyGame]) -> LoadRooms:
        require_package()
        from gamenight.cluster.directory import SharedDirectory
        from gamenight.cluster.hub import ClusterHub
        from gamenight.cluster.ownership import Ownership
        from gamenight.storage.redis.connection import Connection
        from gamenight.storage.redis.journal import RedisJournal

        url, volatile = self.settings.redis or "", self.settings.redis_volatile
        journal = RedisJournal(Connection(url, volatile=volatile))
        directory = SharedDirectory(self._services(games, journal), journal)
        await journal.connection.open()
        self.hub = hub = ClusterHub(directory, journal)

        async def load_rooms() -> None:
            ownership = Ownership(hub, directory, journal)
            await ownership.round()
            leasing = self.background.start(ownership.keep())
            chores = (
                ownership.restorer.keep(),
                hub.inboxes.deliver(),
                hub.inboxes.collect(hub.read),
            )
            # A node without one of these cannot serve its rooms, so it must not keep its lease.
            for task in (*journal.tasks(), *map(self.background.start, chores)):
                task.add_done_callback(lambda _: leasing.cancel())
            await hub.registrar.round()
            self._in_background(hub.registrar.keep())
            await ownership.settle()

        return load_rooms

    def _in_background(self, chore: Coroutine[None, None, None]) -> None:
        self.background.start(chore)

    async def _listen(self, runner: web.AppRunner) -> None:
        host, port = self.settings.host, self.settings.port
        with _listening_on(host, port):
            await web.TCPSite(runner, host, port, backlog=1024).start()
        self.port: int = runner.addresses[0][1]
        self.url = f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"


@contextmanager
def _listening_on(host: str, port: int) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise CannotStart(f"Cannot listen on {host} port {port}: {cause}.") from None


def run(settings: Settings, on_ready: Callable[[Server], None]) -> None:
    """Serve until asked to stop."""
    start_logging()
    _allow_many_sockets()
    # A commit takes the GIL from a busy loop several times, and waits this long for each.
    sys.setswitchinterval(0.0005)
    with asyncio.Runner(loop_factory=_new_loop) as runner, suppress(KeyboardInterrupt):
        runner.run(_serve(settings, on_ready))


def _allow_many_sockets() -> None:
    """The usual soft limit, 1,024 or even 256 open files, is below one school's worth of phones."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = 65_536 if hard == resource.RLIM_INFINITY else hard
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()


async def _serve(settings: Settings, on_ready: Callable[[Server], None]) -> None:
    stopping = asyncio.Event()
    with stop_requests(stopping.set):
        server = Server(settings)
        await server.start()
        server.background.start(Collector(server.sockets.peers).collect_garbage())
        try:
            on_ready(server)
            log.info("serving", extra={"count": len(server.hub.rooms)})
            await stopping.wait()
            log.info("stopping")
        finally:
            await server.stop()
