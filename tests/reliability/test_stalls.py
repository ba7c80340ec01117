"""No request's work grows with all rooms, all viewers or a match's length squared. These tests
count work; `benchmarks/stalls/` times it."""

import asyncio
import gc
import threading
import weakref
from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from gamenight import garbage
from gamenight.adapters.actions import Leave
from gamenight.adapters.protocol import Listing
from gamenight.engine.content import ContentOption
from gamenight.engine.doodles import drawing
from gamenight.games import tictactoe, uno
from gamenight.games.limits import MOST_EVENTS
from gamenight.games.sketch import bots, position, words
from gamenight.games.sketch import state as sketch_state
from gamenight.games.tictactoe.rules import Restarted
from gamenight.games.uno import facts as uno_facts
from gamenight.kit.people import Begin, Player
from gamenight.kit.rules import NOBODY
from gamenight.rooms import services
from gamenight.rooms.base import pacing
from gamenight.rooms.bots import thoughts
from gamenight.rooms.hub import directory
from gamenight.rooms.hub.listings import Listings
from gamenight.rooms.messages import PartyChanged, ViewChanged
from gamenight.rooms.room import Room
from gamenight.rooms.tell import crowd, replay
from gamenight.rooms.tell.sights import Sights
from gamenight.schema import route
from gamenight.transport.network import Network
from tests.rooms.helpers import follow, hand_on, move, party, playing, png, sync, watch
from tests.support.player import PATIENCE

VIETNAMESE = [f"{n} người đầu bếp nấu phở" for n in range(500)]


@pytest.fixture
def calls(monkeypatch):
    """Notes the loop's turn, or `"thread"`, for each call of a function from now on."""
    turn = 0

    async def count_turns():
        nonlocal turn
        while True:
            turn += 1
            await asyncio.sleep(0)

    def follow(owner, name):
        original, noted = getattr(owner, name), []

        def noting(*arguments, **options):
            on_loop = threading.current_thread() is threading.main_thread()
            noted.append(turn if on_loop else "thread")
            return original(*arguments, **options)

        monkeypatch.setattr(owner, name, noting)
        follow.counter = follow.counter or asyncio.create_task(count_turns())
        return noted

    follow.counter = None
    return follow


def most_in_a_turn(noted):
    return max(map(noted.count, set(noted)))


def begun(game, seats):
    state = game.new_state(game.read_options({}), seats)
    game.play(state, NOBODY, Begin([Player(f"P{n}") for n in range(seats)]), Random(1))
    return state


def test_a_seat_that_left_uno_sees_no_more_events_than_a_spectator():
    state = begun(uno.GAME, 3)
    uno.GAME.play(state, 3, Leave(), Random(1))
    for _ in range(3000):
        uno_facts.Passed(1).apply(state)
    assert uno.GAME.view(state, 3).events == uno.GAME.view(state, NOBODY).events
    view = uno.GAME.view(state, 2)
    assert (len(view.events), view.first_event) == (MOST_EVENTS, len(state.log) - MOST_EVENTS)


def test_endless_restarts_do_not_grow_a_view():
    state = begun(tictactoe.GAME, 2)
    for _ in range(3000):
        Restarted().apply(state)
    assert {len(tictactoe.GAME.view(state, seat).events) for seat in range(3)} == {MOST_EVENTS}


async def test_a_replay_is_made_a_little_in_each_turn(night, calls, monkeypatch):
    _, players = await playing(night, "uno", 3)
    await players.pop().ok("room:leave")
    await sync(*players)
    seqs = [(await move(players))["seq"] for _ in range(12)]
    await players[1].ok("room:leave")
    monkeypatch.setattr(replay, "ENTRIES_A_TURN", 3)
    path = f"/api/matches/{(await sync(players[0]))['match']}?seat=3"
    steps = calls(replay._Replay, "_step")
    (_, one), (_, other) = await asyncio.gather(night.get(path), night.get(path))
    assert one == other
    assert [step["seq"] for step in one["steps"][2:-1]] == seqs
    assert most_in_a_turn(steps) <= 4


async def test_words_are_compared_once_and_off_the_loop(night, calls):
    words._read.cache_clear()
    compared = calls(words, "plain")
    room = await night.create("sketch", seats=2, options={"words": VIETNAMESE})
    players = [await night.join("sketch", room, name) for name in ("Ann", "Bo")]
    assert (await sync(*players))["state"]["category"] == "custom"
    assert compared == ["thread"] * len(VIETNAMESE)
    words._read.cache_clear()
    tidied = calls(words, "tidy")
    await night.restart()
    assert (len(night.server.hub.rooms), tidied) == (1, [])


