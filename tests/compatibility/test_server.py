"""Events, routes, games and limits, on the real server."""

import json
from urllib.error import HTTPError

import pytest

from tests.compatibility import surface
from tests.compatibility.released import RELEASED, assert_nothing_lost
from tests.support.player import Player
from tests.support.process import serving

RECEIVED = [each.split(" receives ") for each in RELEASED["events"] if " receives " in each]


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    """The server does not start if it has lost one of the limits."""
    limits = [f"--limit={name}={value}" for name, value in RELEASED["limits"].items()]
    with serving("--data", tmp_path_factory.mktemp("data"), *limits) as server:
        yield server.url


def test_events_keep_their_arguments_keys_and_error_codes(url):
    assert_nothing_lost("events", surface.events(url))


@pytest.mark.parametrize("namespace", sorted({namespace for namespace, _ in RECEIVED}))
async def test_the_server_knows_each_client_event(url, namespace):
    player = await Player(namespace).connect(url)
    try:
        assert await player.refused("no such event") == "unknown_event"
        for event in (event for where, event in RECEIVED if where == namespace):
            assert (await player.call(event)).get("error") != "unknown_event", event
    finally:
        await player.drop()


async def test_the_lobby_sends_its_rooms(url):
    player = await Player("/lobby").connect(url)
    try:
        assert "rooms" in (await player.next("rooms"))[0]
    finally:
        await player.drop()


def test_routes_keep_their_keys_and_metrics_their_names(url):
    assert_nothing_lost("routes", surface.routes(url))


def test_a_refused_request_keeps_its_status_and_keys(url):
    with pytest.raises(HTTPError) as refused:
        surface.fetch(f"{url}/api/rooms/12345678")
    with refused.value as response:
        body = json.load(response)
    assert (response.status, body["ok"], body["error"]) == (404, False, "no_such_room")
    assert body["message"]


def test_games_keep_their_options_defaults_and_bots(url):
    assert_nothing_lost("games", surface.games(url))
