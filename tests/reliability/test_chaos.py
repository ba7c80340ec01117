"""The short form of benchmarks/chaos/, and proof that its audit can fail."""

import asyncio
import pickle
import sqlite3
from contextlib import closing
from random import Random

import aiohttp
import pytest

from benchmarks.chaos import run as chaos
from benchmarks.chaos import tables as chaos_tables
from benchmarks.chaos.audit import Claims, audit
from benchmarks.chaos.player import Evening
from benchmarks.chaos.stores import read_sqlite
from benchmarks.chaos.tables import KINDS, Table, find_stuck, open_table
from gamenight.kit.errors import Refused
from gamenight.rooms.commands.switching import Switch
from tests.rooms.helpers import follow, party, play_a_match
from tests.support.programs import require


def test_no_move_is_lost_or_doubled_and_the_audit_would_notice(tmp_path):
    report = asyncio.run(chaos.run(tmp_path, rooms=len(KINDS), kills=6, seed=1))
    assert report.faults == [], report.summary
    verbs = {move.what.split()[0] for _, move in report.claims.acked}
    assert verbs >= {"play", "mark", "stocks", "roll", "picture"}
    assert len({switch.room for switch in report.claims.switches}) == 5

    pickled = pickle.dumps((report.stored, report.claims))

    def after(damage):
        stored, claims = pickle.loads(pickled)
        damage(stored, claims)
        found = audit(stored, claims)
        return bool(found.lost), bool(found.doubled)

    assert after(drop_a_last_move) == (True, False)
    assert after(drop_a_finished_match)[0]
    assert after(spoil_the_pictures)[0]
    assert after(undo_a_switch) == (True, False)
    assert after(ack_an_entry_again) == (True, False)
    assert after(store_a_move_again) == (False, True)
    assert after(repeat_an_entry) == (False, True)
    assert after(count_a_match_again) == (False, True)

    with closing(sqlite3.connect(database := tmp_path / "gamenight.db")) as db:
        db.executescript(
            "PRAGMA writable_schema = ON; DELETE FROM sqlite_master WHERE name = 'matches_by_age'"
        )
    assert "integrity_check" in read_sqlite(database).damage[0]


async def test_a_finished_match_that_is_still_live_counts_once(serve, tmp_path):
    """Its archive leaves out the options that the party keeps for other games."""
    night = await serve(data=tmp_path)
    _, people = await party(night, "uno", 2)
    await people[0].ok("room:switch", {"game": "tictactoe", "options": {"wins": 1}})
    await play_a_match(await follow(night, people))
    stored = read_sqlite(tmp_path / "gamenight.db")
    [live], [archive] = stored.live.values(), stored.archives.values()
    assert live[0] != archive["entries"][0]
    assert [each for each in audit(stored, Claims()).doubled if "twice" in each] == []
    live[-1]["facts"].pop()
    assert any("twice" in each for each in audit(stored, Claims()).doubled)


def a_past_match(stored, claims):
    """One that its party has left behind. Its last move was sent once."""
    for seq, move in claims.acked:
        entries = stored.archives.get(move.match, {}).get("entries")
        ends_it = entries and entries[-1]["seq"] == seq and move not in claims.unanswered
        in_a_party = any(switch.room == move.room for switch in claims.switches)
        if ends_it and in_a_party and stored.live[move.room][0]["seq"] > seq:
            return move.match, entries
    raise AssertionError("No party has finished a match.")


def drop_a_last_move(stored, claims):
    a_past_match(stored, claims)[1].pop()


def drop_a_finished_match(stored, claims):
    match, _ = a_past_match(stored, claims)
    del stored.archives[match]
    claims.acked = [(seq, move) for seq, move in claims.acked if move.match != match]


def spoil_the_pictures(stored, claims):
    stored.pictures = dict.fromkeys(stored.pictures, "picture of something else")


def undo_a_switch(stored, claims):
    room = claims.switches[0].room
    for entries in (stored.live[room], *(each["entries"] for each in stored.archives.values())):
        for fact in entries[0]["facts"]:
            if "setup" in fact and fact["setup"]["options"].get("seed") == claims.switches[0].seed:
                del fact["setup"]["options"]["seed"]


def ack_an_entry_again(stored, claims):
    claims.seqs[next(iter(claims.seqs))] += 1


def store_a_move_again(stored, claims):
    _, entries = a_past_match(stored, claims)
    entries.append(entries[-1] | {"seq": entries[-1]["seq"] + 1})


def repeat_an_entry(stored, claims):
    _, entries = a_past_match(stored, claims)
    entries.append(entries[-1])


def count_a_match_again(stored, claims):
    for entries in stored.live.values():
        for fact in entries[0]["facts"]:
            for person in fact.get("party", {}).get("people", {}).values():
                person["played"] = person.get("played", 0) + 1


async def test_a_party_whose_switch_fails_is_reported_as_stuck(night, monkeypatch):
    def refuse(self, room, client):
        raise Refused("illegal_move", "No.")

    monkeypatch.setattr(Switch, "decide", refuse)
    monkeypatch.setattr(chaos_tables, "PATIENCE", 0.1)
    async with aiohttp.ClientSession() as http, asyncio.TaskGroup() as group:
        evening = Evening(http, [night.url], ending=True)
        evening.server_up.set()
        table = await open_table(evening, KINDS[0], Random(1))
        table.forget_progress()
        tasks = [group.create_task(player.play()) for player in table.players]
        await night.eventually(lambda: evening.refusals["illegal_move to room:switch"])
        assert table.plays_on()
        assert not table.gets_on()
        (fault,) = await find_stuck([table], Table.gets_on)
        assert table.room in fault
        for player, task in zip(table.players, tasks, strict=True):
            player.done = True
            task.cancel()


@pytest.mark.redis
def test_rooms_play_on_after_their_node_is_killed(tmp_path):
    require("redis")
    report = asyncio.run(chaos.run(tmp_path, rooms=1, kills=1, seed=1, redis=True))
    assert report.faults == [], report.summary
    assert report.claims.switches
