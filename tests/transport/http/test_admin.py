import asyncio

import pytest

from gamenight.rooms.hub import admin
from gamenight.rooms.hub.directory import Plan
from gamenight.settings import Limits

TOKEN = "clé 🔑"
ROOMS = "/api/admin/rooms"


async def ask(night, method, path, token=TOKEN, **headers):
    headers |= {"Authorization": f"Bearer {token}"} if token else {}
    async with night.http.request(method, path, headers=headers) as response:
        return response.status, await response.json()


@pytest.fixture(params=["sqlite", "redis"])
async def nodes(request, serve):
    """The node that has the rooms, and the one that the operator asks."""
    if request.param == "sqlite":
        return [await serve(admin_token=TOKEN)] * 2
    url = request.getfixturevalue("redis").url
    return await serve(redis=url), await serve(redis=url, admin_token=TOKEN)


async def test_without_a_token_the_routes_do_not_exist(night):
    room = await night.create("uno")
    nowhere = await ask(night, "GET", "/api/nowhere")
    assert await ask(night, "GET", ROOMS) == nowhere
    assert await ask(night, "DELETE", f"{ROOMS}/{room}") == await ask(night, "DELETE", "/api/no/x")
    assert room in night.server.hub.rooms


async def test_a_wrong_token_does_nothing_and_stops_only_its_address(serve):
    limits, proxies = Limits(wrong_secrets_per_minute=2), ("127.0.0.1",)
    night = await serve(admin_token=TOKEN, password="pw", limits=limits, trusted_proxies=proxies)
    room = await night.create("uno", password="pw")
    for method, path, token in [
        ("GET", ROOMS, None),
        ("GET", ROOMS, "pw"),
        ("DELETE", f"{ROOMS}/{room}", "clé"),
    ]:
        status, body = await ask(night, method, path, token)
        assert (status, body["error"]) == (403, "forbidden")

    assert (await ask(night, "GET", ROOMS))[0] == 429
    _, page = await ask(night, "GET", ROOMS, **{"X-Forwarded-For": "192.0.2.7"})
    assert [each["room"] for each in page["rooms"]] == [room]
    await night.create("uno", password="pw")


async def test_the_list_has_private_rooms_and_their_people(nodes):
    owner, asked = nodes
    room, (_, gone) = await owner.table("uno", 2, seats=4, private=True)
    await owner.drop(gone)
    about = {"room": room, "game": "uno", "phase": "waiting", "private": True}
    seats = {"seats": 4, "taken": 2, "online": 1, "people": ["P1", "P2"]}
    assert await ask(asked, "GET", ROOMS) == (200, {"rooms": [about | seats], "next": None})


async def test_the_pages_together_hold_every_room(nodes):
    directories = [node.server.hub.directory for node in nodes] * (3 * admin.PAGE_SIZE)
    rooms = await asyncio.gather(*(each.create(Plan("uno"), "") for each in directories))
    phases, cursor = {}, ""
    while cursor is not None:
        _, page = await ask(nodes[1], "GET", f"{ROOMS}?cursor={cursor}")
        assert len(page["rooms"]) < 2 * admin.PAGE_SIZE
        phases |= {each["room"]: each["phase"] for each in page["rooms"]}
        cursor = page["next"]
    assert phases == {room.code: "waiting" for room in rooms}
    assert (await ask(nodes[1], "GET", f"{ROOMS}?cursor=²"))[0] in (200, 400)


async def test_a_closed_room_tells_its_people_why_and_stays_closed(nodes):
    owner, asked = nodes
    room = await owner.create("uno", seats=2)
    people = [await owner.join("uno", room, "Ann"), await asked.join("uno", room, "Bo")]
    people.append(watcher := await asked.connect("uno"))
    await watcher.ok("room:watch", {"room": room})

    assert await ask(asked, "DELETE", f"{ROOMS}/{room}") == (200, {"ok": True, "room": room})
    for person in people:
        why = await person.next("ERROR")
        assert why == ("The server's operator has closed this room.", "no_such_room")
    await people[1].ok("room:join", {"name": "Bo"})
    assert (await ask(asked, "DELETE", f"{ROOMS}/{room}"))[0] == 404
    await owner.restart()
    assert (await owner.get(f"/api/rooms/{room}"))[0] == 404
    assert room not in owner.server.hub.rooms


async def test_a_room_whose_node_is_gone_is_still_listed(serve, redis, monkeypatch):
    monkeypatch.setattr("gamenight.cluster.admin.ANSWER_SECONDS", 0.05)
    owner, asked = await serve(redis=redis.url), await serve(redis=redis.url, admin_token=TOKEN)
    room = await owner.create("uno")
    owner.server.hub.admin.read = lambda *_: None

    _, page = await ask(asked, "GET", ROOMS)
    assert [(each["room"], each["phase"]) for each in page["rooms"]] == [(room, "unavailable")]
    assert (await ask(asked, "DELETE", f"{ROOMS}/{room}"))[0] == 503


async def test_a_tcp_client_of_a_closed_room_is_hung_up_on(serve):
    night = await serve(admin_token=TOKEN, tcp_ports={"uno": 0}, tcp_pace_ms=0)
    reader, writer = await asyncio.open_connection("127.0.0.1", night.server.tcp_ports["uno"])
    writer.write(b"UNOCG2!")
    await reader.readuntil(b"UNOOK!")
    await ask(night, "DELETE", f"{ROOMS}/{next(iter(night.server.hub.rooms))}")
    await asyncio.wait_for(reader.read(), 15)
    assert reader.at_eof()
    writer.close()
