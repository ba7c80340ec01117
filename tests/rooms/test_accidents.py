"""A party outlasts a break, a restart, a change of game and an edit to its game's file."""

import gc
import sys
from itertools import count

import pytest

from gamenight.settings import Limits
from tests.rooms.helpers import (
    arrive,
    finish,
    follow,
    move,
    names,
    party,
    play_a_match,
    resume,
    sync,
    watch,
)
from tests.support.own_games import CONNECT_FOUR

DAY = 86_400


@pytest.fixture(params=["sqlite", "redis"])
def store(request, tmp_path):
    url = request.getfixturevalue("redis").url if request.param == "redis" else None
    return {"data": tmp_path / "data", "redis": url}


async def all_sleep(night, people):
    for each in people:
        await night.drop(each)


async def all_return(night, game, people):
    back = [await resume(night, game, each.token) for each in people]
    await sync(*back)
    return back


def chat_so_far(client):
    return [line["text"] for line in client.all("room:chat_so_far")[-1][0]]


@pytest.mark.parametrize("phase", ["waiting", "playing", "over"])
async def test_a_party_lasts_a_week_with_nobody_online(serve, store, phase):
    night = await serve(**store)
    room, people = await party(night, "tictactoe", 3)
    await people[1].ok("room:chat", {"text": "Dinner!"})
    if phase != "waiting":
        await play_a_match(people)
    if phase == "playing":
        await people[0].ok("room:start")
        await sync(*people)
        await move(people)
    before = [each.view for each in people]
    await all_sleep(night, people)

    await night.advance(7 * DAY - 1)
    assert night.server.hub.rooms[room].packed
    assert (await night.get("/api/rooms"))[1]["rooms"] == []
    assert (await night.get(f"/api/rooms/{room}"))[1]["phase"] == phase
    back = await all_return(night, "tictactoe", people)
    assert [each.view | {"seq": 0} for each in back] == [each | {"seq": 0} for each in before]
    assert chat_so_far(back[2]) == ["Dinner!"]

    await all_sleep(night, back)
    await night.advance(7 * DAY)
    assert (await night.get(f"/api/rooms/{room}"))[0] == 404


def bytes_held(room):
    shared = (room.services, room.game, room._changed, room._alarm)
    seen, unvisited, size = set(map(id, shared)), [room], 0
    while unvisited:
        if id(value := unvisited.pop()) not in seen and not isinstance(value, type):
            seen.add(id(value))
            size += sys.getsizeof(value)
            unvisited += gc.get_referents(value)
    return size


async def test_a_party_on_a_break_gives_back_most_of_its_memory(night):
    room, people = await party(night, "uno", 4, target=500)
    await people[0].ok("room:start")
    await sync(*people)
    for _ in range(150):
        await move(people)
    await all_sleep(night, people)
    in_play = bytes_held(night.server.hub.rooms[room])
    await night.advance(3600)
    assert bytes_held(night.server.hub.rooms[room]) < in_play / 3


async def test_at_the_limit_the_room_deserted_longest_gives_way(serve):
    night = await serve(limits=Limits(rooms=3))
    parties = [await party(night, "uno", 1) for _ in range(3)]
    assert (await night.post("/api/rooms", {"game": "uno"}))[0] == 503
    for number in (1, 0):
        await all_sleep(night, parties[number][1])
        await night.advance(3600)
    for gone in (1, 0):
        await night.create("uno")
        await night.settle()
        assert (len(night.server.hub.rooms), parties[gone][0] in night.server.hub.rooms) == (
            3,
            False,
        )
    assert (await night.post("/api/rooms", {"game": "uno"}))[0] == 503


async def test_a_flood_of_rooms_closes_nobody_elses_party(serve):
    night = await serve(limits=Limits(rooms=4), trusted_proxies=("127.0.0.1",))
    room, people = await party(night, "uno", 1)
    await all_sleep(night, people)
    statuses, stranger = [], {"X-Forwarded-For": "203.0.113.7"}
    for _ in range(5):
        async with night.http.post("/api/rooms", json={"game": "uno"}, headers=stranger) as made:
            statuses.append(made.status)
    assert statuses == [201, 201, 201, 503, 503]
    assert room in night.server.hub.rooms