async def test_a_crowd_is_let_in_over_several_turns(night, calls):
    admitted = calls(Network, "admit")
    night.server.sockets.eio._handshakes = pacing.Quota(2)
    await asyncio.gather(*(night.connect("uno") for _ in range(12)))
    assert (len(admitted), max(Counter(admitted).values())) == (12, 2)


async def test_words_that_stand_for_too_many_letters_are_refused_unread(night, calls):
    compared = calls(words, "plain")
    options = {"words": [f"{n}" + "\ufdfa" * 57 for n in range(500)]}
    status, body = await night.post("/api/rooms", {"game": "sketch", "options": options})
    assert (status, compared) == (400, [])
    assert "50,000 letters" in body["message"]


async def test_a_stored_room_with_such_words_still_opens(night, monkeypatch):
    options = {"words": [f"{n}" + "\ufdfa" * 57 for n in range(60)]}
    with monkeypatch.context() as patch:
        patch.setattr(words, "MOST_LETTERS", 10**6)
        room = await night.create("sketch", seats=2, options=options)
    await night.restart()
    players = [await night.join("sketch", room, name) for name in ("Ann", "Bo")]
    assert (await sync(*players))["state"]["category"] == "custom"


async def test_a_body_of_very_many_values_is_refused(night):
    status, _ = await night.post("/api/rooms", {"game": "uno", "options": {"x": [[]] * 30_000}})
    assert status == 413


async def test_slow_things_are_made_off_the_loop(night, calls):
    position._picture.cache_clear()
    drawn, written = calls(drawing, "draw"), calls(route, "document_text")
    plan = {"position": {"A": {"word": "sun", "pictures": 1}}, "seats": 2}
    room = await night.create("sketch", **plan)
    position._picture.cache_clear()
    await night.restart()
    players = [await night.join("sketch", room, name) for name in ("Ann", "Bo")]
    assert (await sync(*players))["phase"] == "playing"
    await asyncio.gather(night.get("/asyncapi.json"), night.get("/asyncapi.json"))
    assert (drawn, written) == (["thread", "thread"], ["thread"])


async def test_a_hosts_content_is_read_off_the_loop_and_only_with_the_password(serve, calls):
    night, read = await serve(password="open sesame"), calls(ContentOption, "read")
    plan = {"game": "quips", "options": {"prompts": "First"}}
    assert ((await night.post("/api/rooms", plan))[0], read) == (403, [])
    ann = await night.join("quips", await night.create(**plan, password="open sesame"), "Ann")
    assert (await sync(ann)) and ann.party["content"] == {"prompts": 1}
    switch = {"game": "quips", "options": {"prompts": "Two\tcells"}}
    assert (await ann.call("room:switch", switch))["reason"] == "content_one_column"
    await ann.ok("room:switch", {"game": "quips", "options": {"prompts": "Second\nThird"}})
    [ann] = await follow(night, [ann])
    assert (ann.party["content"], read) == ({"prompts": 2}, ["thread"] * 3)


@pytest.fixture
async def large_quiz(night, monkeypatch):
    """Four count as a crowd, whose room gets to do one thing in each turn."""
    room, people = await party(night, "quiz", 4)
    monkeypatch.setattr(crowd, "CROWD", 3)
    monkeypatch.setattr(pacing, "STINT_SECONDS", 0)
    return night.server.hub.rooms[room], people


async def test_a_crowds_sights_are_made_over_several_turns(large_quiz, calls):
    (_, people), made = large_quiz, calls(Sights, "_make")
    for event, phase in ("room:start", "playing"), ("room:end", "over"):
        await people[0].ok(event)
        await sync(*people)
        assert [(each.view["phase"], each.view["you"]) for each in people] == [
            (phase, seat) for seat in range(1, 5)
        ]
    assert (len(made), most_in_a_turn(made)) == (8, 1)


async def test_a_sight_that_fails_in_a_later_turn_still_refuses_the_move(
    large_quiz, monkeypatch, caplog
):
    room, people = large_quiz
    view, before = room.game.view, room.seq
    with monkeypatch.context() as patch:
        patch.setattr(
            room.game, "view", lambda state, seat: view(state, seat) if seat < 4 else 1 / 0
        )
        assert await people[0].refused("room:start") == "unavailable"
    assert (room.seq, (await sync(*people))["phase"]) == (before, "waiting")
    caplog.clear()
    await people[0].ok("room:start")


