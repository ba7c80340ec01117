"""Private stays private: from a replay's reader, a removed person, a spectator and a resident."""

import json

import pytest

from tests.rooms.helpers import (
    BOARD_GAMES,
    arrive,
    finish,
    hand_on,
    move,
    party,
    png,
    resume,
    sync,
    watch,
)
from tests.support.own_games import CONNECT_FOUR
from tests.support.programs import ROOT
from tests.support.residents import SECRET, answer, own_turn, register

WORDS = [f"secret{letter * 3}" for letter in "abcdefghijkl"]


async def replay(night, view):
    status, match = await night.get(f"/api/matches/{view['match']}?seat=1")
    assert status == 200
    return match


@pytest.mark.parametrize("game", BOARD_GAMES)
@pytest.mark.parametrize("private", [True, False])
async def test_a_replay_names_its_room_only_if_that_is_public(night, game, private):
    options = {"seed": 1} | {"tictactoe": {"wins": 1}, "mankomania": {"money": 200_000}}.get(
        game, {}
    )
    room, players = await night.table(game, 2, private=private, options=options)
    await sync(*players)
    await finish(players)
    match = await replay(night, players[0].view)
    assert (match["room"], room in json.dumps(match)) == (None if private else room, not private)
    assert options.items() - match["options"].items() == {("seed", 1)}


async def test_a_replay_does_not_name_a_locked_room(night):
    room, people = await party(night, "tictactoe", 2)
    await people[0].ok("room:start")
    await people[0].ok("room:lock", {"locked": True})
    await finish(people)
    assert room not in json.dumps(await replay(night, people[0].view))


async def test_a_replay_holds_only_the_words_that_its_match_dealt(night):
    _, (ann, bo) = await party(night, "sketch", 2, seats=2, words=WORDS, seconds=5)
    for _ in range(2):
        await ann.ok("room:start")
        await sync(ann, bo)
        dealt = ann.view["state"]["word"] or bo.view["state"]["word"]
        await night.advance(5)
        text = json.dumps(await replay(night, await sync(ann)))
        assert [word for word in WORDS if word in text] == [dealt]


async def test_a_replay_holds_neither_chat_nor_an_added_games_options(serve):
    [file] = (ROOT / "server/examples/high-water").glob("high_water.py")
    night = await serve(games=(file,))
    _, people = await party(night, "high_water", 3, seats=3, rounds=1)
    await people[0].ok("room:chat", {"text": "Before it"})
    await people[0].ok("room:start")
    await people[1].ok("room:chat", {"text": "During it"})
    await sync(*people)
    await finish(people)
    assert "rounds" not in (await replay(night, people[0].view))["options"]
    stored = await night.server.journal.match(people[0].view["match"])
    assert b"Before it" not in stored and b"During it" not in stored


def heard(client):
    earlier = [line for (lines,) in client.all("room:chat_so_far") for line in lines]
    return [line["text"] for line in earlier + [line for (line,) in client.all("room:chat")]]


async def test_a_locked_room_keeps_its_chat_from_spectators_and_counts_them(night):
    room, (ann, bo) = await party(night, "uno", 2)
    early = await watch(night, "uno", room)
    await ann.ok("room:chat", {"text": "Open"})
    await ann.ok("room:lock", {"locked": True})
    await ann.ok("room:chat", {"text": "Locked"})
    late = await watch(night, "uno", room)
    await bo.ok("room:chat", {"text": "Still locked"})
    await sync(ann, early, late)
    assert (heard(early), heard(late), len(heard(ann))) == (["Open"], [], 3)
    assert (late.view["room"], ann.party["watching"]) == (room, 2)
    await late.ok("room:leave")
    await night.drop(early)
    await sync(ann)
    assert ann.party["watching"] == 0


