"""Telephone, Quips and the Quiz at a real server, with people as they are."""

import json

import pytest

from gamenight.transport.socketio.silence import PING_SECONDS
from tests.rooms.helpers import arrive, party, png, resume, sync, watch

OWN = [
    {"question": "First?", "answers": ["yes", "no"], "correct": [1]},
    {"question": "Second?", "answers": ["later", "never"], "correct": [2]},
]


async def started(night, game, count, **options):
    room, people = await party(night, game, count, **options)
    await people[0].ok("room:start")
    await sync(*people)
    return room, people


async def state(client):
    return (await sync(client))["state"]


async def test_no_phone_is_sent_a_hosts_questions_early_not_even_the_hosts(night):
    room, (ann, bo) = await started(night, "quiz", 2, questions=OWN)
    screen = await watch(night, "quiz", room)
    await ann.ok("room:host", {"name": "P2"})
    await ann.ok("answer", 1)
    await sync(ann, bo, screen)
    for client in (ann, bo, screen):
        sent = json.dumps(client.log)
        assert ("First?" in sent, "Second?" in sent, '"correct": [1]' in sent) == (
            True,
            False,
            False,
        )
    assert bo.party["content"] == {"questions": 2}


async def test_a_hosts_questions_outlast_a_change_of_another_option(night):
    _, (ann,) = await party(night, "quiz", 1, questions=OWN)
    await ann.ok("room:switch", {"game": "quiz", "options": {"seconds": 9}})
    ann = await resume(night, "quiz", ann.token)
    await ann.ok("room:start")
    assert ((await state(ann))["question"], ann.view["seconds_left"]) == ("First?", 9)


async def test_each_reads_the_starter_pack_in_their_own_language(night):
    room = await night.create("quiz", seats=3)
    people = [await night.join("quiz", room, tag, language=tag) for tag in ("en", "de", "ko")]
    await sync(*people)
    headings = [each.view["table"]["areas"][0]["title"] for each in people]
    assert len(set(headings)) == 3
    assert {each.view["state"]["question"] for each in people} == {headings[0]}


@pytest.mark.parametrize(("hurry", "left"), [(True, 4), (False, 18)])
async def test_the_last_in_five_is_hurried_and_still_scores_by_the_whole_time(night, hurry, left):
    _, (*quick, slow) = await started(night, "quiz", 5, questions=OWN, hurry=hurry)
    await night.advance(2)
    for each in quick:
        assert (await sync(slow))["seconds_left"] >= 18
        await each.ok("answer", 2)
    assert (await sync(slow))["seconds_left"] == left
    await night.advance(2)
    await slow.ok("answer", 1)
    assert (await state(slow))["gained"] == 900


async def test_a_hurry_ends_the_phase_and_outlasts_a_restart(night):
    _, (*quick, slow) = await started(night, "quips", 5)
    for each in quick:
        await each.ok("write", "Quick")
    await night.restart()
    slow = await resume(night, "quips", slow.token)
    assert (await sync(slow))["seconds_left"] == 7.5
    await night.advance(7.5)
    assert (await state(slow))["phase"] == "vote"


async def test_bots_hurry_nobody(night):
    _, (ann,) = await started(night, "quips", 1, seats=6, bots=["silly"] * 5)
    await night.advance(1)
    assert ((await sync(ann))["table"]["awaited"], ann.view["seconds_left"]) == ([1], 59.2)


async def test_a_slow_line_costs_no_points(night):
    _, (near, far) = await started(night, "quiz", 2, questions=OWN)
    await night.drop(near)
    pinged_at = night.silence_clock.now() + PING_SECONDS
    while night.silence_clock.fire_next(pinged_at):
        pass
    night.silence_clock.time += 0.8  # before the pong can come
    await night.eventually(lambda: night.server.hub.clients[far.id].round_trip)
    near = await resume(night, "quiz", near.token)
    await night.advance(2)
    await near.ok("answer", 1)
    await night.advance(0.8)
    await far.ok("answer", 1)
    assert (await state(far))["points"] == {"1": 950, "2": 950}


async def test_a_crowd_sees_its_own_moves_at_once_and_the_others_twice_a_second(night):
    _, (*early, last) = await started(night, "quiz", 20, hurry=False)
    before = len(last.all("room:view"))
    for each in early:
        await each.ok("answer", 1)
        assert each.view["state"]["picked"] == 1
    await sync(last)
    assert len(last.all("room:view")) == before
    await night.advance(0.5)
    assert (await sync(last))["table"]["awaited"] == [20]
    assert len(last.all("room:view")) == before + 1
    await last.ok("answer", 2)
    await sync(*early)
    assert {each.view["state"]["phase"] for each in early} == {"reveal"}


