"""The start-up check of the libraries' private members."""

import pytest
import socketio
from aiohttp import web_ws
from engineio.async_socket import AsyncSocket

from gamenight.settings import CannotStart
from tests.rooms.helpers import playing


@pytest.mark.parametrize(
    ("owner", "member"),
    [
        (socketio.AsyncServer, "_handle_event"),
        (AsyncSocket, "schedule_ping"),
        (AsyncSocket, "_websocket_handler"),
        (web_ws.WebSocketResponse, "_post_start"),
        (web_ws, "WebSocketReader"),
    ],
)
async def test_the_server_does_not_start_without_a_member_and_names_it(
    serve, monkeypatch, owner, member
):
    monkeypatch.delattr(owner, member)
    with pytest.raises(CannotStart, match=rf"lack \w+\.{member}"):
        await serve()


async def test_people_play_and_the_library_forgets_who_has_left(night, transport):
    _, (ann, bo) = await playing(night, "tictactoe", transport=transport)
    seq = (await ann.ok(*ann.view["legal"][0]))["seq"]
    await bo.sees(lambda view: view["seq"] == seq)
    assert await bo.refused("disconnect") == "unknown_event"
    await night.drop(ann)
    await bo.sees(lambda view: not view["seats"][0]["online"])
    assert not night.server.sockets.manager.is_connected(ann.id, "/tictactoe")
