"""`GET /asyncapi.json`."""

from collections.abc import Mapping
from functools import cache

from aiohttp import web
from aiohttp.typedefs import Handler

from gamenight.kit.game import AnyGame
from gamenight.schema.asyncapi import document_text


def asyncapi_json(games: Mapping[str, AnyGame]) -> Handler:
    # Written when first asked for: most servers never are.
    text = cache(lambda: document_text(games))

    async def respond(request: web.Request) -> web.Response:
        return web.json_response(text=text())

    return respond
