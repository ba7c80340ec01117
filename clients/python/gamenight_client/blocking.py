"""`Client` for scripts and notebooks: each call waits for its result."""

import asyncio
import atexit
import threading
from collections.abc import Coroutine
from contextlib import AsyncExitStack
from typing import Any, Literal, Self, TypeVar

from gamenight_client import runner
from gamenight_client.bots import UserBot, close_bot
from gamenight_client.client import DEFAULT_URL, Client, Event
from gamenight_client.errors import GameNightError
from gamenight_client.games import GameName
from gamenight_client.live_bot import load_live
from gamenight_client.views import Party, RoomView

T = TypeVar("T")


class BlockingClient:
    """It connects at once, and stays connected in a thread of its own until `close`, the end of a
    `with` block or the end of the program. A wait with a `timeout` raises `TimeoutError`."""

    def __init__(
        self,
        game: GameName,
        url: str = DEFAULT_URL,
        *,
        transport: Literal["websocket", "polling"] = "websocket",
        patience: float = 60,
        password: str | None = None,
    ) -> None:
        self._client = Client(game, url, transport=transport, patience=patience, password=password)
        self._entered = AsyncExitStack()
        self._closing = asyncio.Event()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._run_loop, name="gamenight", daemon=True)
        self._thread.start()
        atexit.register(self.close)
        try:
            self._wait(self._entered.enter_async_context(self._client))
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Leaves the room."""
        if self._thread.is_alive():
            atexit.unregister(self.close)
            self._loop.call_soon_threadsafe(self._closing.set)
            self._thread.join()

    @property
    def view(self) -> RoomView | None:
        return self._client.view

    @property
    def party(self) -> Party | None:
        return self._client.party

    def emit(self, event: str, *args: Any, wait: bool = True) -> dict[str, Any]:
        return self._wait(self._client.emit(event, *args, wait=wait))

    def join(
        self,
        name: str,
        room: str | None = None,
        team: str | None = None,
        *,
        bench: bool = False,
        language: str | None = None,
    ) -> RoomView:
        return self._wait(self._client.join(name, room, team, bench=bench, language=language))

    def claim(
        self,
        name: str,
        room: str,
        *,
        bench: bool = False,
        language: str | None = None,
        timeout: float | None = None,
    ) -> RoomView:
        return self._wait(self._client.claim(name, room, bench=bench, language=language), timeout)

    def watch(
        self, room: str, *, language: str | None = None, big_screen: bool = False
    ) -> RoomView:
        return self._wait(self._client.watch(room, language=language, big_screen=big_screen))

    def choose_team(self, team: str) -> None:
        self._wait(self._client.choose_team(team))

    def end_pause(self) -> None:
        self._wait(self._client.end_pause())

    def pause(self, paused: bool = True) -> None:
        self._wait(self._client.pause(paused))

    def end(self) -> None:
        self._wait(self._client.end())

    def rename(self, to: str, name: str | None = None) -> None:
        self._wait(self._client.rename(to, name))

    def approve(self, name: str, approved: bool = True) -> None:
        self._wait(self._client.approve(name, approved))

    def next_event(self, *names: str, timeout: float | None = None) -> Event:
        return self._wait(self._client.next_event(*names), timeout)

    def next_view(self, *, timeout: float | None = None) -> RoomView:
        return self._wait(self._client.next_view(), timeout)

    def next_party(self, *, timeout: float | None = None) -> Party:
        return self._wait(self._client.next_party(), timeout)

    def create_room(self, **plan: Any) -> str:
        return self._wait(self._client.create_room(**plan))

    def rooms(self) -> list[dict[str, Any]]:
        return self._wait(self._client.rooms())

    def fetch(self, path: str) -> bytes:
        return self._wait(self._client.fetch(path))

    def play(self, bot: UserBot | str, matches: int = 1) -> list[runner.MatchResult]:
        """Lets a function, or a bot as a command names it, play this client's seat."""
        if self._client.token is None:
            raise GameNightError("Join a room before a bot can play.")
        player = load_live(self._client.rules, bot)
        self._client._repeat_view()
        playing = runner.play(self._client, player, matches, on_stand_in=runner.log_stand_in)
        try:
            return self._wait(playing)
        finally:
            close_bot(player)

    def _run_loop(self) -> None:
        async def until_closed() -> None:
            async with self._entered:
                await self._closing.wait()

        with asyncio.Runner(loop_factory=lambda: self._loop) as loop:
            loop.run(until_closed())

    def _wait(self, call: Coroutine[Any, Any, T], timeout: float | None = None) -> T:
        if self._closing.is_set():
            call.close()
            raise GameNightError("This client is closed.")
        result = asyncio.run_coroutine_threadsafe(asyncio.wait_for(call, timeout), self._loop)
        try:
            return result.result()
        finally:
            result.cancel()  # after Ctrl-C, it must not take an event that nobody will get
