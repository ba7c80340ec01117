"""The names that a server answers to, and the address that its invites give."""

import re

import aiohttp
import pytest

from gamenight.settings import CannotStart, Limits
from tests.support.player import Player
from tests.support.tunnel import tunnel

PUBLIC = "https://party.example"
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


async def status_for(night, host, **headers):
    async with night.http.get("/api/rooms", headers={"Host": host, **headers}) as response:
        return response.status


async def test_on_loopback_no_route_answers_to_another_sites_name(serve):
    night = await serve(admin_token="secret")
    site = {"Host": "other.example", "Origin": "http://other.example"}
    requests = [
        (route.method.replace("*", "GET"), re.sub("{.*}", "a.js", route.resource.canonical), {})
        for route in night.server.app.router.routes()
        if route.method != "HEAD"
    ]
    requests += [
        ("GET", "/socket.io/?EIO=4&transport=polling", {}),
        ("GET", "/socket.io/?EIO=4&transport=websocket", UPGRADE),
        ("OPTIONS", "/api/rooms", {}),
        ("GET", "/nowhere", {}),
    ]
    for method, path, headers in requests:
        async with night.http.request(method, path, headers=site | headers) as response:
            assert response.status == 403, path
            assert "--public-url" in (await response.json())["message"]
    assert not night.server.sockets.peers


async def test_it_answers_to_localhost_addresses_and_its_public_name(serve):
    night = await serve(public_url="https://Bücher.example:443/games/")
    own = ["localhost", "LOCALHOST:80", "localhost.", "127.0.0.1:1", "[::1]:8080", "192.0.2.7"]
    for host in [*own, "xn--bcher-kva.example", "xn--bcher-kva.example:443"]:
        assert await status_for(night, host) == 200, host
    for host in ["localhost.other.example", "127.0.0.1.other.example", "a@localhost", "[", ":80"]:
        assert await status_for(night, host, **{"X-Forwarded-Host": "localhost"}) == 403, host


@pytest.mark.parametrize(
    ("settings", "status"),
    [
        ({"host": "0.0.0.0"}, 200),
        ({"trusted_proxies": ("127.0.0.1",)}, 200),
        ({"trusted_proxies": ("192.0.2.1",)}, 403),
        ({"host": "localhost", "cors_origins": ("*",)}, 403),
    ],
)
async def test_any_name_will_do_on_a_network_or_from_a_trusted_proxy(serve, settings, status):
    assert await status_for(await serve(**settings), "laptop.example") == status


@pytest.mark.parametrize("url", [PUBLIC, f"{PUBLIC}:8443/", f"{PUBLIC}/a/games/"])
async def test_the_public_url_is_in_invites_and_its_pages_may_connect(serve, url):
    night, origin = await serve(public_url=url), re.match("https://[^/]+", url)[0]
    plan = {"game": "uno"}
    async with night.http.post("/api/rooms", json=plan, headers={"Origin": origin}) as response:
        made = await response.json()
    assert made["url"] == f"{url.rstrip('/')}/?room={made['room']}"
    async with night.http.post("/api/rooms", json=plan, headers={"Origin": f"{PUBLIC}:9"}) as other:
        assert other.status == 403


@pytest.mark.parametrize(
    "url",
    [
        "party.example",
        "ftp://a",
        "https://",
        "https://a b",
        "http://a:x",
        "http://a/?b",
        "http://u@a",
    ],
)
async def test_a_public_url_that_cannot_work_stops_the_start(serve, url):
    with pytest.raises(CannotStart, match="--public-url takes an address such as"):
        await serve(public_url=url)


async def test_friends_play_through_a_tunnel_and_each_has_their_own_limits(serve, transport):
    """With the flags of the recipe in docs/host/hosting.md."""
    limits = Limits(connections_per_address=1, wrong_codes_per_minute=1)
    night = await serve(
        public_url=PUBLIC, trusted_proxies=("127.0.0.1",), testing=False, limits=limits
    )
    port, room = night.server.port, await night.create("tictactoe")
    async with (
        tunnel(port, "party.example", "192.0.2.1") as ann,
        tunnel(port, f"localhost:{port}", "192.0.2.2") as bo,  # some agents rewrite the name
        tunnel(port, "party.example", "192.0.2.3") as stranger,
        aiohttp.ClientSession(stranger) as guessing,
    ):
        guesses = [(await guessing.get("/api/rooms/1")).status for _ in range(2)]
        assert guesses == [404, 429]
        for name, url in (("Ann", ann), ("Bo", bo)):
            player = await Player("tictactoe").connect(url, transport, headers={"Origin": PUBLIC})
            night.players.append(player)
            await player.ok("room:join", {"room": room, "name": name})
        assert night.server.hub.rooms[room].state.phase == "playing"
        await night.stop()


async def test_a_tunnel_that_was_not_named_is_told_the_flag(night):
    async with (
        tunnel(night.server.port, "party.example", "192.0.2.1") as url,
        aiohttp.request("GET", url) as response,
    ):
        assert response.status == 403 and "--public-url" in await response.text()
