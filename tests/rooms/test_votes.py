"""Votes and quick match do what people meant."""

import pytest

from tests.rooms.helpers import (
    arrive,
    finish,
    follow,
    members,
    names,
    party,
    play_a_match,
    resume,
    sync,
)


async def quick_match(night, name, bench=True):
    return await night.join("tictactoe", None, name, bench=bench)


@pytest.mark.parametrize("bench", [True, False])
async def test_two_strangers_meet_though_a_third_has_closed_their_tab(night, bench):
    await night.drop(await quick_match(night, "X", bench))
    y, z = await quick_match(night, "Y", bench), await quick_match(night, "Z", bench)
    view = await sync(y, z)
    assert (view["phase"], sorted(names(view))) == ("playing", ["Y", "Z"])


async def test_whoever_is_back_before_the_next_stranger_still_plays(night):
    await night.drop(x := await quick_match(night, "X"))
    y = await quick_match(night, "Y")
    await resume(night, "tictactoe", x.token)
    view = await y.sees(lambda view: view["phase"] == "playing")
    assert sorted(names(view)) == ["X", "Y"]


async def test_two_strangers_of_one_name_meet(night):
    await quick_match(night, "Alex")
    assert names((await quick_match(night, "alex")).view) == ["Alex", "alex 2"]


@pytest.mark.parametrize("passer_by_votes", [False, True])
async def test_two_strangers_get_their_rematch_beside_a_passer_by(night, passer_by_votes):
    x, y = await quick_match(night, "X"), await quick_match(night, "Y")
    z = await arrive(night, "tictactoe", x.view["room"], "Z")
    await sync(x, y)
    await finish([x, y])
    for each in (z, x, y)[not passer_by_votes :]:
        await each.ok("room:rematch")
    assert (y.view["phase"], names(y.view)) == ("playing", ["X", "Y"])


async def test_a_no_does_not_outlast_a_change_of_game(night):
    _, people = await party(night, "uno", 3, seats=3)
    await play_a_match(people)
    await people[0].ok("room:rematch")
    for each in people[1:]:
        await each.ok("room:decline")
    assert names(await sync(*people)) == ["P1", None, None]
    await people[0].ok("room:switch", {"game": "mankomania"})
    assert names((await follow(night, people))[0].view) == ["P1", "P2", "P3"]


async def test_a_no_is_for_one_match_and_then_they_are_asked_again(night):
    _, (ann, bo, cy) = await party(night, "quiz", 3, rounds=1, reveal_seconds=0)
    await play_a_match([ann, bo, cy])
    await cy.ok("room:decline")
    for each in (ann, bo):
        await each.ok("room:rematch")
    await cy.ok("room:back")
    assert names(await sync(ann, bo)) == ["P1", "P2"]
    await finish([ann, bo])
    for each in (ann, bo):
        await each.ok("room:rematch")
    assert (bo.view["phase"], members(bo, "plays_next")) == ("over", ["P1", "P2", "P3"])
    await cy.ok("room:rematch")
    assert (cy.view["phase"], cy.view["you"]) == ("playing", 3)


@pytest.mark.parametrize(
    ("answer", "seated"), [("room:rematch", True), ("room:decline", False), (None, False)]
)
async def test_nobody_comes_off_the_bench_without_a_yes(night, answer, seated):
    _, (ann, bo, cy) = await party(night, "tictactoe", 3)
    await play_a_match([ann, bo])
    for each in (ann, bo):
        await each.ok("room:rematch")
    await night.advance(29)
    assert (await sync(cy))["phase"] == "over"
    await (cy.ok(answer) if answer else night.advance(1))
    view = await sync(cy)
    assert (view["phase"], "P3" in names(view)) == ("playing", seated)


@pytest.mark.parametrize(
    ("game", "options"), [("tictactoe", {}), ("quiz", {"rounds": 1, "reveal_seconds": 0})]
)
async def test_the_host_starts_one_match_without_those_who_have_not_voted(night, game, options):
    _, people = await party(night, game, 4, **options)
    host, *_, last = people
    await play_a_match(people)
    if game == "tictactoe":  # the host could not play it alone
        assert await host.refused("room:start", {"only_willing": True}) == "illegal_move"
    await last.ok("room:rematch")
    await host.ok("room:start", {"only_willing": True})
    await people[1].ok("room:back")
    assert sorted(names(await sync(*people))) == ["P1", "P4"]
    await finish([host, last])
    assert members(host, "sitting_out") == []
