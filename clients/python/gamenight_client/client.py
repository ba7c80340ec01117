"""A connection to one game that keeps its seat through drops and restarts."""

import asyncio
import os
import random
import secrets
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count
from typing import Any, Literal, NamedTuple, Self, TypedDict, TypeVar

import aiohttp
import msgspec

from gamenight.engine.game import AnyGame
from gamenight_client.connection import ANSWER_SECONDS, Connection
from gamenight_client.errors import ConnectionLost, GameNightError, Refused, Unreachable, refusal
from gamenight_client.games import GameName, game_named, known_games, not_hosted
from gamenight_client.views import Party, RoomView, typed_party, typed_view

DEFAULT_URL = "http://127.0.0.1:8080"
UNREAD_EVENTS = 10_000
ROOMS_A_PAGE = 200
TEMPORARY = ("rate_limited", "unavailable")
MAYBE_MADE = ("between_servers", "cannot_save")
"""With several servers, only the answer may have been lost."""

T = TypeVar("T")


class Event(NamedTuple):
    name: str
    args: tuple[Any, ...]


class _Made(TypedDict):
    room: str


class _Rooms(TypedDict):
    rooms: list[dict[str, Any]]


class _Games(TypedDict):
    games: list[dict[str, Any]]


class _Refusal(TypedDict):
    error: str
    message: str


def base_url(url: str) -> str:
    """A server's address as people type it, made ready for a path to follow."""
    return (url if "://" in url else f"http://{url}").rstrip("/")


def credentials(password: str | None) -> dict[str, str]:
    password = os.environ.get("GAMENIGHT_PASSWORD") if password is None else password
    return {"password": password} if password else {}


def retry_pauses(patience: float) -> Iterator[float]:
    """Growing, and scattered so that many clients do not all return at once."""
    deadline, pause = time.monotonic() + patience, 0.05
    while time.monotonic() < deadline:
        yield random.SystemRandom().uniform(pause / 2, pause)
        pause = min(2, pause * 2)