async def test_a_crowd_that_comes_back_at_once_is_let_in_over_several_turns(
    night, large_quiz, calls
):
    _, people = large_quiz
    phones, decided = [await night.connect("quiz") for _ in people], calls(Room, "_decide")
    resumes = zip(phones, people, strict=True)
    acks = await asyncio.gather(*(a.ok("room:resume", {"token": b.token}) for a, b in resumes))
    assert [ack["seat"] for ack in acks] == [1, 2, 3, 4]
    assert most_in_a_turn(decided) == 1


async def test_a_picture_does_not_wait_for_bots_that_think(night, monkeypatch):
    thinking, done = [], threading.Event()

    def stuck(view, chance, memory):
        thinking.append(view)
        assert done.wait(PATIENCE)
        return bots.smart(view, chance, memory)

    monkeypatch.setitem(bots.BOTS, "smart", stuck)
    monkeypatch.setattr(thoughts, "TURN_SECONDS", PATIENCE)  # or a third starts on a slow machine
    try:
        for _ in range(3):
            options = {"countdown": 0, "bot_delay": 0}
            await night.table("sketch", 1, bots=["smart"] * 3, options=options)
        await night.eventually(lambda: len(thinking) == 2)
        _, players = await playing(night, "sketch", 2)
        await hand_on(next(each for each in players if each.view["legal"]), png())
        assert len(thinking) == 2
    finally:
        done.set()


async def test_only_a_few_bots_move_in_one_turn_and_all_get_to(night, calls):
    count, options = 2 * services.BOT_MOVES_A_TURN + 1, {"bot_delay": 1}
    tables = [
        await night.table("tictactoe", 1, bots=["random"], options=options) for _ in range(count)
    ]
    for _, (person,) in tables:
        await person.ok(*(await sync(person))["legal"][0])
    commits = calls(Room, "_commit")
    until = night.clock.now() + 1
    while night.clock.fire_next(until):
        pass
    for _, (person,) in tables:
        await person.sees(lambda view: view["legal"])
    assert (len(commits), most_in_a_turn(commits)) == (count, services.BOT_MOVES_A_TURN)


async def test_rooms_whose_timers_ring_together_wake_over_several_turns(night, calls):
    count = services.WAKE_UPS_A_TURN + 5
    for _ in range(count):
        await night.create("uno")
    commits, until = calls(Room, "_commit"), night.clock.now() + 3600
    while night.clock.fire_next(until):
        pass
    await night.eventually(lambda: not night.server.hub.rooms)
    assert (len(commits), most_in_a_turn(commits)) == (count, services.WAKE_UPS_A_TURN)


async def test_the_lobby_shares_one_page_and_sends_it_only_when_it_changes(night, calls):
    for _ in range(directory.PAGE_SIZE):
        first = await night.create("uno")
    pages = calls(directory.Directory, "page")
    visitors = [await night.connect("/lobby") for _ in range(3)]
    assert len(pages) == 1
    await night.create("uno", private=True)
    await night.create("uno")  # on the second page
    await night.advance(1)
    await night.join("uno", first, "Ann")
    await night.advance(1)
    for each in visitors:
        await each.until(lambda each=each: len(each.all("rooms")) > 1)
        assert [page["rooms"][-1]["taken"] for (page,) in each.all("rooms")] == [0, 1]
    assert len(pages) == 3


def test_the_listings_stay_as_a_search_of_all_rooms_would_find_them():
    chance, listings, rooms = Random(1), Listings(), {}
    for _ in range(500):
        code, game = str(chance.randrange(20)), chance.choice("ab")
        phase, extended = chance.choice(["waiting", "playing", "over"]), chance.random() < 0.5
        kind = (extended, chance.random() < 0.5)
        new = chance.choice([None, Listing(code, game, phase, 2, chance.randrange(3), *kind)])
        assert listings.put(code, new) == (new != rooms.get(code))
        rooms[code] = new
        if new is None and chance.random() < 0.5:
            listings.forget(code)
            del rooms[code]
        listed = sorted(filter(None, rooms.values()), key=lambda each: each.phase != "waiting")
        assert listings.page(None, 1, 5) == listed[1:6]
        assert listings.page(game, 0, 50) == [each for each in listed if each.game == game]
        free = [r for r in listed if (r.game, r.phase) == (game, "waiting") and r.taken < 2]
        assert list(listings.with_free_seat(game, "any table")) == free
        published, usual = (listings.with_free_seat(game, t) for t in ("published", "usual rules"))
        assert list(published) == [each for each in free if not each.extended]
        assert list(usual) == [each for each in free if not each.house_rules]


