"""A room under test: its opponents, a spectator, and the waits."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from contextlib import ExitStack, suppress
from typing import Any, Self, overload

from gamenight_client.blocking import BlockingClient
from gamenight_client.client import Client
from gamenight_client.games import GameName
from gamenight_client.testing.opponents import Script, follow
from gamenight_client.testing.trace import Trace, section, shortened
from gamenight_client.views import Result, RoomView, Seat

Arguments = tuple[Any, ...]
Where = Callable[..., object] | None
# A wait may run on any loop, so it looks this often whether a script has failed on another.
GLANCE_SECONDS = 0.05


class Room:
    """Made by `PrivateServer.open_room`. Its spectator and opponents run in threads of their own,
    so they play on whatever the test does."""

    def __init__(self, url: str, game: GameName, trace: Trace, timeout: float) -> None:
        self.url, self.code = url, ""
        self._game, self._trace, self._timeout = game, trace, timeout
        self._clients = ExitStack()
        self._own: list[BlockingClient] = []
        self._failure: tuple[str, Exception] | None = None
        self._reported = False
        self._spectator = self._connect()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def join(
        self, name: str, team: str | None = None, *, language: str | None = None
    ) -> BlockingClient:
        """Seats a player whom the test moves by hand."""
        client = self._connect()
        client.join(name, self.code, team, language=language)
        return client

    @overload
    def wait_for(
        self, event: str, client: Client, *, where: Where = None, timeout: float | None = None
    ) -> Awaitable[Arguments]: ...

    @overload
    def wait_for(
        self,
        event: str,
        client: BlockingClient | None = None,
        *,
        where: Where = None,
        timeout: float | None = None,
    ) -> Arguments: ...

    def wait_for(
        self,
        event: str,
        client: Client | BlockingClient | None = None,
        *,
        where: Where = None,
        timeout: float | None = None,
    ) -> Arguments | Awaitable[Arguments]:
        """The arguments of the client's next such event that `where` accepts; without a client, of
        a spectator's. With a `Client`, await it. It reads events as `next_event` does, and for
        `room:view` looks at the present view."""
        __tracebackhide__ = True
        if isinstance(client, Client):
            return self._wait_for(event, client, where, timeout)
        blocking = client or self._spectator
        try:
            return blocking._wait(self._wait_for(event, blocking._client, where, timeout))
        except AssertionError as failure:
            raise failure.with_traceback(None) from failure.__cause__  # without asyncio's frames

    def end_pause(self, *, timeout: float | None = None) -> None:
        """Waits for the next pause, and has the host end it: an opponent, or a player of `join`."""
        __tracebackhide__ = True
        [view] = self.wait_for("room:view", where=lambda view: view.pause, timeout=timeout)
        host = next((it for it in self._own if it.view and it.view.you == view.host), None)
        if host is None:
            raise AssertionError("The host is the client under test: let it send room:next.")
        seq = host.emit("room:next", {"number": view.pause.number})["seq"]
        self.wait_for("room:view", where=lambda view: view.seq >= seq, timeout=timeout)

    def result(self, *, timeout: float | None = None) -> Result:
        """Waits for the end of the match."""
        __tracebackhide__ = True
        [view] = self.wait_for("room:view", where=match_is_over, timeout=timeout)
        result: Result = view.result
        return result

    def report(self) -> str:
        """The room's phase, and what clients last sent and were refused."""
        sent, refused = self._trace.sent_and_refused()
        sections = [section("Refused", refused), section("Sent", sent)]
        if view := self._spectator.view:
            seats = ", ".join(f"{n} {_occupant(seat)}" for n, seat in enumerate(view.seats, 1))
            sections.append(section("Room", [f"{self.code}, {view.phase}; seats: {seats}"]))
        if self._trace.errors:
            sections.append(section("Server", self._trace.errors))
        return "\n".join(sections)

    def close(self) -> None:
        """Closes its clients. Fails if a script did and no wait has said so."""
        failure, report = self._failure, self.report()
        self._trace.closed = True
        self._clients.close()
        if failure and not self._reported:
            self._reported = True
            raise AssertionError(f"{failure[0]}\n{report}") from failure[1]

    def _connect(self) -> BlockingClient:
        client = self._clients.enter_context(BlockingClient(self._game, self.url, patience=0))
        self._own.append(client)
        return client

    def _open(self, plan: Mapping[str, Any], seat: int, scripts: Sequence[Script]) -> None:
        self.code = self._trace.room = self._spectator.create_room(**plan)
        self._spectator.watch(self.code)
        opponents = [(f"Opponent {n}", self._connect(), each) for n, each in enumerate(scripts, 1)]
        for name, client, script in opponents:
            self._start(f"The script of {name}", client, follow(client._client, script))
        for name, client, _ in opponents[: seat - 1]:
            client.join(name, self.code)
        later = [(name, client) for name, client, _ in opponents[seat - 1 :]]
        self._start("Seating", self._spectator, self._seat_last(later))

    async def _seat_last(self, opponents: Sequence[tuple[str, BlockingClient]]) -> None:
        """Seats go by arrival, so these wait for the client under test."""
        while True:
            view = await self._spectator._client.next_view()
            if sum(seat.name is None for seat in view.seats) <= len(opponents):
                break
        for name, client in opponents:
            await asyncio.to_thread(client.join, name, self.code)

    def _start(self, what: str, client: BlockingClient, work: Coroutine[Any, Any, None]) -> None:
        async def run() -> None:
            try:
                await work
            except Exception as error:
                if not (self._trace.closed or self._failure):
                    self._failure = f"{what} failed: {error}", error

        asyncio.run_coroutine_threadsafe(run(), client._loop)

    async def _wait_for(
        self, event: str, client: Client, where: Where, timeout: float | None
    ) -> Arguments:
        __tracebackhide__ = True
        timeout = self._timeout if timeout is None else timeout
        awaited = f"{event} where {getattr(where, '__name__', where)}" if where else event
        came: list[str] = []
        loop = asyncio.get_running_loop()
        deadline = loop.time() + timeout
        while not self._failure:
            with suppress(TimeoutError):
                async with asyncio.timeout(GLANCE_SECONDS):
                    return await _next(client, event, where or (lambda *_: True), came)
            if loop.time() >= deadline:
                break
        if event == "room:view" and client.view:
            came = [shortened(f"room:view(seq={client.view.seq}, legal={client.view.legal})")]
        details = f"{section('Came', came)}\n{self.report()}"
        if not self._failure:
            raise AssertionError(f"Waited {timeout:g} s for {awaited}.\n{details}")
        self._reported = True
        what, cause = self._failure
        raise AssertionError(f"{what}\n{section('Awaited', [awaited])}\n{details}") from cause


def match_is_over(view: RoomView) -> bool:
    return view.result is not None


async def _next(
    client: Client, event: str, where: Callable[..., object], came: list[str]
) -> Arguments:
    """Notes in `came` the events that it passes over."""
    if event == "room:view":
        await client._until(lambda: bool(client.view and where(client.view)))
        return (client.view,)
    while True:
        name, arguments = await client.next_event()
        if name == event and where(*arguments):
            return arguments
        shown = "..." if name == "room:seat" else json.dumps(arguments, default=repr)[1:-1]
        if name != "room:party" or name == event:  # it is long, and comes often
            came.append(shortened(f"{name}({shown})"))


def _occupant(seat: Seat) -> str:
    if seat.name is None:
        return "empty"
    return repr(seat.name) if seat.online or seat.bot else f"{seat.name!r} offline"
