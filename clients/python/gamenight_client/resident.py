"""A bot that stays at a server, for hosts to seat in any number of rooms."""

import asyncio
import secrets
import time
from collections import OrderedDict
from collections.abc import Callable, Coroutine
from contextlib import suppress
from http import HTTPStatus
from math import inf
from typing import Any, NoReturn

import aiohttp
import msgspec

from gamenight.engine.game import AnyBot
from gamenight.kit.rules import View
from gamenight_client.client import TEMPORARY, Client, credentials, retry_pauses
from gamenight_client.connection import ANSWER_SECONDS, Connection
from gamenight_client.ends import MatchEnd
from gamenight_client.errors import (
    BotFailed,
    ConnectionLost,
    GameNightError,
    Unreachable,
    refusal,
)
from gamenight_client.games import GameName
from gamenight_client.live_bot import BotInMatch
from gamenight_client.programs.command_bot import CommandBot
from gamenight_client.views import typed_state

SEATS_REMEMBERED = 1000
"""An end is missed while the connection is down, so those asked longest ago are forgotten."""
MOST_PROCESSES = 32
"""Of a `cmd:` bot. Any host can seat it, and its author's machine has to bear that."""
STALE_SECONDS = 600
"""A seat that has not been asked for so long gives its process up to a new one."""
RETRY_SECONDS = 5


class _Question(msgspec.Struct):
    id: str
    room: str
    match: str
    seat: int
    view: Any


class _Seat:
    def __init__(self, player: BotInMatch, room: str) -> None:
        self.player, self.room = player, room
        self.asked_at = time.monotonic()
        self.thinking = asyncio.Lock()
        """So that a seat's calls never share its memory."""


