"""More people than seats: the bench, the order of play and the scoreboard."""

import pytest

from gamenight.settings import Limits
from tests.rooms.helpers import (
    arrive,
    finish,
    members,
    move,
    names,
    party,
    play_a_match,
    resume,
    sync,
    watch,
)


def scores(view):
    return {each["name"]: (each["played"], each["wins"]) for each in view["people"]}


async def play_again(people):
    for each in people:
        await each.ok("room:rematch")
    return await sync(*people)


async def test_without_a_free_seat_you_wait_on_the_bench(night):
    room, (ann, _) = await party(night, "tictactoe", 2)
    late, plain = await night.connect("tictactoe"), await night.connect("tictactoe")
    assert await plain.refused("room:join", {"room": room, "name": "Di"}) == "room_full"
    ack = await late.ok("room:join", {"room": room, "name": "Cy", "bench": True})
    assert ack == {"ok": True, "room": room, "seat": None, "token": late.token}
    assert late.view["you"] is None
    assert (await sync(ann))["people"] == [
        {"name": name, "seat": seat, "online": True, "played": 0, "wins": 0}
        for name, seat in (("P1", 1), ("P2", 2), ("Cy", None))
    ]
    assert (late.party["you"], late.party["host"], late.party["queue"]) == ("Cy", "P1", ["Cy"])
    taken = {"room": room, "name": "cy", "bench": True}
    assert await plain.refused("room:join", taken) == "name_taken"


async def test_the_bench_sees_the_public_table_chats_and_cannot_move(night):
    room, people = await party(night, "uno", 2)
    await people[0].ok("room:start")
    late = await arrive(night, "uno", room, "Cy")
    await sync(*people)
    legal = next(each.view["legal"][0] for each in people if each.view["legal"])
    assert await late.refused(*legal) == "not_seated"
    await move([*people, late])
    assert late.view["state"] == (await watch(night, "uno", room)).view["state"]
    assert (late.view["state"]["hand"], late.all("PC")) == ([], [])
    await late.ok("room:chat", {"text": "next!"})
    assert await people[0].next("room:chat") == ({"seat": None, "name": "Cy", "text": "next!"},)


async def test_a_room_holds_no_more_people_than_its_limit(serve):
    assert Limits().people == 100
    night = await serve(limits=Limits(people=24))
    room, people = await party(night, "tictactoe", 24)
    last = await night.connect("tictactoe")
    joining = {"room": room, "name": "P25", "bench": True}
    assert await last.refused("room:join", joining) == "room_full"
    await people[23].ok("room:leave")
    await last.ok("room:join", joining)


async def test_everybody_gets_a_turn_in_the_order_shown(night):
    _, people = await party(night, "tictactoe", 5)
    await people[0].ok("room:start")
    tables = []
    for _ in range(5):
        tables.append(set(names(await sync(*people))))
        await finish(people)
        promised = set(members(people[0], "plays_next"))
        assert promised == set(people[0].party["queue"][:2])
        assert set(names(await play_again(people))) == promised
    assert tables[:3] == [{"P1", "P2"}, {"P3", "P4"}, {"P5", "P1"}]
    assert [played for played, _ in scores(people[0].view).values()] == [2] * 5
    assert sum(wins for _, wins in scores(people[0].view).values()) == 5
    benched = next(each for each in people if each.view["you"] is None)
    assert benched.all("room:seat")[-1][0]["seat"] is None


async def test_the_bench_takes_the_bots_seats_first(night):
    room, people = await party(night, "uno", 2, bots=["random", "smart"], bot_delay=0)
    await people[0].ok("room:start")
    people.append(await arrive(night, "uno", room, "Cy"))
    while (await sync(*people))["phase"] == "playing":
        if any(each.view["legal"] for each in people):
            await move(people)
    view = await play_again(people)
    assert [seat["bot"] for seat in view["seats"]] == [False, False, True, False]
    assert names(view)[3] == "Cy"


async def test_a_latecomer_gets_a_seat_that_the_first_match_left_empty(night):
    room, people = await party(night, "uno", 2)
    await people[0].ok("room:start")
    people.append(await arrive(night, "uno", room, "Cy"))
    await sync(*people)
    await finish(people)
    assert names(await play_again(people)) == ["P1", "P2", "Cy"]


async def test_a_client_that_cannot_wait_is_never_benched(night):
    room = await night.create("tictactoe", options={"wins": 1, "start": "host"})
    people = [await night.join("tictactoe", room, "Script")]
    people += [await arrive(night, "tictactoe", room, name) for name in ("Bo", "Cy")]
    await play_a_match(people)
    for opponent in ("Cy", "Bo"):
        await people[0].ok("room:start")
        assert names(await sync(*people)) == ["Script", opponent]
        await finish(people)
    assert people[0].party["queue"] == ["Cy"]