async def test_somebody_removed_can_watch_but_hears_no_chat(night):
    room, (ann, _) = await party(night, "uno", 2)
    screen, other_tab = await watch(night, "uno", room), await night.connect("uno")
    await other_tab.ok("room:watch", {"room": room, "device": "phone of P2"})
    await ann.ok("room:kick", {"name": "P2"})
    await ann.ok("room:chat", {"text": "At last"})
    same_phone, friend = await night.connect("uno"), await night.connect("uno")
    await same_phone.ok("room:watch", {"room": room, "device": "phone of P2"})
    await friend.ok("room:watch", {"room": room, "device": "another phone"})
    nameless = await watch(night, "uno", room)
    await ann.ok("room:chat", {"text": "Peace"})
    watchers = (screen, friend, other_tab, same_phone, nameless)
    await sync(*watchers)
    assert list(map(heard, watchers)) == [["At last", "Peace"]] * 2 + [[]] * 3
    assert same_phone.view["room"] == room


async def left_relay_sketch(night):
    room, people = await party(night, "sketch", 3, seats=3)
    await people[0].ok("room:start")
    await hand_on(people[0], png())
    await people[1].ok("room:leave")
    return room, people[0], people[1].token


@pytest.mark.parametrize("name", ["P2", "Another name"])
@pytest.mark.parametrize("locked", [True, False])
async def test_an_earlier_token_does_not_undo_a_removal(night, name, locked):
    room, ann, first_token = await left_relay_sketch(night)
    await arrive(night, "sketch", room, name, device="phone of P2")
    await ann.ok("room:mute", {"name": name})
    await ann.ok("room:kick", {"name": name})
    await ann.ok("room:lock", {"locked": locked})
    await night.restart()
    again = await night.connect("sketch")
    assert await again.refused("room:resume", {"token": first_token}) == "kicked"
    assert again.view is None


async def test_an_earlier_token_undoes_neither_a_muting_nor_a_lock(night):
    room, ann, first_token = await left_relay_sketch(night)
    back = await arrive(night, "sketch", room, "P2")
    await ann.ok("room:mute", {"name": "P2"})
    await back.ok("room:leave")
    await ann.ok("room:lock", {"locked": True})
    assert await back.refused("room:resume", {"token": first_token}) == "room_full"
    await ann.ok("room:lock", {"locked": False})
    await back.ok("room:resume", {"token": first_token})
    assert [each["muted"] for each in back.party["members"] if each["name"] == "P2"] == [True]


async def test_a_second_name_on_a_muted_device_is_muted(night):
    room, (ann, _) = await party(night, "uno", 2)
    await ann.ok("room:mute", {"name": "P2"})
    twin = await arrive(night, "uno", room, "Twin", device="phone of P2")
    assert await twin.refused("room:chat", {"text": "Hello"}) == "chat_blocked"


async def test_a_resident_needs_the_password(serve):
    night, request = await serve(password="sesame"), {"name": "Ada", "secret": SECRET}
    for auth in (None, {"password": "wrong"}):
        stranger = await night.connect("uno", auth=auth)
        assert await stranger.refused("resident:register", request) == "forbidden"
    await (await night.connect("uno", auth={"password": "sesame"})).ok("resident:register", request)


@pytest.mark.parametrize("store", ["sqlite", "redis"])
async def test_a_seat_stays_with_the_secret_that_it_was_given_to(serve, request, store):
    url = request.getfixturevalue("redis").url if store == "redis" else None
    night = await serve(games=(CONNECT_FOUR,), redis=url)
    author = await register(night, "connect4")
    options = {"bot_delay": 0, "seed": 1}
    room, (ann,) = await night.table("connect4", 1, bots=["Ada"], private=True, options=options)
    await move([ann])
    assert room not in json.dumps(await answer(author))
    await own_turn(ann)
    await author.ok("resident:leave")

    await night.restart()
    stranger = await register(night, "connect4", secret="the secret of a stranger")
    ann = await resume(night, "connect4", ann.token)
    await ann.ok("drop", 2)
    assert (await own_turn(ann))["stand_ins"] == [{"seat": 2, "cause": "offline"}]
    await stranger.ok("resident:leave")
    assert stranger.all("resident:ask") == []

    mended = await register(night, "connect4")
    await ann.ok("drop", 3)
    assert (await answer(mended))["seat"] == 2
