import asyncio
import pickle
import unicodedata

import pytest

from gamenight.rooms.hub.directory import Plan
from gamenight.settings import Limits

PASSWORD = "sésame ouvre-toi 🔑"
FIRST_BOARD = ["x"] + [""] * 8
DOORS = [
    ("uno", "room:join", {"name": "Ann"}),
    ("uno", "CG", "2"),
    ("mankomania", "JOIN_ROOM", ""),
    ("sketch", "SUBMITNAME", "Ann"),
    ("tictactoe", "BOARD", FIRST_BOARD),
]


@pytest.fixture
async def night(serve):
    return await serve(password=PASSWORD, limits=Limits(wrong_secrets_per_minute=3))


async def open_room(night, password, address=None):
    headers = {"X-Forwarded-For": address} if address else {}
    body = {"game": "uno", "password": password}
    async with night.http.post("/api/rooms", json=body, headers=headers) as response:
        return response.status, (await response.json()).get("error")


@pytest.mark.parametrize(
    "offered", [None, "", "sesame", PASSWORD + "x", "\u0301" * 2000], ids=range(5)
)
async def test_a_post_without_the_password_opens_nothing(night, offered):
    assert await open_room(night, offered) == (403, "forbidden")
    assert not night.server.hub.rooms


async def test_the_password_holds_however_its_accents_are_composed(night):
    for typed in (PASSWORD, unicodedata.normalize("NFD", PASSWORD), f"{PASSWORD} "):
        assert await open_room(night, typed) == (201, None)


async def test_a_server_without_a_password_ignores_one(serve):
    assert await open_room(await serve(), "anything") == (201, None)


@pytest.mark.parametrize(("game", "event", "argument"), DOORS)
async def test_every_event_that_opens_a_room_needs_it(night, game, event, argument):
    for auth in (None, {"password": "guess"}, {"password": [PASSWORD]}):
        stranger = await night.connect(game, auth=auth)
        assert await stranger.refused(event, argument) == "forbidden"
    assert not night.server.hub.rooms

    friend = await night.connect(game, auth={"password": PASSWORD})
    await friend.ok(event, argument)
    assert len(night.server.hub.rooms) == 1


async def test_joining_needs_no_password_and_a_stale_one_costs_no_try(night):
    room = await night.create("uno", seats=6, password=PASSWORD)
    for number, code in enumerate([room, room, room, None]):
        guest = await night.connect("uno", auth={"password": "last week's"})
        assert (await guest.ok("room:join", {"name": f"P{number}", "room": code}))["room"] == room
    assert await open_room(night, PASSWORD) == (201, None)


async def test_the_tcp_ports_open_nothing_but_can_join(serve):
    night = await serve(password=PASSWORD, tcp_ports={"uno": 0, "tictactoe": 0}, tcp_pace_ms=0)

    async def answer(game, sent):
        reader, writer = await asyncio.open_connection("127.0.0.1", night.server.tcp_ports[game])
        writer.write(sent)
        try:
            return await reader.read(1024)
        finally:
            writer.close()

    assert await answer("uno", b"UNOCG2!") == b"UNOIN!"
    assert pickle.loads(await answer("tictactoe", pickle.dumps(FIRST_BOARD))) == [""] * 9
    assert not night.server.hub.rooms
    room = await night.create("uno", password=PASSWORD)
    assert (await answer("uno", f"UNOJG{room}!".encode())).startswith(b"UNOOK!")


async def test_guessing_stops_one_address_at_every_door_for_a_while(serve):
    limits = Limits(wrong_secrets_per_minute=2)
    night = await serve(password=PASSWORD, limits=limits, trusted_proxies=("127.0.0.1",))
    guesser = await night.connect("uno", auth={"password": "guess"})
    assert await guesser.refused("CG", "2") == "forbidden"
    assert await open_room(night, "guess") == (403, "forbidden")

    friend = await night.connect("uno", auth={"password": PASSWORD})
    assert await friend.refused("CG", "2") == "rate_limited"
    assert await open_room(night, PASSWORD) == (429, "rate_limited")
    assert await open_room(night, PASSWORD, address="192.0.2.7") == (201, None)
    await night.advance(31)
    await friend.ok("CG", "2")


@pytest.mark.parametrize("passwords", [(PASSWORD, PASSWORD), (PASSWORD, None), (None, PASSWORD)])
async def test_no_room_opens_through_another_node_without_it(serve, redis, passwords):
    owner, edge = [await serve(redis=redis.url, password=each) for each in passwords]

    async def open_from_a_room_elsewhere(auth):
        room = await owner.create("uno", password=PASSWORD)
        player = await edge.connect("uno", auth=auth)
        await player.ok("room:watch", {"room": room})
        return await player.call("CG", "2")

    assert (await open_from_a_room_elsewhere(None))["error"] == "forbidden"
    assert len(owner.server.hub.rooms) + len(edge.server.hub.rooms) == 1
    if passwords[1]:
        assert (await open_from_a_room_elsewhere({"password": PASSWORD}))["ok"]
        assert len(owner.server.hub.rooms) == 3


async def test_no_secret_is_traced_logged_or_in_a_repr(serve, capsys, caplog):
    caplog.set_level("INFO")
    night = await serve(password="hunter2", admin_token="hunter3", trace=True)
    for password in ("hunter2", "hunter4"):
        player = await night.connect("uno", auth={"password": password})
        await player.call("CG", "2")
        await player.call("room:join", {"name": "Ann", "password": password})
    _, refusal = await night.post("/api/rooms", {"game": "uno", "password": ["hunter2"]})

    trace = capsys.readouterr().out
    assert "CG(" in trace
    logged = [each.getMessage() for each in caplog.records if each.name.startswith("gamenight")]
    shown = [trace, logged, refusal, player.log, night.settings, Plan("uno", password="hunter2")]
    assert "hunter" not in repr(shown)
