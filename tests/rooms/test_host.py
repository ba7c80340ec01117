import pytest

from tests.rooms.helpers import (
    EMPTY_SEAT,
    errors,
    finish,
    finished,
    names,
    playing,
    resume,
    sync,
    watch,
)

HOST_EVENTS = [
    ("room:start",),
    ("room:add_bot", {}),
    ("room:switch", {"game": "mankomania"}),
]
AT_ANY_TIME = [
    ("room:lock", {"locked": True}),
    ("room:mute", {"name": "P1"}),
    ("room:kick", {"seat": 2}),
    ("room:host", {"name": "Cy"}),
]


async def test_host_events_are_for_the_host_and_most_not_during_a_match(night):
    room, (host, guest) = await night.table("uno", 2, seats=3)
    for event in (*HOST_EVENTS, *AT_ANY_TIME, ("room:allow", {"name": "P1"})):
        assert await guest.refused(*event) == "not_host"
    await night.join("uno", room, "Cy")
    for event in HOST_EVENTS:
        assert await host.refused(*event) == "illegal_move"
    for event in AT_ANY_TIME:
        await host.ok(*event)


async def test_the_host_role_passes_to_the_earliest_person_and_stays(night):
    room, (ann, bo, cy) = await night.table("uno", 3, seats=4)
    await ann.ok("room:leave")
    await cy.sees(lambda view: view["host"] == 2)
    await ann.ok("room:join", {"room": room, "name": "Ann"})
    assert (ann.view["you"], ann.view["host"]) == (1, 2)
    await bo.ok("room:leave")
    await cy.sees(lambda view: view["host"] == 3)
    await cy.ok("room:start")


async def test_the_host_role_survives_a_reload_and_is_lent_during_a_long_absence(night):
    _, (ann, bo) = await night.table("uno", 2, seats=4)
    await night.drop(ann)
    await night.advance(29)
    assert (await sync(bo))["host"] == 1
    await night.advance(2)
    assert (await sync(bo))["host"] == 2
    await bo.ok("room:add_bot")
    assert (await resume(night, "uno", ann.token)).view["host"] == 1


async def test_start_drops_the_empty_seats_and_renumbers(night):
    _, (ann, bo, cy) = await night.table("uno", 3, seats=4)
    await bo.ok("room:leave")
    await ann.ok("room:start")
    view = await cy.sees(lambda view: view["phase"] == "playing")
    assert (names(view), view["you"]) == (["P1", "P3"], 2)
    assert [seated["seat"] for (seated,) in cy.all("room:seat")] == [3, 2]
    assert len(ann.all("room:seat")) == 1
    cy = await resume(night, "uno", cy.token)
    assert cy.view["you"] == 2
    await finish([ann, cy])


@pytest.mark.parametrize(("game", "people"), [("uno", 1), ("tictactoe", 1), ("sketch", 1)])
async def test_start_needs_a_number_that_can_play(night, game, people):
    seats = {"uno": 4, "tictactoe": 2, "sketch": 6}[game]
    _, players = await night.table(game, people, seats=seats)
    before = await sync(players[0])
    assert await players[0].refused("room:start") == "illegal_move"
    assert await sync(players[0]) == before


async def test_four_of_six_start_sketch_once_the_teams_are_even(night):
    room = await night.create("sketch", seats=6)
    players = [await night.join("sketch", room, f"P{n}", team=t) for n, t in enumerate("AAAB")]
    assert await players[0].refused("room:start") == "illegal_move"
    await players[2].ok("SUBMITTEAM", "B")
    await players[0].ok("room:start")
    assert [len(team["order"]) for team in players[0].view["state"]["teams"].values()] == [2, 2]


async def test_bots_are_added_until_the_room_starts(night):
    _, (ann,) = await night.table("uno", 1, seats=3)
    assert await ann.refused("room:add_bot", {"bot": "nobody"}) == "bad_request"
    await ann.ok("room:add_bot")
    await ann.ok("room:add_bot", {"bot": "random"})
    assert ann.view["phase"] == "playing"
    assert [seat["bot"] for seat in ann.view["seats"]] == [False, True, True]
    assert len(set(names(ann.view))) == 3


async def test_a_kicked_player_is_told_and_loses_the_seat(night):
    _, (ann, bo) = await night.table("uno", 2, seats=4, bots=["random"])
    await ann.ok("room:kick", {"seat": 2})
    await ann.ok("room:kick", {"seat": 4})
    assert ann.view["seats"][1:] == [EMPTY_SEAT] * 3
    await sync(bo)
    assert errors(bo) == ["kicked"]
    assert await bo.refused("room:chat", {"text": "hi"}) == "not_seated"
    assert await bo.refused("room:resume", {"token": bo.token}) == "unknown_token"


@pytest.mark.parametrize("seat", [0, 1, 3, 9, -1])
async def test_kick_needs_another_taken_seat(night, seat):
    _, (ann, _) = await night.table("uno", 2, seats=4)
    before = await sync(ann)
    assert await ann.refused("room:kick", {"seat": seat}) == "bad_request"
    assert await sync(ann) == before


async def test_switch_seats_everyone_at_another_game_in_the_same_room(night):
    old, players = await finished(night)
    spectator = await watch(night, "tictactoe", old)
    await players[0].ok("room:switch", {"game": "uno"})
    arrived = []
    for player in players:
        (moved,) = await player.next("room:moved")
        assert moved["game"] == "uno"
        arrived.append(await resume(night, "uno", moved["token"]))
    assert await spectator.next("room:moved") == ({**moved, "token": None},)
    view = await sync(*arrived)
    assert (view["room"], view["host"], names(view)[:2]) == (moved["room"], 1, ["P1", "P2"])
    assert moved["room"] == old
    assert (await night.get(f"/api/rooms/{old}"))[1]["game"] == "uno"
    if view["phase"] == "waiting":
        await arrived[0].ok("room:start")
    await arrived[1].sees(lambda view: view["phase"] == "playing")
    await finish(arrived)


@pytest.mark.parametrize("restart", [False, True])
async def test_a_player_who_missed_the_switch_is_sent_on(night, restart):
    _, (ann, bo) = await night.table("uno", 2, seats=4, private=True)
    await night.drop(bo)
    await ann.ok("room:switch", {"game": "mankomania"})
    if restart:
        await night.restart()
    back = await night.connect("uno")
    assert await back.refused("room:resume", {"token": bo.token}) == "unknown_token"
    (moved,) = await back.next("room:moved")
    assert (await resume(night, moved["game"], moved["token"])).view["you"] == 2
    assert (await night.get("/api/rooms"))[1]["rooms"] == []


async def test_switch_is_refused_for_an_unknown_game_or_one_with_too_few_seats(night):
    _, (ann, *_) = await night.table("uno", 3, seats=4)
    assert await ann.refused("room:switch", {"game": "chess"}) == "bad_request"
    assert await ann.refused("room:switch", {"game": "tictactoe"}) == "room_full"
    assert len(night.server.hub.rooms) == 1


async def test_a_match_that_ended_by_a_leaver_can_be_switched(night):
    _, (ann, bo) = await playing(night, "uno")
    await ann.ok("room:leave")
    await bo.sees(lambda view: (view["phase"], view["host"]) == ("over", 2))
    await bo.ok("room:switch", {"game": "tictactoe"})
    (moved,) = await bo.next("room:moved")
    assert names((await resume(night, "tictactoe", moved["token"])).view) == ["P2", None]
