"""Resident bots, by their events."""

import base64

import pytest

from gamenight.settings import Limits
from tests.games.uno.test_house_rooms import catchers, missed_call
from tests.rooms.helpers import follow, move, names, party, png, resume, sync
from tests.support.residents import (
    QUICK,
    SECRET,
    against_ada,
    answer,
    bots_of,
    own_turn,
    refusal_of,
    register,
)


async def test_a_resident_is_listed_for_its_game_while_it_is_connected(night):
    built_in = await bots_of(night, "uno")
    ada = await register(night, "uno")
    assert await bots_of(night, "uno") == [*built_in, "Ada"]
    assert "Ada" not in await bots_of(night, "tictactoe")
    await night.advance(night.settings.limits.unseated_seconds * 2)
    assert not (await ada.ok("room:ping") and ada.all("ERROR"))
    await night.drop(ada)
    assert await bots_of(night, "uno") == built_in
    status, refused = await night.post("/api/rooms", {"game": "uno", "bots": ["Ada"]})
    assert (status, refused["error"]) == (400, "bad_request")


async def test_a_resident_gets_only_its_seats_view_and_its_answer_is_played(night):
    ada = await register(night, "tictactoe", "McAda")
    room, (ann,) = await night.table("tictactoe", 1, seats=2, options=QUICK)
    await ann.ok("room:add_bot", {"bot": "McAda"})
    await move([ann])
    question = await answer(ada, {"type": "mark", "cell": 7})
    view = await own_turn(ann)
    assert names(view) == ["P1", "McAda bot 1"]
    assert view["state"]["cells"][7] == "o" and "stand_ins" not in view
    assert (question["room"], question["seat"], question["view"]["mark"]) == (room, 2, "o")
    assert {name for name, _ in ada.log} == {"resident:ask"}


@pytest.mark.parametrize(
    "wrong", [8, {"type": "mark", "cell": 0}, {"type": "mark", "cell": -1}, {"type": "restart"}, {}]
)
async def test_a_wrong_answer_costs_the_resident_that_one_move(night, wrong):
    ada = await register(night, "tictactoe")
    ann = await against_ada(night)
    question = await answer(ada, wrong)
    assert (await own_turn(ann))["stand_ins"] == [{"seat": 2, "cause": "failed"}]
    assert (await ada.next("resident:fault"))[0]["id"] == question["id"]
    await move([ann])
    await answer(ada)
    assert "stand_ins" not in await own_turn(ann)


@pytest.mark.parametrize(("chosen", "caught_by"), [(0, [3]), (None, [])])
async def test_a_resident_is_asked_once_whether_it_catches(night, chosen, caught_by):
    ada = await register(night, "uno")
    _, (ann, _) = await missed_call(night, "R-3 R-4", "R-8 R-9", bots=["Ada"], bot_delay=1)
    await night.advance(4)
    assert (await answer(ada, chosen))["view"]["legal"] == [{"type": "catch"}]
    await night.advance(20)
    assert await catchers(ann) == caught_by and "stand_ins" not in ann.view
    await sync(ada)
    assert len(ada.all("resident:ask")) == 1


async def test_a_slow_resident_is_waited_for_once_and_asked_again_when_it_has_answered(night):
    ada = await register(night, "tictactoe")
    ann = await against_ada(night)
    await night.advance(4.9)
    assert not (await sync(ann))["legal"]
    await night.advance(0.2)
    assert (await own_turn(ann))["stand_ins"] == [{"seat": 2, "cause": "slow"}]
    await move([ann])
    seq = (await own_turn(ann))["seq"]
    await answer(ada)
    assert (await sync(ann))["seq"] == seq
    assert len(ada.all("resident:ask")) == len(ada.all("resident:fault")) == 1
    await move([ann])
    await ada.next("resident:ask")


async def test_a_resident_that_owes_too_many_answers_is_not_asked(serve):
    night = await serve(limits=Limits(resident_questions=1))
    await register(night, "tictactoe")
    first, second = await against_ada(night), await against_ada(night)
    assert (await own_turn(second))["stand_ins"] == [{"seat": 2, "cause": "slow"}]
    assert not (await sync(first))["legal"]


async def test_a_built_in_plays_on_after_a_drop_until_the_resident_is_back(night):
    ada = await register(night, "tictactoe")
    ann = await against_ada(night)
    await night.drop(ada)
    assert (await own_turn(ann))["stand_ins"] == [{"seat": 2, "cause": "offline"}]
    ada = await register(night, "tictactoe")
    await ann.sees(lambda view: "stand_ins" not in view)
    await move([ann])
    assert (await answer(ada))["seat"] == 2


