import pytest

from tests.rooms.helpers import GAMES, errors, move, names, playing, resume, sync

OWN_EVENTS = {"uno": "PC", "mankomania": "START_GAME", "tictactoe": "BOARD", "sketch": "GIVEWORD"}


@pytest.mark.parametrize("game", GAMES)
async def test_a_token_takes_the_seat_back(night, game, transport):
    room, (ann, bo, *_) = await playing(night, game)
    await night.drop(ann)
    await bo.sees(lambda view: not view["seats"][0]["online"])
    back = await night.connect(game, transport)
    ack = await back.ok("room:resume", {"token": ann.token})
    assert (ack["room"], ack["seat"], ack["token"]) == (room, 1, ann.token)
    for field in ("match", "you", "seats", "state", "legal"):
        assert back.view[field] == ann.view[field]
    assert len(back.all(OWN_EVENTS[game])) == 1
    await bo.sees(lambda view: view["seats"][0]["online"])
    await back.ok(*back.view["legal"][0])


async def test_an_older_connection_is_replaced(night):
    _, (old, bo) = await playing(night, "tictactoe")
    new = await resume(night, "tictactoe", old.token)
    before = await sync(old)
    assert errors(old) == ["replaced"]
    assert await old.refused("room:chat", {"text": "hi"}) == "not_seated"
    await move([new, bo])
    assert await sync(old) == before
    await night.drop(old)
    assert (await sync(bo))["seats"][0]["online"]


async def test_resuming_ones_own_seat_is_a_resync(night):
    _, (ann, _) = await playing(night, "uno")
    await ann.ok("room:resume", {"token": ann.token})
    assert len(ann.all("PC")) == 2
    assert errors(ann) == []


async def test_a_seated_player_cannot_take_a_second_seat(night):
    _, (ann, bo) = await playing(night, "uno")
    assert await ann.refused("room:resume", {"token": bo.token}) == "already_seated"


async def test_a_wrong_token_is_refused(night):
    room, (ann, _) = await playing(night, "uno")
    stranger, lost = await night.connect("uno"), await night.connect("tictactoe")
    for token in ("", "x", room, ann.token[:-1], ann.token + "x", "猫"):
        assert await stranger.refused("room:resume", {"token": token}) == "unknown_token"
    assert await lost.refused("room:resume", {"token": ann.token}) == "unknown_token"


async def test_mankomania_announces_the_new_id(night):
    _, (ann, bo) = await playing(night, "mankomania")
    await night.drop(ann)
    back = await resume(night, "mankomania", ann.token)
    for player in (back, bo):
        assert await player.next("PLAYER_ID") == (ann.id, back.id)
    assert list((await back.next("START_GAME"))[1]) == [back.id, bo.id]


async def test_a_token_from_a_games_own_door_resumes(night):
    room, _ = await night.table("uno", 1, seats=2)
    classic = await night.connect("uno")
    await classic.ok("JG", room)
    await night.drop(classic)
    back = await resume(night, "uno", classic.token)
    assert back.all("PC") == classic.all("PC")
    assert back.view["you"] == 2


@pytest.mark.parametrize("game", ["uno", "mankomania", "tictactoe"])
async def test_leaving_a_board_game_is_final(night, game):
    _, (ann, _) = await playing(night, game)
    await ann.ok("room:leave")
    assert await ann.refused("room:resume", {"token": ann.token}) == "unknown_token"


async def test_a_sketch_leaver_may_return_during_that_match(night):
    _, (ann, bo, cy, _) = await playing(night, "sketch")
    await ann.ok("room:leave")
    await cy.ok("room:leave")
    await bo.sees(lambda view: view["state"]["out"] == [1, 3])
    await ann.ok("room:resume", {"token": ann.token})
    assert (ann.view["state"]["out"], names(ann.view)[0]) == ([3], "P1")
    await night.advance(100)
    assert await cy.refused("room:resume", {"token": cy.token}) == "unknown_token"


async def test_a_made_up_token_does_not_reveal_whether_a_room_exists(night):
    hidden = await night.create("uno", private=True)
    _, (seated,) = await night.table("uno", 1, seats=2)
    for player in (seated, await night.connect("uno")):
        acks = [await player.call("room:resume", {"token": f"{code}.x"}) for code in (hidden, 1)]
        assert acks[0] == acks[1]