async def test_teams_stay_even_as_people_rotate(night):
    _, people = await party(night, "sketch", 7, seats=4)
    await people[0].ok("room:start")
    for _ in range(3):
        await night.advance(100)
        view = await play_again(people)
        assert [len(team["order"]) for team in view["state"]["teams"].values()] == [2, 2]
    assert min(played for played, _ in scores(view).values()) >= 1


async def test_sitting_out_lasts_until_you_say(night):
    _, (ann, bo, cy) = await party(night, "tictactoe", 3)
    people = [ann, bo, cy]
    await bo.ok("room:sit_out")
    assert names(await sync(*people)) == ["P1", "P3"]
    await play_a_match(people)
    assert names(await play_again([ann, cy])) == ["P1", "P3"]
    await bo.ok("room:sit_out", {"out": False})
    await sync(*people)
    assert (members(ann, "sitting_out"), ann.party["queue"]) == ([], ["P2"])
    await finish(people)
    assert "P2" in names(await play_again(people))


async def test_only_the_host_sits_somebody_else_out(night):
    room, (ann, bo) = await party(night, "uno", 2)
    await night.join("uno", room, "Script")
    assert await bo.refused("room:sit_out", {"name": "P1"}) == "not_host"
    assert await ann.refused("room:sit_out", {"name": "Script"}) == "illegal_move"
    assert await ann.refused("room:sit_out", {"name": "Nobody"}) == "bad_request"
    await ann.ok("room:sit_out", {"name": "P2"})
    assert (await sync(bo))["you"] is None


async def test_a_seat_that_is_left_in_the_waiting_room_goes_to_the_bench(night):
    _, (_, bo, cy) = await party(night, "tictactoe", 3)
    await bo.ok("room:leave")
    assert (await sync(cy))["you"] == 2


async def test_the_host_may_be_on_the_bench(night):
    _, (ann, bo, cy) = await party(night, "tictactoe", 3)
    await ann.ok("room:host", {"name": "P3"})
    assert await ann.refused("room:start") == "not_host"
    await cy.ok("room:start")
    view = await sync(bo)
    assert (view["phase"], view["host"], bo.party["host"]) == ("playing", None, "P3")


async def test_a_result_keeps_its_names_when_the_winner_leaves(night):
    room, (ann, bo) = await party(night, "tictactoe", 2)
    await play_a_match([ann, bo])
    result = {"winners": [1], "names": ["P1", "P2"], "reason": None, "scores": [1, 0]}
    assert bo.view["result"] == result
    await ann.ok("room:leave")
    cy = await arrive(night, "tictactoe", room, "Cy")
    assert (cy.view["you"], cy.view["result"]) == (1, result)
    assert scores(cy.view) == {"P2": (1, 0), "Cy": (0, 0)}
    assert cy.party["gone"] == [{"name": "P1", "played": 1, "wins": 1}]
    past = {"match": cy.view["match"], "game": "tictactoe", "names": ["P1", "P2"], "winners": [1]}
    assert cy.party["matches"] == [past]


async def test_a_score_comes_back_with_its_browser_and_not_with_its_name(night):
    room, (ann, bo) = await party(night, "tictactoe", 2)
    await play_a_match([ann, bo])
    await ann.ok("room:leave")
    await arrive(night, "tictactoe", room, "P1", device="another phone")
    back = await arrive(night, "tictactoe", room, "Ann", device="phone of P1")
    assert scores(back.view) == {"P2": (1, 0), "P1": (0, 0), "Ann": (1, 1)}
    assert back.party["gone"] == []


@pytest.mark.parametrize(("game", "reason"), [("tictactoe", "left"), ("mankomania", None)])
async def test_leaving_is_said_in_the_result_and_in_the_replay(night, game, reason):
    _, (ann, bo) = await party(night, game, 2, seats=2, bot_delay=0)
    await ann.ok("room:start")
    left_at = (await ann.ok("room:leave"))["seq"]
    stand_in = game == "mankomania"
    while (await bo.sees(lambda view: view["legal"] or view["result"]))["legal"]:
        await bo.ok(*bo.view["legal"][0])
        await night.settle()
    assert (bo.view["result"]["reason"], bo.party["left"]) == (
        reason,
        [{"seat": 1, "bot": stand_in}],
    )
    assert bo.party["matches"][0].get("reason") == reason
    _, match = await night.get(f"/api/matches/{bo.view['match']}")
    assert match["result"] == bo.view["result"]
    assert match["left"] == [{"seat": 1, "seq": left_at, "bot": stand_in}]
    if stand_in:
        await bo.ok("room:rematch")
        assert names(bo.view) == [None, "P2"]


async def test_a_leaver_can_come_back_while_a_bot_has_their_name(night):
    room, (ann, _) = await party(night, "mankomania", 2)
    await ann.ok("room:start")
    await ann.ok("room:leave")
    assert (await arrive(night, "mankomania", room, "P1")).view["you"] is None


