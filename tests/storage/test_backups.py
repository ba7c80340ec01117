"""One kind of backup, from and into either store."""

import shutil
import stat
from itertools import count

import pytest
from redis import Redis

from gamenight.storage.journal import LOST, Damaged
from gamenight.storage.redis import backup as from_redis
from gamenight.storage.redis.connection import Connection
from gamenight.storage.sqlite.file import DATABASE
from gamenight.storage.sqlite.format import FORMAT_VERSION
from gamenight.storage.sqlite.journal import SqliteJournal
from tests.cli.test_operator import failure, run
from tests.reliability.sample.digests import key_paths, only
from tests.reliability.test_operating import sketch_with_a_picture, status_of
from tests.reliability.test_stored_sample import EXPECTED, SAMPLES
from tests.rooms.helpers import png
from tests.storage.damage import changed, folder_with, query, root_page, sample, zeroed
from tests.storage.test_journals import commit, reopen, write  # noqa: F401
from tests.support.redis import RedisServer

# ruff: noqa: F811
STORES = ["sqlite", "redis"]


@pytest.fixture
def new_store(request, tmp_path):
    """Gives an empty store, as a setting of `serve` and as flags."""
    numbers = count(1)

    def new(kind):
        if kind == "sqlite":
            return {"data": (data := tmp_path / f"store{next(numbers)}")}, ["--data", str(data)]
        url = f"{request.getfixturevalue('redis').url}/{next(numbers)}"
        return {"redis": url}, ["--redis", url]

    return new


async def succeed(*arguments, **variables):
    result = await run(*map(str, arguments), **variables)
    assert result.exit_code == 0, (result.output, result.exception)


def contents(file):
    """Whatever the format, but without what Redis does not keep."""
    return [
        sorted(query(file, statement))
        for statement in (
            "SELECT room, game FROM rooms",
            "SELECT room, seq, entry FROM entries",
            "SELECT match, CAST(ended AS INTEGER), archive FROM matches",
            "SELECT picture, match, png FROM pictures",
            "SELECT room, reason, seq, entry FROM set_aside",
        )
    ]


@pytest.mark.parametrize("target", STORES)
@pytest.mark.parametrize("source", STORES)
async def test_a_running_server_moves_to_either_store(serve, new_store, tmp_path, source, target):
    (old, old_flags), (new, new_flags) = new_store(source), new_store(target)
    night, file = await serve(**old), tmp_path / "night.db"
    (finished, *_), _ = await sketch_with_a_picture(night)
    await night.advance(100)
    players, picture = await sketch_with_a_picture(night)
    public, private = await night.create("uno"), await night.create("uno", private=True)
    paths = ["/api/rooms?game=uno", f"/api/rooms/{public}", f"/api/rooms/{private}"]
    paths.append(f"/api/matches/{finished.view['match']}")
    before = [await night.get(path) for path in paths]
    assert {status for status, _ in before} == {200}
    file.write_text("last week's")

    await succeed("backup", file, *old_flags)
    await succeed("restore", file, *new_flags)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    restored = await serve(**new)
    other = await serve(**new) if target == "redis" else restored
    assert [await other.get(path) for path in paths] == before
    back = await other.connect("sketch")
    await back.ok("room:resume", {"token": players[2].token})
    assert back.view["state"] == players[2].view["state"]
    assert back.all("ARECEIVE") == [(len(png()), png())]
    assert await status_of(other, picture) == 200
    await other.join("uno", public, "Late")


@pytest.mark.parametrize("store", STORES)
@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
async def test_a_backup_of_any_format_restores_whole(serve, new_store, tmp_path, version, store):
    file = folder_with(tmp_path / "shelf", sample(version)) / DATABASE
    query(file, "INSERT INTO set_aside VALUES ('1', 'uno', 'why', 7, x'00ff')")
    query(file, "PRAGMA journal_mode = WAL")  # as in the backups of the first release
    written, (setting, flags) = file.read_bytes(), new_store(store)
    await succeed("restore", file, *flags)
    assert {each: each.read_bytes() for each in file.parent.iterdir()} == {file: written}
    await succeed("backup", again := tmp_path / "again.db", *flags)
    assert contents(again) == contents(file)

    night = await serve(**setting)
    for seat, *_ in EXPECTED[f"format-{version}"]["rooms"].values():
        player = await night.connect(seat["view"]["game"])
        await player.ok("room:resume", {"token": seat["token"]})
        assert only(player.view, key_paths(seat["view"])) == seat["view"]


@pytest.mark.parametrize("name", [name for name in EXPECTED if name.startswith("redis")])
async def test_redis_of_any_format_is_saved_whole_and_left_untouched(tmp_path, name, request):
    shutil.copy(SAMPLES / name / "dump.rdb", tmp_path)
    request.addfinalizer((server := RedisServer(tmp_path, appendonly="no").start()).kill)
    stale, file = folder_with(tmp_path / "stale", sample()), tmp_path / "night.db"
    await succeed("backup", file, "--data", stale, GAMENIGHT_REDIS=server.url)
    rooms, _, matches, pictures, _ = ({row[0] for row in rows} for rows in contents(file))
    assert rooms >= {seat["view"]["room"] for seat, *_ in EXPECTED[name]["rooms"].values()}
    assert (matches, pictures) == (set(EXPECTED[name]["matches"]), set(EXPECTED[name]["pictures"]))
    with Redis.from_url(server.url) as keys:
        assert keys.info("persistence")["rdb_changes_since_last_save"] == 0


