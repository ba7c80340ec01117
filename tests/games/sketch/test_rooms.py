"""Tables other than the published ones, through real sockets."""

from random import Random

import pytest

from gamenight.kit import doodles
from tests.games.own_door import connect
from tests.games.sketch.test_protocol import named
from tests.rooms.helpers import hand_on, party, png, sync

BEYOND = [
    *(({"seats": seats}, f"has {seats} seats") for seats in (2, 3, 5, 7, 12)),
    ({"seats": 6, "options": {"take_turns": "always"}}, "changes places with each word"),
]


@pytest.mark.parametrize(("plan", "cause"), BEYOND)
async def test_a_published_client_is_neither_let_in_nor_matched(night, plan, cause):
    room = await night.create("sketch", **plan)
    client = await connect(night, "sketch")
    await client.hears("SUBMITNAME")
    await client.is_refused(
        "room_full", "SUBMITNAME", "Old", room, saying=cause, also=["SUBMITNAME"]
    )
    await client.send("SUBMITNAME", "Old")
    await client.send("SUBMITTEAM", "A")
    await sync(client.player)
    assert client.room != room
    assert len(night.server.hub.rooms[client.room].state.seats) == 6


async def test_a_published_client_is_started_only_at_a_table_of_four_or_six(night):
    room, (host, *_) = await party(night, "sketch", 2, seats=6, take_turns="except_4_and_6")
    old = await named(night, "Old", room)
    await old.send("SUBMITTEAM", "A")
    ack = await host.call("room:start")
    assert ack["message"] == "Old's client cannot play at a table that has 3 seats."
    for change in ({"seats": 5}, {"options": {"take_turns": "always"}}):
        assert await host.refused("room:switch", {"game": "sketch", **change}) == "illegal_move"
    await host.ok("room:add_bot", {})
    await host.ok("room:start")
    assert await old.player.next("SEQUENCE") == (2,)


async def test_a_held_name_gets_no_seat_at_a_table_that_has_changed(night):
    room, (host,) = await party(night, "sketch", 1, seats=6)
    old = await named(night, "Old", room)
    await host.ok("room:switch", {"game": "sketch", "seats": 5})
    assert not (await old.player.call("SUBMITTEAM", "A"))["ok"]
    assert "Old" not in [seat["name"] for seat in (await sync(host))["seats"]]


async def score(night, people, points):
    """Plays a match of two, and returns its last view."""
    drawer, guesser = people
    await drawer.ok("room:start")
    for _ in range(points):
        word = (await sync(drawer))["state"]["word"]
        await hand_on(drawer, png())
        await guesser.ok("Aanswer", word)
    await night.advance(5)
    return await sync(*people)


async def test_two_play_against_the_best_score_of_their_party(night):
    _, people = await party(night, "sketch", 2, seats=2, seconds=5, rotate=False)
    views = [await score(night, people, points) for points in (2, 1, 2, 3)]
    assert [view["state"]["best"] for view in views] == [0, 2, 2, 2]
    assert [view["result"]["winners"] for view in views] == [[1, 2], [], [], [1, 2]]
    assert views[-1]["state"]["teams"]["B"].items() >= {"order": [], "score": 0}.items()


async def test_everybody_is_shown_the_options_but_only_the_host_the_words(night):
    _, (host, guest) = await party(night, "sketch", 2, words="aardvark, zeppelin", seconds=60)
    assert host.party["options"]["words"] == "aardvark, zeppelin"
    assert guest.party["options"]["seconds"] == 60
    assert "aardvark" not in repr(guest.log)


@pytest.mark.slow
@pytest.mark.parametrize("seats", [4, 6])
async def test_alone_against_fair_bots_ten_seconds_a_move_wins(night, seats):
    options = {"take_turns": "always", "fair_bots": True, "category": "home"}
    _, (ann,) = await party(night, "sketch", 1, seats, ["smart"] * (seats - 1), **options)
    await ann.ok("room:start")
    [room] = night.server.hub.rooms.values()
    tasks = set()
    while (view := await sync(ann))["phase"] == "playing":
        task = view["state"]["task"]
        await night.advance(10 if task else 2.5)
        if task and (await sync(ann))["phase"] == "playing":
            tasks.add(task)
            # A person would recognise the picture.
            word = room.state.match.state.relay("A").word
            if task == "guess":
                await ann.ok("Aanswer", word)
            else:
                await hand_on(ann, doodles.draw(word, Random(view["seq"])))
    ours, theirs = (team["score"] for team in view["state"]["teams"].values())
    assert tasks == {"draw", "guess"}
    assert 1 in view["result"]["winners"]
    assert ours - 1 > theirs >= 3  # with a miss to spare, against bots that do score
