"""Data stored in format 1 opens in every later release. Never remake the sample to pass."""

import json
import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from gamenight.settings import CannotStart
from gamenight.storage.sqlite_file import DATABASE
from gamenight.storage.sqlite_format import FORMAT_VERSION
from tests.reliability.caller import connect, enter, play_out, sync
from tests.reliability.sample.digests import digest, key_paths, only, sha256
from tests.rooms.helpers import GAMES

SAMPLE = Path(__file__).parent / "sample" / "format-1"
EXPECTED = json.loads((SAMPLE / "expected.json").read_text())


@pytest.fixture
def data(tmp_path):
    shutil.copy(SAMPLE / "data.sqlite", tmp_path / DATABASE)
    return tmp_path


@pytest.fixture
async def night(serve, data):
    return await serve(data=data)


@pytest.mark.parametrize("name", EXPECTED["rooms"])
async def test_a_live_room_is_as_it_was_and_plays_to_the_end(night, name):
    callers = []
    for seat in EXPECTED["rooms"][name]:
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


async def test_a_switched_room_sends_its_players_on(night):
    assert EXPECTED["switched"]
    for seat in EXPECTED["switched"]:
        caller = await connect(night, seat["game"])
        await caller.call("room:resume", {"token": seat["token"]})
        assert only(caller.moved, key_paths(seat["moved"])) == seat["moved"]


async def test_finished_matches_read_as_they_did(night):
    assert {was["game"] for was in EXPECTED["matches"].values()} == set(GAMES)
    for match, was in EXPECTED["matches"].items():
        bodies = [(await night.get(f"/api/matches/{match}?seat={seat}"))[1] for seat in (0, 1)]
        assert set(was["keys"]) <= key_paths(bodies)
        assert digest(bodies, was["keys"]) == was["sha256"], (was["game"], match)


async def test_pictures_keep_their_bytes(night):
    assert EXPECTED["pictures"]
    for picture, was in EXPECTED["pictures"].items():
        async with night.http.get(f"/api/pictures/{picture}.png") as response:
            assert sha256(await response.read()) == was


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
