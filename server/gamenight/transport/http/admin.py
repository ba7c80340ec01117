"""The operator's routes. They exist only under `--admin-token`."""

import logging

from aiohttp import web

from gamenight.adapters.messages import room_code
from gamenight.kit.errors import Refused
from gamenight.rooms.base.secret import Secret
from gamenight.rooms.hub.dispatch import Hub
from gamenight.transport.http.api import respond
from gamenight.transport.network import Network

log = logging.getLogger(__name__)


class AdminApi:
    def __init__(self, hub: Hub, network: Network) -> None:
        self._admin, self._network, services = hub.admin, network, hub.services
        self._journal = services.journal
        self._token = Secret(
            services.settings.admin_token,
            "admin token",
            services.limits.wrong_secrets_per_minute,
            services.clock,
        )

    def attach(self, app: web.Application) -> None:
        if self._token.is_set:
            app.router.add_get("/api/admin/rooms", self.list_rooms)
            app.router.add_delete("/api/admin/rooms/{room}", self.close_room)
            app.router.add_delete("/api/admin/matches/{match}", self.delete_match)

    def _authorize(self, request: web.Request) -> None:
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        offered = token if scheme.lower() == "bearer" else None
        attempt = self._token.attempt(offered, self._network.address(request))
        self._token.require(attempt, "Managing rooms")

    async def list_rooms(self, request: web.Request) -> web.Response:
        self._authorize(request)
        response = respond(await self._admin.page(request.query.get("cursor", "")))
        response.headers["Cache-Control"] = "no-store"
        return response

    async def close_room(self, request: web.Request) -> web.Response:
        self._authorize(request)
        code = room_code(request.match_info["room"])
        await self._admin.close(code)
        log.info("room closed by the operator", extra={"room": code})
        return respond({"ok": True, "room": code})

    async def delete_match(self, request: web.Request) -> web.Response:
        self._authorize(request)
        match = request.match_info["match"]
        if not await self._journal.delete_match(match):
            raise Refused(
                "no_such_room", "There is no finished match with that id.", "unknown_match"
            )
        log.info("match deleted by the operator", extra={"match": match})
        return respond({"ok": True, "match": match})
