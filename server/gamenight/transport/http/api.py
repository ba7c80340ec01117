"""The HTTP API."""

import asyncio
from collections.abc import AsyncIterator
from functools import cache, partial
from typing import Annotated, Any, TypeVar

import msgspec
from aiohttp import web
from aiohttp.helpers import content_disposition_header
from aiohttp.typedefs import Handler
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from gamenight.adapters.messages import explain
from gamenight.engine.content import ContentOption
from gamenight.engine.game import AnyGame
from gamenight.engine.preview import preview, template
from gamenight.engine.texts import Reader
from gamenight.kit.errors import ErrorCode, Refused, quoted
from gamenight.kit.rules import Options
from gamenight.rooms.base.identity import primary_subtag
from gamenight.rooms.base.watchdog import Watch
from gamenight.rooms.hub.directory import PAGE_SIZE, Directory, Plan
from gamenight.rooms.messages import LanguageTag, RoomPage
from gamenight.rooms.services import CONTENT_SECONDS, bugs_refused
from gamenight.rooms.state.entries import reading_archive
from gamenight.rooms.tell.replay import match_json, match_result
from gamenight.storage.journal import StorageError
from gamenight.transport.http.scores import scores_csv
from gamenight.transport.network import Network

T = TypeVar("T")

MOST_VALUES = 40_000
"""Decoding a megabyte of brackets would stall the loop. Commas in words count, hence so many."""
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

_STATUS: dict[ErrorCode, int] = {
    "forbidden": 403,
    "no_such_room": 404,
    "too_large": 413,
    "rate_limited": 429,
    "unavailable": 503,
}


class RoomsQuery(msgspec.Struct):
    game: str | None = None
    offset: Annotated[int, msgspec.Meta(ge=0)] = 0
    limit: Annotated[int, msgspec.Meta(ge=1, le=200)] = PAGE_SIZE


class MatchQuery(msgspec.Struct):
    seat: Annotated[int, msgspec.Meta(ge=0)] = 0
    language: LanguageTag | None = None


class GamesQuery(msgspec.Struct):
    language: LanguageTag | None = None


def respond(body: object, status: int = 200) -> web.Response:
    encoded = body if isinstance(body, bytes) else msgspec.json.encode(body)
    return web.Response(body=encoded, status=status, content_type="application/json")


def _respond_in_pieces(pieces: list[bytes]) -> web.Response:
    async def one_a_turn() -> AsyncIterator[bytes]:
        for piece in pieces:
            yield piece
            await asyncio.sleep(0)

    length = {"Content-Length": str(sum(map(len, pieces)))}
    return web.Response(body=one_a_turn(), headers=length, content_type="application/json")


def _download(body: bytes, name: str, content_type: str) -> web.Response:
    saved_as = content_disposition_header("attachment", filename=name)
    headers = {"Content-Type": content_type, "Content-Disposition": saved_as}
    return web.Response(body=body, headers=headers)


async def _fixed(body: object, request: web.Request) -> web.Response:
    return respond(body)


def query_of(request: web.Request, kind: type[T]) -> T:
    try:
        return msgspec.convert(dict(request.query), kind, strict=False)
    except msgspec.ValidationError as error:
        raise Refused("bad_request", f"In the query: {explain(error)}.") from None


@cache
def _option_schema(options: type[Options]) -> dict[str, object]:
    """A JSON Schema for each option, each complete in itself."""
    fields = msgspec.structs.fields(options)
    return {field.encode_name: msgspec.json.schema(field.type) for field in fields}


def described(game: AnyGame, language: str | None) -> dict[str, Any]:
    """What `/api/games` says of it on any server."""
    return {
        "id": game.id,
        "title": game.texts.text("title", language, game.title),
        "about": game.texts.text("about", language, game.about),
        "rules": game.texts.text("rules", language, game.rules),
        "labels": game.texts.labels(language),
        "colour": game.colour,
        "cover": game.cover,
        "teams": {"names": game.teams.names, "least": game.teams.least},
        "late_joins": game.late_joins,
        "namespace": game.namespace,
        "seats": game.seats,
        "default_seats": game.default_seats,
        "content": {name: each.described(language) for name, each in game.content.items()},
        "option_schema": _option_schema(game.options),
        "choices": game.choices,
        "best_bot": game.best_bot,
    }


