"""The HTTP side of the server under load."""

import json
from contextlib import suppress
from typing import Any

import aiohttp

from gamenight.engine.game import AnyGame
from gamenight_client.client import credentials
from gamenight_client.errors import GameNightError, Refused, Unreachable
from gamenight_client.games import not_hosted

GREETING_SECONDS = 5
_NO_ANSWER = (aiohttp.ClientError, TimeoutError, ValueError, LookupError, TypeError)


class Target:
    def __init__(self, http: aiohttp.ClientSession, url: str, password: str | None) -> None:
        self.http, self.url, self._credentials = http, url, credentials(password)
        self._unreachable = f"No Game Night server answers at {url}."

    async def greet(self, game: AnyGame) -> None:
        with suppress(*_NO_ANSWER):
            patience = aiohttp.ClientTimeout(GREETING_SECONDS)
            _, body = await self._ask("GET", "/api/games", timeout=patience)
            if any(each["id"] == game.id for each in body["games"]):
                return
            raise not_hosted(game, self.url)
        raise Unreachable(self._unreachable)

    async def create_room(self, game: AnyGame, seats: int) -> str:
        # With no turn clock the server never moves for a seat that is waiting for its pace.
        plan = {"game": game.id, "seats": seats, "private": True, "options": {"turn_seconds": 0}}
        try:
            status, body = await self._ask("POST", "/api/rooms", json=plan | self._credentials)
            if status != 201:
                raise Refused(body["error"], body["message"])
            return str(body["room"])
        except _NO_ANSWER:
            raise Unreachable(self._unreachable) from None

    async def handshake_fault(self) -> GameNightError:
        """The WebSocket client drops the text of a refusal; a polling handshake shows it."""
        path, query = "/socket.io/", {"EIO": "4", "transport": "polling"}
        with suppress(*_NO_ANSWER):
            async with self.http.get(self.url + path, params=query) as response:
                if response.status == 401:
                    return Refused("rate_limited", str(await response.json(content_type=None)))
                opened = json.loads((await response.text())[1:])
            close = self.http.post(self.url + path, params=query | {"sid": opened["sid"]}, data="1")
            async with close:
                return Unreachable("A WebSocket failed where polling works. Does a proxy block it?")
        return Unreachable(self._unreachable)

    async def _ask(self, method: str, path: str, **more: Any) -> tuple[int, Any]:
        async with self.http.request(method, self.url + path, **more) as response:
            return response.status, await response.json()