class Client:
    """Use it as `async with Client(game) as client`, with a game's id or the path of its file.
    Leaving the block leaves the room.

    For up to `patience` seconds it reconnects after a drop, and retries an event that is refused
    as `rate_limited` or `unavailable`. A server may want a `password` to open a room; the default
    is `GAMENIGHT_PASSWORD`.
    """

    def __init__(
        self,
        game: GameName,
        url: str = DEFAULT_URL,
        *,
        transport: Literal["websocket", "polling"] = "websocket",
        patience: float = 60,
        password: str | None = None,
    ) -> None:
        named = game_named(game)
        self._games = known_games() | {named.id: named}
        self.game = named.id
        self.url = base_url(url)
        self.view: RoomView | None = None
        self.party: Party | None = None
        self.token: str | None = None
        self._transport, self._patience = transport, patience
        self._credentials = credentials(password)
        self._watching: str | None = None
        self._reader: dict[str, object] = {}
        self._missed_match: str | None = None
        self._entered = self._online = False
        self._asking = 0
        self._failure: GameNightError | None = None
        self._events: deque[Event] = deque(maxlen=UNREAD_EVENTS)
        self._shown: RoomView | None = None
        self._party_shown: Party | None = None
        self._viewed_as: str | None = None
        """The token under which `view` came."""
        self._last_error: Refused | None = None
        self._changed = asyncio.Event()

    @property
    def rules(self) -> AnyGame:
        """The game whose id is `game`."""
        return self._games[self.game]

    @property
    def is_host(self) -> bool:
        """Also from the bench."""
        if self.party:
            return self.party.is_host
        return bool(self.view and self.view.you and self.view.you == self.view.host)

    def played(self, view: RoomView) -> bool:
        """Whether the view's match is this client's, and not one that was over when it came."""
        return bool(view.you and view.match) and view.match != self._missed_match

    async def __aenter__(self) -> Self:
        self._http = aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(ANSWER_SECONDS))
        self._entered = True
        try:
            await self._connect_first()
        except BaseException:
            self._entered = False
            await self._http.close()
            raise
        self._reconnecting = asyncio.create_task(self._stay_connected())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._reconnecting.cancel()
        self._entered = False
        self._changed.set()
        with suppress(ConnectionLost, TimeoutError):
            if self._online and self.token:
                await asyncio.wait_for(self._connection.call("room:leave", ()), 2)
        await self._connection.close()
        await self._http.close()

    async def emit(self, event: str, *args: Any, wait: bool = True) -> dict[str, Any]:
        """Send any event of the game or the room, and return its ack. Raises `Refused`. With
        `wait`, what the host's pause holds up is sent again once the match goes on."""
        while True:
            before = self.view
            try:
                return await self._ask(event, args)
            except Refused as refused:
                if not (wait and refused.reason == "paused" and await self._outwait(before)):
                    raise

    async def _outwait(self, before: RoomView | None) -> bool:
        """Whether the same match has gone on. The host does not wait for their own pause."""
        if before is None or (self.party and self.party.is_host and not self.party.absent_host):
            return False
        await self._until(lambda: self.view is not before and not (self.view and self.view.paused))
        return self.view is not None and self.view.match == before.match and not self.view.result

    async def _ask(self, event: str, args: tuple[Any, ...]) -> dict[str, Any]:
        pauses = retry_pauses(self._patience)
        while True:
            await self._until(lambda: self._online and not self._connection.dropped.done())
            seen = self.view
            self._asking += 1
            try:
                ack = await self._connection.call(event, args)
            finally:
                self._asking -= 1
            if ack["ok"]:
                if event == "room:leave" or self.rules.protocol.leaves([event, *args]):
                    self.token = self._watching = None
                return ack
            pause = next(pauses, None) if ack["error"] in TEMPORARY else None
            if pause is None:
                raise refusal(ack["error"], ack["message"], ack.get("reason"))
            await asyncio.sleep(pause)
            is_move = self.token and not event.startswith("room:")
            if seen and is_move and ack.get("reason") in MAYBE_MADE:
                resumed = await self._ask("room:resume", ({"token": self.token},))
                if (last_move := resumed.get("last_move", 0)) > seen.seq:
                    return {"ok": True, "seq": last_move}

    async def join(
        self,
        name: str,
        room: str | None = None,
        team: str | None = None,
        *,
        bench: bool = False,
        language: str | None = None,
    ) -> RoomView:
        """Sit down; without `room`, in any public room that is waiting. With `bench`, wait there
        whenever no seat is free. A game may deal its words in your `language`, such as `de`."""
        request = {"name": name, "room": room, "team": team, "bench": bench, "language": language}
        await self.emit("room:join", request)
        return await self._present_view()

    async def claim(
        self, name: str, room: str, *, bench: bool = False, language: str | None = None
    ) -> RoomView:
        """Take over the place of somebody who is offline. It waits for the approval, and raises
        `Refused` if none comes. Cancelling it withdraws the claim."""
        # By the device, the server knows a claim that is made again after a drop.
        device = secrets.token_urlsafe(16)
        wishes = {"bench": bench, "language": language, "device": device}
        old_tokens = (None, self.token)
        try:
            while self.token in old_tokens:
                with suppress(ConnectionLost):
                    await self._claim({"name": name, "room": room, **wishes}, old_tokens)
        except asyncio.CancelledError:
            self._connection.drop()
            raise
        await self._until(lambda: self._viewed_as not in old_tokens)
        return await self._present_view()

    async def _claim(self, request: dict[str, Any], old_tokens: tuple[str | None, ...]) -> None:
        """Returns with the approval, or when the connection is gone."""
        self._last_error = None
        await self.emit("room:claim", request)
        if self.token in old_tokens:
            self.token = self._watching = self._failure = None
        dropped = self._connection.dropped
        await self._until(lambda: bool(self.token or self._last_error or dropped.done()))
        if self._last_error and not self.token:
            raise self._last_error

    async def watch(
        self, room: str, *, language: str | None = None, big_screen: bool = False
    ) -> RoomView:
        """A game may word its table in your `language`, and lay it out for a `big_screen`."""
        wishes = {"language": language, "big_screen": big_screen}
        self._reader = {key: value for key, value in wishes.items() if value}
        self._watching = (await self.emit("room:watch", {"room": room, **self._reader}))["room"]
        return await self._present_view()

    async def choose_team(self, team: str) -> None:
        """In a waiting room."""
        await self.emit("room:team", {"team": team})

    async def end_pause(self) -> None:
        """As host. It ends the pause in `view`, and never a later one."""
        phase = self.view.table.phase if self.view and self.view.table else None
        await self.emit("room:next", {"number": phase.number if phase else None})

    async def pause(self, paused: bool = True) -> None:
        """As host: stop the clocks, bots and moves, or let them go on."""
        await self.emit("room:pause", {"paused": paused})

    async def end(self) -> None:
        """As host. The match has no winners, and counts for nobody."""
        await self.emit("room:end")

    async def rename(self, to: str, name: str | None = None) -> None:
        """Yourself, or as host whoever is called `name`."""
        await self.emit("room:rename", {"to": to, "name": name})

    async def approve(self, name: str, approved: bool = True) -> None:
        """Answer one of `party.claims`: as host, or as anybody if it is for the host's place."""
        await self.emit("room:approve", {"name": name, "approved": approved})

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

    async def next_party(self) -> Party:
        """As `next_view`, for `party`."""
        await self._until(lambda: self.party is not self._party_shown)
        assert self.party is not None
        self._party_shown = self.party
        return self.party

    async def _change_from(self, view: RoomView | None, party: Party | None) -> None:
        """It takes nothing away from `next_view` and `next_party`."""
        await self._until(lambda: self.view is not view or self.party is not party)

    def _repeat_view(self) -> None:
        """Has `next_view` return the present view again."""
        self._shown = None

    async def create_room(self, **plan: Any) -> str:
        """The code of a new room. Takes `seats`, `private`, `bots`, `options` and `position`."""
        plan = {"game": self.game, **self._credentials, **plan}
        body = await self._request("POST", "/api/rooms", json=plan)
        return self._read(body, _Made)["room"]

    async def rooms(self) -> list[dict[str, Any]]:
        """This game's public rooms, those that are waiting first."""
        # By code, since a room can move to the next page meanwhile.
        found: dict[object, dict[str, Any]] = {}
        for offset in count(0, ROOMS_A_PAGE):
            query = {"game": self.game, "offset": offset, "limit": ROOMS_A_PAGE}
            page = self._read(await self._request("GET", "/api/rooms", params=query), _Rooms)
            found |= {each.get("room"): each for each in page["rooms"]}
            if len(page["rooms"]) < ROOMS_A_PAGE:
                break
        return list(found.values())

    async def fetch(self, path: str) -> bytes:
        """A path of the server, such as a picture's URL in a view."""
        return await self._request("GET", path)

    async def _request(self, method: str, path: str, **more: Any) -> bytes:
        self._check_entered()
        try:
            response = await self._http.request(method, self.url + path, **more)
            body = await response.read()
        except (aiohttp.ClientError, TimeoutError):
            raise Unreachable(f"No Game Night server answers at {self.url}.") from None
        if response.ok:
            return body
        refused = self._read(body, _Refusal, response.status)
        raise refusal(refused["error"], refused["message"])

    def _read(self, body: bytes, shape: type[T], status: int = 200) -> T:
        """What has another shape is from something in between, such as a proxy's error page."""
        try:
            return msgspec.json.decode(body, type=shape)
        except (msgspec.DecodeError, UnicodeError):
            what = f"{self.url} answers with HTTP {status}"
            raise Unreachable(f"{what}, but not as a Game Night server.") from None

    def _check_entered(self) -> None:
        if not self._entered:
            raise GameNightError("A Client works only inside `async with Client(...) as client:`.")

    async def _present_view(self) -> RoomView:
        await self._until(lambda: self.view is not None)
        assert self.view is not None
        return self.view

    async def _until(self, condition: Callable[[], bool]) -> None:
        while not condition():
            self._check_entered()
            if self._failure:
                raise self._failure
            self._changed.clear()
            await self._changed.wait()

    def _fail(self, failure: GameNightError) -> None:
        self._failure, self.token, self._watching = failure, None, None
        self._changed.set()

    def _receive(self, name: str, *args: Any) -> None:
        if name != "room:view":
            self._events.append(Event(name, args))
        if name in ("room:view", "room:party"):
            try:
                self._see(name, args[0])
            except GameNightError as failure:
                self._failure = failure  # not `_fail`: the seat is still ours to leave
        elif name == "room:seat":
            self.token, self._watching, self._failure = args[0]["token"], None, None
        elif name == "room:moved":
            self._follow(args[0]["game"], args[0]["token"])
        elif name == "ERROR":
            message, code = args
            if code not in TEMPORARY:
                self._last_error = refusal(code, message)
            if code in ("kicked", "replaced") or (code == "no_such_room" and not self._asking):
                self._fail(refusal(code, message))
        self._changed.set()

    def _see(self, name: str, sent: dict[str, Any]) -> None:
        if name == "room:party":
            self.party = typed_party(self.rules, sent)
            return
        view = typed_view(self.rules, sent)
        before, self.view, self._viewed_as = self.view, view, self.token
        if view.result and not (before and before.you and before.room == view.room):
            self._missed_match = view.match

    def _follow(self, game: str, token: str | None) -> None:
        if game not in self._games:
            reason = f"The room has moved on to {game!r}, a game that this client does not know"
            self._fail(GameNightError(f"{reason}. Install it, or start again with its FILE.py."))
            return
        self.game, self.token = game, token
        # Soon, not now: the ack of our own `room:switch` follows this event.
        asyncio.get_running_loop().call_later(0.1, self._connection.drop)
        self._online = False

    async def _connect_first(self) -> None:
        try:
            await self._connect()
        except Unreachable:
            # A server that lacks the game refuses its namespace, which looks just the same.
            if await self._server_lacks_game():
                raise not_hosted(self.rules, self.url) from None
            raise

    async def _server_lacks_game(self) -> bool:
        with suppress(GameNightError, TimeoutError):
            listed = self._read(await asyncio.wait_for(self.fetch("/api/games"), 5), _Games)
            return all(each.get("id") != self.game for each in listed["games"])
        return False

    async def _connect(self) -> None:
        self._connection = Connection(self._http, self.rules.namespace, self._receive)
        await self._connection.open(self.url, self._transport, self._credentials)
        if self.token or self._watching:
            token = self.token  # it changes if the group has moved on meanwhile
            request = {"token": token} if token else {"room": self._watching, **self._reader}
            ack = await self._connection.call("room:resume" if token else "room:watch", (request,))
            if not ack["ok"] and (ack["error"] in TEMPORARY or token != self.token):
                raise ConnectionLost(ack["message"])
            if not ack["ok"]:
                self._fail(refusal(ack["error"], ack["message"]))
        self._online = True
        self._changed.set()

    async def _stay_connected(self) -> None:
        while True:
            await asyncio.shield(self._connection.dropped)
            self._online = False
            for pause in retry_pauses(self._patience):
                await self._connection.close()
                await asyncio.sleep(pause)
                with suppress(Unreachable, ConnectionLost):
                    await self._connect()
                    break
            else:
                self._fail(Unreachable(f"The server at {self.url} went away and has not returned."))
                return
