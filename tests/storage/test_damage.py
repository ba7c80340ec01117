"""Damage to the SQLite file costs what it hit, is reported, and never shows as something else."""

import os
import random
import shutil
import tempfile
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

import pytest

from gamenight.settings import CannotStart
from gamenight.storage.journal import LOST, Damaged, StorageError
from gamenight.storage.sqlite.backup import back_up
from gamenight.storage.sqlite.file import DATABASE, LOCK
from gamenight.storage.sqlite.format import CHECKSUMS_SINCE, FORMAT_VERSION, checksum
from gamenight.storage.sqlite.journal import SqliteJournal
from gamenight.storage.sqlite.repair import rebuild
from tests.reliability.caller import enter
from tests.reliability.sample.digests import key_paths, only
from tests.reliability.test_stored_sample import EXPECTED
from tests.storage.damage import (
    PAGE,
    changed,
    folder_with,
    logged,
    pages_holding,
    query,
    root_page,
    sample,
    zeroed,
)
from tests.storage.test_journals import commit, stored, write

KEPT = f"{DATABASE}.damaged-1"
CHANGED_BYTES = int(os.environ.get("CHANGED_BYTES", "24"))


class Original:
    """What a sample holds."""

    def __init__(self, folder, version=FORMAT_VERSION):
        self.data = sample(version)
        self.file = file = folder_with(folder / "original", self.data) / DATABASE
        self.rooms = {}
        for room, entry in query(file, "SELECT room, entry FROM entries ORDER BY seq"):
            self.rooms.setdefault(room, []).append(entry)
        self.matches = dict(query(file, "SELECT match, archive FROM matches"))
        self.pictures = dict(query(file, "SELECT picture, png FROM pictures"))

    async def history_lost(self, journal):
        """How many matches and pictures say that they are lost. The others are as they were."""
        lost = 0
        for read, blobs in ((journal.match, self.matches), (journal.picture, self.pictures)):
            for key, blob in blobs.items():
                try:
                    assert await read(key) == blob
                except Damaged:
                    lost += 1
        return lost

    async def outcome(self, folder, data):
        """Of opening `data` in this one's place."""
        folder_with(folder, data)
        try:
            journal = SqliteJournal(folder)
        except StorageError as refusal:
            return refused(refusal, folder, data)
        try:
            rooms = await stored(journal)
            marked = {room for room, entries in rooms.items() if LOST in entries}
            assert {room: rooms[room] for room in rooms.keys() - marked} == {
                room: self.rooms[room] for room in self.rooms.keys() - marked
            }
            lost = await self.history_lost(journal)
            assert await commit(journal, write("new", 1, match="m", archive=b"record")) == [None]
        finally:
            await journal.close()
        return started(folder, marked, lost)


def refused(refusal, folder, data):
    [line] = str(refusal).splitlines()
    assert str(folder / DATABASE) in line
    assert {file.name for file in folder.iterdir()} == {DATABASE, LOCK}
    assert (folder / DATABASE).read_bytes() == data
    return "refused"


def started(folder, rooms_lost, history_lost):
    assert query(folder / DATABASE, "PRAGMA integrity_check") == [("ok",)]
    return "rooms set aside" if rooms_lost else "history lost" if history_lost else "nothing lost"


@pytest.fixture
def original(tmp_path):
    return Original(tmp_path)


