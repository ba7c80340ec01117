"""What a phone receives depends on the move, and not on the crowd or the length of the evening."""

import pytest

from gamenight.rooms.changes import ChangeLink
from gamenight.rooms.messages import Changed
from gamenight.rooms.tell import crowd as crowds
from gamenight.rooms.tell.crowd import CROWD, CROWD_SECONDS
from gamenight_client import Client
from tests.rooms.helpers import hand_on, members, move, party, playing, png, sync, watch
from tests.support.follower import follower


async def crowd(night, count=CROWD + 2):
    room = await night.create("uno", seats=10, options={"seed": 1, "start": "host"})
    requests = [{"room": room, "name": f"Player {n}", "bench": True} for n in range(count)]
    people = [await follower(night, "uno", "room:join", request) for request in requests]
    await night.advance(CROWD_SECONDS)
    return people


async def end_matches(host, count):
    for _ in range(count):
        await host.ok("room:start")
        await host.ok("room:end")


async def test_a_move_and_a_vote_are_short_however_long_the_evening(night):
    people = await crowd(night)
    await end_matches(people[0], 30)
    await sync(*people)
    assert len(people[-1].party["matches"]) == 30
    for each in people:
        each.sizes.clear()
    for each in people:
        await each.ok("room:rematch")
    await sync(*people)
    assert people[-1].view["phase"] == "playing"
    assert max(sum(each.sizes) for each in people) < 2000
    for _ in range(20):
        await move(people)
        assert max(each.sizes[-1] for each in people) < 300


async def test_a_crowd_gets_the_newest_votes_and_not_each(night):
    *voters, other = people = await crowd(night)
    await end_matches(people[0], 1)
    await sync(other)
    heard = len(other.all("room:view")), len(other.all("room:party"))
    for count, each in enumerate(voters[:5], 1):
        await each.ok("room:rematch")
        assert len(members(each, "vote")) == len(each.view["state"]["rematch"]) == count
    await night.advance(CROWD_SECONDS)
    await sync(other)
    assert (len(other.all("room:view")), len(other.all("room:party"))) == (
        heard[0] + 1,
        heard[1] + 1,
    )
    assert len(members(other, "vote")) == len(other.view["state"]["rematch"]) == 5


async def test_a_move_brings_what_a_crowd_was_owed(night):
    *people, leaver = await crowd(night)
    await people[0].ok("room:start")
    await people[-1].ok("room:sit_out")
    await sync(*people)
    assert members(leaver, "sitting_out") == []
    await move([*people, leaver])
    assert members(leaver, "sitting_out") == [people[-1].party["you"]]


async def test_an_audience_does_not_keep_a_small_table_waiting(night):
    room, players = await playing(night, "sketch", 4)
    *_, screen = [await watch(night, "sketch", room) for _ in range(CROWD)]
    await hand_on(next(each for each in players if each.view["legal"]), png())
    await sync(*players, screen)
    assert len({each.view["seq"] for each in players}) == 1
    assert screen.view["seq"] < players[0].view["seq"]
    await night.advance(CROWD_SECONDS)
    assert (await sync(screen))["seq"] == players[0].view["seq"]


async def test_at_a_large_table_whoever_gets_a_task_sees_it_at_once(night, monkeypatch):
    _, players = await playing(night, "sketch", 6)
    monkeypatch.setattr(crowds, "CROWD", 5)
    first, second, _ = (players[n - 1] for n in players[0].view["state"]["teams"]["A"]["relay"])
    await hand_on(first, png())
    await sync(*players)
    assert {each for each in players if each.view["seq"] == first.view["seq"]} == {first, second}
    assert second.view["state"]["picture"] and second.view["legal"]


async def test_a_stored_match_holds_none_of_the_evening(night):
    _, (ann, _, leaver) = await party(night, "tictactoe", 3)
    await end_matches(ann, 2)
    await leaver.ok("room:leave")
    await end_matches(ann, 1)
    first, _, last = (each["match"] for each in ann.party["matches"])
    stored = await night.server.journal.match(last)
    assert b'"P1"' in stored and b'"P3"' not in stored and first.encode() not in stored

    before = ann.party["matches"]
    await night.restart()
    back = await follower(night, "tictactoe", "room:resume", {"token": ann.token})
    assert back.party["matches"] == before


@pytest.mark.parametrize("asks", [False, "yes", None])
async def test_a_client_that_does_not_ask_gets_whole_views(night, asks):
    player = await night.connect("uno", auth={"changes": asks})
    await player.ok("room:join", {"name": "Ann"})
    assert player.view["you"] == 1 and not player.all("room:change")


def lose_the_next_change(monkeypatch):
    send = ChangeLink.send

    def lose(link, message):
        if type(message).__name__ != "ViewChanged":
            return send(link, message)
        monkeypatch.undo()
        assert isinstance(link._change_to(message), Changed)
        return None

    monkeypatch.setattr(ChangeLink, "send", lose)


async def test_the_sdk_gets_the_whole_again_after_a_missed_change(night, monkeypatch):
    async with Client("uno", night.url) as ann:
        room = (await ann.join("Ann", await ann.create_room(seats=4))).room
        lose_the_next_change(monkeypatch)
        for name in ("Bo", "Cy"):
            await night.join("uno", room, name)
        while len((view := await ann.next_view()).people) < 3:
            assert len(view.people) == 1
        assert [seat.name for seat in view.seats] == ["Ann", "Bo", "Cy", None]
