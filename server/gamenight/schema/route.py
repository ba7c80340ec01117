"""`GET /asyncapi.json`."""

from aiohttp import web

from gamenight.schema.asyncapi import document_text


async def asyncapi_json(request: web.Request) -> web.Response:
    return web.json_response(text=document_text())