async def test_the_last_hundred_lines_outlast_matches_switches_and_restarts(serve, store):
    night = await serve(**store)
    _, people = await party(night, "tictactoe", 2)
    lines = [f"Line {number}" for number in range(105)]
    for text in lines[:-2]:
        await people[0].ok("room:chat", {"text": text})
    await play_a_match(people)
    await people[0].ok("room:switch", {"game": "uno"})
    people = await follow(night, people)
    await people[0].ok("room:chat", {"text": lines[-2]})
    await people[0].ok("room:start")
    seen = (await sync(*people), len(people[0].all("room:view")))
    await people[0].ok("room:chat", {"text": lines[-1]})
    assert (people[0].view, len(people[0].all("room:view"))) == seen
    await night.restart()
    ann = await resume(night, "uno", people[0].token)
    assert (chat_so_far(ann), ann.view["seq"]) == (lines[5:], seen[0]["seq"])


async def test_a_flood_of_chat_is_refused(serve, monkeypatch):
    monkeypatch.setattr("gamenight.rooms.live.context.CHAT_BURST", 2)
    night = await serve(testing=False)
    _, (ann,) = await night.table("uno", 1, seats=2)
    acks = [await ann.call("room:chat", {"text": "Hi"}) for _ in range(3)]
    assert [ack.get("error") for ack in acks] == [None, None, "rate_limited"]
    await night.advance(1)
    await ann.ok("room:chat", {"text": "Hi"})


async def test_each_game_keeps_its_options_for_the_evening(night):
    words = ["volcano", "glacier", "lagoon"]
    _, people = await party(night, "sketch", 2, words=words, seconds=30)

    async def switch(game, **more):
        await people[0].ok("room:switch", {"game": game, **more})
        people[:] = await follow(night, people)
        return people[0].party["options"]

    await switch("mankomania", options={"money": 200_000})
    await switch("tictactoe")
    await play_a_match(people)
    await night.restart()
    people[:] = await all_return(night, "tictactoe", people)
    assert (people[0].party["games"], people[1].party.get("games")) == (
        ["sketch", "mankomania", "tictactoe"],
        None,
    )
    assert (await switch("mankomania"))["money"] == 200_000
    options = await switch("sketch", options={"seconds": 40})
    assert (options["words"], options["seconds"]) == (words, 40)
    await people[0].ok("room:start")
    await sync(*people)
    assert {each.view["state"]["word"] for each in people} - {None} < set(words)


APPLY = "        board.discs[landing(board.discs, self.column)] = self.seat\n"
OPTION = (
    "class Board(State):\n",
    "class Own(Options):\n    size: int = 7\nclass Board(State, kw_only=True):\n    options: Own\n",
)
EDITS = {
    "a typo": (APPLY, "        board.disks.clear()  # here\n"),
    "a loop": (APPLY, "        while self.column == 1: pass  # here\n" + APPLY),
    "a renamed field": (
        "class Dropped(Fact[Board], ",
        'class Dropped(Fact[Board], rename="upper", ',
    ),
    "a renamed tag": ('tag="dropped"', 'tag="fell"'),
    "a renamed option": ("size: int", "width: int"),
}
_versions = count()


def version(folder, *edits):
    """Under a name of its own, since a process runs a file only once."""
    source = CONNECT_FOUR.read_text()
    for old, new in (OPTION, *edits):
        assert source.count(old) == 1
        source = source.replace(old, new)
    (file := folder / f"version_{next(_versions)}.py").write_text(source)
    return file


async def in_the_second_match(serve, store, folder):
    night = await serve(games=(version(folder),), **store)
    room, people = await party(night, "connect4", 3)
    await play_a_match(people)
    await people[0].ok("room:start")
    await sync(*people)
    await move(people)
    await night.stop()
    return room, people


@pytest.mark.parametrize("edit", EDITS)
async def test_a_match_returns_with_the_mend(serve, store, tmp_path, caplog, edit):
    room, people = await in_the_second_match(serve, store, tmp_path)
    night = await serve(games=(file := version(tmp_path, EDITS[edit]),), **store)
    [said] = [each for each in caplog.records if each.exc_info]
    line = file.read_text().splitlines()[said.line - 1]
    assert (said.game, said.file, said.room) == ("connect4", str(file), room)
    assert line.endswith("# here") or line == "GAME = Game("
    caplog.clear()

    ann, bo, cy = await all_return(night, "connect4", people)
    assert (ann.view["phase"], ann.party["stalled"]) == ("waiting", True)
    await bo.ok("room:chat", {"text": "Mend it"})
    await (await watch(night, "connect4", room)).ok("room:leave")
    for client, *event in ((cy, "room:leave"), (ann, "room:kick", {"name": "P3"})):
        assert await client.refused(*event) == "unavailable"
    await all_sleep(night, [ann, bo])
    await night.advance(3600)
    await night.stop()

    night = await serve(games=(version(tmp_path),), **store)
    back = await all_return(night, "connect4", people)
    assert [each.view["state"] for each in back] == [each.view["state"] for each in people]
    assert chat_so_far(back[0]) == ["Mend it"]
    await finish(back)


