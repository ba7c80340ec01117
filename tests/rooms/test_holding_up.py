"""Nobody can hold the room up: votes, idle and absent people, and what the host can do."""

import pytest

from tests.rooms.helpers import (
    arrive,
    errors,
    members,
    move,
    names,
    party,
    play_a_match,
    playing,
    resume,
    sync,
    watch,
)


def votes(player):
    return [each["vote"] for each in player.party["members"]]


async def sketch_over(night, count=6):
    room, people = await party(night, "sketch", count)
    await people[0].ok("room:start")
    await night.advance(100)
    await sync(*people)
    return room, people


@pytest.mark.parametrize("no", [("room:decline",), ("NO",)])
async def test_every_vote_is_seen_and_the_willing_play_on(night, no):
    room, people = await sketch_over(night)
    screen = await watch(night, "sketch", room)
    for each, vote in zip(
        people, [("YES",), ("room:rematch",), no, ("YES",), ("YES",)], strict=False
    ):
        await each.ok(*vote)
    reloaded = await resume(night, "sketch", people[0].token)
    await sync(*people[1:], screen)
    for each in (reloaded, *people[1:], screen):
        assert votes(each) == [True, True, False, True, True, None]
    await people[5].ok("YES")
    view = await sync(people[2])
    assert (view["phase"], view["you"], len(view["seats"])) == ("playing", None, 5)


async def test_a_reload_is_no_vote(night):
    _, (ann, bo) = await party(night, "tictactoe", 2)
    await play_a_match([ann, bo])
    await ann.ok("room:rematch")
    await night.drop(bo)
    await night.advance(5)
    bo = await resume(night, "tictactoe", bo.token)
    await night.advance(600)
    assert ((await sync(bo))["phase"], votes(bo)) == ("over", [True, None])


@pytest.mark.parametrize("says_no", [False, True])
async def test_a_rematch_does_not_start_with_somebody_who_is_away(night, says_no):
    _, (ann, bo, cy) = await party(night, "uno", 3)
    await play_a_match([ann, bo, cy])
    await ann.ok("room:rematch")
    if says_no:
        await cy.ok("room:decline")
    await night.drop(cy)
    await bo.ok("room:rematch")
    await night.advance(30)
    view = await sync(ann)
    assert (view["phase"], names(view)) == ("playing", ["P1", "P2"])
    assert (await resume(night, "uno", cy.token)).party["queue"] == ["P3"]


async def test_a_published_clients_no_keeps_it_out_of_the_rematch(night):
    _, (ann, bo, cy, di) = await playing(night, "sketch")
    await night.advance(100)
    await di.ok("NO")
    for each in (ann, bo, cy):
        await each.ok("YES")
    await night.drop(di)
    await night.advance(30)
    view = await sync(ann)
    assert (view["phase"], names(view)) == ("waiting", ["P1", "P2", "P3", None])


async def test_with_too_few_willing_the_room_waits_and_a_no_sits_out(night):
    _, (ann, bo) = await party(night, "tictactoe", 2)
    await play_a_match([ann, bo])
    await bo.ok("room:decline")
    await ann.ok("room:rematch")
    view = await sync(bo)
    assert (view["phase"], names(view), members(bo, "sitting_out")) == (
        "waiting",
        ["P1", None],
        ["P2"],
    )
    await bo.ok("room:rematch")
    assert bo.view["you"] == 2


async def test_somebody_who_does_not_vote_can_be_passed_over(night):
    _, (ann, bo, cy) = await party(night, "uno", 3)
    await play_a_match([ann, bo, cy])
    for each in (bo, cy):
        await each.ok("room:rematch")
    assert await bo.refused("room:pass_over", {"name": "P1"}) == "not_host"
    await night.advance(30)
    await bo.ok("room:pass_over", {"name": "P1"})
    view = await bo.sees(lambda view: view["phase"] == "playing")
    assert names(view) == ["P2", "P3"]


async def test_the_host_may_spend_minutes_in_another_app(night):
    room, (ann,) = await party(night, "uno", 1)
    await night.drop(ann)
    await night.advance(65)
    bo = await arrive(night, "uno", room, "Bo")
    await night.advance(200)
    ann = await resume(night, "uno", ann.token)
    assert (ann.view["you"], ann.view["host"]) == (1, 1)
    await night.drop(ann)
    await night.advance(300)
    view = await sync(bo)
    assert (names(view)[:2], bo.party["host"]) == ([None, "Bo"], "Bo")
    assert (await resume(night, "uno", ann.token)).view["you"] == 1


async def test_a_player_is_away_after_two_timeouts_until_they_act(night):
    _, (ann, bo) = await party(night, "tictactoe", 2, wins=3)
    await ann.ok("room:start")
    for away in ([], ["P1"]):
        await night.advance(60)
        await sync(ann, bo)
        assert members(bo, "away") == away
        await move([bo])
    before = (await sync(ann))["seq"]
    await night.advance(1)
    assert (await sync(ann, bo))["seq"] == before + 1
    await ann.ok("room:back")
    while bo.view["legal"]:
        await move([bo])
    await night.advance(59)
    await sync(ann, bo)
    assert (members(bo, "away"), bool(ann.view["legal"])) == ([], True)


