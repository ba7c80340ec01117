import asyncio
import json

import pytest

from tests.rooms.helpers import (
    BOARD_GAMES,
    GAMES,
    X_IN_CORNER,
    finish,
    finished,
    hand_on,
    move,
    names,
    playing,
    png,
    resume,
    sync,
    watch,
)


@pytest.mark.parametrize("game", BOARD_GAMES)
async def test_the_first_legal_move_finishes_the_game_with_one_view_a_move(night, game):
    room, players = await playing(night, game)
    everyone = [*players, await watch(night, game, room)]
    start = (await sync(*everyone))["seq"]
    seen = [len(each.all("room:view")) for each in everyone]
    made = []
    while players[0].view["phase"] == "playing":
        assert players[0].view["result"] is None
        made.append((await move(everyone))["seq"])
    assert made == list(range(start + 1, start + 1 + len(made)))
    result = players[0].view["result"]
    assert result["winners"] in ([1], [2])
    for each, skip in zip(everyone, seen, strict=True):
        assert [view["seq"] for (view,) in each.all("room:view")[skip:]] == made
        view = each.view
        assert (view["result"], view["legal"], view["seconds_left"]) == (result, [], None)


@pytest.mark.parametrize("game", BOARD_GAMES)
async def test_a_person_plays_a_bot_to_the_end(night, game):
    _, (ann,) = await night.table(game, 1, bots=["random"], options={"seed": 2, "bot_delay": 0})
    while (await ann.sees(lambda view: view["legal"] or view["result"]))["legal"]:
        await ann.ok(*ann.view["legal"][0])
    assert ann.view["phase"] == "over"


async def test_the_same_move_sent_twice_at_once_is_made_once(night):
    _, (ann, _) = await playing(night, "tictactoe")
    acks = await asyncio.gather(*(ann.call("BOARD", X_IN_CORNER) for _ in range(2)))
    assert [ack.get("error") for ack in acks] == [None, "not_your_turn"]


async def test_a_seed_fixes_all_chance(night):
    async def history(**options):
        _, players = await playing(night, "uno", **options)
        for _ in range(3):
            await move(players)
        await night.advance(60)
        await sync(players[0])
        return players[0].all("PC") + players[0].all("RI")

    assert await history(seed=7) == await history(seed=7) != await history(seed=8)
    assert await history(seed=None) != await history(seed=None)


async def test_chat_reaches_the_room_and_nobody_else(night):
    room, (ann, bo) = await night.table("uno", 2, seats=3)
    _, (outsider,) = await night.table("uno", 1, seats=2)
    spectator = await watch(night, "uno", room)
    text = "<b>grüß</b> 猫".ljust(500, "!")
    await bo.ok("room:chat", {"text": text})
    assert await bo.refused("room:chat", {"text": text + "!"}) == "too_large"
    assert await bo.refused("room:chat", {"text": " "}) == "bad_request"
    await sync(ann, spectator, outsider)
    for each in (ann, bo, spectator):
        assert each.all("room:chat") == [({"seat": 2, "name": "P2", "text": text},)]
    assert outsider.all("room:chat") == []


async def test_a_game_may_block_chat(night):
    _, (ann, *_) = await playing(night, "sketch")
    assert await ann.refused("room:chat", {"text": "it is a cat"}) == "chat_blocked"
    await night.advance(100)
    await ann.ok("room:chat", {"text": "it was a cat"})


async def test_a_rematch_starts_once_everyone_has_asked(night):
    _, (ann, bo) = await finished(night)
    first = ann.view
    await ann.ok("room:rematch")
    await ann.ok("room:rematch")
    view = await bo.sees(lambda view: view["state"]["rematch"] == [1])
    assert (view["phase"], view["match"]) == ("over", first["match"])
    await bo.ok("RESTART")
    view = await ann.sees(lambda view: view["phase"] == "playing")
    assert view["match"] != first["match"] and view["seq"] > first["seq"]
    assert view["result"] is None
    assert await ann.refused("room:rematch") == "illegal_move"
    await finish([ann, bo])
    assert ann.view["state"]["rematch"] == []


async def test_a_rematch_does_not_wait_long_for_the_offline(night):
    _, (ann, bo) = await finished(night)
    await ann.ok("room:rematch")
    await night.drop(bo)
    await night.advance(29)
    assert (await sync(ann))["phase"] == "over"
    await night.advance(1)
    await ann.sees(lambda view: view["phase"] == "playing")


async def test_a_vote_outlasts_a_restart_without_waiting_for_ever(night):
    _, (ann, _) = await finished(night)
    await ann.ok("room:rematch")
    await night.restart()
    back = await resume(night, "tictactoe", ann.token)
    assert back.view["phase"] == "over"
    await night.advance(30)
    assert (await sync(back))["phase"] == "playing"


async def test_sitting_down_in_a_finished_room_by_a_games_own_door_is_a_vote(night):
    room, (ann, bo) = await playing(night, "uno")
    await bo.ok("room:leave")
    classic = await night.connect("uno")
    await classic.ok("JG", room)
    await ann.ok("room:rematch")
    assert ann.view["phase"] == "playing"
    assert await classic.next("GS") == (f"{room}-2",)


