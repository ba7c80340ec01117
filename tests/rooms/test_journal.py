import asyncio

import pytest

from gamenight.server import Server
from gamenight.settings import CannotStart
from gamenight.storage.journal import StorageError
from tests.rooms.helpers import (
    BOARD_GAMES,
    GAMES,
    X_IN_CORNER,
    commits_held,
    finish,
    finished,
    hand_on,
    move,
    playing,
    png,
    resume,
    sync,
)


async def come_back(night, game, players):
    back = [await resume(night, game, player.token) for player in players]
    await sync(*back)
    return back


async def test_nothing_is_told_before_its_commit(night):
    room, (ann, bo) = await playing(night, "tictactoe")
    spectator, before = await night.connect("tictactoe"), bo.view
    with commits_held(night) as held:
        moving = asyncio.create_task(ann.ok("BOARD", X_IN_CORNER))
        await night.eventually(lambda: held)
        watching = asyncio.create_task(spectator.ok("room:watch", {"room": room}))
        await night.eventually(lambda: night.server.hub.clients[spectator.id].waiting_bytes)
        assert (await sync(bo), bo.all("BOARD")) == (before, [])
        assert (moving.done(), ann.view["seq"], spectator.view) == (False, before["seq"], None)
    await asyncio.gather(moving, watching)
    assert await bo.next("BOARD") == (X_IN_CORNER,)
    assert spectator.view["state"]["cells"] == X_IN_CORNER


async def test_a_failed_commit_changes_nothing(night, monkeypatch, caplog):
    _, players = await playing(night, "uno")
    mover = next(player for player in players if player.view["legal"])
    before, loop = mover.view, asyncio.get_running_loop()
    with monkeypatch.context() as patch:
        patch.setattr(
            night.server.journal,
            "append",
            lambda _, done: loop.call_soon(done, StorageError("full")),
        )
        assert await mover.refused(*before["legal"][0]) == "unavailable"
    caplog.clear()
    await mover.ok("room:resume", {"token": mover.token})
    assert mover.view == before
    assert (await move(players))["seq"] == before["seq"] + 1
    await finish(players)


@pytest.mark.parametrize("game", GAMES)
async def test_a_restart_carries_on(night, game):
    _, players = await playing(night, game)
    for _ in range(1 if game == "sketch" else 4):
        await move(players)
    before = [player.view for player in players]
    await night.restart()
    back = await come_back(night, game, players)
    for player, view in zip(back, before, strict=True):
        assert player.view == {**view, "seq": player.view["seq"]}
        # Mankomania journals each new socket id.
        assert player.view["seq"] == view["seq"] + (len(back) if game == "mankomania" else 0)
    if game in BOARD_GAMES:
        await finish(back)


async def test_a_restart_keeps_the_picture_in_play(night):
    _, players = await playing(night, "sketch")
    await hand_on(players[0], png())
    team, word = (players[0].all(name)[0][-1] for name in ("GIVECATEGORY", "GIVEWORD"))
    await night.restart()
    back = await come_back(night, "sketch", players)
    (guesser,) = (player for player in back if player.view["state"]["picture"])
    assert guesser.all(f"{team}RECEIVE") == [(len(png()), png())]
    await guesser.ok(f"{team}answer", word)
    assert guesser.all("ANSWERCORRECT") == [()]


@pytest.mark.parametrize(("spent", "left"), [(40, 60), (98, 5)])
async def test_a_clock_goes_on_from_the_last_commit_with_at_least_five_seconds(night, spent, left):
    _, players = await playing(night, "sketch")
    await night.advance(spent)
    await players[0].ok("PASS")
    await night.advance(1)
    await night.restart()
    await night.advance(600)
    ann, *_ = await come_back(night, "sketch", players)
    assert ann.view["seconds_left"] == left
    await night.advance(left - 0.5)
    assert (await sync(ann))["phase"] == "playing"
    await night.advance(0.5)
    assert (await sync(ann))["phase"] == "over"


async def test_a_restart_keeps_waiting_and_finished_rooms(night):
    room, (ann,) = await night.table("uno", 1, seats=3, bots=["random"], private=True)
    _, players = await finished(night)
    await players[0].ok("room:rematch")
    await night.restart()
    assert (await resume(night, "uno", ann.token)).view == ann.view
    assert [each["phase"] for each in (await night.get("/api/rooms"))[1]["rooms"]] == ["over"]
    assert (await night.join("uno", room, "Bo")).view["phase"] == "playing"
    first, second = await come_back(night, "tictactoe", players)
    assert first.view == players[0].view
    await second.ok("room:rematch")
    assert second.view["phase"] == "playing"


async def test_a_restart_after_a_rematch_carries_on_with_the_second_match(night):
    _, players = await finished(night)
    for player in players:
        await player.ok("room:rematch")
    await sync(*players)
    await move(players)
    await night.restart()
    assert (await come_back(night, "tictactoe", players))[0].view == players[0].view


async def test_a_bot_on_turn_moves_after_a_restart(night):
    _, (ann,) = await night.table("tictactoe", 1, bots=["random"])
    await ann.ok("BOARD", X_IN_CORNER)
    await night.restart()
    back = await resume(night, "tictactoe", ann.token)
    await night.advance(1)
    assert (await sync(back))["state"]["cells"].count("o") == 1


async def test_a_seeded_match_is_the_same_across_a_restart(night):
    _, steady = await playing(night, "mankomania")
    _, broken = await playing(night, "mankomania")
    for _ in range(12):
        await move(steady)
    for _ in range(6):
        await move(broken)
    await night.restart()
    broken = await come_back(night, "mankomania", broken)
    for _ in range(6):
        await move(broken)
    assert broken[0].view["state"] == steady[0].view["state"]


async def test_tokens_are_not_stored_in_clear(night):
    ann = await night.join("uno", await night.create("uno"), "Annabella")
    await ann.ok("room:switch", {"game": "mankomania"})
    (moved,) = await ann.next("room:moved")
    stored = b"".join(file.read_bytes() for file in night.settings.data.iterdir())
    assert b"Annabella" in stored
    for token in (ann.token, moved["token"]):
        assert token[-16:].encode() not in stored


async def test_a_second_server_on_the_folder_is_refused(night):
    with pytest.raises(CannotStart, match=str(night.settings.data)):
        await Server(night.settings).start()
    await night.create("uno")