class Resident:
    """`report` gets a line when it is listed, and one for each fault.

    `password` is the server's; the default is `GAMENIGHT_PASSWORD`. Seats stay with the `secret`
    that they were given to. Without one, it makes one up for this run.
    """

    def __init__(
        self,
        game: GameName,
        bot: AnyBot,
        name: str,
        url: str,
        report: Callable[[str], None],
        *,
        password: str | None = None,
        secret: str | None = None,
    ) -> None:
        self._probe = Client(game, url, password=password)
        self._game, self._url = self._probe.rules, self._probe.url
        self._bot, self._name, self._report = bot, name, report
        self._credentials = credentials(password)
        self._secret = secret or secrets.token_urlsafe(24)
        self._seats: OrderedDict[tuple[str, int], _Seat] = OrderedDict()
        self._answers: set[asyncio.Task[None]] = set()
        self._replaced: GameNightError | None = None

    async def run(self) -> NoReturn:
        """Until it is cancelled, or its name is refused."""
        async with self._probe:
            pass  # it tells a server that is not there from one that lacks the game
        timeout = aiohttp.ClientTimeout(ANSWER_SECONDS)
        async with aiohttp.ClientSession(timeout=timeout) as self._http:
            try:
                await self._register()
                self._report(f"{self._name} is among {self._game.title}'s bots at {self._url}")
                while True:
                    await asyncio.shield(self._connection.dropped)
                    if self._replaced:
                        raise self._replaced
                    self._report("The connection dropped. Built-in bots play until it is back.")
                    await self._register_again()
                    self._report(f"{self._name} is back.")
            finally:
                await self._leave()

    async def _register(self) -> None:
        self._connection = Connection(self._http, self._game.namespace, self._receive)
        await self._connection.open(self._url, "websocket", self._credentials)
        request = {"name": self._name, "secret": self._secret, "want": "end"}
        ack = await self._call("resident:register", request)
        if ack["ok"]:
            return
        if ack["error"] in TEMPORARY:
            raise ConnectionLost(ack["message"])
        raise refusal(ack["error"], ack["message"])

    async def _register_again(self) -> None:
        for pause in retry_pauses(inf):
            await self._connection.close()
            await asyncio.sleep(pause)
            with suppress(Unreachable, ConnectionLost):
                await self._register()
                return

    async def _leave(self) -> None:
        for answer in self._answers:
            answer.cancel()
        if not self._connection.dropped.done():
            with suppress(ConnectionLost, TimeoutError):
                await asyncio.wait_for(self._connection.call("resident:leave", ()), 2)
        await self._connection.close()

    async def _call(self, event: str, request: dict[str, Any]) -> dict[str, Any]:
        for pause in retry_pauses(RETRY_SECONDS):
            ack = await self._connection.call(event, (request,))
            if ack["ok"] or ack["error"] not in TEMPORARY:
                break
            await asyncio.sleep(pause)
        return ack

    def _receive(self, name: str, *args: Any) -> None:
        if name == "resident:ask":
            self._start(self._answer(msgspec.convert(args[0], _Question)))
        elif name == "resident:end":
            self._start(self._end(args[0]["match"], msgspec.convert(args[0], MatchEnd)))
        elif name == "resident:fault":
            self._fault(args[0]["room"], args[0]["seat"], args[0]["message"])
        elif name == "ERROR" and args[1] == "replaced":
            self._replaced = refusal(args[1], args[0])
            self._connection.drop()

    def _start(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._answers.add(task)
        task.add_done_callback(self._answers.discard)

    async def _end(self, match: str, end: MatchEnd) -> None:
        if seat := self._seats.pop((match, end.seat), None):
            try:
                async with seat.thinking:
                    await seat.player.tell_end(end)
            except BotFailed as failure:
                self._fault(seat.room, end.seat, f"At the match's end: {failure}")

    async def _answer(self, question: _Question) -> None:
        try:
            move = await self._choose(question)
        except GameNightError as failure:
            self._fault(question.room, question.seat, str(failure))
            move = None
        with suppress(ConnectionLost):
            ack = await self._call("resident:answer", {"id": question.id, "move": move})
            if not ack["ok"] and ack["error"] != "not_seated":  # which a reconnection can cause
                self._fault(question.room, question.seat, ack["message"])
                await self._call("resident:answer", {"id": question.id, "move": None})

    async def _choose(self, question: _Question) -> Any:
        """The move as plain data."""
        view = typed_state(self._game, question.view)
        seat = self._seat(question)
        async with seat.thinking:
            move = await seat.player.choose(await self._with_pictures(view))
        try:
            plain = msgspec.to_builtins(move, builtin_types=(bytes,))
            msgspec.json.encode(plain)
        except (TypeError, ValueError) as error:
            raise BotFailed(f"The bot's move cannot be sent: {error}.") from None
        return plain

    async def _with_pictures(self, view: View) -> View:
        protocol, pngs = self._game.protocol, {}
        try:
            for path in protocol.pictures_in(view) if self._game.has_pictures else ():
                async with self._http.get(self._url + path) as response:
                    if response.status != HTTPStatus.NOT_FOUND:  # the host has just hidden it
                        response.raise_for_status()
                        pngs[path] = await response.read()
        except (aiohttp.ClientError, TimeoutError):
            raise Unreachable("The picture could not be fetched.") from None
        return protocol.with_pictures(view, pngs) if pngs else view

    def _seat(self, question: _Question) -> _Seat:
        place = question.match, question.seat
        seat = self._seats.pop(place, None)
        if seat is None:
            self._make_room()
            seat = _Seat(BotInMatch(self._bot, question.match, in_threads=True), question.room)
        self._seats[place], seat.asked_at = seat, time.monotonic()
        return seat

    def _make_room(self) -> None:
        is_command = isinstance(self._bot, CommandBot)
        if len(self._seats) < (MOST_PROCESSES if is_command else SEATS_REMEMBERED):
            return
        place, oldest = next(iter(self._seats.items()))
        if is_command and time.monotonic() - oldest.asked_at < STALE_SECONDS:
            raise BotFailed(f"A cmd: bot plays at most {MOST_PROCESSES} seats at once.")
        self._seats.pop(place).player.forget()

    def _fault(self, room: str, seat: int, message: str) -> None:
        self._report(f"Room {room}, seat {seat}: {message}")
