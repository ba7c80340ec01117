import asyncio
import re
from collections import Counter

import pytest

from gamenight.settings import Limits
from tests.rooms.helpers import (
    EMPTY_SEAT,
    FEWEST,
    GAMES,
    X_IN_CORNER,
    commits_held,
    errors,
    finished,
    move,
    names,
    playing,
    resume,
    sync,
    watch,
)


@pytest.mark.parametrize("game", GAMES)
async def test_a_room_starts_when_it_is_full(night, game, transport):
    room = await night.create(game, seats=FEWEST[game])
    assert re.fullmatch("[1-9][0-9]{7}", room)
    players = []
    for seat in range(1, FEWEST[game] + 1):
        players.append(player := await night.connect(game, transport))
        ack = await player.ok("room:join", {"room": room, "name": f"P{seat}"})
        seated = {"room": room, "seat": seat, "token": ack["token"]}
        assert ack == {"ok": True, **seated}
        assert player.all("room:seat") == [(seated,)]
        assert player.view["phase"] == ("playing" if seat == FEWEST[game] else "waiting")
    assert len({player.token for player in players}) == len(players)
    late = await night.connect(game)
    assert await late.refused("room:join", {"room": room, "name": "Late"}) == "room_full"


async def test_the_view_of_a_waiting_room(night):
    room, (ann,) = await night.table("uno", 1, seats=3, bots=["random"])
    bot = ann.view["seats"][2]
    assert ann.view == {
        "room": room,
        "game": "uno",
        "match": None,
        "seq": ann.view["seq"],
        "phase": "waiting",
        "you": 1,
        "host": 1,
        "seats": [{"name": "P1", "bot": False, "online": True}, EMPTY_SEAT, bot],
        "people": [{"name": "P1", "seat": 1, "online": True, "played": 0, "wins": 0}],
        "seconds_left": None,
        "paused": False,
        "state": {"teams": [None, None, None], "ready": []},
        "legal": [],
        "result": None,
    }
    assert bot["bot"] and bot["name"]


@pytest.mark.parametrize(
    ("game", "knock"),
    [
        ("uno", lambda room: [("JG", room)]),
        ("mankomania", lambda room: [("JOIN_ROOM", room)]),
        ("sketch", lambda room: [("SUBMITNAME", "Bo", room), ("SUBMITTEAM", "B")]),
    ],
)
async def test_both_doors_lead_into_one_room(night, game, knock):
    room, (ann,) = await night.table(game, 1, seats=4)
    classic = await night.connect(game)
    for event in knock(room):
        await classic.ok(*event)
    (seated,) = await classic.next("room:seat")
    assert (seated["room"], seated["seat"]) == (room, 2)
    await ann.sees(lambda view: view["seats"][1]["online"])
    assert await sync(classic) is None


@pytest.mark.parametrize(
    "typed", [int, lambda c: f" {c[:4]} {c[4:]} ", lambda c: f"{c[:4]}-{c[4:]}"]
)
async def test_a_code_may_be_typed_with_spaces_or_hyphens(night, typed):
    room = await night.create("uno")
    assert (await night.join("uno", typed(room), "Ann")).view["room"] == room
    assert (await watch(night, "uno", typed(room))).view["room"] == room


async def test_a_code_may_be_punctuated_full_width_or_inside_a_link(night):
    room = await night.create("uno")
    wide = "".join(chr(0xFF10 + int(digit)) for digit in room)
    for typed in (f"{room}.", f"({room})", wide, f"http://10.0.0.12:8080/?room={room}&a=1"):
        assert (await watch(night, "uno", typed)).view["room"] == room
    assert (await night.get(f"/api/rooms/{wide})"))[1]["room"] == room
    assert (await night.get(f"/api/rooms/{room}.1"))[0] == 404


async def test_a_wrong_code_or_a_room_of_another_game_is_not_found(night):
    player = await night.connect("uno")
    for room in ("123", "abcdefgh", await night.create("tictactoe")):
        assert await player.refused("room:join", {"room": room, "name": "Ann"}) == "no_such_room"
        assert await player.refused("room:watch", {"room": room}) == "no_such_room"


@pytest.mark.parametrize(
    ("name", "error"),
    [("p1", "name_taken"), (" P1 ", "name_taken"), ("n" * 25, "too_large"), (" ", "bad_request")],
)
async def test_a_refused_name_changes_nothing(night, name, error):
    room, (ann,) = await night.table("uno", 1, seats=3)
    before, other = ann.view, await night.connect("uno")
    assert await other.refused("room:join", {"room": room, "name": name}) == error
    assert await sync(ann) == before
    await other.ok("room:join", {"room": room, "name": "n" * 24})


async def test_a_name_stays_as_typed(night):
    name = "<b>'Zoë';-- 猫</b>"
    assert names((await night.join("uno", await night.create("uno"), name)).view)[0] == name


async def test_one_connection_has_one_seat(night):
    room, (ann,) = await night.table("uno", 1, seats=3)
    for target in (room, await night.create("uno")):
        assert await ann.refused("room:join", {"room": target, "name": "Bo"}) == "already_seated"
    assert await ann.refused("CG", "2") == "already_seated"