@pytest.mark.parametrize("edit", ["a renamed field", "a renamed option"])
@pytest.mark.parametrize("event", [("room:start",), ("room:switch", {"game": "connect4"})])
async def test_the_host_can_go_on_without_the_match(serve, tmp_path, caplog, edit, event):
    store = {"data": tmp_path / "data"}
    room, people = await in_the_second_match(serve, store, tmp_path)
    night = await serve(games=(version(tmp_path, EDITS[edit]),), **store)
    caplog.clear()
    back = await all_return(night, "connect4", people)
    await back[0].ok(*event)
    if event[0] == "room:switch":
        back = await follow(night, back)
        await back[0].ok("room:start")
    await night.restart()
    back = await all_return(night, "connect4", people)
    await finish(back)
    assert (back[0].view["room"], back[0].party.get("stalled")) == (room, None)
    assert sum(each["played"] for each in back[0].view["people"]) == 4


async def test_a_score_follows_its_person_on_a_shared_device(night):
    room, (ann, bo) = await party(night, "tictactoe", 2)
    for _ in range(3):
        await play_a_match([ann, bo])
    bobby = await arrive(night, "tictactoe", room, "Bobby", device="phone of P2")
    await bobby.ok("room:leave")
    await bo.ok("room:leave")
    bo = await arrive(night, "tictactoe", room, "P2")
    assert [(each["name"], each["played"]) for each in bo.view["people"]] == [("P1", 3), ("P2", 3)]
    assert bo.party["gone"] == []


@pytest.mark.parametrize("event", [("room:start",), ("room:switch", {"game": "uno", "seats": 4})])
async def test_a_match_counts_for_whoever_left_and_came_back(night, event):
    room, (ann, bo, cy) = await party(night, "mankomania", 3, money=200_000, bot_delay=0)
    await ann.ok("room:start")
    await bo.ok("room:leave")
    await cy.ok("room:leave")
    bo = await arrive(night, "mankomania", room, "P2")
    while (await ann.sees(lambda view: view["legal"] or view["result"]))["legal"]:
        await ann.ok(*ann.view["legal"][0])
        await night.settle()
    assert [(each["name"], each["played"]) for each in ann.view["people"]] == [("P1", 1), ("P2", 1)]
    assert ann.view["people"][1]["wins"] == 0
    await ann.ok(*event)
    if event[0] == "room:switch":
        ann, bo = await follow(night, [ann, bo])
    assert list(filter(None, names(ann.view))) == ["P1", "P2"]


@pytest.mark.parametrize(
    ("game", "options"),
    [("uno", {"stack": True}), ("tictactoe", {"wins": 1}), ("mankomania", {"money": 200_000})],
)
async def test_quick_match_seats_a_program_only_at_the_default_rules(serve, store, game, options):
    night = await serve(**store)
    other_node = await serve(**store) if store["redis"] else night
    house = await night.create(game, options=options)
    usual = await night.create(game, options={"turn_seconds": 5})
    assert (await other_node.join(game, None, "A bot")).view["room"] == usual
    assert (await other_node.join(game, None, "A person", bench=True)).view["room"] == house


@pytest.mark.parametrize("stop", ["room:pause", "room:end"])
async def test_a_place_is_renamed_and_moved_while_its_match_waits_for_the_mend(
    serve, tmp_path, caplog, stop
):
    store = {"data": tmp_path / "data"}
    night = await serve(games=(version(tmp_path),), **store)
    room, (ann, bo) = await party(night, "connect4", 2)
    await ann.ok("room:start")
    await move([ann, bo])
    await ann.ok(stop)
    before = await sync(bo)
    await night.stop()
    night = await serve(games=(version(tmp_path, EDITS["a renamed field"]),), **store)
    caplog.clear()
    [ann] = await all_return(night, "connect4", [ann])
    assert ann.party["stalled"]
    await ann.ok("room:rename", {"name": "P2", "to": "Bo"})
    new = await night.connect("connect4")
    await new.ok("room:claim", {"room": room, "name": "Bo"})
    await ann.ok("room:approve", {"name": "Bo"})
    await new.next("room:seat")
    await night.stop()

    night = await serve(games=(version(tmp_path),), **store)
    _, new = await all_return(night, "connect4", [ann, new])
    for field in ("you", "state", "paused", "result"):
        assert new.view[field] == before[field]
    assert [(each["name"], each["played"]) for each in new.view["people"]] == [("P1", 0), ("Bo", 0)]
