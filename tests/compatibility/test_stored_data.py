"""What hosts have stored opens whole under `gamenight serve`."""

import asyncio
import json
import re
import shutil
from contextlib import ExitStack
from hashlib import sha256

import pytest

from tests.compatibility.released import RELEASED
from tests.compatibility.surface import fetch
from tests.support.player import Player
from tests.support.process import serving
from tests.support.programs import ROOT
from tests.support.redis import RedisServer

SAMPLES = ROOT / "tests/reliability/sample"


@pytest.fixture(scope="module", params=["format-1", "format-2", "redis-format-1"])
def sample(request):
    return SAMPLES / request.param


@pytest.fixture(scope="module")
def expected(sample):
    return json.loads((sample / "expected.json").read_bytes())


@pytest.fixture(scope="module")
def url(sample, tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    flags = ["--data", data, "--limit", "away_seconds=600", "--limit", "waiting_seat_seconds=600"]
    with ExitStack() as stack:
        if (sample / "dump.rdb").exists():
            shutil.copy(sample / "dump.rdb", data)
            redis = RedisServer(data, appendonly="no").start()
            stack.callback(redis.kill)
            flags += ["--redis", redis.url, "--redis-volatile"]
        else:
            shutil.copy(sample / "data.sqlite", data / "gamenight.db")
        yield stack.enter_context(serving(*flags)).url


def cut_to(was, now):
    """`now` without the keys that it has gained."""
    if isinstance(was, dict) and isinstance(now, dict):
        return {key: cut_to(was[key], now[key]) for key in was if key in now}
    if isinstance(was, list) and isinstance(now, list) and len(was) == len(now):
        return list(map(cut_to, was, now))
    return now


def test_the_samples_keep_their_bytes():
    for file, digest in RELEASED["samples"].items():
        assert sha256((ROOT / file).read_bytes()).hexdigest() == digest, file


@pytest.mark.slow
async def test_each_seat_resumes_and_nothing_is_set_aside(url, expected):
    for room, seats in expected["rooms"].items():
        players = [await Player(seat["view"]["game"]).connect(url) for seat in seats]
        try:
            # All at once, since the room's bots and clocks start with the first to return.
            pairs = list(zip(players, seats, strict=True))
            await asyncio.gather(*(p.ok("room:resume", {"token": s["token"]}) for p, s in pairs))
            for player, seat in pairs:
                [view] = await player.next("room:view")
                assert cut_to(seat["view"], view) == seat["view"], room
        finally:
            await asyncio.gather(*(player.drop() for player in players))
    metrics = fetch(f"{url}/metrics").decode()
    assert not re.search(r"^gamenight_rooms_set_aside_total\S* [1-9]", metrics, re.MULTILINE)


def test_pictures_keep_their_bytes(url, expected):
    for picture, digest in expected["pictures"].items():
        assert sha256(fetch(f"{url}/api/pictures/{picture}.png")).hexdigest() == digest