async def test_two_joins_sent_at_once_take_one_seat(night):
    player = await night.connect("uno")
    rooms = [await night.create("uno") for _ in range(2)]
    acks = await asyncio.gather(
        *(player.call("room:join", {"room": r, "name": "A"}) for r in rooms)
    )
    assert [ack.get("error") for ack in acks] == [None, "already_seated"]
    assert (await night.get(f"/api/rooms/{rooms[1]}"))[1]["taken"] == 0


async def test_a_move_sent_right_behind_a_join_finds_its_seat(night):
    room = await night.create("tictactoe", bots=["random"])
    player = await night.connect("tictactoe")
    joined, moved = await asyncio.gather(
        player.call("room:join", {"room": room, "name": "Ann"}), player.call("BOARD", X_IN_CORNER)
    )
    assert joined["ok"] and moved["ok"]
    assert (player.view["room"], player.view["state"]["cells"]) == (room, X_IN_CORNER)


async def test_the_last_seat_goes_to_one_of_many(night):
    room, _ = await night.table("uno", 1, seats=2)
    rivals = [await night.connect("uno") for _ in range(4)]
    acks = await asyncio.gather(
        *(rival.call("room:join", {"room": room, "name": rival.id}) for rival in rivals)
    )
    assert Counter(ack.get("error") for ack in acks) == {None: 1, "room_full": 3}


async def test_teams_are_chosen_on_joining_and_a_full_team_overflows(night):
    room = await night.create("sketch", seats=4)
    for name in "xyz":
        player = await night.join("sketch", room, name, team="B")
    assert player.view["state"]["teams"] == ["B", "B", "A", None]
    other = await night.connect("sketch")
    assert await other.refused("room:join", {"name": "w", "team": "C"}) == "bad_request"


async def quick_match(night, game, name):
    player = await night.connect(game)
    return (await player.ok("room:join", {"name": name}))["room"]


async def test_quick_match_takes_the_oldest_waiting_public_room(night):
    await night.table("uno", 1, seats=2, private=True)
    await night.table("mankomania", 1, seats=2)
    await playing(night, "uno")
    older, _ = await night.table("uno", 1, seats=2)
    newer, _ = await night.table("uno", 1, seats=2)
    assert await quick_match(night, "uno", "Ann") == older
    assert await quick_match(night, "uno", "Bo") == newer
    fresh = await quick_match(night, "uno", "Cy")
    listing = {"room": fresh, "game": "uno", "phase": "waiting", "seats": 4, "taken": 1}
    assert listing in (await night.get("/api/rooms"))[1]["rooms"]


async def test_quick_match_skips_a_room_whose_people_are_all_offline(night):
    room, (ann,) = await night.table("uno", 1, seats=2)
    await night.drop(ann)
    await night.advance(30)
    assert (await night.get("/api/rooms"))[1]["rooms"] == []
    assert await quick_match(night, "uno", "Bo") != room
    await resume(night, "uno", ann.token)
    assert room in [each["room"] for each in (await night.get("/api/rooms"))[1]["rooms"]]


async def test_quick_match_finds_somebody_who_has_dropped_briefly(night):
    ann = await night.join("tictactoe", None, "Ann")
    await night.drop(ann)
    await night.advance(10)
    bo = await night.join("tictactoe", None, "Bo")
    assert (bo.view["room"], bo.view["phase"]) == (ann.view["room"], "waiting")
    await resume(night, "tictactoe", ann.token)
    await bo.sees(lambda view: view["phase"] == "playing")


async def test_quick_match_passes_over_a_room_that_has_your_name(night):
    taken, _ = await night.table("uno", 1, seats=4)
    other = await night.create("uno")
    assert await quick_match(night, "uno", "P1") == other
    assert await quick_match(night, "uno", "P1") not in (taken, other)


async def test_quick_match_is_for_a_seat_even_with_bench(night):
    full, _ = await night.table("tictactoe", 2, options={"start": "host"})
    late = await night.join("tictactoe", None, "Late", bench=True)
    assert (late.view["room"] != full, late.view["you"]) == (True, 1)


async def test_a_refused_name_in_the_form_makes_no_room(night):
    assert (await night.post("/api/rooms", {"game": "uno", "name": " "}))[0] == 400
    assert night.server.hub.rooms == {}


@pytest.mark.parametrize(("game", "sizes"), [("uno", [2, 4, 4]), ("tictactoe", [2] * 5)])
async def test_quick_matches_at_once_fill_rooms_one_by_one(night, game, sizes):
    players = [await night.connect(game) for _ in range(10)]
    acks = await asyncio.gather(*(each.ok("room:join", {"name": each.id}) for each in players))
    assert len({(ack["room"], ack["seat"]) for ack in acks}) == 10
    assert sorted(Counter(ack["room"] for ack in acks).values()) == sizes


