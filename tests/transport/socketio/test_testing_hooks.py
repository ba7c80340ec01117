"""What `gamenight check` asks of the transport: who was turned away, a round trip, a cut."""

import asyncio

import aiohttp
import pytest

from gamenight.rooms.messages import Error
from tests.support.player import PATIENCE, Player
from tests.support.raw import POLLING, RawSocket, poll, socket


@pytest.fixture
def attempts(night):
    night.server.hub.wiretap.turned_away.append((heard := []).append)
    return heard


@pytest.mark.parametrize(
    ("path", "headers", "named"),
    [
        ("/socket.io/?EIO=3&transport=polling", {}, "Socket.IO 2"),
        ("/socket.io/?transport=polling", {}, "EIO=''"),
        (f"/socket.io/?EIO=4&transport=%1b{'x' * 500}", {}, r"transport '\x1bxx"),
        (POLLING, {"Origin": "https://stranger.test"}, "'https://stranger.test'"),
    ],
    ids=["version 3", "no version", "transport", "origin"],
)
async def test_a_refused_handshake_is_reported_once(night, attempts, path, headers, named):
    async with night.http.get(path, headers=headers) as response:
        assert response.status == 400
    [attempt] = attempts
    assert named in attempt
    assert len(attempt) < 120


async def test_only_an_unknown_namespace_is_reported(night, attempts):
    await poll(night)
    client = await RawSocket().open(night)
    await client.send("40/mankomania,")
    await client.receive()
    await client.enter("/uno")
    assert attempts == ["a connection to the namespace '/mankomania', which does not exist"]


@pytest.mark.parametrize("connect", [socket, poll])
async def test_a_round_trip_ends_at_its_own_pong(night, connect):
    raw, sockets = await connect(night), night.server.sockets
    client, [peer] = night.server.hub.clients[raw.id], sockets.peers.values()
    await raw.send("3")  # answers nothing
    await raw.call("RR")
    peer.ping()
    client.link.send(Error("before", "bad_request"))
    trip = asyncio.create_task(sockets.round_trip(client))
    assert [(await raw.receive())[:2] for _ in range(3)] == ["2", "42", "2"]
    await raw.send("3")
    await raw.call("RR")
    assert not trip.done()
    await raw.send("3")
    await asyncio.wait_for(trip, PATIENCE)


async def test_a_stock_client_answers_many_round_trips_at_once(night, transport):
    player = await night.connect("uno", transport)
    client = night.server.hub.clients[player.id]
    async with asyncio.timeout(PATIENCE):
        await asyncio.gather(*(night.server.sockets.round_trip(client) for _ in range(60)))
    await player.ok("RR")


@pytest.mark.parametrize("connect", [socket, poll])
async def test_a_round_trip_ends_with_the_connection(night, connect):
    raw, sockets = await connect(night), night.server.sockets
    client = night.server.hub.clients[raw.id]
    trips = asyncio.gather(sockets.round_trip(client), sockets.round_trip(client))
    assert await raw.receive() == "2"
    await raw.send("1")
    async with asyncio.timeout(PATIENCE):
        await trips
        await sockets.round_trip(client)


@pytest.fixture
async def player(night, transport):
    """Reconnects at once, which would race the closing of an HTTP session of its own."""
    player = Player("uno")
    player.sio.reconnection = player.sio.eio.external_http = True
    player.sio.reconnection_delay = player.sio.randomization_factor = 0
    async with aiohttp.ClientSession() as player.sio.eio.http:
        yield await player.connect(night.url, transport)
        await player.drop()


async def test_a_cut_loses_what_is_unsent_and_a_stock_client_comes_back(night, player):
    player.sio.on("connect", (back := asyncio.Event()).set, namespace="/uno")
    client = night.server.hub.clients[player.id]
    client.link.send(Error("lost", "bad_request"))
    night.server.sockets.cut(client)
    await asyncio.wait_for(back.wait(), PATIENCE)
    await player.ok("RR")
    assert player.all("ERROR") == []
    assert player.id not in night.server.hub.clients
