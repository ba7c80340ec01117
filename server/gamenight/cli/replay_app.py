"""`replay --app`: the browser app on loopback, with one saved match and nothing else behind it."""

import asyncio
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec
import typer
from aiohttp import web
from aiohttp.typedefs import Handler

from gamenight.kit.errors import Refused
from gamenight.rooms.base.identity import primary_subtag
from gamenight.settings import Settings
from gamenight.stopping import stop_requests
from gamenight.transport.http.api import MatchQuery, described, query_of, respond
from gamenight.transport.http.pages import Pages
from gamenight.transport.http.scores import scores_csv
from gamenight.transport.network import Network
from gamenight_client.arena.recording import Replay, as_served
from gamenight_client.errors import GameNightError

MATCH = "saved"

Load = Callable[[int, str | None], Replay]
"""For a seat and a language."""


def show_in_app(first: Replay, load: Load) -> None:
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(_Site(first, load)))


async def _serve(site: "_Site") -> None:
    stopping = asyncio.Event()
    runner = web.AppRunner(site.app(), access_log=None, shutdown_timeout=0.5)
    await runner.setup()
    try:
        with stop_requests(stopping.set):
            await web.TCPSite(runner, site.settings.host, 0).start()
            url = f"http://{site.settings.host}:{runner.addresses[0][1]}{site.page}"
            typer.echo(f"The replay is at {url} until Ctrl+C.")
            if sys.stdout.isatty():
                typer.launch(url)
            await stopping.wait()
    finally:
        await runner.cleanup()


class _Site:
    def __init__(self, first: Replay, load: Load) -> None:
        self._first, self._load = first, load
        self.page = f"/?match={MATCH}" + (f"&seat={first.seat}" if first.seat else "")
        self.settings = Settings(data=Path())  # of which only the host is read
        self._network = Network(self.settings)
        self._facts = msgspec.json.encode([step.facts for step in first.recording.steps]).decode()

    def app(self) -> web.Application:
        app = web.Application(middlewares=[self._guard])
        Pages(self.settings, self._network, lambda: None).attach(app)
        app.router.add_get("/api/games", self._games)
        app.router.add_get(f"/api/games/{self._first.game.id}/{{name}}", self._material)
        app.router.add_get(f"/api/matches/{MATCH}", self._match)
        app.router.add_get(f"/api/matches/{MATCH}/scores.csv", self._scores)
        app.router.add_get(r"/api/pictures/{picture:[\w-]+}.png", self._picture)
        return app

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if not self._network.answers_to(request):
            raise web.HTTPForbidden
        if request.path == "/" and request.query.get("match") != MATCH:
            raise web.HTTPFound(self.page)
        try:
            return await handler(request)
        except (Refused, GameNightError) as error:
            return respond(Refused("bad_request", str(error)).body(), 400)

    async def _games(self, request: web.Request) -> web.Response:
        language = primary_subtag(query_of(request, MatchQuery).language)
        no_rooms: dict[str, object] = {"options": {}, "bots": [], "residents": []}
        return respond({"games": [described(self._first.game, language) | no_rooms]})

    async def _material(self, request: web.Request) -> web.Response:
        material, name = self._first.game.protocol.material, request.match_info["name"]
        if name not in material:
            raise web.HTTPNotFound
        return respond(material[name])

    async def _match(self, request: web.Request) -> web.Response:
        query = query_of(request, MatchQuery)
        replay = self._load(query.seat, primary_subtag(query.language))
        return respond(as_served(replay) | {"match": MATCH, "from_file": True})

    async def _scores(self, request: web.Request) -> web.Response:
        recording = self._first.recording
        if recording.result.scores is None:
            raise web.HTTPNotFound
        table = scores_csv([seat.name for seat in recording.seats], recording.result.scores)
        return web.Response(body=table, content_type="text/csv", charset="utf-8")

    async def _picture(self, request: web.Request) -> web.FileResponse:
        """Only the match's own, of all that lie beside its file."""
        picture = request.match_info["picture"]
        if f'"{picture}"' not in self._facts and request.path not in self._facts:
            raise web.HTTPNotFound
        # Another match may be shown on this port later.
        fresh = {"Cache-Control": "no-store"}
        return web.FileResponse(self._first.locate(request.path), headers=fresh)
