"""The start-up check of the libraries' private members, and the paths it falls back to."""

import pytest
from aiohttp import web_ws
from engineio.async_socket import AsyncSocket

from gamenight.settings import CannotStart
from gamenight.transport.socketio import heartbeat, hooks
from gamenight.transport.socketio.frames import FrameWriter
from gamenight.transport.socketio.heartbeat import Heartbeat
from gamenight.transport.socketio.server import Sockets
from tests.rooms.helpers import playing
from tests.support.raw import RawSocket, socket


def lose(monkeypatch, *shortcuts):
    for each in shortcuts:
        monkeypatch.setitem(hooks.SHORTCUTS, each, (*hooks.SHORTCUTS[each], "socket.gone"))


def causes(caplog):
    return [record.cause for record in caplog.records if record.name == hooks.log.name]


async def test_the_pinned_libraries_have_every_hook(caplog):
    assert (hooks.usable_shortcuts(), causes(caplog)) == (set(hooks.SHORTCUTS), [])


@pytest.mark.parametrize(
    ("owner", "member", "cause"),
    [
        (AsyncSocket, "schedule_ping", "heartbeat needs socket.schedule_ping"),
        (AsyncSocket, "_websocket_handler", "reader needs socket._websocket_handler.__self__"),
        (web_ws.WebSocketResponse, "_post_start", "events needs WebSocketResponse._post_start"),
        (web_ws, "WebSocketReader", "events needs WebSocketDataQueue"),
    ],
)
async def test_a_missing_member_is_named_and_costs_its_shortcut(
    monkeypatch, caplog, owner, member, cause
):
    monkeypatch.delattr(owner, member)
    assert set(hooks.SHORTCUTS) - hooks.usable_shortcuts() == {cause.split()[0]}
    assert causes(caplog) == [cause]


async def test_the_server_does_not_start_without_a_member_that_its_limits_need(serve, monkeypatch):
    monkeypatch.delattr("socketio.AsyncServer._handle_event")
    with pytest.raises(CannotStart, match=r"lack socketio\._handle_event"):
        await serve()


@pytest.mark.parametrize("lost", [*zip(hooks.SHORTCUTS), tuple(hooks.SHORTCUTS)], ids="+".join)
async def test_people_play_and_leave_without_a_shortcut(
    serve, monkeypatch, caplog, transport, lost
):
    lose(monkeypatch, *lost)
    entrances = {
        "frames": (FrameWriter, "write_soon"),
        "events": (Sockets, "_take_event"),
        "heartbeat": (Heartbeat, "watch"),
    }
    for each in entrances.keys() & lost:
        monkeypatch.setattr(*entrances[each], lambda *_: pytest.fail("The shortcut was taken."))
    night = await serve()
    assert causes(caplog) == [f"{each} needs socket.gone" for each in lost]
    _, (ann, bo) = await playing(night, "tictactoe", transport=transport)
    seq = (await ann.ok(*ann.view["legal"][0]))["seq"]
    await bo.sees(lambda view: view["seq"] == seq)
    assert await bo.refused("disconnect") == "unknown_event"
    await night.drop(ann)
    await bo.sees(lambda view: not view["seats"][0]["online"])
    assert not night.server.sockets.manager.is_connected(ann.id, "/tictactoe")


async def test_the_librarys_own_heartbeat_takes_over(serve, monkeypatch):
    lose(monkeypatch, "heartbeat")
    handshake = (await socket(await serve())).handshake
    assert (handshake["pingInterval"], handshake["pingTimeout"]) == (25_000, 20_000)
    monkeypatch.setattr(heartbeat, "PING_SECONDS", 0)
    night = await serve()
    client = await RawSocket().open(night)
    for _ in range(3):
        assert await client.receive() == "2"
        await client.send("3")
