"""Logs, metrics, backups, pruning and reclaiming."""

import asyncio
import json
import logging
import sqlite3
from contextlib import closing

import msgspec
import pytest
from prometheus_client.parser import text_string_to_metric_families

from gamenight.games.uno.facts import Played
from gamenight.logs import JsonLines
from gamenight.settings import Limits
from tests.rooms.helpers import png
from tests.support.process import gamenight, serving


async def sketch_with_a_picture(night):
    _, players = await night.table("sketch", 4, options={"countdown": 0})
    await players[0].sees(lambda view: view["legal"])
    await players[0].ok("send")
    await players[0].ok("ACANVAS", len(png()), png())
    return players, (await players[2].sees(lambda view: view["legal"]))["state"]["picture"]


async def status_of(night, path):
    async with night.http.get(path) as response:
        return response.status


async def test_a_failure_is_logged_without_the_hand_or_token_that_it_quotes(
    night, caplog, monkeypatch
):
    room, (ann, _) = await night.table("uno", 2, options={"seed": 1})
    view = await ann.sees(lambda view: view["legal"])

    def fail(fact, table):
        raise KeyError(f"{table.hands} {ann.token}")

    monkeypatch.setattr(Played, "apply", fail)
    with caplog.at_level(logging.DEBUG):
        assert await ann.refused(*view["legal"][0]) == "unavailable"
    ours = [record for record in caplog.records if record.name.startswith("gamenight")]
    [line] = map(JsonLines().format, ours)
    caplog.clear()
    logged = json.loads(line)
    assert (logged["room"], logged["exception"]) == (room, "KeyError")
    assert logged["stack"][-1].endswith("in fail")
    assert not any(secret in line for secret in (ann.token, *view["state"]["hand"]))


@pytest.mark.slow
async def test_a_malformed_request_logs_nothing(tmp_path):
    with serving("--data", tmp_path) as server:
        reader, writer = await asyncio.open_connection("127.0.0.1", server.url.rpartition(":")[2])
        writer.write(b"\x16\x03\x01 not HTTP\r\n\r\nGET / HTTP/9\r\n\r\n")
        assert b"400" in await reader.read()
        writer.close()
        assert '"error"' not in server.stderr


async def test_metrics_count_what_happens(night):
    _, (ann, bo) = await night.table("uno", 2, options={"seed": 1})
    await bo.refused("DC")
    await ann.ok("DC")

    async def measured():
        async with night.http.get("/metrics") as response:
            families = text_string_to_metric_families(await response.text())
        return {(s.name, *s.labels.values()): s.value for each in families for s in each.samples}

    while not (found := await measured())["gamenight_loop_lag_seconds_count",]:
        pass
    assert found["gamenight_rooms", "uno"] == 1
    assert found["gamenight_connections",] == 2
    assert found["gamenight_moves_total", "uno"] == found["gamenight_move_seconds_count",] == 2
    assert found["gamenight_refusals_total", "not_your_turn"] == 1


@pytest.mark.slow
async def test_a_backup_that_cannot_be_made_is_one_line(night, tmp_path):
    data = night.settings.data
    for file, folder, reason in [
        (tmp_path / "a.db", tmp_path / "nowhere", "There is no gamenight.db"),
        (tmp_path / "no/such/a.db", data, "No such file or directory"),
        (data / "gamenight.db", data, "the server's own files"),
    ]:
        done = await asyncio.to_thread(gamenight, "backup", file, "--data", folder)
        [line] = done.stderr.splitlines()
        assert (done.returncode, reason in line) == (1, True)


async def test_keep_days_prunes_old_matches_and_their_pictures_only(night):
    kept = {}
    for age in ("old", "recent", "live"):
        players, picture = await sketch_with_a_picture(night)
        kept[age] = (f"/api/matches/{players[0].view['match']}", picture)
        if age != "live":
            await night.advance(100)
    await night.stop()
    with closing(sqlite3.connect(night.settings.data / "gamenight.db")) as database, database:
        database.execute("UPDATE matches SET ended = ended - 8 * 86400 WHERE rowid = 1")

    night.settings = msgspec.structs.replace(night.settings, keep_days=7)
    await night.start()
    found = {age: [await status_of(night, path) for path in paths] for age, paths in kept.items()}
    assert found == {"old": [404, 404], "recent": [200, 200], "live": [404, 200]}


async def test_a_connection_that_never_sits_down_is_reclaimed(night):
    idle, lobby = await night.connect("uno"), await night.connect("/lobby")
    _, (seated,) = await night.table("uno", 1, seats=2)
    await night.advance(599)
    await idle.ok("RR")
    await night.advance(1)
    await idle.gone.wait()
    assert idle.all("ERROR") == [("Closed after 600 s outside a room.", "not_seated")]
    await night.eventually(lambda: len(night.server.sockets.peers) == 2)
    await seated.ok("room:chat", {"text": "still here"})
    assert not lobby.gone.is_set()


async def test_rooms_spectators_and_a_matchs_pictures_are_capped(serve):
    night = await serve(limits=Limits(rooms=1, spectators=1, match_picture_bytes=len(png())))
    players, _ = await sketch_with_a_picture(night)
    await players[1].ok("send")
    assert await players[1].refused("BCANVAS", len(png()), png()) == "too_large"
    status, body = await night.post("/api/rooms", {"game": "uno"})
    assert (status, body["error"]) == (503, "unavailable")
    room = {"room": players[0].view["room"]}
    await (await night.connect("sketch")).ok("room:watch", room)
    assert await (await night.connect("sketch")).refused("room:watch", room) == "room_full"
