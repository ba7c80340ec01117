"""A place keeps its hand, score and role under another name, and on another device."""

import asyncio
import json

import pytest

from gamenight.rooms.commands.absence import FallSilent
from tests.rooms.helpers import (
    arrive,
    commits_held,
    finish,
    move,
    names,
    party,
    play_a_match,
    resume,
    sync,
    watch,
)


def scores(client):
    return {each["name"]: (each["played"], each["wins"]) for each in client.view["people"]}


async def test_the_score_follows_a_new_name_and_finished_matches_keep_the_old(night):
    _, (ann, bo) = await party(night, "tictactoe", 2)
    await play_a_match([ann, bo])
    first, before = ann.view["match"], scores(ann)
    await bo.ok("room:rename", {"to": " Bo "})
    assert ((await sync(ann))["result"]["names"], names(ann.view)) == (["P1", "P2"], ["P1", "Bo"])
    await ann.ok("room:start")
    await ann.ok("room:rename", {"name": "p1", "to": "Ann"})
    await night.restart()
    ann, bo = [await resume(night, "tictactoe", each.token) for each in (ann, bo)]
    assert (scores(bo), bo.party["host"]) == ({"Ann": before["P1"], "Bo": before["P2"]}, "Ann")
    await finish([ann, bo])
    assert [each["names"] for each in bo.party["matches"]] == [["P1", "P2"], ["Ann", "Bo"]]
    replay = (await night.get(f"/api/matches/{first}"))[1]
    assert [seat["name"] for seat in replay["seats"]] == ["P1", "P2"]


async def test_a_rename_is_checked_as_a_join_is(night):
    room, (ann, bo, cy) = await party(night, "uno", 3, seats=4, bots=["smart"])
    await cy.ok("room:leave")
    for to in ("p1", "Smart bot 1", "P3"):
        assert await bo.refused("room:rename", {"to": to}) == "name_taken"
    assert await bo.refused("room:rename", {"to": "\u200b"}) == "bad_request"
    assert await bo.refused("room:rename", {"to": "x" * 25}) == "too_large"
    assert await bo.refused("room:rename", {"name": "P1", "to": "Fool"}) == "not_host"
    assert (
        await (await watch(night, "uno", room)).refused("room:rename", {"to": "X"}) == "not_seated"
    )
    await bo.ok("room:rename", {"to": "p2"})
    await ann.ok("room:mute", {"name": "P2"})
    assert await bo.refused("room:rename", {"to": "Hear me"}) == "chat_blocked"


@pytest.fixture(params=["one server", "redis"])
async def nights(request, serve):
    """The room's server first, and the claimant's last."""
    if request.param != "redis":
        return [await serve()]
    url = request.getfixturevalue("redis").url
    return [await serve(redis=url), await serve(redis=url)]


async def claim(night, game, room, name, **fields):
    claimant = await night.connect(game)
    await claimant.ok("room:claim", {"room": room, "name": name, **fields})
    return claimant


async def test_place_hand_and_score_follow_once_the_host_agrees(nights):
    night = nights[0]
    room, (ann, bo, cy) = await party(night, "uno", 3, seats=3)
    await play_a_match([ann, bo, cy])
    await ann.ok("room:start")
    await ann.ok("room:lock", {"locked": True})
    before = await sync(bo)
    await night.drop(bo)
    new = await claim(nights[-1], "uno", room, "p2", device="a borrowed phone")
    await sync(ann, new)
    assert (ann.party["claims"], new.view) == (["P2"], None)
    assert await new.refused("room:chat", {"text": "Hello"}) == "not_seated"
    assert await new.refused("room:approve", {"name": "P2"}) == "not_seated"
    assert await cy.refused("room:approve", {"name": "P2"}) == "not_host"

    ack = await ann.ok("room:approve", {"name": "P2"})
    view = await new.sees(lambda view: view["you"] == 2)
    assert (view["state"], view["people"]) == (before["state"], before["people"])
    assert new.token != bo.token and new.token not in json.dumps([ack, ann.log])
    await sync(cy)
    assert (cy.all("room:claimed"), cy.party["claims"]) == ([({"name": "P2"},)], [])
    old = await night.connect("uno")
    assert await old.refused("room:resume", {"token": bo.token}) == "unknown_token"
    await finish([ann, new, cy])
    assert [played for played, _ in scores(cy).values()] == [2, 2, 2]
    assert cy.party["gone"] == []


async def test_nobody_can_take_the_place_of_somebody_who_is_online(night):
    room, (ann, bo) = await party(night, "uno", 2)
    early = await night.connect("uno")
    assert await early.refused("room:claim", {"room": room, "name": "P2"}) == "name_taken"
    assert await early.refused("room:claim", {"room": room, "name": "Nobody"}) == "bad_request"
    await night.drop(bo)
    assert await ann.refused("room:claim", {"room": room, "name": "P2"}) == "already_seated"
    new = await claim(night, "uno", room, "P2")
    assert await early.refused("room:claim", {"room": room, "name": "P2"}) == "name_taken"
    await resume(night, "uno", bo.token)
    assert (await new.next("ERROR"))[1] == "name_taken"
    assert await ann.refused("room:approve", {"name": "P2"}) == "illegal_move"


@pytest.mark.parametrize("end", ["refused", "unanswered", "removed", "withdrawn"])
async def test_a_claim_that_is_not_approved_ends(night, end):
    room, (ann, bo) = await party(night, "uno", 2)
    await night.drop(bo)
    new = await claim(night, "uno", room, "P2")
    match end:
        case "refused":
            await ann.ok("room:approve", {"name": "P2", "approved": False})
        case "unanswered":
            await night.advance(300)
        case "removed":
            await ann.ok("room:kick", {"name": "P2"})
        case "withdrawn":
            await night.drop(new)
    await sync(ann)
    assert ann.party["claims"] == []
    assert end == "withdrawn" or await new.next("ERROR")
    assert new.all("room:seat") == []


