"""Phases, blanks, people, texts and scores, as a room's clients meet them."""

import asyncio
import json

import pytest

from tests.rooms.helpers import arrive, members, names, party, png, resume, sync, watch
from tests.support.own_games import SHOW, TUG, WEREWOLF


@pytest.fixture(params=["sqlite"])
async def night(serve, request):
    url = request.getfixturevalue("redis").url if request.param == "redis" else None
    return await serve(games=(TUG, WEREWOLF, SHOW), redis=url)


both_stores = pytest.mark.parametrize("night", ["sqlite", "redis"], indirect=True)


async def started(night, game, count, **options):
    room, people = await party(
        night, game, count, seats=count + len(options.get("bots", ())), **options
    )
    await people[0].ok("room:start")
    await sync(*people)
    return room, people


def phase(client):
    return client.view["table"]["phase"]["name"]


def area(client, shape):
    return next(each for each in client.view["table"]["areas"] if each["shape"] == shape)


async def skip_to(night, people, name):
    while phase(people[0]) != name:
        await night.advance(people[0].view["seconds_left"])
        await sync(*people)


async def test_nobody_can_tell_who_acts_in_a_secret_phase(night):
    room, people = await started(night, "werewolf", 8)
    screen = await watch(night, "werewolf", room)
    awake = [each for each in people if each.view["legal"]]
    assert len(awake) == 3
    asleep = [screen, *(each for each in people if each not in awake)]
    before = [each.view for each in asleep]
    assert [each.view["table"]["awaited"] for each in awake] == [[e.view["you"]] for e in awake]
    assert all(view["table"]["awaited"] == [] for view in before)

    await awake[0].ok(*awake[0].view["legal"][0])
    await sync(*people, screen)
    assert [each.view | {"seq": 0} for each in asleep] == [each | {"seq": 0} for each in before]
    assert awake[1].view["table"]["phase"]["done"] == []

    await night.advance(30)
    await sync(*people)
    assert (phase(people[0]), members(people[0], "away")) == ("talk", [])
    assert "made_for" not in people[0].view


async def test_a_secret_phase_does_not_end_for_somebodys_absence(night):
    _, people = await started(night, "werewolf", 5)
    for each in [each for each in people if each.view["legal"]]:
        await night.drop(each)
        people.remove(each)
    await night.advance(29)
    await sync(*people)
    assert phase(people[0]) == "night"


async def test_a_line_for_some_is_in_no_other_log(night):
    _, people = await started(night, "werewolf", 5)
    seer = next(p for p in people if p.view["state"]["roles"][str(p.view["you"])] == "seer")
    await seer.ok(*seer.view["legal"][0])
    await sync(*people)
    assert seer.view["table"]["log"][0].startswith("You see P")
    assert [p for p in people if "log" in p.view["table"] or "told" in p.view["table"]] == [seer]


async def test_a_phase_closes_the_chat_and_the_host_ends_a_pause(night):
    _, (ann, bo, *_) = await started(night, "werewolf", 5)
    assert await bo.refused("room:chat", {"text": "Awoo"}) == "chat_blocked"
    assert await ann.refused("room:next") == "illegal_move"
    await night.advance(30)
    talk = (await sync(ann))["table"]["phase"]
    assert (talk["pause"], ann.view["seconds_left"]) == (True, 90)
    await bo.ok("room:chat", {"text": "Not me"})
    assert await bo.refused("room:next") == "not_host"
    assert await ann.refused("room:next", {"number": talk["number"] - 1}) == "illegal_move"
    await ann.ok("room:next", {"number": talk["number"]})
    assert (phase(ann), await ann.refused("room:next")) == ("vote", "illegal_move")


async def test_time_just_runs_out_and_nobody_scores(night):
    _, people = await started(night, "show", 14)
    await night.advance(4 * 25)
    view = await sync(*people)
    assert (view["result"]["winners"], view["result"]["scores"]) == ([], [0] * 14)
    assert (members(people[0], "away"), view.get("made_for")) == ([], None)
    assert not any(seat["bot"] for seat in view["seats"])