async def test_a_name_and_its_seats_outlast_a_restart(night):
    await register(night, "tictactoe")
    token = (await against_ada(night)).token
    await night.restart()
    assert await refusal_of(night, "tictactoe", "Ada") == "name_taken"
    ada = await register(night, "tictactoe")
    ann = await resume(night, "tictactoe", token)
    await answer(ada, {"type": "mark", "cell": 7})
    assert (await own_turn(ann))["state"]["cells"][7] == "o"


async def test_a_name_is_kept_through_a_drop_and_is_free_after_it_or_on_leaving(night):
    ada = await register(night, "uno")
    for name in ("Ada", " ADA", "A\u200bda", "\uff21da", "Smart", "random"):
        assert await refusal_of(night, "uno", name) == "name_taken"
    await night.drop(ada)
    await night.advance(29)
    assert await refusal_of(night, "uno", "Ada") == "name_taken"
    await night.advance(2)
    other = await register(night, "uno", secret="the secret of a later run")
    await other.ok("resident:leave")
    await register(night, "uno")


async def test_a_reconnection_replaces_a_connection_that_still_seems_open(night):
    older = await register(night, "tictactoe")
    await register(night, "tictactoe")
    assert (await older.next("ERROR"))[1] == "replaced"
    assert await older.refused("resident:leave") == "not_seated"
    await night.drop(older)
    assert "Ada" in await bots_of(night, "tictactoe")


async def test_only_the_resident_that_was_asked_can_answer(night):
    ada, eve = await register(night, "tictactoe"), await register(night, "tictactoe", "Eve")
    ann = await against_ada(night)
    reply = {"id": (await ada.next("resident:ask"))[0]["id"], "move": 0}
    await eve.ok("resident:answer", reply)
    assert await ann.refused("resident:answer", reply) == "not_seated"
    assert not ann.view["legal"]


async def test_bad_names_and_too_many_residents_are_refused(serve):
    night = await serve(limits=Limits(residents=1))
    for name, error in (("", "bad_request"), ("a\nb", "bad_request"), ("x" * 25, "too_large")):
        assert await refusal_of(night, "uno", name) == error
    assert await refusal_of(night, "uno", "Ada", secret="short") == "bad_request"
    ada = await register(night, "uno")
    again = {"name": "Eve", "secret": SECRET}
    assert await ada.refused("resident:register", again) == "already_seated"
    assert await refusal_of(night, "tictactoe", "Eve") == "room_full"


async def test_other_options_keep_a_resident_and_another_game_replaces_it(night):
    await register(night, "uno")
    await register(night, "tictactoe")
    _, people = await party(night, "uno", 1, seats=2, bots=["Ada"])
    await people[0].ok("room:switch", {"game": "uno", "options": {"turn_seconds": 9}})
    people = await follow(night, people)
    assert names(people[0].view) == ["P1", "Ada bot 1"]
    await people[0].ok("room:switch", {"game": "tictactoe"})
    (ann,) = await follow(night, people)
    assert ann.view["seats"][1]["bot"] and "Ada" not in names(ann.view)[1]


@pytest.mark.parametrize(
    ("picture", "faults"), [(png(), 0), (png()[:-30], 1), (b"", 1)], ids=["whole", "cut", "empty"]
)
async def test_a_residents_picture_is_checked_like_a_persons(night, picture, faults):
    ada = await register(night, "sketch")
    options = QUICK | {"countdown": 0}
    _, (ann,) = await night.table("sketch", 1, bots=["Ada"] * 3, options=options)
    question = await answer(ada, {"type": "draw", "png": base64.b64encode(picture).decode()})
    (guessing,) = await ada.next("resident:ask")
    async with night.http.get(guessing["view"]["picture"]) as response:
        assert (await response.read() == picture) == (not faults)
    stand_ins = [{"seat": question["seat"], "cause": "failed"}] * faults
    assert (await sync(ann)).get("stand_ins", []) == stand_ins


@pytest.mark.parametrize("event", ["room:end", "room:leave"])
async def test_only_a_resident_that_asks_is_told_the_end(night, event):
    ada, bob = await register(night, "uno", want="end"), await register(night, "uno", "Bob")
    _, (ann,) = await night.table("uno", 1, bots=["Ada", "Bob"], options=QUICK)
    view = await ann.sees(lambda view: view["match"])
    seat = names(view).index("Ada bot 1") + 1
    await ann.ok(event)
    (end,) = await ada.next("resident:end")
    assert end == {
        "match": view["match"],
        "seat": seat,
        "winners": [],
        "scores": None,
        "reason": "ended",
    }
    await sync(ada, bob)
    assert len(ada.all("resident:end")) == 1 and not bob.all("resident:end")
