"""One suite for both back ends."""

import asyncio
import time

import pytest

from gamenight.storage.journal import StorageError, StoredRoom, Write
from gamenight.storage.redis.connection import Connection
from gamenight.storage.redis.journal import RedisJournal
from gamenight.storage.sqlite.journal import SqliteJournal


@pytest.fixture(params=["sqlite", "redis"])
async def reopen(request, tmp_path):
    """Closes the journal, if one is open, and opens it as the next server would."""
    url = request.getfixturevalue("redis").url if request.param == "redis" else None
    opened = []

    async def open_again():
        if opened:
            await opened.pop().close()
        if url is None:
            opened.append(SqliteJournal(tmp_path))
            return opened[0]
        opened.append(journal := RedisJournal(Connection(url)))
        await journal.connection.open()
        for dead in (await journal.connection.renew()).dead:
            await journal.adopt(dead, ["uno"])
        journal.connection.confirm()
        return journal

    yield open_again
    await opened.pop().close()


def write(room, seq, **fields):
    return Write(room, "uno", seq, b"entry %d \0\xff" % seq, **fields)


async def commit(journal, *writes):
    outcomes = [asyncio.get_running_loop().create_future() for _ in writes]
    for each, outcome in zip(writes, outcomes, strict=True):
        journal.append(each, outcome.set_result)
    return await asyncio.gather(*outcomes)


async def stored(journal):
    return {room.room: room.entries for room in await journal.live_rooms()}


async def test_entries_come_back_in_order_and_go_on(reopen):
    journal = await reopen()
    for seq in range(1, 13):
        assert await commit(journal, write("1", seq)) == [None]
    journal = await reopen()
    entries = [write("1", seq).entry for seq in range(1, 13)]
    assert await journal.live_rooms() == [StoredRoom("1", "uno", entries)]
    assert await commit(journal, write("1", 13)) == [None]


async def test_writes_of_one_turn_commit_together_or_not_at_all(reopen):
    journal = await reopen()
    await commit(journal, write("1", 1))
    outcomes = await commit(
        journal, write("2", 1, match="m", pictures={"p": b"png"}), write("1", 1)
    )
    assert [type(outcome) for outcome in outcomes] == [StorageError] * 2
    assert (list(await stored(journal)), await journal.picture("p")) == (["1"], None)
    assert await journal.fault() is None


async def test_a_match_replaces_the_entries_before_it(reopen):
    journal = await reopen()
    for each in (write("1", 1), write("1", 2), write("1", 3, restates_room=True), write("1", 4)):
        await commit(journal, each)
    assert await stored(journal) == {"1": [write("1", 3).entry, write("1", 4).entry]}


async def test_closing_keeps_only_the_pictures_of_a_finished_match(reopen):
    journal = await reopen()
    await commit(
        journal,
        write("1", 1, match="finished", pictures={"kept": b"\x89PNG"}, archive=b"record"),
        write("2", 1, match="abandoned", pictures={"dropped": b"\x89PNG"}),
    )
    await commit(
        journal,
        write("1", 2, match="finished", closes_room=True),
        write("2", 2, match="abandoned", closes_room=True),
    )
    journal = await reopen()
    assert await stored(journal) == {}
    assert [await journal.match(id) for id in ("finished", "abandoned")] == [b"record", None]
    assert [await journal.picture(id) for id in ("kept", "dropped")] == [b"\x89PNG", None]


async def test_pruning_takes_old_matches_with_their_pictures(reopen):
    journal = await reopen()
    await commit(journal, write("1", 1, match="m", pictures={"p": b"png"}, archive=b"record"))
    assert await journal.prune(time.time() - 60) == 0
    assert await journal.prune(time.time() + 60) == 1
    assert (await journal.match("m"), await journal.picture("p")) == (None, None)


async def test_deleting_takes_one_finished_match_with_its_pictures(reopen):
    journal = await reopen()
    for id, archive in {"gone": b"record", "kept": b"record", "live": None}.items():
        await commit(journal, write(id, 1, match=id, pictures={id: b"png"}, archive=archive))
    deleted = [await journal.delete_match(id) for id in ("gone", "gone", "live")]
    assert deleted == [True, False, False]
    journal = await reopen()
    assert [await journal.match(id) for id in ("gone", "kept")] == [None, b"record"]
    assert [await journal.picture(id) for id in ("gone", "kept", "live")] == [None, b"png", b"png"]
    assert await journal.prune(time.time() + 60) == 1


async def test_a_room_set_aside_is_not_loaded_again(reopen):
    journal = await reopen()
    await commit(journal, write("1", 1), write("2", 1))
    await journal.set_aside("1", "unreadable")
    assert list(await stored(await reopen())) == ["2"]


async def test_a_closed_rooms_code_starts_afresh(reopen):
    journal = await reopen()
    for each in (write("1", 1), write("1", 2), write("1", 3, closes_room=True), write("1", 1)):
        assert await commit(journal, each) == [None]
    assert await stored(journal) == await stored(await reopen()) == {"1": [write("1", 1).entry]}