async def test_entering_a_room_leaves_a_finished_one(night):
    old, (ann, bo) = await finished(night)
    full, _ = await playing(night, "tictactoe")
    assert await ann.refused("room:join", {"room": full, "name": "Ann"}) == "room_full"
    assert (await sync(bo))["seats"][0]["online"]
    await ann.ok("room:chat", {"text": "still here"})

    new = await night.create("tictactoe")
    await ann.ok("room:join", {"room": new, "name": "Ann"})
    await bo.sees(lambda view: not view["seats"][0]["online"])
    await bo.ok("room:chat", {"text": "alone"})
    assert (await sync(ann))["room"] == new != old
    assert len(ann.all("room:chat")) == 1


async def test_leaving_frees_the_seat_the_name_and_the_token(night):
    room, (ann, bo) = await night.table("uno", 2, seats=3)
    await bo.ok("room:leave")
    await ann.sees(lambda view: view["seats"][1] == EMPTY_SEAT)
    assert await bo.refused("room:resume", {"token": bo.token}) == "unknown_token"
    assert await bo.refused("room:chat", {"text": "hi"}) == "not_seated"
    assert (await bo.ok("room:join", {"room": room, "name": "P2"}))["seat"] == 2


async def test_a_room_that_everybody_has_left_closes_unless_it_was_posted_and_waits(night):
    posted, (ann,) = await night.table("uno", 1, seats=2)
    await ann.ok("room:leave")
    # It waits for those who have its link, but strangers are not sent there.
    assert (await night.get("/api/rooms"))[1]["rooms"] == []
    assert (await ann.ok("room:join", {"room": None, "name": "Ann"}))["room"] != posted
    await ann.ok("room:leave")
    assert (await ann.ok("room:join", {"room": posted, "name": "Ann"}))["room"] == posted
    await ann.ok("room:leave")
    await ann.ok("CG", "2")
    await ann.ok("room:leave")
    _, players = await playing(night, "uno")
    for player in players:
        await player.ok("room:leave")
    await night.settle()
    assert list(night.server.hub.rooms) == [posted]


async def test_a_spectator_follows_the_match_and_cannot_touch_it(night):
    room, players = await playing(night, "uno")
    spectator = await watch(night, "uno", room)
    legal = next(player.view["legal"][0] for player in players if player.view["legal"])
    for event in (legal, ["room:chat", {"text": "hi"}], ["room:rematch"], ["room:start"]):
        assert await spectator.refused(*event) == "not_seated"
    ack = await move(players)
    view = await spectator.sees(lambda view: view["seq"] == ack["seq"])
    assert (view["you"], view["legal"], view["state"]["hand"]) == (None, [], [])
    assert view["state"]["counts"] == players[0].view["state"]["counts"]

    await spectator.ok("room:leave")
    await move(players)
    assert await sync(spectator) == view


async def test_a_spectator_may_sit_down(night):
    room, _ = await night.table("uno", 1, seats=3)
    spectator = await watch(night, "uno", room)
    await spectator.ok("room:join", {"room": room, "name": "Bo"})
    await night.join("uno", room, "Cy")
    await sync(spectator)
    assert [view["you"] for (view,) in spectator.all("room:view")] == [None, 2, 2]
    assert errors(spectator) == []


async def test_spectators_are_limited(serve):
    night = await serve(limits=Limits(spectators=1))
    room = await night.create("uno")
    first, second = await watch(night, "uno", room), await night.connect("uno")
    assert await second.refused("room:watch", {"room": room}) == "room_full"
    await night.drop(first)
    await second.ok("room:watch", {"room": room})


async def test_quick_match_passes_over_a_room_that_is_closing(night):
    leaver, entrant = await night.connect("uno"), await night.connect("uno")
    closing = (await leaver.ok("room:join", {"name": "Ann"}))["room"]
    with commits_held(night) as held:
        leaving = asyncio.create_task(leaver.ok("room:leave"))
        await night.eventually(lambda: held)
        entering = asyncio.create_task(entrant.ok("room:join", {"name": "Bo"}))
        await night.eventually(lambda: night.server.hub.clients[entrant.id].waiting_bytes)
    await leaving
    assert (await entering)["room"] != closing


async def test_an_invisible_character_makes_no_new_name(night):
    room, _ = await night.table("uno", 1, seats=3)
    other = await night.connect("uno")
    assert await other.refused("room:join", {"room": room, "name": "P\u200b1"}) == "name_taken"


async def test_a_place_held_for_a_name_is_given_up_when_the_match_starts(night):
    room, (host, *_) = await night.table("sketch", 4, seats=6)
    late = await night.connect("sketch")
    await late.ok("SUBMITNAME", "Late", room)
    await host.ok("room:start")
    await sync(late)
    assert (errors(late), len(late.all("SUBMITNAME"))) == (["room_full"], 2)
    assert await late.refused("SUBMITTEAM", "A") == "not_seated"


async def test_a_place_held_for_a_name_is_given_up_when_the_room_closes(night):
    room = await night.create("sketch")
    await night.advance(30 * 60 - 1)
    late = await night.connect("sketch")
    await late.ok("SUBMITNAME", "Late", room)
    await night.advance(1)
    await sync(late)
    assert (errors(late), len(late.all("SUBMITNAME"))) == (["no_such_room"], 2)