@pytest.mark.parametrize("reopen", ["redis"], indirect=True)
async def test_a_backup_of_redis_is_of_one_moment(reopen, redis, tmp_path, monkeypatch):
    """After each of its steps a room ends a match or starts one, and all are past the budget."""
    journal, seqs, rooms = await reopen(), {}, [str(n) for n in range(6)]

    async def play(room, **fields):
        seq = seqs[room] = seqs.get(room, 0) + 1
        ended = {"match": f"{room}-{seq}", "archive": b"record"} if seq % 3 == 0 else {}
        await journal.connection.renew()
        journal.connection.confirm()
        move = write(room, seq, restates_room=seq % 3 == 1, **ended, **fields)
        assert await commit(journal, move) == [None]

    for room in rooms * 2:
        await play(room)
    steps, ask = count(), Connection.ask

    async def ask_and_play(connection, *arguments):
        answer = await ask(connection, *arguments)
        if connection is not journal.connection:
            step = next(steps)
            if step <= 3:
                await play("closed", closes_room=step == 3)
            await play(rooms[step % 2])
        return answer

    monkeypatch.setattr(Connection, "ask", ask_and_play)
    monkeypatch.setattr(from_redis, "_BYTES_AT_ONCE", 30)
    await from_redis.back_up(redis.url, file := tmp_path / "night.db")

    last = dict(query(file, "SELECT room, max(seq) FROM entries GROUP BY room"))
    assert set(last) == set(rooms)
    assert 2 < last["0"] + last["1"] - 2 < seqs["0"] + seqs["1"] - 2
    assert contents(file)[1] == [
        (room, seq, write(room, seq).entry)
        for room in rooms
        for seq in range(last[room] - (last[room] - 1) % 3, last[room] + 1)
    ]
    ended = {f"{room}-{seq}" for room in rooms for seq in range(3, last[room] + 1, 3)}
    assert {match for match, *_ in contents(file)[2]} == {*ended, "closed-3"}


async def test_what_a_repair_marked_as_lost_stays_lost_in_redis(serve, redis, tmp_path, caplog):
    data = sample()
    file = folder_with(tmp_path / "sound", data) / DATABASE
    [(room, entry)] = query(file, "SELECT room, entry FROM entries ORDER BY length(entry) LIMIT 1")
    [(match, archive)] = query(file, "SELECT match, archive FROM matches LIMIT 1")
    row = data.index(entry, data.index(room.encode()))
    while room.encode() not in data[row - 16 : row]:
        row = data.index(entry, row + 1)
    damaged = changed(changed(data, row), data.index(archive[:60]) + 50)
    await SqliteJournal(folder := folder_with(tmp_path / "data", damaged)).close()
    assert query(folder / DATABASE, "SELECT room FROM entries WHERE entry = ?", LOST) == [(room,)]

    await succeed("restore", folder / DATABASE, "--redis", redis.url)
    night = await serve(redis=redis.url)
    assert [each.room for each in caplog.records if each.msg == "room set aside"] == [room]
    with pytest.raises(Damaged):
        await night.server.journal.match(match)


@pytest.mark.parametrize("store", STORES)
async def test_a_store_in_use_or_with_data_is_refused(serve, new_store, store):
    file, (setting, flags) = str(SAMPLES / "format-1" / "data.sqlite"), new_store(store)
    night = await serve(**setting)
    assert "server is using" in await failure("restore", file, *flags)
    room = await night.create("uno")
    await night.stop()
    assert "already holds" in await failure("restore", file, *flags)
    await night.start()
    assert list(night.server.hub.rooms) == [room]

    setting, flags = new_store(store)
    await (await serve(**setting)).stop()
    await succeed("restore", file, *flags)


@pytest.mark.parametrize("store", STORES)
async def test_a_bad_backup_is_one_line_and_restores_nothing(new_store, tmp_path, store):
    sound = folder_with(tmp_path / "sound", sample()) / DATABASE
    (setting, flags), file = new_store(store), tmp_path / "night.db"
    assert "There is no file" in await failure("restore", str(file), *flags)
    for content, reason in [
        (b"", "no backup"),
        (b"last week's" * 99, "not a database"),
        (sample()[:-5000], "malformed"),
        (zeroed(sample(), root_page(sound, "pictures")), "is damaged"),
        (changed(sample(), sample().index(b"\x89PNG")), "checksum"),
        (changed(sample(), 63, 64), "upgrade gamenight"),
    ]:
        file.write_bytes(content)
        assert reason in await failure("restore", str(file), *flags)
    if store == "sqlite":
        assert not setting["data"].exists()
    else:
        assert "holds no data" in await failure("backup", str(file), *flags)


async def test_a_redis_that_runs_out_of_memory_is_left_empty(redis):
    with Redis.from_url(redis.url) as keys:
        keys.config_set("maxmemory", keys.info("memory")["used_memory"] + 300_000)
        file = SAMPLES / f"format-{FORMAT_VERSION}" / "data.sqlite"
        line = await failure("restore", str(file), "--redis", redis.url)
        assert ("maxmemory" in line, len(line) < 200, keys.dbsize()) == (True, True, 0), line