async def test_a_phase_ends_when_all_who_are_there_have_acted(night):
    _, (ann, bo, cy, di) = await started(night, "show", 4)
    await di.ok("room:leave")
    await night.drop(cy)
    for each in (ann, bo):
        await each.ok("write", "A line")
    assert (bo.view["table"]["awaited"], bo.view["table"]["phase"]["done"]) == ([3, 4], [1, 2])
    await night.advance(8)
    await sync(ann)
    assert phase(ann) == "reveal"
    await resume(night, "show", cy.token)
    assert (await sync(ann))["state"]["changes"] == [[4, "left"], [3, "away"], [3, "back"]]


async def test_a_pause_of_no_seconds_goes_straight_on(night):
    _, people = await started(night, "show", 2, reveal_seconds=0)
    for each in people:
        await each.ok("write", "A line")
    assert phase(people[1]) == "draw"


@both_stores
async def test_each_kind_of_blank_is_listed_filled_and_kept(night):
    _, (ann, bo) = await started(night, "show", 2, reveal_seconds=0)
    assert (ann.view["legal"], ann.view["table"]["buttons"]) == ([["write"]], [])
    assert area(ann, "ask")["ask"] == {
        "move": 0,
        "blanks": [{"name": "text", "kind": "text", "label": "", "least": 1, "most": 80}],
        "button": "Send",
        "suggestion": "A walrus at the dentist",
    }
    await ann.ok("write", "  <b>{name}</b>\n twice ")
    await bo.ok("write", "Mine")
    assert bo.view["legal"] == [["draw"]]
    await ann.ok("draw", png("red"))
    await night.restart()
    ann, bo = [await resume(night, "show", each.token) for each in (ann, bo)]
    await bo.ok("draw", png("blue"))
    assert bo.view["state"]["lines"]["1"] == "<b>{name}</b> twice"
    async with night.http.get(bo.view["state"]["pictures"]["1"]["url"]) as response:
        assert await response.read() == png("red")

    blanks = area(bo, "ask")["ask"]["blanks"]
    assert [(b["label"], b["least"], b["most"]) for b in blanks] == [("Dice", 1, 40), ("", 1, 6)]
    await ann.ok("guess", 3, 2)
    await night.advance(7)
    await bo.ok("guess", 3, 2)
    await night.restart()
    assert (await resume(night, "show", bo.token)).view["state"]["points"] == {"1": 100, "2": 93}


@pytest.mark.parametrize(
    ("event", "error", "cause"),
    [
        (("write",), "bad_request", "wrong number of arguments"),
        (("write", ""), "bad_request", "cannot be empty"),
        (("write", " \u200b "), "bad_request", "cannot be empty"),
        (("write", "x" * 81), "bad_request", "length <= 80"),
        (("write", "a\x1b[2J"), "bad_request", "control characters"),
        (("write", 7), "bad_request", "expected str"),
        (("draw", b"GIF89a"), "bad_request", "not a PNG"),
        (("draw", "text"), "bad_request", "expected bytes"),
        (("guess", 41, 1), "bad_request", "<= 40"),
        (("guess", 1, 2), "illegal_move", "Say at least 2."),
    ],
)
async def test_a_blank_that_is_filled_wrongly_is_refused_with_its_cause(night, event, error, cause):
    _, people = await started(night, "show", 2)
    await skip_to(night, people, event[0])
    ack = await people[0].call(*event)
    assert (ack["error"], cause in ack["message"]) == (error, True), ack
    assert people[0].view["legal"] == [[event[0]]]


@both_stores
async def test_a_latecomer_gets_a_seat_and_a_place_in_the_result(night):
    room, (ann, bo) = await started(night, "show", 2)
    cy = await arrive(night, "show", room, "Cy")
    assert (cy.view["you"], cy.view["legal"], cy.view["table"]["log"]) == (3, [], ["You join."])
    assert (await sync(ann))["table"]["log"] == ["Cy joins."]
    await night.restart()
    people = [await resume(night, "show", each.token) for each in (ann, bo, cy)]
    await skip_to(night, people, "guess")
    await people[2].ok("guess", 1, 1)
    await night.advance(60)
    view = await sync(*people)
    assert view["result"] == {
        "winners": [3],
        "names": ["P1", "P2", "Cy"],
        "reason": None,
        "scores": [0, 0, 100],
    }
    assert [(each["played"], each["wins"]) for each in view["people"]] == [(1, 0), (1, 0), (1, 1)]
    _, replay = await night.get(f"/api/matches/{view['match']}?seat=3&language=de")
    assert (replay["result"], len(replay["seats"])) == (view["result"], 3)
    assert replay["steps"][-1]["table"]["log"][:2] == ["Du kommst dazu.", "1 Runde ist vorbei."]