async def test_a_latecomer_answers_the_next_question_and_nobody_waits_for_who_has_gone(night):
    room, (ann, bo, cy) = await started(night, "quiz", 3, questions=OWN)
    di = await arrive(night, "quiz", room, "Di")
    assert await di.refused("answer", 1) == "not_your_turn"
    await bo.ok("room:leave")
    await night.drop(cy)
    await ann.ok("answer", 1)
    await night.advance(8)
    assert (await state(ann))["phase"] == "reveal"
    await ann.ok("room:next")
    await di.ok("answer", 2)
    await ann.ok("answer", 1)
    await night.settle()
    assert (await state(ann))["points"] == {"1": 1000, "2": 0, "3": 0, "4": 1000}


async def test_whoever_leaves_and_comes_in_again_has_their_own_seat(night):
    room, (ann, bo, cy) = await started(night, "quips", 3)
    await bo.ok("write", "Mine")
    await bo.ok("room:leave")
    bo = await arrive(night, "quips", room, "Bob", device="phone of P2")
    assert (bo.view["you"], len(bo.view["seats"]), bo.party["left"]) == (2, 3, [])
    await ann.ok("write", "One")
    await cy.ok("write", "Two")
    await night.restart()
    bo = await resume(night, "quips", bo.token)
    answers = (await state(bo))["answers"]
    assert {answers[n - 1]["text"] for _, n in bo.view["legal"]} == {"One", "Two"}


async def test_a_drawing_that_comes_too_late_does_not_land_on_another_chain(night):
    _, people = await started(night, "telephone", 3)
    for each in people:
        await each.ok("write", "A sentence")
    ann = people[0]
    meant = (await sync(ann))["table"]["phase"]["number"]
    await night.advance(75)
    assert (await sync(ann))["legal"] == [["draw"]]
    await ann.ok("room:aim", {"number": meant})
    assert (await ann.call("draw", png()))["reason"] == "too_late"
    await ann.ok("room:aim", {"number": meant + 1})
    await ann.ok("draw", png())


async def test_a_reveal_waits_for_the_host_if_so_chosen(night):
    _, (ann, bo) = await started(night, "quiz", 2, questions=OWN, host_paced=True)
    await night.advance(600)
    assert (await state(bo))["phase"] == "reveal"
    assert await bo.refused("room:next") == "not_host"
    await ann.ok("room:next")
    assert (await state(bo))["question"] == "Second?"


@pytest.fixture(params=["sqlite", "redis"])
async def store(request, serve):
    settings = {"redis": request.getfixturevalue("redis").url} if request.param == "redis" else {}
    return await serve(**settings)


async def chains_of_two(night):
    room, people = await started(night, "telephone", 3, rounds=2)
    for number, each in enumerate(people):
        await each.ok("write", f"Sentence {number}")
    for each in people:
        await each.ok("draw", png())
    return room, people


async def test_what_the_host_hides_is_gone_for_everybody_and_in_the_replay(store):
    night = store
    room, (ann, bo, _) = await chains_of_two(night)
    screen = await watch(night, "telephone", room)
    await ann.ok("room:next")
    [[text, drawing]] = (await sync(ann))["table"]["areas"][0]["rows"]
    assert (text["made"], drawing["made"]) == ("shown", "shown")
    assert await bo.refused("room:hide", {"text": text["text"]}) == "not_host"
    assert await ann.refused("room:hide", {"text": "reveal"}) == "illegal_move"
    assert await ann.refused("room:hide", {}) == "bad_request"
    await ann.ok("room:hide", {"text": text["text"]})
    assert (await sync(screen))["table"]["areas"][0]["rows"][0][0] == {"seat": 1, "made": "hidden"}

    await night.advance(30)
    assert (await sync(ann))["phase"] == "over"
    for _ in range(2):
        await ann.ok("room:hide", {"picture": drawing["picture"]})
    await night.restart()
    bo = await resume(night, "telephone", bo.token)
    shown = [await sync(bo)]
    for seat in range(4):
        shown.append((await night.get(f"/api/matches/{bo.view['match']}?seat={seat}"))[1])
    for each in map(json.dumps, shown):
        assert (text["text"] in each, drawing["picture"] in each, "Sentence 1" in each) == (
            False,
            False,
            True,
        )
    assert (await night.get(drawing["picture"]))[0] == 404


async def test_hiding_does_not_bring_a_deleted_match_back(store):
    _, (ann, *_) = await chains_of_two(store)
    await store.advance(30)
    match = (await sync(ann))["match"]
    assert await store.server.journal.delete_match(match)
    await ann.ok("room:hide", {"text": "Sentence 1"})
    assert (await store.get(f"/api/matches/{match}"))[0] == 404


async def test_a_hidden_answer_scores_nothing(night):
    _, people = await started(night, "quips", 3, rounds=1)
    for each, text in zip(people, ["Fine", "Rude", "Good"], strict=True):
        await each.ok("write", text)
    order = [answer["text"] for answer in (await state(people[0]))["answers"]]
    for each, text in zip(people, ["Rude", "Good", "Rude"], strict=True):
        await each.ok("vote", order.index(text) + 1)
    await people[0].ok("room:hide", {"text": "Rude"})
    await night.advance(30)
    result = (await sync(people[0]))["result"]
    assert (result["scores"], result["winners"]) == ([0, 0, 1], [3])