@pytest.mark.slow
async def test_with_any_page_zeroed_each_room_is_whole_or_named(serve, original, tmp_path, caplog):
    chance, outcomes = random.Random(1), Counter()
    tables = EXPECTED[f"format-{FORMAT_VERSION}"]["rooms"].values()
    for page in range(1, len(original.data) // PAGE + 1):
        caplog.clear()
        data = zeroed(original.data, page)
        folder = folder_with(tmp_path / f"page-{page}", data)
        try:
            night = await serve(data=folder)
        except CannotStart as refusal:
            outcomes[refused(refusal, folder, data)] += 1
            continue

        named, rooms = set(logged(caplog, "room set aside", "room")), night.server.hub.rooms
        assert set(rooms) == original.rooms.keys() - named, page
        for code, room in rooms.items():
            assert room.entries == original.rooms[code], page
            assert room.info.pictures.items() <= original.pictures.items(), page
        seats = [seat for table in tables for seat in table if seat["view"]["room"] in rooms]
        seat = chance.choice(seats)
        was = seat["view"]
        caller = await enter(night, was["game"], "room:resume", {"token": seat["token"]})
        assert only(caller.view, key_paths(was)) == was, page
        lost = await original.history_lost(night.server.journal)
        reports = logged(caplog, "match lost", "match") + logged(caplog, "picture lost", "match")
        assert len(reports) == lost
        await night.create("uno")
        await night.stop()

        assert logged(caplog, "database repaired", "file") == [str(folder / KEPT)]
        assert (folder / KEPT).read_bytes() == data
        assert {room for (room,) in query(folder / DATABASE, "SELECT room FROM set_aside")} == named
        outcomes[started(folder, named, lost)] += 1
    print(dict(outcomes))
    assert len(outcomes) == 4
    assert outcomes["refused"] <= 2  # the file's header and its list of tables


@pytest.mark.slow
async def test_a_changed_byte_never_passes_for_what_was_stored(original, tmp_path):
    chance, outcomes = random.Random(1), Counter()
    for run in range(CHANGED_BYTES):
        # Half hit the start of a page, which says how many rows it has, and where.
        at = chance.randrange(0, len(original.data), PAGE) + chance.randrange((16, PAGE)[run % 2])
        data = changed(original.data, at, 1 << chance.randrange(8))
        outcomes[await original.outcome(tmp_path / f"run-{run}-byte-{at}", data)] += 1
    print(dict(outcomes))
    assert outcomes["rooms set aside"] and outcomes["history lost"]


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION))
async def test_an_older_format_is_repaired_unless_its_live_rooms_were_hit(tmp_path, version):
    old = Original(tmp_path, version)
    # A large table's first page holds no row, so it is a picture's own page that is hit.
    picture = min(old.pictures.values(), key=len)
    rooms_hit = "refused" if version < CHECKSUMS_SINCE else "nothing lost"
    for page, outcome in [
        (pages_holding(old.data, picture[:100])[0], "history lost"),
        (root_page(old.file, "matches_by_age"), "nothing lost"),
        (root_page(old.file, "entries" if version == 1 else "journal"), rooms_hit),
    ]:
        assert await old.outcome(tmp_path / f"page-{page}", zeroed(old.data, page)) == outcome


@pytest.mark.parametrize("table", ["journal", "matches", "rooms"])
async def test_a_tables_first_page_hides_no_row(original, tmp_path, table):
    data = zeroed(original.data, root_page(original.file, table))
    assert await original.outcome(tmp_path / "data", data) == "nothing lost"


async def test_pictures_of_any_size_are_found_behind_a_damaged_inner_page(tmp_path):
    chance, journal = random.Random(1), SqliteJournal(tmp_path)
    sizes = [1, *range(4040, 4070), *range(8130, 8160), 500_000]
    pictures = {f"p{size}": chance.randbytes(size) for size in sizes}
    await commit(journal, write("1", 1, match="m", pictures=pictures))
    await journal.close()
    file = tmp_path / DATABASE
    file.write_bytes(zeroed(file.read_bytes(), root_page(file, "pictures")))
    journal = SqliteJournal(tmp_path)
    assert {picture: await journal.picture(picture) for picture in pictures} == pictures
    await journal.close()


async def test_a_changed_definition_that_still_parses_is_repaired(original, tmp_path):
    data = original.data.replace(b"WHERE id >= first_id", b"WHERE id <= first_id")
    assert data != original.data
    assert await original.outcome(tmp_path / "data", data) == "nothing lost"


async def test_a_file_cut_short_is_repaired(original, tmp_path):
    assert await original.outcome(tmp_path / "short", original.data[: -2 * PAGE]) != "refused"


async def test_with_both_lists_of_rooms_gone_the_file_is_refused(original, tmp_path):
    pages = [root_page(original.file, name) for name in ("rooms", "rooms_copy")]
    assert await original.outcome(tmp_path / "data", zeroed(original.data, *pages)) == "refused"


async def long_evening(folder):
    """Room "idle" makes its last move in the middle. "late" opens near the end."""
    journal = SqliteJournal(folder)
    await commit(journal, write("early", 1), write("idle", 1), write("busy", 1))
    for seq in range(2, 1200):
        others = {600: [write("idle", 2)], 1190: [write("late", 1)]}.get(seq, [])
        await commit(journal, write("busy", seq), *others)
    await journal.close()
    return (folder / DATABASE).read_bytes()


@pytest.mark.parametrize(
    ("with_index", "whole"), [(False, {"early", "late"}), (True, {"late"})], ids=["table", "both"]
)
async def test_a_rooms_last_row_does_not_vanish_unnoticed(tmp_path, with_index, whole):
    data = await long_evening(tmp_path / "sound")
    pages = pages_holding(data, b"idle\x02entry 2")
    if with_index:
        pages = pages_holding(data, b"idle\x02")
    journal = SqliteJournal(folder_with(tmp_path / "damaged", zeroed(data, *pages)))
    rooms = await stored(journal)
    await journal.close()
    assert len(rooms) == 4
    assert {room for room, entries in rooms.items() if LOST not in entries} == whole


async def test_moves_in_a_killed_servers_log_survive_a_repair(original, tmp_path):
    journal = SqliteJournal(original.file.parent)
    await commit(journal, write("new", 1))
    killed = shutil.copytree(original.file.parent, tmp_path / "killed")
    await journal.close()
    page = root_page(original.file, "matches_by_age")
    (killed / DATABASE).write_bytes(zeroed((killed / DATABASE).read_bytes(), page))

    journal = SqliteJournal(killed)
    assert await stored(journal) == original.rooms | {"new": [write("new", 1).entry]}
    await journal.close()
    assert query(killed / KEPT, "SELECT game FROM rooms WHERE room = 'new'") == [("uno",)]