async def test_a_table_for_latecomers_grows_while_it_waits(night):
    _, people = await party(night, "show", 9)
    assert names(people[0].view) == [f"P{n}" for n in range(1, 10)]


async def test_each_reader_gets_their_language_and_the_big_screen_its_layout(night):
    room, (ann, bo) = await started(night, "show", 2)
    await bo.ok("room:resume", {"token": bo.token, "language": "de-AT"})
    screen, phone = await night.connect("show"), await night.connect("show")
    await screen.ok("room:watch", {"room": room, "language": "de", "big_screen": True})
    await phone.ok("room:watch", {"room": room, "language": "ko"})
    await skip_to(night, [ann, bo, screen, phone], "guess")
    assert [area(each, "heading")["title"][:3] for each in (ann, bo, screen, phone)] == [
        *("How", "Wie", "Wie", "How")
    ]
    assert bo.view["table"]["log"] == ["1 Runde ist vorbei.", "2 Runden sind vorbei."]
    assert [("Handys" in json.dumps(each.view)) for each in (bo, screen)] == [False, True]
    assert (await bo.call("guess", 1, 2))["message"] == "Sag mindestens 2."
    games = (await night.get("/api/games?language=de"))[1]["games"]
    assert {key: games[-1][key] for key in ("title", "labels", "colour", "cover")} == {
        "title": "Die Show",
        "labels": {"option.seconds": "Sekunden zum Antworten"},
        "colour": "orange",
        "cover": "🎤",
    }
    assert [each["default_seats"] for each in games[-2:]] == [8, 6]


@both_stores
async def test_bots_fill_blanks_and_see_pictures(night):
    _, (ann,) = await started(night, "show", 1, bots=["looks", "random"], bot_delay=0)
    for name in ("write", "draw", "guess", "vote"):
        await ann.sees(lambda view, name=name: view["table"]["phase"]["name"] == name)
        await ann.sees(lambda view: view["table"]["awaited"] == [1])
        await night.advance(25)
    state = (await ann.sees(lambda view: view["result"]))["state"]
    assert (len(state["lines"]), len(state["pictures"]), len(state["votes"])) == (2, 2, 2)
    assert "stand_ins" not in ann.view


@pytest.mark.slow
async def test_a_hundred_act_at_once_and_each_sees_their_own_place(night):
    _, people = await started(night, "show", 100)
    await skip_to(night, people[:1], "guess")
    await people[99].ok("guess", 1, 1)
    await night.advance(2)
    await asyncio.gather(*(each.ok("guess", 1, 1) for each in people[:3]))
    await night.advance(18)
    bars = area(people[50], "ranking")["bars"] if await sync(people[50]) else []
    assert [(bar["seat"], bar["place"]) for bar in bars] == [
        *((100, 1), (1, 2), (2, 2), (3, 2), (4, 5), (51, 5))
    ]


async def test_rules_know_the_teams_a_latecomers_too_and_a_table_ranks_them(night):
    room, people = await started(night, "tug", 3)
    people.append(await arrive(night, "tug", room, "Cy"))
    await night.advance(20)
    await night.advance(5)
    teams = [seat["team"] for seat in (await sync(*people))["seats"]]
    assert sorted(teams) == ["Blue", "Blue", "Red", "Red"]
    for strength, each in zip((1, 1, 1, 9), people, strict=True):
        await each.ok("pull", strength)
    await sync(*people)
    first, second = area(people[3], "ranking")["bars"]
    assert first == {"text": f"The {teams[3].lower()}s", "value": 9, "marked": True, "place": 1}
    assert (second["value"], second["place"], "marked" in second) == (0, 2, False)
