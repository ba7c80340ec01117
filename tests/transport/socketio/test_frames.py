"""The fast way of writing frames delivers what the library's own way does."""

import pytest

from gamenight.games.sketch.published.messages import GiveWord, ReceiveA, ShowPanel
from gamenight.transport.socketio.frames import FastLink
from gamenight.transport.socketio.peer import Peer
from tests.support.raw import socket

# Around each of the frame header's three lengths.
LENGTHS = [*range(95, 110), *range(65_505, 65_520), 200_000]


@pytest.fixture
def taken(monkeypatch):
    """Which way each packet went: true for the fast one."""
    ways = []

    def note(kind, method, act):
        inner = getattr(kind, method)
        monkeypatch.setattr(kind, method, lambda *arguments: (act(), inner(*arguments)))

    def fell_back():
        ways[-1:] = [False]

    note(FastLink, "send", lambda: ways.append(True))
    note(FastLink, "answer", lambda: ways.append(True))
    note(Peer, "send", fell_back)
    return ways


async def link_to(night, namespace):
    client = await socket(night, namespace) if namespace != "/" else await root_socket(night)
    if namespace == "/sketch":
        await client.receive()
    [*_, peer] = night.server.sockets.peers.values()
    await night.eventually(lambda: peer.socket.queue.drained)
    return client, [*night.server.hub.clients.values()][-1].link, peer


async def root_socket(night):
    client = await socket(night, "/lobby")
    await client.receive()
    await client.send("40")
    await client.receive()
    return client


@pytest.mark.parametrize("namespace", ["/", "/sketch"])
async def test_both_ways_deliver_the_same_packets(night, taken, namespace):
    messages = [ShowPanel(), GiveWord('"猫"\n\u2028🎲'), *(GiveWord("x" * n) for n in LENGTHS)]
    received = {}
    for fast in (True, False):
        client, link, peer = await link_to(night, namespace)
        peer.socket.queue.drained = fast
        taken.clear()
        for message in messages:
            link.send(message)
        link.answer(12, {"ok": True, "seq": 3})
        assert set(taken) == {fast}
        received[fast] = [await client.receive() for _ in taken]
    assert received[True] == received[False]


async def test_order_holds_across_the_two_ways(night, taken):
    client, link, peer = await link_to(night, "/sketch")
    taken.clear()
    for round in range(3):
        await night.eventually(lambda: peer.socket.queue.drained)
        for message in (
            GiveWord(f"before {round}"),
            ReceiveA(3, b"png"),
            GiveWord(f"after {round}"),
        ):
            link.send(message)
    for round in range(3):
        before, header, png, after = [await client.receive() for _ in range(4)]
        assert (f"before {round}" in before, "ARECEIVE" in header, png) == (True, True, b"png")
        assert f"after {round}" in after
    assert taken == [True, False, False] * 3
