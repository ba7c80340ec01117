"""Engine.IO's rules for requests, polls and upgrades."""

import asyncio
import json

import aiohttp
import pytest

from gamenight.settings import Limits
from gamenight.transport.socketio import websocket
from tests.support.player import PATIENCE
from tests.support.raw import POLLING, WEBSOCKET, RawSocket, event, poll, socket

PAGE = "http://localhost:5173"


def peer_of(night, client):
    return night.server.sockets.peers[client.sid]


async def waiting_poll(night, client):
    """A task for the next packet, whose request has reached the server."""
    outbox = peer_of(night, client).outbox
    task = asyncio.create_task(client.receive())
    await night.eventually(lambda: outbox.drained)
    return task


async def open_websocket(night, sid):
    client = RawSocket()
    client.ws, client.namespace = await night.http.ws_connect(f"{WEBSOCKET}&sid={sid}"), "/uno"
    return client


async def probed(night, polling):
    client = await open_websocket(night, polling.sid)
    await client.send("2probe")
    assert await client.receive() == "3probe"
    return client


async def upgraded(night, polling):
    client = await probed(night, polling)
    await client.send("5")
    assert (await client.call("RR"))["ok"]
    return client


async def has_ended(night, client):
    return await client.receive() is None and client.id not in night.server.hub.clients


@pytest.mark.parametrize(
    ("method", "path", "headers", "reason"),
    [
        ("GET", "/socket.io/?EIO=4", {}, "no transport"),
        ("GET", "/socket.io/?EIO=4&transport=", {}, "does not exist"),
        ("GET", WEBSOCKET, {}, "without its headers"),
        ("GET", WEBSOCKET, {"Upgrade": "websocket"}, "without its headers"),
        ("GET", POLLING, {"Upgrade": "websocket"}, "names the transport 'polling'"),
        *((method, POLLING, {}, method) for method in ("POST", "PUT", "PATCH", "DELETE")),
    ],
)
async def test_a_wrong_handshake_gets_400_with_its_reason(night, method, path, headers, reason):
    async with night.http.request(method, path, headers={"Origin": PAGE, **headers}) as response:
        assert response.status == 400
        assert reason in await response.text()
        assert response.headers["Access-Control-Allow-Origin"] == PAGE
    assert night.server.sockets.peers == {}


async def test_a_wrong_request_in_a_session_gets_400_and_leaves_it_open(night):
    client = await poll(night)
    for method, path in [
        ("PUT", client.path),
        ("HEAD", client.path),
        ("GET", client.path.replace("&transport=polling", "")),
        ("POST", client.path.replace("&transport=polling", "")),
        ("POST", client.path.replace("polling", "websocket")),
    ]:
        async with night.http.request(method, path) as response:
            assert response.status == 400, (method, path)
    assert (await client.call("RR"))["ok"]


async def test_a_preflight_is_answered_while_a_poll_waits(night):
    client = await poll(night)
    waiting = await waiting_poll(night, client)
    async with night.http.options(client.path, headers={"Origin": PAGE}) as response:
        assert (response.status, response.headers["Access-Control-Allow-Origin"]) == (200, PAGE)
    async with night.http.post(client.path, data=event("/uno", 1, "RR")) as response:
        assert (response.status, await response.text()) == (200, "ok")
    assert (await waiting).startswith("4")


@pytest.mark.parametrize("by", ["the client", "the server"])
async def test_a_poll_that_waits_when_the_session_is_closed_gets_a_noop(night, by):
    client = await poll(night)
    waiting = await waiting_poll(night, client)
    await (client.send("1") if by == "the client" else night.server.sockets.close_all())
    # After a close packet, python-socketio would not reconnect to a restarted server.
    assert await waiting == "6"
    assert await has_ended(night, client)


@pytest.mark.parametrize(
    ("body", "status"),
    [("hello", 400), ("", 400), ("3\x1e", 400), ("bA", 400), (b"4\xff", 400), ("4" * 12_000, 413)],
    ids=["text", "nothing", "empty packet", "base64", "not UTF-8", "too long"],
)
async def test_an_invalid_post_ends_the_session(serve, body, status):
    night = await serve(limits=Limits(message_bytes=2000))
    client = await poll(night)
    waiting = await waiting_poll(night, client)
    assert await client.send(body) == status
    assert await waiting == "1"
    assert await has_ended(night, client)


