"""The browser app's files."""

import asyncio
import html
from collections.abc import Callable
from pathlib import Path

from aiohttp import web

from gamenight.settings import Settings
from gamenight.transport.network import Network, host_named, is_loopback

STATIC = Path(__file__).parents[2] / "static"

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; "
)
_NO_FRAMES = "frame-ancestors 'none'"
_OWN_FRAMES = "frame-ancestors 'self'; frame-src 'self'"
_NOT_BUILT = "This installation has no browser app. Install it again, as its README says.\n"


class Pages:
    def __init__(
        self, settings: Settings, network: Network, lan_url: Callable[[], str | None]
    ) -> None:
        self._settings, self._network, self._lan_url = settings, network, lan_url

    def attach(self, app: web.Application) -> None:
        app.router.add_get("/", self.index)
        app.router.add_get(r"/assets/{name:[\w-]+\.\w+}", self.asset)

    async def index(self, request: web.Request) -> web.Response:
        try:
            page = (STATIC / "index.html").read_text("utf-8")
        except FileNotFoundError:
            return web.Response(text=_NOT_BUILT, status=503)
        invite_url = html.escape(await self._invite_url(request) or "")
        listens = "here" if is_loopback(self._settings.host) else "everywhere"
        frames = _OWN_FRAMES if self._settings.dev else _NO_FRAMES
        return web.Response(
            text=page.replace("{invite_url}", invite_url).replace("{listens}", listens),
            content_type="text/html",
            headers={
                "Content-Security-Policy": _POLICY + frames,
                "Cache-Control": "no-cache",
                "Referrer-Policy": "same-origin",
            },
        )

    async def _invite_url(self, request: web.Request) -> str | None:
        """What invites name, if not the page's own address."""
        if self._network.public_url:
            return self._network.public_url
        # An invite to "localhost" would be useless on a friend's phone.
        host = host_named(request)
        if not is_loopback(host) and host != "0.0.0.0":
            return None
        # If "localhost" is another machine, this is a container, whose addresses no phone reaches.
        if not is_loopback(request.remote or "") and not self._settings.lan_address:
            return None
        # In a thread, because some systems are slow to list their adapters.
        return await asyncio.to_thread(self._lan_url)

    async def asset(self, request: web.Request) -> web.FileResponse:
        """Names hold a hash of the content. aiohttp picks the .gz that the build puts beside it."""
        path = STATIC / "assets" / request.match_info["name"]
        if not path.is_file():
            raise web.HTTPNotFound
        return web.FileResponse(path, headers={"Cache-Control": "max-age=31536000, immutable"})
