"""The vote to play again, when a few never answer."""

from gamenight.rooms.time.deadlines import LAST_VOTES_SECONDS
from tests.rooms.helpers import names, party, play_a_match, sync


async def after_a_quiz(night, count):
    room, people = await party(night, "quiz", count, rounds=1, reveal_seconds=0)
    await play_a_match(people)
    return room, people


async def test_one_in_five_holds_up_a_rematch_only_for_a_while(night):
    _, (host, declining, *willing) = await after_a_quiz(night, 5)
    for each in willing:
        await each.ok("room:rematch")
    await night.advance(10 * LAST_VOTES_SECONDS)
    assert (await sync(host))["phase"] == "over"

    await declining.ok("room:decline")
    await night.advance(LAST_VOTES_SECONDS - 1)
    await declining.ok("room:chat", {"text": "Chat does not put it off"})
    assert (await sync(host))["phase"] == "over"
    await night.advance(1)
    view = await sync(host)
    assert (view["phase"], names(view)) == ("playing", ["P1", "P3", "P4", "P5"])


async def test_a_no_from_somebody_who_cannot_wait_stands(night):
    _, (unwilling, *others) = await night.table("quiz", 6, options={"rounds": 1})
    await night.advance(60)
    await unwilling.ok("room:decline")
    for each in others:
        await each.ok("room:rematch")
    await night.advance(10 * LAST_VOTES_SECONDS)
    view = await sync(unwilling)
    assert (view["phase"], view["you"]) == ("over", 1)


async def test_a_game_that_takes_no_latecomers_waits_for_every_vote(night):
    _, people = await party(night, "sketch", 6, seats=6)
    await people[0].ok("room:start")
    await night.advance(100)
    for each in people:
        await each.ok("room:back")
    for each in people[1:]:
        await each.ok("room:rematch")
    await night.advance(10 * LAST_VOTES_SECONDS)
    assert (await sync(*people))["phase"] == "over"
