"""Teams, latecomers, absence and secrets in a game with phases."""

import pytest

from gamenight.rooms.time.deadlines import UNATTENDED_SECONDS
from tests.rooms.helpers import arrive, members, names, party, resume, sync, watch
from tests.support.own_games import WEREWOLF
from tests.support.programs import ROOT

HUDDLE = ROOT / "tests/support/games/huddle.py"


@pytest.fixture
async def night(serve):
    return await serve(games=(HUDDLE,))


async def started(night, count, **options):
    seats = count + len(options.get("bots", ()))
    room, people = await party(night, "huddle", count, seats=seats, **options)
    await people[0].ok("room:start")
    await sync(*people)
    return room, people


async def seen(client, field):
    return (await sync(client))["state"][field]


async def test_a_player_changes_to_a_team_that_has_a_place(night):
    room, (ann, bo, cy) = await party(night, "huddle", 3, seats=4)
    assert await seen(ann, "teams") == ["Red", "Blue", "Red", None]
    assert await bo.refused("room:team", {"team": "Red"}) == "room_full"
    screen = await watch(night, "huddle", room)
    assert await screen.refused("room:team", {"team": "Blue"}) == "not_seated"
    await ann.ok("room:team", {"team": "Blue"})
    assert [seat.get("team") for seat in ann.view["seats"]] == ["Blue", "Blue", "Red", None]

    await night.restart()
    ann, cy = [await resume(night, "huddle", each.token) for each in (ann, cy)]
    await ann.ok("room:start")
    assert await seen(cy, "teams") == ["Blue", "Blue", "Red"]
    assert await cy.refused("room:team", {"team": "Blue"}) == "illegal_move"


async def test_a_team_that_the_game_lacks_is_named(night):
    _, (ann,) = await party(night, "huddle", 1, seats=4)
    ack = await ann.call("room:team", {"team": "Green"})
    assert (ack["error"], "Green" in ack["message"]) == ("bad_request", True)


async def test_a_full_table_with_even_teams_grows(night):
    _, people = await party(night, "huddle", 5, seats=2)
    assert await seen(people[0], "teams") == ["Red", "Blue", "Red", "Blue", "Red"]


async def test_a_latecomer_gets_the_team_asked_for_unless_it_is_larger(night):
    room, (ann, _) = await started(night, 2)
    for name in ("Cy", "Di"):
        await night.join("huddle", room, name, team="Blue")
    assert await seen(ann, "teams") == ["Red", "Blue", "Blue", "Red"]


async def test_a_latecomer_fills_a_team_that_all_have_left(night):
    room, (ann, bo) = await started(night, 2)
    await bo.ok("room:leave")
    await arrive(night, "huddle", room, "Cy")
    assert await seen(ann, "teams") == ["Red", "Blue", "Blue"]


async def test_whoever_comes_after_a_match_plays_the_next(night):
    room, people = await started(night, 2, rounds=0)
    people.append(await arrive(night, "huddle", room, "Cy"))
    assert people[2].view["result"]["names"] == ["P1", "P2"]
    await people[0].ok("room:start")
    assert await seen(people[0], "teams") == ["Red", "Blue", "Red"]


async def test_whoever_declined_is_no_latecomer_until_they_say_so(night):
    _, (ann, bo, cy) = await started(night, 3, rounds=1)
    for each in (ann, bo):
        await each.ok("nod")
    await cy.ok("room:decline")
    for each in (ann, bo):
        await each.ok("room:rematch")
    cy = await resume(night, "huddle", cy.token)
    await night.settle()
    assert (names(await sync(cy)), members(cy, "sitting_out")) == (["P1", "P2"], ["P3"])
    await cy.ok("room:rematch")
    assert (cy.view["phase"], cy.view["you"]) == ("playing", 3)


async def test_a_latecomer_to_a_stalled_room_is_seated_once_the_game_is_mended(
    serve, tmp_path, caplog
):
    (edited := tmp_path / "edited.py").write_text(
        HUDDLE.read_text().replace('="joined"', '="came"')
    )
    night = await serve(games=(HUDDLE,), data=(data := tmp_path / "kept"))
    room, (ann, _) = await started(night, 2)
    await night.stop()
    night = await serve(games=(edited,), data=data)
    cy = await arrive(night, "huddle", room, "Cy")
    assert (cy.party["stalled"], cy.view["you"]) == (True, None)
    caplog.clear()
    await night.stop()
    night = await serve(games=(HUDDLE,), data=data)
    cy = await resume(night, "huddle", cy.token)
    view = await cy.sees(lambda view: view["you"])
    assert (view["match"], view["state"]["teams"]) == (ann.view["match"], ["Red", "Blue", "Red"])