async def test_the_bench_the_scores_and_the_order_survive_a_restart(night):
    _, people = await party(night, "tictactoe", 4)
    await play_a_match(people)
    await people[2].ok("room:sit_out")
    await people[0].ok("room:mute", {"name": "P2"})
    await people[0].ok("room:rematch")
    await sync(*people)
    await night.restart()
    back = [await resume(night, "tictactoe", each.token) for each in people]
    await sync(*back)
    assert [(each.view, each.party) for each in back] == [(e.view, e.party) for e in people]


async def test_the_chat_so_far_greets_a_latecomer_and_a_reload(night):
    room, (ann,) = await party(night, "uno", 1)
    for number in range(105):
        await ann.ok("room:chat", {"text": str(number)})
    lines = [{"seat": 1, "name": "P1", "text": str(number)} for number in range(5, 105)]
    bo, script = await arrive(night, "uno", room, "Bo"), await night.join("uno", room, "Script")
    for each in (bo, script, await resume(night, "uno", ann.token)):
        assert each.all("room:chat_so_far") == [(lines,)]


async def test_a_published_protocols_client_hears_nothing_of_the_party(night):
    room, (ann,) = await party(night, "sketch", 1, seats=4)
    await ann.ok("room:chat", {"text": "Hello"})
    old = await night.connect("sketch")
    await old.ok("SUBMITNAME", "Old", room)
    await old.ok("SUBMITTEAM", "A")
    back = await resume(night, "sketch", old.token)
    await ann.ok("room:kick", {"name": "Old"})
    await sync(old, back)
    heard = {name for name, _ in (*old.log, *back.log)}
    assert "ERROR" in heard and heard.isdisjoint({"room:party", "room:chat_so_far"})


async def test_a_script_learns_its_last_move_but_makes_no_party(night):
    room, players = await night.table("tictactoe", 2)
    made = (await move(players))["seq"]
    assert (await players[0].ok("room:resume", {"token": players[0].token}))["last_move"] == made
    for each in players:
        await night.drop(each)
    await night.advance(Limits().empty_room_seconds)
    assert (await night.get(f"/api/rooms/{room}"))[0] == 404


async def test_a_rooms_own_words_are_shown_to_its_host_alone(night):
    room, people = await party(night, "sketch", 5, seats=4, words="aardvark, zeppelin, xylophone")
    screen = await watch(night, "sketch", room)
    await people[0].ok("room:start")
    await sync(*people, screen)
    assert "aardvark" in people[0].party["options"]["words"]
    assert "seed" not in people[0].party["options"]
    for each in (people[4], screen):
        assert not any(word in repr(each.log) for word in ("aardvark", "zeppelin", "xylophone"))


async def test_a_resume_says_which_move_was_your_last(night):
    _, (ann, bo) = await party(night, "tictactoe", 2)
    await ann.ok("room:start")
    assert "last_move" not in await ann.ok("room:resume", {"token": ann.token})
    made = (await move([ann, bo]))["seq"]
    await night.advance(120)  # the clock moves for Bo, then for Ann
    await night.restart()
    back = await night.connect("tictactoe")
    assert (await back.ok("room:resume", {"token": ann.token}))["last_move"] == made
    assert back.view["seq"] == made + 2


async def test_a_place_is_given_up_without_starting_the_match_that_waits_for_it(night):
    room = await night.create("tictactoe")
    ann = await arrive(night, "tictactoe", room, "Ann")
    await night.drop(ann)
    bo = await arrive(night, "tictactoe", room, "Bo")
    again = await night.connect("uno")
    leave = {"token": ann.token, "leave": True}
    await again.ok("room:resume", leave)
    view = await sync(bo)
    assert (view["phase"], view["match"], scores(view)) == ("waiting", None, {"Bo": (0, 0)})
    assert await again.refused("room:resume", leave) == "unknown_token"
    assert not again.all("room:view")


async def test_a_join_whose_answer_was_lost_can_be_sent_again(night):
    room = await night.create("tictactoe", options={"start": "host"})
    request = {"room": room, "name": "Ann", "bench": True, "device": "phone"}
    lost, retry, stranger = [await night.connect("tictactoe") for _ in range(3)]
    await lost.ok("room:join", request)
    bo = await arrive(night, "tictactoe", room, "Bo")
    assert await stranger.refused("room:join", request | {"device": "other"}) == "name_taken"
    assert (await retry.ok("room:join", request))["seat"] == 1
    assert (await lost.next("ERROR"))[1] == "replaced"
    assert names(await sync(bo)) == ["Ann", "Bo"]

    await bo.ok("room:start")
    assert await stranger.refused("room:join", request) == "name_taken"
    assert (await sync(bo))["phase"] == "playing"