def with_a_changed_match(original):
    """One digit of a time differs, so it still parses."""
    match, archive = next(iter(original.matches.items()))
    start = archive[: archive.index(b'"at":') + 8]
    return match, changed(original.data, original.data.index(start) + len(start))


@pytest.mark.parametrize("large", [False, True])
async def test_a_changed_match_is_a_json_error_and_the_others_read(
    serve, original, tmp_path, monkeypatch, caplog, large
):
    """In a large file it is found when it is read, and repaired at the next start."""
    if large:
        monkeypatch.setattr(rebuild, "CHECK_WHOLE_BYTES", 0)
    match, data = with_a_changed_match(original)
    night = await serve(data=folder_with(tmp_path / "data", data))
    assert logged(caplog, "match lost", "match") == ([] if large else [match])
    for _ in range(2):
        status, body = await night.get(f"/api/matches/{match}")
        assert (status, body["error"]) == (503, "unavailable")
        assert await original.history_lost(night.server.journal) == 1
        await night.restart()
    assert logged(caplog, "match lost", "match") == [match]


@pytest.mark.parametrize("spoil", [(b'"facts"', b'"facts\xff'), (b'"seq":', b'"seq":9')])
async def test_a_match_that_was_bad_before_it_had_a_checksum_is_a_json_error(
    serve, original, caplog, spoil
):
    match, archive = next(iter(original.matches.items()))
    archive = archive.replace(*spoil, 1)
    update = "UPDATE matches SET archive = ?, checksum = ? WHERE match = ?"
    query(original.file, update, archive, checksum(match, archive), match)
    night = await serve(data=original.file.parent)
    status, body = await night.get(f"/api/matches/{match}")
    assert (status, body["error"]) == (503, "unavailable")
    assert logged(caplog, "a match cannot be read", "match") == [match]
    caplog.clear()


async def test_a_commit_that_meets_damage_asks_for_a_restart(original, tmp_path, monkeypatch):
    monkeypatch.setattr(rebuild, "CHECK_WHOLE_BYTES", 0)
    data = zeroed(original.data, root_page(original.file, "matches_by_age"))
    folder, ending = folder_with(tmp_path / "data", data), write("1", 2, match="m", archive=b"end")
    journal = SqliteJournal(folder)
    await commit(journal, write("1", 1))
    assert [type(outcome) for outcome in await commit(journal, ending)] == [StorageError]
    assert await commit(journal, write("2", 1)) == [None]
    assert "restart" in await journal.fault()
    await journal.close()

    journal = SqliteJournal(folder)
    assert (await commit(journal, ending), await journal.fault()) == ([None], None)
    await journal.close()


@pytest.mark.parametrize("damage", ["page", "byte"])
async def test_an_unsound_backup_fails_until_a_restart(original, tmp_path, monkeypatch, damage):
    monkeypatch.setattr(rebuild, "CHECK_WHOLE_BYTES", 0)
    data = {
        "page": zeroed(original.data, root_page(original.file, "pictures")),
        "byte": with_a_changed_match(original)[1],
    }[damage]
    folder, target = folder_with(tmp_path / "data", data), tmp_path / "night.db"
    target.write_text("last week's")
    with pytest.raises(StorageError, match=r"gamenight\.db is damaged .* Restart") as failure:
        back_up(folder, target)
    assert "\n" not in str(failure.value)
    assert target.read_text() == "last week's"

    await SqliteJournal(folder).close()
    back_up(folder, target)
    assert query(target, "SELECT count(*) FROM rooms") == [(len(original.rooms),)]


@contextmanager
def as_an_ordinary_user():
    """Root may write to any file."""
    user = os.geteuid()
    os.seteuid(user or 65534)
    try:
        yield
    finally:
        os.seteuid(user)


@pytest.mark.skipif(os.name != "posix", reason="It needs POSIX permissions.")
@pytest.mark.parametrize("name", [DATABASE, f"{DATABASE}-wal", LOCK, "."])
async def test_what_cannot_be_written_stops_the_start(night, serve, name):
    with as_an_ordinary_user(), tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        await SqliteJournal(folder).close()
        (folder / name).touch()
        (folder / name).chmod(0o555)
        before = {file.name: file.read_bytes() for file in folder.iterdir()}
        with pytest.raises(CannotStart, match="read-only") as refusal:
            await serve(data=folder)
        assert f"{folder / (DATABASE if name == '.' else name)}:" in str(refusal.value)
        assert {file.name: file.read_bytes() for file in folder.iterdir()} == before
        (folder / name).chmod(0o755)
        await SqliteJournal(folder).close()