async def test_phases_for_somebody_who_is_away_do_not_race_by(night):
    _, (ann, bo) = await started(night, 2, asked=[2], rounds=100)
    await night.drop(bo)
    await night.advance(8 + 2 * UNATTENDED_SECONDS)
    assert await seen(ann, "round") == 3


async def test_a_phase_waits_while_only_the_bench_is_there(night):
    room, people = await party(night, "huddle", 3, seats=3)
    await people[2].ok("room:sit_out")
    await people[0].ok("room:start")
    for each in people[:2]:
        await night.drop(each)
    await night.advance(120)
    assert await seen(await watch(night, "huddle", room), "round") == 1


async def test_a_secret_phase_with_no_clock_ends_though_nobody_is_asked(night):
    _, (ann, _) = await started(night, 2, asked=[], secret=True)
    await night.advance(UNATTENDED_SECONDS)
    assert await seen(ann, "round") == 2


async def test_the_rules_hear_back_only_of_somebody_who_may_have_been_away(night):
    _, (ann, bo) = await started(night, 2)
    bo = await resume(night, "huddle", bo.token)
    assert await seen(ann, "changes") == []
    await night.drop(bo)
    await night.advance(8)
    await night.restart()
    for _ in range(2):
        bo = await resume(night, "huddle", bo.token)
    assert await seen(bo, "changes") == [[2, "away"], [2, "back"]]


async def test_a_move_in_a_secret_phase_sends_the_others_nothing(night):
    room, (ann, bo, cy) = await started(night, 3, secret=True, seconds=30)
    others = [bo, cy, await watch(night, "huddle", room)]

    async def heard():
        await sync(*others)
        return [[event for event in each.log if event[0] != "ERROR"] for each in others]

    before = await heard()
    assert (await ann.ok("nod"))["seq"] == ann.view["seq"]
    assert await heard() == before
    await bo.ok("nod")
    assert [await seen(each, "round") for each in (ann, *others)] == [2] * 4


async def test_moves_made_for_somebody_do_not_tell_that_they_act_in_secret(night):
    _, (ann, bo) = await started(night, 2, secret=True, first_a_turn=True, turn_seconds=10)
    await night.advance(10)
    await ann.ok("nod")  # one that was made for her opened the phase
    await sync(bo)
    assert await seen(bo, "round") == 2
    assert not any("made_for" in view for (view,) in bo.all("room:view"))


async def test_a_bot_that_fails_in_a_secret_phase_is_not_shown_to_have_acted(night, caplog):
    _, (ann,) = await started(night, 1, bots=["faulty"], asked=[2], secret=True)
    await night.advance(10)
    assert (await sync(ann))["phase"] == "over"
    assert "a request failed" in caplog.text
    assert not any("stand_ins" in view for (view,) in ann.all("room:view"))
    caplog.clear()


async def test_asking_again_does_not_count_a_secret_phases_moves(serve):
    night = await serve(games=(WEREWOLF,))
    room, people = await party(night, "werewolf", 8, seats=8)
    start = (await people[0].ok("room:start"))["seq"]
    await sync(*people)
    wolf = next(each for each in people if each.view["legal"])
    villager = next(each for each in people if not each.view["legal"])
    assert (await wolf.ok(*wolf.view["legal"][0]))["seq"] == wolf.view["seq"] == start + 1
    assert (await watch(night, "werewolf", room)).view["seq"] == start
    await villager.ok("room:resume", {"token": villager.token})
    assert (await villager.ok("room:sit_out"))["seq"] == villager.view["seq"] == start
    assert (await sync(wolf))["seq"] == start + 1
    end = (await people[0].ok("room:end"))["seq"]
    assert (await sync(villager))["seq"] == end == start + 3


async def test_who_comes_back_by_a_move_is_no_longer_shown_as_away(night):
    _, people = await party(night, "sketch", 4, seats=4)
    await people[0].ok("room:start")
    await sync(*people)
    host, drawer = people[0], [each for each in people if each.view["legal"]][-1]
    await host.ok("room:pass_over", {"name": drawer.party["you"]})
    await night.advance(1)
    await sync(host)
    assert members(host, "away") == [drawer.party["you"]]
    await drawer.call("PASS")
    await sync(host)
    assert members(host, "away") == []