@pytest.mark.parametrize("gone_for", [0, 60])
async def test_anybody_in_the_room_can_give_the_host_their_place_and_role(night, gone_for):
    room, (ann, _, cy) = await party(night, "quiz", 3)
    await night.drop(ann)
    await night.advance(gone_for)
    new = await claim(night, "quiz", room, "P1")
    assert (
        await (await watch(night, "quiz", room)).refused("room:approve", {"name": "P1"})
        == "not_seated"
    )
    await cy.ok("room:approve", {"name": "P1"})
    await new.sees(lambda view: view["you"] == view["host"] == 1)
    await night.restart()
    await (await resume(night, "quiz", new.token)).ok("room:start")


async def test_a_dead_phones_open_connection_is_put_out(night):
    room, (ann, bo) = await party(night, "uno", 2)
    hub = night.server.hub
    hub.rooms[room].submit(FallSilent(hub.clients[bo.id]))
    new = await claim(night, "uno", room, "P2")
    await ann.ok("room:approve", {"name": "P2"})
    await new.sees(lambda view: view["you"] == 2)
    assert await bo.refused("room:chat", {"text": "Still here"}) == "not_seated"
    assert bo.party["dismissal"]["reason"] == "place_moved"


@pytest.mark.parametrize("when", ["waiting", "paused"])
async def test_a_host_who_is_gone_is_stood_in_for_within_a_minute_and_gets_the_role_back(
    night, when
):
    _, (ann, bo, cy) = await party(night, "uno", 3, seats=3)
    if when == "paused":
        await ann.ok("room:start")
        await ann.ok("room:pause")
    await night.drop(ann)
    await night.advance(50)  # noticing a silent connection takes up to 9 s more
    await sync(cy)
    assert (cy.party["host"], cy.party["absent_host"]) == ("P2", "P1")
    assert await bo.refused("room:kick", {"name": "P1"}) == "not_host"
    await bo.ok("room:host", {"name": "P3"})
    await night.restart()
    ann = await resume(night, "uno", ann.token)
    assert (ann.party["host"], "absent_host" in ann.party) == ("P1", False)


async def test_a_room_that_everybody_has_left_is_not_locked(night):
    room, (ann,) = await party(night, "uno", 1)
    await ann.ok("room:lock", {"locked": True})
    assert (await night.get(f"/api/rooms/{room}"))[1]["locked"]
    await ann.ok("room:leave")
    assert (await arrive(night, "uno", room, "P1")).party["host"] == "P1"


async def test_somebody_who_was_removed_while_offline_is_told_so(night):
    _, (ann, bo) = await party(night, "uno", 2)
    await night.drop(bo)
    await ann.ok("room:kick", {"name": "P2"})
    ack = await (await night.connect("uno")).call("room:resume", {"token": bo.token})
    assert (ack["error"], ack["reason"]) == ("unknown_token", "removed_earlier")


async def test_the_old_device_is_told_that_its_place_has_moved(night):
    room, (ann, bo) = await party(night, "uno", 2)
    await night.drop(bo)
    await claim(night, "uno", room, "P2")
    await ann.ok("room:approve", {"name": "P2"})
    await night.restart()
    ack = await (await night.connect("uno")).call("room:resume", {"token": bo.token})
    assert (ack["error"], ack["reason"]) == ("unknown_token", "place_moved")


async def test_a_claimant_who_enters_another_room_during_the_approval_stays_there(night):
    room, (ann, bo) = await party(night, "uno", 2, seats=2)
    await ann.ok("room:start")
    other = await night.create("uno")
    await night.drop(bo)
    new = await claim(night, "uno", room, "P2")
    with commits_held(night) as held:
        approval = asyncio.create_task(ann.ok("room:approve", {"name": "P2"}))
        await night.eventually(lambda: held)
        await new.ok("room:watch", {"room": other})
    await approval
    assert ((await sync(new))["room"], new.all("room:seat"), new.all("PC")) == (other, [], [])
    assert not (await sync(ann))["seats"][1]["online"]


async def test_a_claim_from_the_same_device_replaces_that_of_its_dead_connection(night):
    room, (ann, bo) = await party(night, "uno", 2)
    await night.drop(bo)
    dead = await claim(night, "uno", room, "P2", device="a tablet")
    other = await night.connect("uno")
    asked = {"room": room, "name": "P2", "device": "a laptop"}
    assert await other.refused("room:claim", asked) == "name_taken"
    new = await claim(night, "uno", room, "P2", device="a tablet")
    await ann.ok("room:approve", {"name": "P2"})
    await sync(dead, new)
    assert (dead.all("room:seat"), new.view["you"]) == ([], 2)


async def test_the_last_move_follows_the_place(night):
    room, (ann, bo) = await party(night, "tictactoe", 2)
    await ann.ok("room:start")
    await sync(ann, bo)
    seq = [await move([ann, bo]) for _ in range(2)][-1]["seq"]
    await night.drop(bo)
    new = await claim(night, "tictactoe", room, "P2")
    assert "last_move" not in await ann.ok("room:approve", {"name": "P2"})
    await new.next("room:seat")
    again = await night.connect("tictactoe")
    assert (await again.ok("room:resume", {"token": new.token}))["last_move"] == seq


async def test_a_person_stands_in_for_the_host_before_a_program(night):
    room, (ann,) = await party(night, "uno", 1)
    await night.join("uno", room, "A script")
    cy = await arrive(night, "uno", room, "Cy")
    await night.drop(ann)
    await night.advance(50)
    await sync(cy)
    assert cy.party["host"] == "Cy"
