import aiohttp
import pytest

from gamenight.settings import Limits
from tests.rooms.helpers import sync
from tests.support.raw import POLLING, RawSocket, poll, socket

PROXY = ("127.0.0.1",)


def coming_from(*addresses):
    return {"X-Forwarded-For": ", ".join(addresses)}


async def post_room(night, headers=None):
    async with night.http.post("/api/rooms", json={"game": "uno"}, headers=headers) as response:
        return response.status, await response.json()


@pytest.mark.parametrize("connect", [socket, poll])
async def test_a_client_that_stops_reading_is_dropped(serve, connect):
    night = await serve(limits=Limits(unsent_bytes=1_000_000, chat_length=200_000))
    room, (ann,) = await night.table("uno", 1, seats=3)
    stalled = await connect(night)
    await stalled.call("room:join", {"room": room, "name": "Bo"})
    # At most 40 MB: the kernel's buffers take the first few.
    for _ in range(200):
        await ann.ok("room:chat", {"text": "x" * 200_000})
        if not ann.view["seats"][1]["online"]:
            break
    assert ann.view["seats"][1] == {"name": "Bo", "bot": False, "online": False}
    assert stalled.id not in night.server.hub.clients


async def test_a_connections_events_are_rate_limited(serve):
    night = await serve(testing=False, limits=Limits(events_per_second=2, event_burst=5))
    hasty, calm = await night.connect("uno"), await night.connect("uno")
    for allowed in (5, 2):
        for _ in range(allowed):
            await hasty.ok("RR")
        assert await hasty.refused("RR") == "rate_limited"
        await calm.ok("RR")
        await night.advance(1)


async def test_new_rooms_are_limited_per_address_by_either_door(serve):
    night = await serve(testing=False, limits=Limits(rooms_per_minute=2))
    first, second = await night.connect("uno"), await night.connect("uno")
    await first.ok("CG", "2")
    assert (await post_room(night))[0] == 201
    status, body = await post_room(night)
    assert (status, body["error"]) == (429, "rate_limited")
    assert await second.refused("CG", "2") == "rate_limited"
    await night.advance(60)
    await second.ok("CG", "2")


async def test_after_too_many_wrong_codes_a_right_one_is_refused_too(serve):
    night = await serve(testing=False, limits=Limits(wrong_codes_per_minute=3))
    room, player = await night.create("uno"), await night.connect("uno")
    assert await player.refused("JG", "1") == "no_such_room"
    assert await player.refused("room:watch", {"room": "2"}) == "no_such_room"
    assert (await night.get("/api/rooms/3"))[0] == 404
    assert await player.refused("JG", room) == "rate_limited"
    assert (await night.get(f"/api/rooms/{room}"))[0] == 429
    await night.advance(60)
    await player.ok("JG", room)


async def test_connections_are_limited_per_address(serve):
    limits = Limits(connections_per_address=1)
    night = await serve(testing=False, limits=limits, trusted_proxies=PROXY)
    first = await socket(night, headers=coming_from("192.0.2.1"))
    with pytest.raises(aiohttp.WSServerHandshakeError):
        await RawSocket().open(night, headers=coming_from("192.0.2.1"))
    other = await socket(night, headers=coming_from("192.0.2.2"))
    await first.ws.close()
    await night.eventually(lambda: list(night.server.hub.clients) == [other.id])
    await socket(night, headers=coming_from("192.0.2.1"))


async def test_testing_lifts_the_rate_and_address_limits(serve):
    limits = Limits(
        event_burst=1, connections_per_address=1, rooms_per_minute=1, wrong_codes_per_minute=1
    )
    night = await serve(limits=limits)
    for _ in range(3):
        player = await night.connect("uno")
        assert await player.refused("JG", "1") == "no_such_room"
        await player.ok("CG", "2")


@pytest.mark.parametrize(("proxies", "second"), [((), 429), (PROXY, 201)])
async def test_forwarded_addresses_count_only_from_a_trusted_proxy(serve, proxies, second):
    night = await serve(testing=False, limits=Limits(rooms_per_minute=1), trusted_proxies=proxies)
    assert (await post_room(night, coming_from("192.0.2.1")))[0] == 201
    assert (await post_room(night, coming_from("192.0.2.2")))[0] == second
    # The proxy appends the address it saw; what comes before is the client's own claim.
    assert (await post_room(night, coming_from("192.0.2.3", "192.0.2.1")))[0] == 429


@pytest.mark.parametrize(("proxies", "scheme"), [((), "http"), (PROXY, "https")])
async def test_the_invite_link_follows_a_trusted_proxys_scheme(serve, proxies, scheme):
    night = await serve(host="0.0.0.0", trusted_proxies=proxies)
    _, made = await post_room(night, {"Host": "den.test", "X-Forwarded-Proto": "https"})
    assert made["url"].startswith(f"{scheme}://den.test/")


@pytest.mark.parametrize(
    ("origin", "allowed"),
    [
        ("http://den.test:8080", True),
        ("http://localhost:5173", True),
        ("http://127.0.0.1:3000", True),
        ("https://friend.test", True),
        ("http://friend.test", False),
        ("https://stranger.test", False),
        ("http://localhost.stranger.test", False),
        ("null", False),
    ],
)
async def test_origins(serve, origin, allowed):
    night = await serve(host="0.0.0.0", testing=False, cors_origins=("https://friend.test",))
    headers = {"Host": "den.test:8080", "Origin": origin}
    async with night.http.get(POLLING, headers=headers) as response:
        assert response.ok == allowed
        assert response.headers.get("Access-Control-Allow-Origin") == (origin if allowed else None)
    assert ((await post_room(night, headers))[0] == 201) == allowed
    if allowed:
        await socket(night, headers=headers)
    else:
        with pytest.raises(aiohttp.WSServerHandshakeError):
            await socket(night, headers=headers)


async def test_the_own_origin_is_allowed_behind_tls(serve):
    night = await serve(testing=False, trusted_proxies=PROXY)
    headers = {"Host": "den.test", "Origin": "https://den.test", "X-Forwarded-Proto": "https"}
    client = await socket(night, headers=headers)
    assert (await client.call("RR"))["ok"]


async def test_a_page_on_an_allowed_origin_may_post_a_room(night):
    headers = {
        "Origin": "http://localhost:5173",
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "content-type",
    }
    async with night.http.options("/api/rooms", headers=headers) as response:
        assert response.ok
        assert response.headers["Access-Control-Allow-Origin"] == headers["Origin"]
        assert "content-type" in response.headers["Access-Control-Allow-Headers"].lower()


async def test_the_uno_heartbeat_beats_every_twenty_seconds(night):
    player = await night.connect("uno")
    await night.advance(61)
    await sync(player)
    assert len(player.all("IA")) == 3
    await night.drop(player)
    await night.advance(20)
    assert night.clock.pending() == 0
