"""The host's commands, claims and quick match, with people on several nodes."""

import asyncio

import pytest

from tests.rooms.helpers import arrive, names, resume, watch
from tests.rooms.test_places import claim


async def hosted_from_afar(nodes, game, count=2):
    """A running match on the first node, whose people are all on the second."""
    room = await nodes[0].create(game, seats=count, options={"start": "host", "seed": 1})
    people = [await arrive(nodes[1], game, room, f"P{n + 1}") for n in range(count)]
    await people[0].ok("room:start")
    return room, people


async def test_the_host_pauses_renames_hides_and_ends_from_another_node(nodes):
    room, (ann, bo, cy) = await hosted_from_afar(nodes, "quips", 3)
    screen = await watch(nodes[0], "quips", room)
    await ann.ok("room:pause")
    for event in (("room:pause",), ("room:end",), ("room:rename", {"name": "P1", "to": "X"})):
        assert await bo.refused(*event) == "not_host"
    assert (await bo.call("write", "Too soon"))["reason"] == "paused"
    await ann.ok("room:rename", {"name": "P2", "to": "Bo"})
    await screen.sees(lambda view: view["paused"] and names(view)[1] == "Bo")
    await ann.ok("room:pause", {"paused": False})
    for each in (ann, bo, cy):
        await each.sees(lambda view: not view["paused"])
        while each.view["legal"][:1] == [["write"]]:
            await each.ok("write", "Rude" if each is bo else f"Kind {each.view['you']}")
    await screen.sees(lambda view: "Rude" in str(view))
    await ann.ok("room:hide", {"text": "Rude"})
    await ann.ok("room:end")
    for each in (screen, cy):
        view = await each.sees(lambda view: view["result"])
        assert (view["result"]["reason"], "Rude" in str(view)) == ("ended", False)


async def test_a_pause_and_a_claim_outlive_the_rooms_node(nodes):
    room, (ann, bo) = await hosted_from_afar(nodes, "uno")
    await nodes[0].advance(4)
    await ann.ok("room:pause")
    before = await bo.sees(lambda view: view["paused"])
    await bo.drop()
    await ann.sees(lambda view: not view["seats"][1]["online"])
    new = await claim(nodes[1], "uno", room, "P2")
    await ann.until(lambda: ann.party["claims"])

    await nodes[0].stop()
    await ann.until(lambda: len(ann.all("room:seat")) == 2)
    taken_over = nodes[1].server.hub.rooms[room]
    await nodes[1].eventually(lambda: taken_over.presence.claims)
    await nodes[1].advance(100)
    await ann.ok("room:approve", {"name": "P2"})
    view = await new.sees(lambda view: view["you"] == 2)
    for field in ("state", "paused", "seconds_left"):
        assert view[field] == before[field]
    await ann.ok("room:pause", {"paused": False})
    await ann.ok(*ann.view["legal"][0])
    assert new.all("ERROR") == []


async def test_a_claim_that_the_next_node_refuses_ends_with_the_cause(nodes):
    room, (ann, bo) = await hosted_from_afar(nodes, "uno")
    await bo.drop()
    await ann.sees(lambda view: not view["seats"][1]["online"])
    new = await claim(nodes[1], "uno", room, "P2")
    await ann.ok("room:rename", {"name": "P2", "to": "Bo"})
    await nodes[0].stop()
    assert await new.next("ERROR") == ("Nobody here is called 'P2'.", "bad_request")


async def test_an_approved_place_is_resumed_at_the_next_node(nodes):
    room, (ann, bo) = await hosted_from_afar(nodes, "uno")
    await bo.drop()
    await ann.sees(lambda view: not view["seats"][1]["online"])
    new = await claim(nodes[1], "uno", room, "P2")
    await ann.ok("room:approve", {"name": "P2"})
    await new.next("room:seat")
    await new.ok("room:back")
    await nodes[0].stop()
    assert await new.next("room:seat") == new.all("room:seat")[0]
    assert (await resume(nodes[1], "uno", new.token)).view["you"] == 2


def quick_match(node, name):
    return node.join("tictactoe", None, name, bench=True)


@pytest.mark.parametrize("at_once", [False, True])
async def test_two_strangers_meet_though_a_third_has_closed_their_tab(nodes, serve, redis, at_once):
    third = await serve(redis=redis.url)
    await nodes[0].drop(await quick_match(nodes[0], "X"))
    taps = quick_match(nodes[1], "Y"), quick_match(third, "Z")
    for each in await asyncio.gather(*taps) if at_once else [await tap for tap in taps]:
        view = await each.sees(lambda view: view["phase"] == "playing")
        assert sorted(names(view)) == ["Y", "Z"]


async def test_strangers_who_tap_at_the_same_moment_on_two_nodes_meet(nodes):
    for _ in range(5):
        pair = [await node.connect("tictactoe") for node in nodes]
        taps = (each.ok("room:join", {"name": "Alex", "bench": True}) for each in pair)
        first, second = await asyncio.gather(*taps)
        assert first["room"] == second["room"]
