"""A connection to one game that keeps its seat through drops and restarts."""

import asyncio
import random
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, Literal, NamedTuple, Self

import aiohttp

from gamenight_client.connection import ANSWER_SECONDS, Connection
from gamenight_client.errors import ConnectionLost, GameNightError, Unreachable, refusal
from gamenight_client.games import game_named
from gamenight_client.views import RoomView, typed_view

DEFAULT_URL = "http://127.0.0.1:8080"
UNREAD_EVENTS = 10_000
_TEMPORARY = ("rate_limited", "unavailable")


class Event(NamedTuple):
    name: str
    args: tuple[Any, ...]


def base_url(url: str) -> str:
    """A server's address as people type it, made ready for a path to follow."""
    return (url if "://" in url else f"http://{url}").rstrip("/")


def _pauses(patience: float) -> Iterator[float]:
    """Growing, and scattered so that many clients do not all return at once."""
    deadline, pause = time.monotonic() + patience, 0.05
    while time.monotonic() < deadline:
        yield random.SystemRandom().uniform(pause / 2, pause)
        pause = min(2, pause * 2)


class Client:
    """Use it as `async with Client("uno") as client`. Leaving the block leaves the room.

    For up to `patience` seconds it reconnects after a drop, and retries an event that is refused
    as `rate_limited` or `unavailable`.
    """

    def __init__(
        self,
        game: str,
        url: str = DEFAULT_URL,
        *,
        transport: Literal["websocket", "polling"] = "websocket",
        patience: float = 60,
    ) -> None:
        self.game = game_named(game).id
        self.url = base_url(url)
        self.view: RoomView | None = None
        self.token: str | None = None
        self._transport, self._patience = transport, patience
        self._watching: str | None = None
        self._online = False
        self._asking = 0
        self._failure: GameNightError | None = None
        self._events: deque[Event] = deque(maxlen=UNREAD_EVENTS)
        self._shown: RoomView | None = None
        self._changed = asyncio.Event()

    async def __aenter__(self) -> Self:
        self._http = aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(ANSWER_SECONDS))
        try:
            await self._connect()
        except BaseException:
            await self._http.close()
            raise
        self._reconnecting = asyncio.create_task(self._stay_connected())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._reconnecting.cancel()
        with suppress(ConnectionLost, TimeoutError):
            if self._online and self.token:
                await asyncio.wait_for(self._connection.call("room:leave", ()), 2)
        await self._connection.close()
        await self._http.close()

    async def emit(self, event: str, *args: Any) -> dict[str, Any]:
        """Send any event of the game or the room, and return its ack. Raises `Refused`."""
        pauses = _pauses(self._patience)
        while True:
            await self._until(lambda: self._online and not self._connection.dropped.done())
            self._asking += 1
            try:
                ack = await self._connection.call(event, args)
            finally:
                self._asking -= 1
            if ack["ok"]:
                if event in ("room:leave", "LEAVE_ROOM", "QUIT"):
                    self.token = self._watching = None
                return ack
            pause = next(pauses, None) if ack["error"] in _TEMPORARY else None
            if pause is None:
                raise refusal(ack["error"], ack["message"])
            await asyncio.sleep(pause)

    async def join(self, name: str, room: str | None = None, team: str | None = None) -> RoomView:
        """Sit down; without `room`, in any public room that is waiting."""
        await self.emit("room:join", {"name": name, "room": room, "team": team})
        assert self.view is not None
        return self.view

    async def watch(self, room: str) -> RoomView:
        self._watching = (await self.emit("room:watch", {"room": room}))["room"]
        assert self.view is not None
        return self.view

    async def next_event(self, *names: str) -> Event:
        """The oldest unread event; with `names`, skip those before the first of that name."""
        while True:
            await self._until(lambda: bool(self._events))
            event = self._events.popleft()
            if not names or event.name in names:
                return event

    async def next_view(self) -> RoomView:
        """The latest view, as soon as it is one that this method has not returned."""
        await self._until(lambda: self.view is not self._shown)
        assert self.view is not None
        self._shown = self.view
        return self.view

    async def create_room(self, **plan: Any) -> str:
        """The code of a new room. Takes `seats`, `private`, `bots` and `options`."""
        response = await self._request("POST", "/api/rooms", json={"game": self.game, **plan})
        return str((await response.json())["room"])

    async def rooms(self) -> list[dict[str, Any]]:
        """This game's public rooms, those that are waiting first."""
        response = await self._request("GET", "/api/rooms", params={"game": self.game})
        return list((await response.json())["rooms"])

    async def fetch(self, path: str) -> bytes:
        """A path of the server, such as a picture's URL in a view."""
        return await (await self._request("GET", path)).read()

    async def _request(self, method: str, path: str, **more: Any) -> aiohttp.ClientResponse:
        try:
            response = await self._http.request(method, self.url + path, **more)
            await response.read()
            if response.ok:
                return response
            body = await response.json()
        except (aiohttp.ClientError, TimeoutError):
            raise Unreachable(f"No Game Night server answers at {self.url}.") from None
        raise refusal(body["error"], body["message"])

    async def _until(self, condition: Callable[[], bool]) -> None:
        while not condition():
            if self._failure:
                raise self._failure
            self._changed.clear()
            await self._changed.wait()

    def _fail(self, failure: GameNightError) -> None:
        self._failure, self.token, self._watching = failure, None, None
        self._changed.set()

    def _receive(self, name: str, *args: Any) -> None:
        if name == "room:view":
            self.view = typed_view(args[0])
        else:
            self._events.append(Event(name, args))
        if name == "room:seat":
            self.token, self._watching, self._failure = args[0]["token"], None, None
        elif name == "room:moved":
            self.game, self.token = args[0]["game"], args[0]["token"]
            self._watching = None if self.token else args[0]["room"]
            # Soon, not now: the ack of our own `room:switch` follows this event.
            asyncio.get_running_loop().call_later(0.1, self._connection.drop)
            self._online = False
        elif name == "ERROR":
            message, code = args
            if code in ("kicked", "replaced") or (code == "no_such_room" and not self._asking):
                self._fail(refusal(code, message))
        self._changed.set()

    async def _connect(self) -> None:
        self._connection = Connection(self._http, game_named(self.game).namespace, self._receive)
        await self._connection.open(self.url, self._transport)
        if self.token or self._watching:
            token = self.token  # it changes if the group has moved on meanwhile
            request = {"token": token} if token else {"room": self._watching}
            ack = await self._connection.call("room:resume" if token else "room:watch", (request,))
            if not ack["ok"] and (ack["error"] in _TEMPORARY or token != self.token):
                raise ConnectionLost(ack["message"])
            if not ack["ok"]:
                self._fail(refusal(ack["error"], ack["message"]))
        self._online = True
        self._changed.set()

    async def _stay_connected(self) -> None:
        while True:
            await asyncio.shield(self._connection.dropped)
            self._online = False
            for pause in _pauses(self._patience):
                await self._connection.close()
                await asyncio.sleep(pause)
                with suppress(Unreachable, ConnectionLost):
                    await self._connect()
                    break
            else:
                self._fail(Unreachable(f"The server at {self.url} went away and has not returned."))
                return