async def test_a_second_poll_ends_the_session(night):
    client = await poll(night)
    first = await waiting_poll(night, client)
    async with asyncio.timeout(PATIENCE), night.http.get(client.path) as second:
        assert second.status == 400
    assert await first == "1"
    assert await has_ended(night, client)


async def test_a_repeated_parameter_does_not_hide_a_second_poll(night):
    client = await poll(night)
    await waiting_poll(night, client)
    path = client.path.replace("&sid=", "&sid=&sid=")
    async with asyncio.timeout(PATIENCE), night.http.get(path) as response:
        assert json.loads((await response.text())[1:])["sid"] != client.sid


async def test_a_session_ends_when_its_packets_went_to_a_poll_that_was_given_up(night):
    client = await poll(night)
    reader, writer = await asyncio.open_connection("127.0.0.1", night.server.port)
    writer.write(f"GET {client.path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    await night.eventually(lambda: peer_of(night, client).outbox.drained)
    writer.write_eof()
    assert await asyncio.wait_for(reader.read(), PATIENCE) == b""
    writer.close()
    await client.send(event("/uno", 1, "RR"))
    await night.eventually(lambda: not night.server.hub.clients)
    assert await client.receive() is None


@pytest.mark.parametrize("poll_waits", [True, False])
async def test_the_noop_of_an_upgrade_goes_to_the_poll_alone(night, poll_waits):
    polling = await poll(night)
    waiting = await waiting_poll(night, polling) if poll_waits else None
    client = await probed(night, polling)
    assert await (waiting or polling.receive()) == "6"
    await client.send("5")
    await client.send(event("/uno", 1, "RR"))
    assert (await client.receive()).startswith("4")


async def test_polling_goes_on_until_the_probe(night):
    polling = await poll(night)
    silent = await open_websocket(night, polling.sid)
    await polling.send(event("/uno", 1, "RR"))
    assert (await polling.receive()).startswith("4")
    await silent.ws.close()


@pytest.mark.parametrize("last", ["close", "4x", "silence"])
@pytest.mark.parametrize("first", [[], ["2probe"]], ids=["unprobed", "probed"])
async def test_after_a_failed_upgrade_polling_goes_on_and_another_may_follow(
    night, monkeypatch, first, last
):
    polling = await poll(night)
    with monkeypatch.context() as patch:
        if last == "silence":
            patch.setattr(websocket, "UPGRADE_SECONDS", 0.05)
        failed = await open_websocket(night, polling.sid)
        for packet in first:
            await failed.send(packet)
        if last != "silence":
            await (failed.ws.close() if last == "close" else failed.send(last))
        await failed.closed()
    await polling.send(event("/uno", 1, "RR"))
    assert (await polling.receive()).startswith("4")
    assert (await polling.ack(1))["ok"]
    await upgraded(night, polling)


@pytest.mark.parametrize("first", ["upgrading", "upgraded", "without polling"])
async def test_a_second_websocket_opens_and_closes_and_the_first_goes_on(night, first):
    if first == "without polling":
        client = await socket(night)
        sid = client.handshake["sid"]
    else:
        polling = await poll(night)
        client, sid = (
            await (probed if first == "upgrading" else upgraded)(night, polling),
            polling.sid,
        )
    second = await open_websocket(night, sid)
    assert (await second.ws.receive(PATIENCE)).type is aiohttp.WSMsgType.CLOSE
    if first == "upgrading":
        await client.send("5")
    for _ in range(2):
        assert (await client.call("RR"))["ok"]


async def test_http_requests_after_the_upgrade_get_400_and_do_no_harm(night):
    polling = await poll(night)
    client = await upgraded(night, polling)
    assert await asyncio.gather(polling.receive(), polling.receive()) == [None, None]
    assert [await polling.send(body) for body in ("1", "hello")] == [400, 400]
    assert (await client.call("RR"))["ok"]
