"""The host pauses a match, or ends it."""

import pytest

from gamenight.storage.journal import StorageError
from tests.rooms.helpers import FEWEST, GAMES, arrive, party, playing, resume, sync, watch

EVERY_GAME = [*GAMES, "telephone", "quips", "quiz"]


async def started(night, game, count=None, seats=None, **options):
    count = count or FEWEST.get(game, 3)
    room, people = await party(night, game, count, seats=seats or count, **options)
    await people[0].ok("room:start")
    await sync(*people)
    return room, people


@pytest.mark.parametrize("game", EVERY_GAME)
async def test_a_pause_holds_the_clock_and_the_moves_through_a_restart(night, game):
    room, people = await started(night, game)
    await night.advance(4)
    assert await people[1].refused("room:pause", {"paused": True}) == "not_host"
    await people[0].ok("room:pause", {"paused": True})
    before = await sync(*people)
    await night.advance(600)
    await night.restart()
    people = [await resume(night, game, each.token) for each in people]
    await night.advance(600)
    screen = await watch(night, game, room)
    view = await sync(*people)
    assert (view["state"], view["paused"], screen.view["paused"]) == (before["state"], True, True)
    assert screen.view["seconds_left"] == before["seconds_left"] > 5

    await people[0].ok("room:pause", {"paused": False})
    await night.advance(1)
    screen = await watch(night, game, room)
    assert (screen.view["paused"], screen.view["seconds_left"]) == (
        False,
        before["seconds_left"] - 1,
    )


async def test_bots_wait_and_a_move_is_refused_with_its_reason(night):
    _, (ann,) = await started(night, "quiz", 1, seats=2, bots=["smart"])
    await ann.ok("room:pause", {"paused": True})
    await night.advance(60)
    ack = await ann.call("answer", 1)
    assert (ack["error"], ack["reason"], ann.view["table"]["awaited"]) == (
        "illegal_move",
        "paused",
        [1, 2],
    )
    await ann.ok("room:pause", {"paused": False})
    await night.advance(7)
    assert (await sync(ann))["table"]["awaited"] == [1]


async def test_a_phone_that_slept_through_a_pause_has_time_to_wake(night):
    _, (ann, bo) = await started(night, "quiz", 2)
    await ann.ok("answer", 1)
    await ann.ok("room:pause", {"paused": True})
    await night.drop(bo)
    await night.advance(600)
    await ann.ok("room:pause", {"paused": False})
    await night.advance(7)
    assert (await sync(ann))["state"]["phase"] == "question"
    await night.advance(1)
    assert (await sync(ann))["state"]["phase"] == "reveal"


async def test_a_pause_that_cannot_be_saved_leaves_the_clock_running(night):
    _, (ann,) = await started(night, "quiz", 1)
    journal = night.server.journal
    journal.append = lambda write, done: night.clock.call_at(0, lambda: done(StorageError()))
    refusal = night.players[0].sio.start_background_task(ann.refused, "room:pause")
    await night.eventually(lambda: night.clock.fire_next(night.clock.now()))
    assert await refusal == "unavailable"
    del journal.append
    await night.advance(21)
    assert (await sync(ann))["state"]["phase"] == "reveal"


async def test_to_a_published_client_a_pause_only_looks_slow(night):
    room = await night.create("uno", seats=2, options={"seed": 1})
    ann, script = await night.join("uno", room, "Ann"), await night.connect("uno")
    await script.ok("JG", room)
    while (await sync(ann))["legal"]:
        await ann.ok(*ann.view["legal"][0])
    await sync(script)
    heard = len(script.log)
    await ann.ok("room:pause", {"paused": True})
    await night.advance(600)
    await script.call("room:ping")
    assert {name for name, _ in script.log[heard:]} <= {"IA"}
    await script.ok("DC")
    assert (await sync(ann))["paused"]


@pytest.mark.parametrize("game", EVERY_GAME)
async def test_an_ended_match_has_no_winners_and_counts_for_nobody(night, game):
    _, people = await started(night, game)
    await night.advance(1)
    assert await people[1].refused("room:end") == "not_host"
    await people[0].ok("room:pause")
    await people[0].ok("room:end")
    assert await people[0].refused("room:end") == "illegal_move"
    await night.restart()
    people = [await resume(night, game, each.token) for each in people]
    for each in people:
        view = await sync(each)
        assert (view["phase"], view["legal"], view["paused"], view["seconds_left"]) == (
            "over",
            [],
            False,
            None,
        )
        assert (view["result"]["winners"], view["result"]["reason"]) == ([], "ended")
        assert {(person["played"], person["wins"]) for person in view["people"]} == {(0, 0)}
    assert people[0].party["matches"][-1]["reason"] == "ended"
    assert (await night.get(f"/api/matches/{view['match']}"))[1]["result"] == view["result"]
    await people[0].ok("room:start")
    assert (await sync(people[0]))["phase"] == "playing"


async def test_an_ended_match_uses_up_nobodys_turn(night):
    room, (ann, _) = await started(night, "tictactoe")
    await arrive(night, "tictactoe", room, "Cy")
    await ann.ok("room:end")
    assert [each["plays_next"] for each in ann.party["members"]] == [True, True, False]


@pytest.mark.parametrize(
    ("game", "told"),
    [
        ("uno", []),
        ("mankomania", []),
        ("tictactoe", ["GAME_OVER"]),
        ("sketch", ["OUT", "RESTART"]),
    ],
)
async def test_a_published_protocol_tells_of_an_end_only_if_it_has_a_draw(night, game, told):
    _, people = await playing(night, game)
    await sync(*people)
    heard = len(people[1].log)
    await people[0].ok("room:end")
    await people[1].call("room:ping")
    assert [name for name, _ in people[1].log[heard:] if not name.startswith("room:")] == told


async def test_a_quiz_that_is_ended_keeps_its_open_question_for_the_next(night):
    _, (ann,) = await started(night, "quiz", 1)
    await ann.ok("room:end")
    assert ann.view["state"]["correct"] == []


@pytest.mark.parametrize("game", EVERY_GAME)
@pytest.mark.parametrize("when", ["waiting", "playing", "over"])
async def test_a_bot_can_be_removed_at_any_time(night, game, when):
    count = FEWEST.get(game, 3)
    _, (ann, *_) = await party(night, game, count - 1, seats=count, bots=["random"])
    for command in ("room:start", "room:end")[: ["waiting", "playing", "over"].index(when)]:
        await ann.ok(command)
    await ann.ok("room:kick", {"seat": count})
    if ann.view["phase"] == "playing":
        assert [each["seat"] for each in ann.party["left"]] == [count]
        await ann.ok("room:end")
    assert not (await sync(ann))["seats"][-1]["online"]
