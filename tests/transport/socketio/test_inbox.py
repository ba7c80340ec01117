"""The fast way in handles an event as the library's own way does, and in order."""

import asyncio
import struct

import pytest
from aiohttp.base_protocol import BaseProtocol

from gamenight.settings import Limits
from gamenight.transport.socketio.inbox import MESSAGES_A_TURN, Inbox
from gamenight.transport.socketio.server import LONG_TEXT_BYTES, Sockets
from tests.support.player import PATIENCE
from tests.support.raw import WEBSOCKET, event, socket


@pytest.fixture
def taken(monkeypatch):
    """The texts that went the fast way."""
    texts, take = [], Sockets._take_event

    def note(sockets, sid, text):
        if took := take(sockets, sid, text):
            texts.append(text)
        return took

    monkeypatch.setattr(Sockets, "_take_event", note)
    return texts


@pytest.fixture
async def night(taken, serve):
    return await serve()


def frames(*texts):
    """As a client writes them, with a mask of zeros."""
    return b"".join(
        struct.pack("!BBI", 0x81, 0x80 | len(body), 0) + body
        if len(body) < 126
        else struct.pack("!BBHI", 0x81, 0x80 | 126, len(body), 0) + body
        for body in map(str.encode, texts)
    )


def send_at_once(client, *texts):
    client.ws._conn.transport.write(frames(*texts))


async def replies(client, text):
    await client.send(text)
    await client.send(event("/uno", 99, "RR"))
    packets = []
    while (packet := await client.receive()) and not packet.startswith("43/uno,99"):
        packets.append(packet)
    return packets


@pytest.mark.parametrize(
    ("text", "fast"),
    [
        ('42/uno,7["RR"]', True),
        ('42/uno,0["RR"]', True),
        ('42/uno,007["RR"]', True),
        ('42/uno,["RR"]', True),
        ('42/uno,7["猫"]', True),
        ('42/uno,7["RR"', True),
        ("42/uno,7[]", True),
        ('427["RR"]', True),
        ('42/chess,7["RR"]', True),
        ('42/uno?a=b,7["RR"]', False),
        ('42/uno,7 ["RR"]', False),
        (f'42/uno,{"7" * 30}["RR"]', False),
        (f'42/uno,7["RR"{" " * LONG_TEXT_BYTES}]', False),
        ('43/uno,7["RR"]', False),
    ],
    ids=lambda value: ascii(value)[:30],
)
async def test_both_ways_give_the_same_replies(night, taken, monkeypatch, text, fast):
    answered = await replies(await socket(night), text)
    assert (text in taken) == fast
    monkeypatch.setattr(Inbox, "offer_to", lambda *_: None)
    assert await replies(await socket(night), text) == answered


async def test_one_read_is_handled_in_order_and_only_its_start_at_once(night, taken):
    client = await socket(night)
    texts = [event("/uno", n, "RR") for n in range(200)]
    send_at_once(client, *texts)
    for n in range(200):
        assert (await client.ack(n))["ok"]
    assert taken == texts[:MESSAGES_A_TURN]


async def test_an_event_does_not_overtake_a_packet_that_went_the_librarys_way(night):
    client = await socket(night)
    send_at_once(client, "40/tictactoe,", event("/tictactoe", 1, "room:join", {"name": "Ann"}))
    client.namespace = "/tictactoe"
    assert (await client.ack(1))["seat"] == 1


async def test_nothing_is_taken_while_a_message_is_queued():
    inbox = Inbox(BaseProtocol(asyncio.get_running_loop()))
    parser = inbox.parser(100)
    parser.feed_data(frames("first"))
    inbox.offer_to(lambda text: True)
    parser.feed_data(frames("second"))
    assert [(await inbox.read()).data for _ in range(2)] == ["first", "second"]


async def test_an_event_in_place_of_an_attachment_is_not_run(night, taken):
    client = await socket(night)
    await client.send('451-/uno,1["CG",{"_placeholder":true,"num":0}]')
    await night.eventually(lambda: night.server.sockets._binary_packet)
    await client.send(event("/uno", 2, "CG", "2"))
    assert (await client.ack(1))["error"] == "bad_request"
    assert (taken, night.server.hub.rooms) == ([], {})


async def test_both_ways_share_one_rate(serve, taken):
    client = await socket(await serve(testing=False, limits=Limits(event_burst=5)))
    send_at_once(client, *(event("/uno", n, "RR") for n in range(8)))
    errors = [(await client.ack(n)).get("error") for n in range(8)]
    assert (errors, len(taken)) == ([None] * 5 + ["rate_limited"] * 3, 5)


async def test_frames_sent_before_the_handshakes_answer_are_not_lost(night):
    reader, writer = await asyncio.open_connection("127.0.0.1", night.server.port)
    request = (
        f"GET {WEBSOCKET} HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\n"
        "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
    )
    writer.write(request.encode() + frames("40/uno,", event("/uno", 1, "RR")))
    async with asyncio.timeout(PATIENCE):
        await reader.readuntil(b'43/uno,1[{"ok":true')
    writer.close()
