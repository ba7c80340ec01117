"""The browser app's files."""

import asyncio
import html
from collections.abc import Callable
from pathlib import Path

from aiohttp import web

STATIC = Path(__file__).parents[2] / "static"

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_NOT_BUILT = "This installation has no browser app. Install it again, as its README says.\n"


class Pages:
    def __init__(self, lan_url: Callable[[], str | None]) -> None:
        self._lan_url = lan_url

    def attach(self, app: web.Application) -> None:
        app.router.add_get("/", self.index)
        app.router.add_get(r"/assets/{name:[\w-]+\.\w+}", self.asset)

    async def index(self, request: web.Request) -> web.Response:
        try:
            page = (STATIC / "index.html").read_text("utf-8")
        except FileNotFoundError:
            return web.Response(text=_NOT_BUILT, status=503)
        # An invite to "localhost" would be useless on a friend's phone.
        on_this_machine = request.url.host in ("localhost", "127.0.0.1", "0.0.0.0")
        # In a thread, because some systems are slow to list their adapters.
        lan_url = await asyncio.to_thread(self._lan_url) if on_this_machine else None
        return web.Response(
            text=page.replace("{lan_url}", html.escape(lan_url or "")),
            content_type="text/html",
            headers={
                "Content-Security-Policy": _POLICY,
                "Cache-Control": "no-cache",
                "Referrer-Policy": "same-origin",
            },
        )

    async def asset(self, request: web.Request) -> web.FileResponse:
        """Names hold a hash of the content. aiohttp picks the .gz that the build puts beside it."""
        path = STATIC / "assets" / request.match_info["name"]
        if not path.is_file():
            raise web.HTTPNotFound
        return web.FileResponse(path, headers={"Cache-Control": "max-age=31536000, immutable"})