async def test_a_move_of_ones_own_starts_the_count_of_timeouts_afresh(night):
    _, (ann, bo) = await party(night, "tictactoe", 2, wins=3)
    await ann.ok("room:start")
    await night.advance(60)
    for _ in range(3):
        await sync(ann, bo)
        await move([ann, bo])
    await night.advance(60)
    await sync(bo)
    assert members(bo, "away") == []


async def test_an_idle_player_who_holds_nobody_up_keeps_the_whole_clock(night):
    _, (ann,) = await party(night, "mankomania", 1, seats=2, bots=["random"], bot_delay=0)
    await ann.ok("room:start")
    await night.advance(120)
    before = await sync(ann)
    await night.advance(30)
    assert (members(ann, "away"), await sync(ann)) == (["P1"], before)


async def test_an_idle_host_loses_the_role_in_the_end(night):
    _, (ann, bo) = await party(night, "uno", 2)
    await night.advance(30)
    await bo.ok("room:pass_over", {"name": "P1"})
    await night.advance(44)
    assert (await sync(ann))["host"] == 1
    await night.advance(1)
    assert (await sync(ann))["host"] == 2


async def test_a_team_passes_over_a_player_who_does_not_draw(night):
    _, people = await party(night, "sketch", 6)
    await people[0].ok("room:start")
    order = (await sync(*people))["state"]["teams"]["B"]["order"]
    stuck, mate, rival = people[order[0] - 1], people[order[1] - 1], people[2]
    passing = ("room:pass_over", {"name": stuck.party["you"]})
    assert rival.view["state"]["team"] == "A"
    assert await rival.refused(*passing) == "not_host"
    await mate.ok(*passing)
    await mate.sees(lambda view: view["state"]["word"])
    await stuck.ok("room:back")
    assert (await sync(mate))["state"]["out"] == []


async def test_the_relay_does_not_wait_long_for_a_phone_that_has_gone(night):
    _, people = await party(night, "sketch", 6)
    await people[0].ok("room:start")
    await night.drop(people[0])
    await night.advance(7)
    assert (await sync(people[1]))["state"]["out"] == []
    await night.advance(1)
    assert (await sync(people[1]))["state"]["out"] == [1]


@pytest.mark.parametrize("who", [{"seat": 2}, {"name": "p2"}])
@pytest.mark.parametrize("game", ["uno", "mankomania", "sketch"])
async def test_removing_a_player_during_a_match_counts_as_leaving(night, game, who):
    _, (ann, bo, *_) = await party(night, game, 4)
    await ann.ok("room:start")
    await ann.ok("room:kick", who)
    assert ann.party["left"] == [{"seat": 2, "bot": game == "mankomania"}]
    assert [each["name"] for each in ann.view["people"]] == ["P1", "P3", "P4"]
    await sync(bo)
    assert errors(bo) == ["kicked"]
    assert await bo.refused("room:resume", {"token": bo.token}) == "unknown_token"


async def test_a_removed_browser_stays_out_until_the_host_allows_it(night):
    room, (ann, _, cy) = await party(night, "tictactoe", 3)
    await ann.ok("room:kick", {"name": "P3"})
    await night.restart()
    ann, cy = await resume(night, "tictactoe", ann.token), await night.connect("tictactoe")
    assert ann.party["removed"] == ["P3"]
    again = {"room": room, "name": "New name", "bench": True, "device": "phone of P3"}
    assert await cy.refused("room:join", again) == "kicked"
    assert await cy.refused("room:join", {"room": room, "name": "P3", "bench": True}) == "kicked"
    assert await ann.refused("room:allow", {"name": "P2"}) == "bad_request"
    await ann.ok("room:allow", {"name": "P3"})
    await cy.ok("room:join", again)


@pytest.mark.parametrize("who", [{}, {"seat": 2, "name": "P2"}, {"name": "P1"}, {"name": ""}])
async def test_kick_needs_one_other_person(night, who):
    _, (ann, _) = await party(night, "uno", 2)
    assert await ann.refused("room:kick", who) == "bad_request"


async def test_a_locked_room_takes_nobody_new_and_is_not_listed(night):
    room, (ann, bo) = await party(night, "uno", 2)
    await ann.ok("room:lock", {"locked": True})
    late = await night.connect("uno")
    for knock in (("room:join", {"room": room, "name": "Cy", "bench": True}), ("JG", room)):
        assert await late.refused(*knock) == "room_full"
    assert (await night.get("/api/rooms"))[1]["rooms"] == []
    assert (await resume(night, "uno", bo.token)).party["locked"]
    await ann.ok("room:lock", {"locked": False})
    assert (await late.ok("room:join", {"name": "Cy"}))["room"] == room


async def test_a_muted_person_cannot_chat_even_after_leaving_and_coming_back(night):
    room, (ann, bo) = await party(night, "uno", 2)
    await ann.ok("room:mute", {"name": "P2"})
    assert await bo.refused("room:chat", {"text": "hi"}) == "chat_blocked"
    await bo.ok("room:leave")
    bo = await arrive(night, "uno", room, "P2")
    assert await bo.refused("room:chat", {"text": "hi"}) == "chat_blocked"
    await ann.ok("room:mute", {"name": "P2", "muted": False})
    await bo.ok("room:chat", {"text": "hi"})


async def test_a_ping_is_answered_in_a_room_and_outside(night):
    _, (ann,) = await party(night, "uno", 1)
    for each in (ann, await night.connect("uno")):
        assert await each.call("room:ping") == {"ok": True}
