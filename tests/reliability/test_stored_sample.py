"""Data stored in any format opens in every later release. Never remake a sample to pass."""

import json
import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from redis import Redis

from gamenight.settings import CannotStart
from gamenight.storage.redis import scripts
from gamenight.storage.sqlite.file import DATABASE
from gamenight.storage.sqlite.format import FORMAT_VERSION, upgrade
from tests.reliability.caller import connect, enter, play_out, sync
from tests.reliability.sample.digests import digest, key_paths, only, sha256
from tests.rooms.helpers import GAMES
from tests.support.redis import RedisServer

SAMPLES = Path(__file__).parent / "sample"
EXPECTED = {
    file.parent.name: json.loads(file.read_text())
    for file in sorted(SAMPLES.glob("*/expected.json"))
}
every_sample = pytest.mark.parametrize("sample", EXPECTED)


@pytest.fixture
def data(tmp_path, sample):
    for file in (SAMPLES / sample).glob("*"):
        shutil.copy(file, tmp_path / file.name.replace("data.sqlite", DATABASE))
    return tmp_path


@pytest.fixture
def redis_url(data):
    if not (data / "dump.rdb").exists():
        yield None
        return
    server = RedisServer(data, appendonly="no").start()
    yield server.url
    server.kill()


@pytest.fixture
async def night(redis_url, serve, data):
    return await serve(data=data, redis=redis_url, redis_volatile=True)


def test_each_format_has_its_sample():
    assert set(EXPECTED) == {
        *(f"format-{n + 1}" for n in range(FORMAT_VERSION)),
        *(f"redis-format-{n + 1}" for n in range(scripts.FORMAT_VERSION)),
    }


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sample", "name"),
    [(sample, name) for sample in EXPECTED for name in EXPECTED[sample]["rooms"]],
)
async def test_a_live_room_is_as_it_was_and_plays_to_the_end(night, sample, name):
    callers = []
    for seat in EXPECTED[sample]["rooms"][name]:
        was = seat["view"]
        callers.append(await enter(night, was["game"], "room:resume", {"token": seat["token"]}))
        assert only(callers[-1].view, key_paths(was)) == was
        assert callers[-1].view["seq"] >= seat["seq"]

    host = next(each for each in callers if each.view["you"] == each.view["host"])
    if host.view["phase"] == "over":
        await host.ok("room:rematch")  # The other seat's vote is stored.
    while host.view["phase"] == "waiting":
        await host.ok("room:add_bot")
    await sync(callers)
    assert host.view["phase"] == "playing"
    await play_out(night, callers, random.Random(1))
    status, match = await night.get(f"/api/matches/{host.view['match']}")
    assert (status, match["result"]) == (200, host.view["result"])


@every_sample
async def test_a_switched_room_sends_its_players_on(night, sample):
    assert EXPECTED[sample]["switched"]
    for seat in EXPECTED[sample]["switched"]:
        caller = await connect(night, seat["game"])
        await caller.call("room:resume", {"token": seat["token"]})
        assert only(caller.moved, key_paths(seat["moved"])) == seat["moved"]


@pytest.mark.parametrize("sample", ["format-1", "format-2", "redis-format-1"])
async def test_a_room_of_the_first_releases_carries_on_as_a_party(night, sample):
    """Its token is from before a switch that made a new room, and leads through another."""
    seats = EXPECTED[sample]["switched"]
    resumes = [{"token": each["moved"]["token"], "bench": True} for each in seats]
    callers = [await enter(night, "mankomania", "room:resume", each) for each in resumes]
    room = callers[0].view["room"]
    await enter(night, "mankomania", "room:join", {"room": room, "name": "Late", "bench": True})
    await sync(callers)
    await play_out(night, callers, random.Random(1))
    await callers[0].ok("room:switch", {"game": "tictactoe"})
    await night.restart()

    game, token = seats[1]["game"], seats[1]["token"]
    for _ in range(2):
        caller = await connect(night, game)
        assert (await caller.call("room:resume", {"token": token}))["error"] == "unknown_token"
        game, token = caller.moved["game"], caller.moved["token"]
    view = (await enter(night, game, "room:resume", {"token": token})).view
    assert (view["room"], view["game"]) == (room, "tictactoe")
    assert [each["played"] for each in view["people"]] == [1, 1, 0]
    assert "Late" in [each["name"] for each in view["seats"]]


def put_back_own_words(bodies, archive):
    """Earlier releases showed them in a replay. They are still stored."""
    stored = {fact["type"]: fact for fact in archive["entries"][0]["facts"]}
    if words := stored["room.started"]["setup"]["options"].get("words"):
        for body in bodies:
            began = body["steps"][0]["facts"][0]
            assert ("words" in body["options"], began["words"], began["used"]) == (False, [], [])
            body["options"]["words"] = words
            began.update(words=stored["began"]["words"], used=stored["began"]["used"])


@every_sample
async def test_finished_matches_read_as_they_did(night, sample):
    assert {was["game"] for was in EXPECTED[sample]["matches"].values()} == set(GAMES)
    for match, was in EXPECTED[sample]["matches"].items():
        bodies = [(await night.get(f"/api/matches/{match}?seat={seat}"))[1] for seat in (0, 1)]
        if "/options/words" in was["keys"]:
            put_back_own_words(bodies, json.loads(await night.server.journal.match(match)))
        assert set(was["keys"]) <= key_paths(bodies)
        assert digest(bodies, was["keys"]) == was["sha256"], (was["game"], match)


@every_sample
async def test_pictures_keep_their_bytes(night, sample):
    assert EXPECTED[sample]["pictures"]
    for picture, was in EXPECTED[sample]["pictures"].items():
        async with night.http.get(f"/api/pictures/{picture}.png") as response:
            assert sha256(await response.read()) == was


@pytest.mark.parametrize("sample", ["format-1"])
@pytest.mark.parametrize("journal_mode", ["DELETE", "WAL"])
async def test_a_newer_format_is_refused_and_left_untouched(serve, data, journal_mode):
    with closing(sqlite3.connect(data / DATABASE)) as database:
        database.execute(f"PRAGMA journal_mode = {journal_mode}")
        database.execute(f"PRAGMA user_version = {FORMAT_VERSION + 1}")
    before = (data / DATABASE).read_bytes()
    with pytest.raises(CannotStart, match=f"format {FORMAT_VERSION + 1}.*upgrade"):
        await serve(data=data)
    assert {file.name: file.read_bytes() for file in data.glob(f"{DATABASE}*")} == {
        DATABASE: before
    }


@pytest.mark.parametrize("sample", ["format-1"])
def test_an_upgrade_that_runs_out_of_space_leaves_the_old_format_whole(data):
    with closing(sqlite3.connect(data / DATABASE, isolation_level=None)) as database:
        before = list(database.iterdump())
        [(pages,)] = database.execute("PRAGMA page_count")
        database.execute(f"PRAGMA max_page_count = {pages + 3}")
        with pytest.raises(sqlite3.OperationalError, match="full"):
            upgrade(database, 1)
    with closing(sqlite3.connect(data / DATABASE)) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (1,)
        assert list(database.iterdump()) == before


async def test_a_newer_format_in_redis_is_refused_and_left_untouched(redis, serve):
    newer, key = scripts.FORMAT_VERSION + 1, f"{scripts.PREFIX}format"
    with Redis.from_url(redis.url, decode_responses=True) as stored:
        stored.set(key, newer)
        with pytest.raises(CannotStart, match=f"format {newer}.*upgrade"):
            await serve(redis=redis.url)
        assert {each: stored.get(each) for each in stored.scan_iter()} == {key: str(newer)}