async def test_a_no_clears_the_votes(night):
    _, (ann, bo, cy, _) = await playing(night, "sketch")
    await night.advance(100)
    await ann.ok("room:rematch")
    await bo.ok("RESTART", "YES")
    assert bo.view["state"]["rematch"] == [1, 2]
    await cy.ok("NO")
    assert (cy.view["phase"], cy.view["state"]["rematch"]) == ("over", [])


async def test_a_rematch_with_too_few_left_goes_back_to_waiting(night):
    room, (ann, bo) = await finished(night)
    await bo.ok("room:leave")
    await ann.ok("room:rematch")
    assert (ann.view["phase"], names(ann.view)) == ("waiting", ["P1", None])
    assert (await night.join("tictactoe", room, "Cy")).view["phase"] == "playing"


async def test_a_seat_left_in_a_finished_room_can_be_taken(night):
    room, (ann, bo) = await finished(night)
    match = ann.view["match"]
    await bo.ok("room:leave")
    cy = await night.join("tictactoe", room, "Cy")
    assert (cy.view["you"], cy.view["phase"]) == (2, "over")
    for player in (ann, cy):
        await player.ok("room:rematch")
    assert (cy.view["phase"], names(cy.view)) == ("playing", ["P1", "Cy"])
    assert names((await night.get(f"/api/matches/{match}"))[1]) == ["P1", "P2"]


def heard(player):
    return json.dumps(player.log, default=repr)


@pytest.mark.parametrize("game", GAMES)
async def test_nobody_is_sent_a_seed_or_anothers_token(night, game):
    room, players = await playing(night, game, seed="the-secret-seed")
    spectator = await watch(night, game, room)
    back = await resume(night, game, players[-1].token)
    await move([*players[:-1], back])
    await sync(spectator)
    for each in (*players[:-1], back, spectator):
        assert "the-secret-seed" not in heard(each)
        own = [] if each is spectator else [each.token]
        assert [other.token for other in players if other.token in heard(each)] == own


async def test_nobody_is_sent_another_hand_or_the_deck(night):
    room, players = await playing(night, "uno", 3)
    spectator = await watch(night, "uno", room)
    back = await resume(night, "uno", players[2].token)
    for each in (*players, back, spectator):
        state = each.view["state"]
        known = {*state["hand"], *(event.get("card") for event in state["events"])}
        assert len(state["hand"]) == (0 if each is spectator else 7)
        views = json.dumps([view["state"] for (view,) in each.all("room:view")])
        cards = {f"{colour}-{value}" for colour in "RGBYW" for value in "0123456789SRTCF"}
        assert {card for card in cards - known if f'"{card}"' in views} == set()
        assert set(each.all("PC")) <= {("-".join(state["hand"]),)}
    assert len({tuple(player.view["state"]["hand"]) for player in players}) == 3


async def test_nobody_is_sent_an_unanswered_word_or_its_picture(night):
    # A shorter list would have its answers covered.
    words = "aardvark, zeppelin, xylophone, marzipan, gondola, platypus, origami, tambourine"
    room, players = await playing(night, "sketch", words=words)
    everyone = [*players, await watch(night, "sketch", room)]
    drawer = next(player for player in players if player.view["state"]["word"])
    word = drawer.view["state"]["word"]
    await hand_on(drawer, png())
    await sync(*everyone)
    (guesser,) = (each for each in everyone if each.view["state"]["picture"])
    picture = guesser.view["state"]["picture"]
    assert [each for each in everyone if word in heard(each)] == [drawer]
    assert [each for each in everyone if picture in heard(each)] == [guesser]
    await guesser.ok(guesser.view["legal"][0][0], "no idea")
    await sync(*everyone)
    assert all(word in heard(each) and picture in heard(each) for each in everyone)


@pytest.mark.parametrize("game", GAMES)
async def test_every_refusal_is_acked_and_told_and_changes_nothing(night, game):
    _, (ann, bo, *_) = await playing(night, game)
    before = await sync(bo)
    for error, *event in [
        ("unknown_event", "room:dance"),
        ("unknown_event", "room:view", {}),
        ("bad_request", "room:join"),
        ("bad_request", "room:join", "Ann"),
        ("bad_request", "room:join", {"name": 7}),
        ("bad_request", "room:join", {"name": "Ann", "seat": 2}),
        ("bad_request", "room:resume", {"token": None}),
        ("bad_request", "room:watch", {}),
        ("bad_request", "room:chat", {"text": ["hi"]}),
        ("bad_request", "room:chat", {"text": b"hi"}),
        ("bad_request", "room:chat", {"text": "hi"}, "there"),
        ("bad_request", "room:kick", {"seat": "2"}),
        ("bad_request", "room:leave", 1, 2),
        ("illegal_move", "room:rematch"),
    ]:
        ack = await ann.call(*event)
        ack.pop("reason", None)
        assert ack == {"ok": False, "error": error, "message": ack["message"]}, event
        assert await ann.next("ERROR") == (ack["message"], error)
    assert await sync(bo) == before


async def test_an_unseated_connection_is_told_so(night):
    player = await night.connect("uno")
    for event in ("DC", "room:leave", "room:rematch", "room:start", "room:add_bot"):
        assert await player.refused(event) == "not_seated"
