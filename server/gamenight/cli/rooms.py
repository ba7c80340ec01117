"""`gamenight rooms`."""

import asyncio
import json
import re
from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated, TypeVar
from urllib.parse import quote

import aiohttp
import msgspec
import typer

from gamenight.adapters.messages import room_code
from gamenight.cli.options import UrlOption, is_one_line, option
from gamenight.kit.errors import escaped
from gamenight.rooms.hub.admin import RoomSummary, SummaryPage
from gamenight_client.client import DEFAULT_URL, base_url
from gamenight_client.connection import ANSWER_SECONDS
from gamenight_client.errors import GameNightError, Unreachable

T = TypeVar("T")

ROUTE = "/api/admin/rooms"
HEADINGS = ("ROOM", "GAME", "PHASE", "ACCESS", "SEATS", "ONLINE", "PEOPLE")


class Action(StrEnum):
    LIST = "list"
    CLOSE = "close"
    DELETE_MATCH = "delete-match"


class Closed(msgspec.Struct):
    room: str


class Deleted(msgspec.Struct):
    match: str


class Refusal(msgspec.Struct):
    error: str
    message: str


def rooms(
    action: Annotated[Action, typer.Argument(help="What to do.")],
    which: Annotated[
        str | None, typer.Argument(help="The room's code, or the match's id or replay link.")
    ] = None,
    url: UrlOption = DEFAULT_URL,
    admin_token: Annotated[
        str | None, option("admin-token", "What the server was started with.", metavar="TEXT")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the list as JSON.")] = False,
) -> None:
    """List a server's rooms, private ones too; close one; or delete a finished match."""
    which, token = (which or "").strip(), (admin_token or "").strip()
    if (action is Action.LIST) == bool(which):
        raise GameNightError("After `gamenight rooms` comes list, close CODE or delete-match ID.")
    if not (token and is_one_line(token)):
        raise GameNightError("Give the server's token in --admin-token or GAMENIGHT_ADMIN_TOKEN.")
    server = AdminClient(base_url(url), token)
    if action is Action.DELETE_MATCH:
        print(f"Deleted match {escaped(asyncio.run(server.delete_match(which)))}.")
        return
    if action is Action.CLOSE:
        print(f"Closed room {escaped(asyncio.run(server.close_room(room_code(which))))}.")
        return
    found = asyncio.run(server.list_rooms())
    if as_json:
        print(json.dumps({"rooms": msgspec.to_builtins(found)}))
    else:
        print("\n".join(table(found)) if found else "There are no rooms.")


class AdminClient:
    def __init__(self, url: str, token: str) -> None:
        self._url, self._headers = url, {"Authorization": f"Bearer {token}"}

    async def list_rooms(self) -> list[RoomSummary]:
        # By code, since a cluster can show a room on two pages.
        found: dict[str, RoomSummary] = {}
        cursor: str | None = ""
        while cursor is not None:
            page = await self._ask("GET", f"{ROUTE}?cursor={quote(cursor)}", SummaryPage)
            found |= {each.room: each for each in page.rooms}
            cursor = page.next
        return [found[code] for code in sorted(found)]

    async def close_room(self, code: str) -> str:
        if not code.isalnum():
            raise GameNightError("A room's code is 8 digits.")
        return (await self._ask("DELETE", f"{ROUTE}/{code}", Closed)).room

    async def delete_match(self, id_or_link: str) -> str:
        found = re.fullmatch(r"(?:.*[?&]match=)?([\w-]+)(?:[&#].*)?", id_or_link, re.ASCII)
        if not found:
            raise GameNightError("Give the match's id, or the link to its replay.")
        return (await self._ask("DELETE", f"/api/admin/matches/{found[1]}", Deleted)).match

    async def _ask(self, method: str, path: str, shape: type[T]) -> T:
        url, timeout = self._url + path, aiohttp.ClientTimeout(ANSWER_SECONDS)
        try:
            async with aiohttp.request(method, url, headers=self._headers, timeout=timeout) as got:
                body = await got.read()
            if got.ok:
                return msgspec.json.decode(body, type=shape)
            refusal = msgspec.json.decode(body, type=Refusal)
        except (aiohttp.ClientError, TimeoutError, ValueError, msgspec.DecodeError):
            raise Unreachable(f"No Game Night server answers at {self._url}.") from None
        if got.status in (404, 405) and refusal.error != "no_such_room":
            raise GameNightError(f"The server at {self._url} was started without --admin-token.")
        raise GameNightError(refusal.message)


def table(found: list[RoomSummary]) -> Iterator[str]:
    rows = [HEADINGS, *(tuple(map(escaped, _cells(each))) for each in found)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(map(str.ljust, row, widths)).rstrip()


def _cells(room: RoomSummary) -> tuple[str, ...]:
    if room.seats is None:
        return room.room, room.game, room.phase, "", "", "", ""
    access, seats = "private" if room.private else "public", f"{room.taken}/{room.seats}"
    return room.room, room.game, room.phase, access, seats, str(room.online), ", ".join(room.people)