class Api:
    def __init__(self, directory: Directory, network: Network) -> None:
        self._directory, self._network, self._services = directory, network, directory.services
        self._replaying = asyncio.Lock()
        """One at a time, so that many replays take no more of a turn than one."""
        self._previewing = asyncio.Lock()
        """One at a time, since each thread takes the GIL from the loop."""

    def attach(self, app: web.Application) -> None:
        app.middlewares.append(self._answer_always)
        app.router.add_post("/api/rooms", self.create_room)
        app.router.add_get("/api/rooms", self.list_rooms)
        app.router.add_get("/api/rooms/{room}", self.show_room)
        app.router.add_get("/api/games", self.list_games)
        for game in self._directory.games.values():
            for name, material in game.protocol.material.items():
                app.router.add_get(f"/api/games/{game.id}/{name}", partial(_fixed, material))
            for name, option in game.content.items():
                path = f"/api/games/{game.id}/{name}"
                app.router.add_post(path, partial(self.preview, game, name))
                app.router.add_get(f"{path}/template.xlsx", partial(self.template, option))
        app.router.add_get("/api/matches/{match}", self.show_match)
        app.router.add_get("/api/matches/{match}/scores.csv", self.show_scores)
        app.router.add_get("/api/pictures/{picture}.png", self.show_picture)
        app.router.add_get("/metrics", self.metrics)

    @web.middleware
    async def _answer_always(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if not self._network.answers_to(request):
            why = (
                f"This server does not answer to {quoted(request.host)}. "
                "If that is its address, start it with --public-url."
            )
            return respond(Refused("bad_request", why).body(), 403)
        if request.path.startswith("/socket.io"):
            return await handler(request)
        origin = request.headers.get("Origin")
        allowed = origin is not None and self._network.allows(origin, request)
        if origin and not allowed and request.method not in ("GET", "HEAD"):
            refusal = Refused(
                "bad_request",
                "This origin is not allowed; see serve --cors-origin.",
                "origin_not_allowed",
            )
            return respond(refusal.body(), 403)
        preflight = request.method == "OPTIONS"
        response = web.Response(status=204) if preflight else await self._handle(request, handler)
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers.add("Vary", "Origin")
        if origin and allowed:
            response.headers["Access-Control-Allow-Origin"] = origin
            response.headers["Access-Control-Allow-Headers"] = "Content-Type"
        return response

    async def _handle(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            return await handler(request)
        except Refused as refusal:
            self._services.metrics.refusals.labels(refusal.code).inc()
            return respond(refusal.body(), _STATUS.get(refusal.code, 400))
        except StorageError:
            return respond(
                Refused("unavailable", "The server cannot read its data.", "cannot_read").body(),
                503,
            )
        except web.HTTPClientError as error:
            code: ErrorCode = "too_large" if error.status == 413 else "bad_request"
            return respond(Refused(code, f"{error.reason}.").body(), error.status)

    async def _body(self, request: web.Request, kind: type[T]) -> T:
        body, limit = await request.read(), self._services.limits.options_bytes
        if len(body) > limit:
            raise Refused(
                "too_large",
                f"A request has at most {limit} bytes.",
                "request_too_large",
                {"limit": limit},
            )
        # Joining, counting and decoding megabytes take some milliseconds each, so each gets a turn.
        await asyncio.sleep(0)
        if len(body) - len(body.translate(None, b",[{")) > MOST_VALUES:
            raise Refused(
                "too_large",
                f"A request has at most {MOST_VALUES} values.",
                "too_many_values",
                {"limit": MOST_VALUES},
            )
        await asyncio.sleep(0)
        try:
            return msgspec.json.decode(body, type=kind)
        except msgspec.ValidationError as error:
            raise Refused("bad_request", f"In the body: {explain(error)}.") from None
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            raise Refused("bad_request", "The body is not valid JSON.") from None

    async def create_room(self, request: web.Request) -> web.Response:
        plan = await self._body(request, Plan)
        room = await self._directory.create(plan, self._network.address(request))
        url = f"{self._network.base_url(request)}/?room={room.code}"
        return respond({"room": room.code, "game": room.game.id, "url": url}, 201)

    async def list_rooms(self, request: web.Request) -> web.Response:
        query = query_of(request, RoomsQuery)
        game = self._directory.services.game(query.game).id if query.game else None
        await self._directory.refresh()
        return respond(RoomPage(self._directory.page(game, query.offset, query.limit)))

    async def show_room(self, request: web.Request) -> web.Response:
        address = self._network.address(request)
        return respond(await self._directory.look_up(request.match_info["room"], address))

    async def list_games(self, request: web.Request) -> web.Response:
        language = primary_subtag(query_of(request, GamesQuery).language)
        games = [
            described(game, language)
            | {
                "options": self._services.options(game, {})
                | dict.fromkeys(["seed", *game.content]),
                "bots": self._services.bots(game),
                "residents": self._services.residents.names(game),
            }
            for game in self._directory.games.values()
        ]
        response = respond({"games": games})
        response.enable_compression()  # every page waits for it
        return response

    async def preview(self, game: AnyGame, option: str, request: web.Request) -> web.Response:
        body = await self._body(request, dict[str, object])

        def read() -> dict[str, object]:
            with bugs_refused("the game failed at its content", game), Watch(CONTENT_SECONDS):
                return preview(game, option, body)

        async with self._previewing:
            return respond(await asyncio.to_thread(read))

    async def template(self, option: ContentOption, request: web.Request) -> web.Response:
        language = primary_subtag(query_of(request, GamesQuery).language)
        async with self._previewing:
            workbook = await asyncio.to_thread(template, option, language)
        return _download(workbook, f"{option.name}.xlsx", XLSX)

    async def show_match(self, request: web.Request) -> web.Response:
        query = query_of(request, MatchQuery)
        reader = Reader(query.seat, primary_subtag(query.language))
        async with self._replaying:
            stored = await self._finished(request.match_info["match"])
            with reading_archive(request.match_info["match"]):
                return _respond_in_pieces(await match_json(stored, self._directory.games, reader))

    async def show_scores(self, request: web.Request) -> web.Response:
        async with self._replaying:
            stored = await self._finished(request.match_info["match"])
            with reading_archive(request.match_info["match"]):
                result = await match_result(stored, self._directory.games)
        if result.scores is None:
            raise Refused("no_such_room", "That match has no scores.", "no_scores")
        table = scores_csv(result.names, result.scores)
        return _download(table, "scores.csv", "text/csv; charset=utf-8")

    async def _finished(self, match: str) -> bytes:
        stored = await self._services.journal.match(match)
        if stored is None:
            message = "There is no finished match with that id."
            raise Refused("no_such_room", message, "unknown_match")
        return stored

    async def show_picture(self, request: web.Request) -> web.Response:
        png = await self._services.journal.picture(request.match_info["picture"])
        if png is None:
            raise Refused("no_such_room", "There is no picture with that id.")
        cached = {"Cache-Control": "private, max-age=31536000, immutable"}
        return web.Response(body=png, content_type="image/png", headers=cached)

    async def metrics(self, request: web.Request) -> web.Response:
        body = generate_latest(self._services.metrics.registry)
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})
