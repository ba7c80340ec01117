"""Two servers in this process, on one real Redis."""

import asyncio
import re
from pathlib import Path

import pytest

from gamenight.cluster import forwarding
from gamenight.storage.redis import journal
from tests.rooms.helpers import PARTY_GAMES, act_in_each_phase, png
from tests.transport.tcp.clients import UNPACED, Console
from tests.transport.tcp.test_games import play_by_frames, play_by_views

GAMES = {"uno": 2, "mankomania": 2, "tictactoe": 2, "sketch": 4, **dict.fromkeys(PARTY_GAMES, 3)}


async def play_first_moves(player):
    while not (view := await player.sees(lambda view: view["legal"] or view["result"]))["result"]:
        await player.ok(*view["legal"][0])
    return view


async def split_table(nodes, game, **options):
    """A room on the first node, whose players alternate between the nodes."""
    room = await nodes[0].create(game, seats=GAMES[game], options={"seed": 1, **options})
    return room, [
        await nodes[(n + n // 2) % 2].join(game, room, f"P{n}") for n in range(GAMES[game])
    ]


@pytest.mark.parametrize("game", ["uno", "mankomania", "tictactoe"])
async def test_players_on_two_nodes_finish_a_game(nodes, game):
    _, players = await split_table(nodes, game)
    here, there = await asyncio.gather(*map(play_first_moves, players))
    assert (here["seq"], here["result"]) == (there["seq"], there["result"])
    replays = [await node.get(f"/api/matches/{here['match']}") for node in nodes]
    assert replays[0] == replays[1]
    assert replays[1][1]["result"] == here["result"]
    if game == "mankomania":
        assert [e for e in players[0].log if e[0].isupper()][1:] == [
            e for e in players[1].log if e[0].isupper()
        ]


@pytest.mark.parametrize("game", PARTY_GAMES)
async def test_a_party_on_two_nodes_finishes_a_game(nodes, game):
    _, players = await split_table(nodes, game, rounds=2, reveal_seconds=0)
    first, *others = await asyncio.gather(*map(act_in_each_phase, players))
    assert all((each["seq"], each["result"]) == (first["seq"], first["result"]) for each in others)
    here, there = [await node.get(f"/api/matches/{first['match']}") for node in nodes]
    assert here == there and here[1]["result"] == first["result"]


async def test_pictures_cross_between_nodes_in_both_directions(nodes):
    _, players = await split_table(nodes, "sketch", countdown=0)
    for team, drawer, guesser in zip("AB", players[:2], players[2:], strict=True):
        (word,) = await drawer.next("GIVEWORD")
        await drawer.ok("send")
        await drawer.ok(f"{team}CANVAS", len(png()), png())
        assert await guesser.next(f"{team}RECEIVE") == (len(png()), png())
        await guesser.ok(f"{team}answer", word)
    await nodes[0].advance(100)
    for player in players:
        assert await player.next("OUT") == ({"A": 1, "B": 1, "winner": None},)
    picture = (await players[1].sees(lambda v: v["result"]))["state"]["gallery"][0]["pictures"][0]
    async with nodes[1].http.get(picture["url"]) as response:
        assert await response.read() == png()


async def test_lists_codes_and_quick_match_reach_other_nodes(nodes):
    first, second = nodes
    lobby = await second.connect("/lobby")
    public, private = await first.create("uno", seats=3), await first.create("uno", private=True)
    listing = {"room": public, "game": "uno", "phase": "waiting", "seats": 3, "taken": 0}
    assert await second.get("/api/rooms") == (200, {"rooms": [listing]})
    await second.advance(0.5)
    await lobby.until(lambda: ({"rooms": [listing]},) in lobby.all("rooms"))
    assert (await second.get(f"/api/rooms/{private}"))[1]["room"] == private
    assert (await second.get("/api/rooms/12345678"))[0] == 404

    by_door = await second.connect("uno")
    await by_door.ok("RR")
    assert by_door.all("RL") == [(f"{public}-0-3",)]
    assert await by_door.refused("JG", "12345678") == "no_such_room"
    await by_door.ok("JG", public)
    assert await by_door.refused("CG", 2) == "already_seated"
    assert [name for name, _ in by_door.log if name in ("OK", "IN")] == ["IN", "OK", "IN"]
    assert (await second.join("uno", None, "Quick")).view["room"] == public
    local = await second.create("uno")
    assert (await second.join("uno", None, "Local")).view["room"] == local


async def test_a_seat_resumes_from_any_node_and_a_drop_is_seen(nodes):
    _, (ann, bo) = await split_table(nodes, "uno")
    await bo.drop()
    await ann.sees(lambda view: not view["seats"][1]["online"])
    again = await nodes[1].connect("uno")
    await again.ok("room:resume", {"token": ann.token})
    assert again.view["state"] == ann.view["state"]
    assert (await ann.next("ERROR"))[1] == "replaced"
    await ann.ok("room:resume", {"token": ann.token})
    assert (await again.next("ERROR"))[1] == "replaced"
    await nodes[1].eventually(lambda: not nodes[1].server.hub.forwarder.by_id)
    assert nodes[0].server.hub.proxies.by_id == {}


async def test_entering_a_room_on_another_node_leaves_a_finished_one(nodes):
    old, players = await split_table(nodes, "tictactoe", wins=1)
    await asyncio.gather(*map(play_first_moves, players))
    new = await nodes[1].create("tictactoe")
    for n, player in enumerate(players):
        await player.ok("room:join", {"room": new, "name": f"P{n}"})
    await asyncio.gather(*(p.sees(lambda view: view["phase"] == "playing") for p in players))
    await nodes[0].eventually(lambda: old not in nodes[0].server.hub.rooms)
    assert (await play_first_moves_of(players))["room"] == new


async def play_first_moves_of(players):
    return (await asyncio.gather(*map(play_first_moves, players)))[0]


async def test_a_node_that_stops_hands_its_rooms_over(nodes):
    room, (ann, bo) = await split_table(nodes, "uno")
    watcher = await nodes[1].connect("uno")
    await watcher.ok("room:watch", {"room": room})
    await nodes[0].stop()
    await bo.sees(lambda view: not view["seats"][0]["online"])
    back = await nodes[1].connect("uno")
    await back.ok("room:resume", {"token": ann.token})
    result = (await play_first_moves_of([back, bo]))["result"]
    assert (await watcher.sees(lambda view: view["result"]))["result"] == result


async def test_a_name_held_at_a_node_that_stops_is_asked_for_again(nodes):
    room, late = await nodes[0].create("sketch"), await nodes[1].connect("sketch")
    await late.ok("SUBMITNAME", "Late", room)
    await nodes[0].stop()
    await late.until(lambda: len(late.all("SUBMITNAME")) == 2)
    await late.ok("SUBMITNAME", "Late", room)
    assert (await late.ok("SUBMITTEAM", "B"))["room"] == room


async def test_more_rooms_and_seats_than_one_batch_are_all_taken_over(nodes, monkeypatch):
    monkeypatch.setattr(journal, "_ROOMS_AT_ONCE", 2)
    monkeypatch.setattr(forwarding, "REJOINS_AT_ONCE", 3)
    tables = []
    for _ in range(5):
        room = await nodes[0].create("tictactoe", options={"wins": 1})
        tables.append([await nodes[1].join("tictactoe", room, name) for name in ("Ann", "Bo")])
    await nodes[0].stop()
    for players in tables:
        for player in players:
            await player.until(lambda player=player: len(player.all("room:seat")) == 2)
        assert (await play_first_moves_of(players))["result"]


async def test_a_tcp_seat_plays_in_another_nodes_room(redis, serve):
    owner, edge = await serve(redis=redis.url), await serve(redis=redis.url, **UNPACED)
    room, [browser] = await owner.table("uno", 1, seats=2, options={"seed": 5})
    console = await Console.to(edge)
    assert await console.ask("UNORR!") == f"UNORL{room}-1-2!"
    assert await console.ask(f"UNOJG{room}!") == "UNOOK!"
    winner, winners = await asyncio.gather(play_by_frames(console), play_by_views(browser))
    assert winners == [winner]


async def test_a_number_beyond_64_bits_is_a_bad_request_through_another_node(nodes):
    room = await nodes[0].create("uno", seats=3)
    ann, stranger = await nodes[1].join("uno", room, "Ann"), await nodes[1].connect("uno")
    for number in (2**70, -(2**70)):
        assert await ann.refused("room:kick", {"seat": number}) == "bad_request"
        switch = {"game": "tictactoe", "options": {"wins": [number]}}
        assert await ann.refused("room:switch", switch) == "bad_request"
        assert await stranger.refused("room:watch", {"room": number}) == "no_such_room"
    await ann.ok("room:chat", {"text": "Still here"})


async def test_such_a_number_in_a_rooms_options_reaches_another_node(redis, serve, tmp_path):
    source = (Path(__file__).parents[2] / "server/examples/connect_four.py").read_text()
    board = "class Stakes(Options):\n    stake: int = 1\nclass Board(State):\n    options: Stakes"
    source = source.replace("class Board(State):", board)
    source = re.sub(r"rows=\[\[board.*", "rows=[[board.options.stake]],", source)
    (file := tmp_path / "stakes.py").write_text(source.replace("layout=layout,", ""))
    owner, edge = [await serve(redis=redis.url, games=(file,)) for _ in range(2)]
    room = await owner.create("connect4", options={"stake": 2**70})
    ann, _ = [await edge.join("connect4", room, name) for name in ("Ann", "Bo")]
    view = await ann.sees(lambda view: view["phase"] == "playing")
    assert view["state"]["rows"] == [[2**70]]