async def test_quick_match_tries_only_a_few_rooms_that_have_its_name(night, monkeypatch, calls):
    monkeypatch.setattr(directory, "MOST_TRIES", 2)
    taken = [(await night.table("uno", 1, seats=4))[0] for _ in range(4)]
    namesake, tries = await night.connect("uno"), calls(directory.Directory, "quick_match")
    assert (await namesake.ok("room:join", {"name": "P1"}))["room"] not in taken
    assert len(tries) == 3


async def test_a_gallery_is_built_once_and_reaches_a_crowd_over_several_turns(
    night, calls, monkeypatch
):
    room, players = await playing(night, "sketch", 2, seconds=5)
    await hand_on(players[0], png())
    await players[1].ok("Aanswer", "no idea")
    spectators = [await watch(night, "sketch", room) for _ in range(4)]
    await night.advance(5)
    await sync(*players, *spectators)
    monkeypatch.setattr(pacing, "BYTES_A_TURN", 1)
    built = calls(sketch_state, "AnsweredRelay")
    viewed = calls(night.server.hub.rooms[room].game, "_view")
    sent = calls(night.server.hub.services.backlog, "_send")
    await players[1].ok("room:rematch")
    assert players[1].view["state"]["rematch"] == [2]
    for each in (*players, *spectators):
        view = await each.sees(lambda view: view["state"]["rematch"] == [2])
        assert [relay["answer"] for relay in view["state"]["gallery"]] == ["no idea"]
    assert (built, len(viewed)) == ([], 3)
    assert len(set(sent)) >= len(spectators)
    assert [name for name, _ in spectators[-1].log[-2:]] == ["room:party", "room:view"]


async def test_whoever_is_behind_gets_only_the_newest_of_each_kind_in_order(monkeypatch):
    monkeypatch.setattr(pacing, "BYTES_A_TURN", 1)
    got = []
    backlog = pacing.Backlog(lambda name, message: got.append((name, message)))
    for message in (ViewChanged(1), PartyChanged(2)):
        backlog.spread([(name, lambda sent=message: sent) for name in ("Ann", "Bo", "Cy")])
    backlog.spread([("Bo", lambda: ViewChanged(3))])
    backlog.discard("Cy")
    assert got == [("Ann", ViewChanged(1)), ("Ann", PartyChanged(2))]
    for _ in range(3):
        await asyncio.sleep(0)
    assert got[2:] == [("Bo", PartyChanged(2)), ("Bo", ViewChanged(3))]


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture
def collector():
    gc.disable()
    connections = set()
    try:
        yield garbage.Collector(connections), connections
    finally:
        gc.unfreeze()
        gc.collect()
        gc.freeze()  # as conftest.py does, or every later test is slower
        gc.enable()


def test_the_collector_walks_few_objects_however_many_live(collector):
    (collector, _), kept, unfrozen = collector, [], []
    for _ in range(50):
        kept += [[] for _ in range(1000)]
        young = weakref.ref(Cycle())
        collector.step()
        assert young() is None
        unfrozen.append(len(gc.get_objects()))
    first_freeze = next(n for n, pair in enumerate(pairwise(unfrozen), 1) if pair[1] < pair[0])
    assert first_freeze * 1000 >= garbage.SMALL_SERVER_OBJECTS * 0.9
    assert max(unfrozen[first_freeze:]) < 3 * garbage.MOST_UNFROZEN


def test_frozen_garbage_is_freed_once_many_connections_have_closed(collector, monkeypatch):
    (collector, connections), kept, cycle = collector, [], Cycle()

    def grow():
        kept.extend([] for _ in range(garbage.SMALL_SERVER_OBJECTS + 1000))
        collector.step()
        collector.step()

    monkeypatch.setattr(garbage, "BLOCKS_A_CONNECTION", 10**9)
    connections.add("one")
    grow()
    cycle = weakref.ref(cycle)
    grow()
    assert cycle() is not None
    connections.clear()
    grow()
    assert cycle() is None
