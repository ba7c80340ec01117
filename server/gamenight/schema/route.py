"""`GET /asyncapi.json`."""

import asyncio
from collections.abc import Mapping
from functools import cache

from aiohttp import web
from aiohttp.typedefs import Handler

from gamenight.engine.game import AnyGame
from gamenight.schema.asyncapi import document_text


def asyncapi_json(games: Mapping[str, AnyGame]) -> Handler:
    # Written when first asked for: most servers never are. That is slow, hence the thread.
    body = cache(lambda: asyncio.create_task(asyncio.to_thread(document_text, games)))

    async def respond(request: web.Request) -> web.Response:
        return web.json_response(text=await asyncio.shield(body()))

    return respond
