"""Phases, blanks, latecomers, teams, texts and scores in the SDK and its commands."""

import asyncio
import json
import re
import sys
from random import Random

import aiohttp
import pytest

from gamenight.kit import Picture
from gamenight_client import BotFailed, Client, IllegalMove, NotYourTurn, RoomFull, run_bot, sim
from gamenight_client.arena.contest import Contest, play_games
from gamenight_client.games import game_named
from gamenight_client.load.room import Room
from gamenight_client.load.tally import Tally
from gamenight_client.load.target import Target
from gamenight_client.resident import Resident
from gamenight_client.testing import PrivateServer
from tests.rooms.helpers import PARTY_GAMES, act_in_each_phase, png
from tests.support.own_games import SHOW, WEREWOLF, show_with
from tests.support.process import PATIENCE, gamenight

NO_PAUSES = {"reveal_seconds": 0, "bot_delay": 0, "seed": 1}


@pytest.fixture
async def night(serve):
    return await serve(games=(WEREWOLF, SHOW))


@pytest.fixture(scope="module")
def picky(tmp_path_factory):
    """It refuses three guesses in four."""
    return show_with(tmp_path_factory.mktemp("picky"), "picky", "count < face", "count <= 30")


async def command(*arguments):
    done = await asyncio.to_thread(gamenight, *arguments)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    return done.stdout


async def in_phase(client, name):
    while not (client.view.table and client.view.table.phase.name == name):
        await client.next_view()


def test_nobody_cannot_repeat_a_move_in_a_simulation():
    game = sim.new_game(WEREWOLF, 5, seed=1)
    game.play(game.awaited[0], move := game.view(game.awaited[0]).legal[0])
    with pytest.raises(NotYourTurn):
        game.play(None, move)


def test_a_simulation_fills_blanks_seats_a_latecomer_and_gives_scores():
    game, luck = sim.new_game(SHOW, 2, seed=1), Random(1)
    with pytest.raises(IllegalMove, match="cannot be empty"):
        game.play(1, game.view(1).legal[0])
    assert (game.join(), game.awaited) == (3, [1, 2])
    with pytest.raises(NotYourTurn):
        game.random_move(3)
    while game.winners is None:
        game.play(game.awaited[0], game.random_move(game.awaited[0], luck))
    assert sum(game.scores) == 3 * 110
    assert all(each.png.startswith(b"\x89PNG") for each in game.view(0).pictures.values())
    assert len(game.view(0).pictures) == 3
    with pytest.raises(RoomFull):
        sim.new_game(WEREWOLF, 5).join()


async def test_remote_bots_try_again_and_get_the_pictures_that_they_drew(serve, picky):
    night = await serve(games=(picky,))
    room = await night.create("picky", seats=3, options=NO_PAUSES)
    seen = {}

    def painter(view):
        seen.update(view.pictures)
        [move, *_] = view.legal
        values = {"write": ["Mine"], "draw": [Picture(png=png("red"))], "guess": [40, 1]}
        return type(move)(*values[view.phase]) if view.phase in values else move

    bots = (run_bot(picky, bot, night.url, room=room) for bot in (painter, "random", "random"))
    [own], *_ = await asyncio.gather(*bots)
    _, match = await night.get(f"/api/matches/{own.match}")
    assert min(match["result"]["scores"]) >= 100
    assert seen[own.seat].png == png("red") and all(each.png for each in seen.values())


@pytest.mark.parametrize("game", PARTY_GAMES)
async def test_a_remote_bot_plays_a_built_in_party_game(night, game):
    options, bot = NO_PAUSES | {"rounds": 3}, game_named(game).best_bot
    room = await night.create(game, seats=3, bots=[bot, bot], options=options)
    [result] = await run_bot(game, bot, night.url, room=room)
    _, match = await night.get(f"/api/matches/{result.match}")
    assert match["result"]["winners"] == result.winners
    if game == "telephone":
        chains = match["steps"][-1]["state"]["chains"]
        assert [len(chain) for chain in chains] == [3, 3, 3]


async def test_a_bot_plays_on_when_its_picture_is_hidden_before_it_is_fetched(night, monkeypatch):
    room, (host,) = await night.table("telephone", 1, seats=3, bots=["random"], options=NO_PAUSES)
    fetch, hidden = Client.fetch, []

    async def too_late(client, path):
        hidden.append(await host.ok("room:hide", {"picture": path}))
        return await fetch(client, path)

    monkeypatch.setattr(Client, "fetch", too_late)
    bot = run_bot("telephone", "smart", night.url, room=room)
    [result], view = await asyncio.gather(bot, act_in_each_phase(host))
    assert hidden and result.match == view["match"]


async def test_a_resident_plays_on_when_its_picture_is_hidden(night, monkeypatch):
    said, hidden, with_pictures = [], [], Resident._with_pictures
    bot = game_named("telephone").bots["smart"]
    resident = asyncio.create_task(Resident("telephone", bot, "R", night.url, said.append).run())
    await night.eventually(lambda: said)
    _, (host,) = await night.table("telephone", 1, seats=3, bots=["R", "R"], options=NO_PAUSES)

    async def too_late(self, view):
        if view.handed and view.handed.picture and view.handed.picture.url:
            hidden.append(await host.ok("room:hide", {"picture": view.handed.picture.url}))
        return await with_pictures(self, view)

    monkeypatch.setattr(Resident, "_with_pictures", too_late)
    await act_in_each_phase(host)
    resident.cancel()
    assert hidden and said[1:] == []


async def test_an_authors_bot_is_told_why_its_filling_was_refused(night):
    room = await night.create("show", seats=2, bots=["random"], options=NO_PAUSES)
    with pytest.raises(BotFailed, match="length <= 80"):
        await run_bot(SHOW, lambda view: type(view.legal[0])("x" * 81), night.url, room=room)


@pytest.mark.parametrize("bot", ["random", "looks"])
async def test_a_resident_fills_blanks_until_the_rules_take_one(serve, picky, bot):
    file = picky if bot == "random" else SHOW
    night, game, said = await serve(games=(file,)), game_named(file), []
    resident = asyncio.create_task(
        Resident(file, game.bots[bot], "R", night.url, said.append).run()
    )
    await night.eventually(lambda: said)
    room = await night.create(game.id, seats=4, bots=["R"] * 3, options=NO_PAUSES)
    [result] = await run_bot(file, "random", night.url, room=room)
    resident.cancel()
    state = (await night.get(f"/api/matches/{result.match}"))[1]["steps"][-1]["state"]
    assert (said[1:], len(state["pictures"]), len(state["votes"])) == ([], 4, 4)


async def test_a_bot_that_is_host_ends_a_pause_with_no_clock(serve, tmp_path):
    file = show_with(tmp_path, "unhurried", "seconds=stage.options.reveal_seconds", "seconds=None")
    night = await serve(games=(file,))
    room = await night.create("unhurried", seats=2, bots=["random"], options={"bot_delay": 0})
    [result] = await run_bot(file, "random", night.url, room=room)
    assert result.winners


async def test_a_client_ends_a_pause_and_a_screen_keeps_its_language(night):
    async with Client(SHOW, night.url) as ann, Client(SHOW, night.url) as screen:
        room = await ann.create_room(seats=2, bots=["random"], options={"bot_delay": 0})
        await ann.join("Ann", room, language="de")
        await screen.watch(room, language="de", big_screen=True)
        with pytest.raises(IllegalMove, match="no pause"):
            await ann.end_pause()
        for each in (ann, screen):
            each._connection.drop()
        await screen.emit("room:ping")
        await ann.emit("write", "Ein Satz")
        await in_phase(ann, "reveal")
        assert ann.view.pause
        await ann.end_pause()
        await in_phase(screen, "draw")
        assert (ann.view.pause, ann.view.table.log) == (None, ["1 Runde ist vorbei."])
        assert "Handys" in screen.view.table.areas[-1].title


async def test_a_client_chooses_its_team(serve, tmp_path):
    teams = 'teams=kit.Teams("Red", "Blue"),'
    file = show_with(tmp_path, "sides", "late_joins=True,", teams)
    async with Client(file, (await serve(games=(file,))).url) as client:
        await client.join("Ann", await client.create_room(seats=4), "Red")
        await client.choose_team("Blue")
        assert client.view.seats[client.view.you - 1].team == "Blue"


@pytest.mark.parametrize(
    ("game", "bots"),
    [
        (SHOW, ("looks", "random")),
        (WEREWOLF, ("random",) * 7),
        ("telephone", ("smart", "random", "random")),
        ("quips", ("silly", "random", "random")),
        ("quiz", ("smart", "random")),
    ],
)
def test_the_arena_plays_with_no_fault(game, bots):
    outcomes = play_games(Contest(str(game), bots, 0), range(1, 7))
    assert [each.faults for each in outcomes] == [[]] * 6


def test_in_the_arena_only_random_may_try_again(picky):
    [outcome] = play_games(Contest(str(picky), ("random", "random", "looks"), 0), range(1, 2))
    [fault] = outcome.faults
    assert fault.bot == 2 and "Too few." in fault.text


@pytest.mark.slow
async def test_a_saved_match_replays_with_its_log_pictures_and_scores(tmp_path):
    play_games(Contest(str(SHOW), ("looks", "random"), 0, tmp_path), range(1, 2))
    shown = await command("replay", tmp_path / "game-1.json", "--game", SHOW, "--language=de-AT")
    assert shown.count("2 Runden sind vorbei.") == 1
    assert (
        set(re.findall(r"Picture: (\S+)", shown)) == set(map(str, tmp_path.glob("*.png"))) != set()
    )
    assert re.search(r"1\. \w+ \d: 110\n1\. \w+ \d: 110\n.* won\.\n$", shown)


@pytest.mark.slow
async def test_a_latecomer_is_in_a_replay_from_when_they_came(night):
    room, (ann, _) = await night.table("show", 2)
    await night.advance(20)
    await night.join("show", room, "Cy")
    await night.advance(80)
    match = (await ann.sees(lambda view: view["result"]))["match"]
    shown = await command("replay", f"{night.url}/?match={match}", "--game", SHOW, "--seat=3")
    before, after = shown.split("You join.")
    assert "Cy" not in before and "Cy (you)" in after and "Seat 4" not in after


BY_LINES = """
import base64, json, sys
for line in sys.stdin:
    view = json.loads(line)
    pngs = [base64.b64decode(each["png"]) for each in view["pictures"].values()]
    assert view["phase"] != "vote" or PNG in pngs
    blanks = {
        "write": {"text": "Mine"},
        "draw": {"picture": {"png": base64.b64encode(PNG).decode()}},
        "guess": {"count": 40, "face": 1},
    }
    print(json.dumps(view["legal"][0] | blanks.get(view["phase"], {})), flush=True)
"""


@pytest.mark.slow
async def test_a_tournament_has_blanks_and_pictures_in_both_directions(picky, tmp_path):
    (bot := tmp_path / "lines.py").write_text(f"PNG = {png('red')!r}{BY_LINES}")
    flags = ("--games=2", "--jobs=1", "--json", "--move-seconds=20")
    report = tmp_path / "report.html"
    bots = ("random", f"cmd:{sys.executable} {bot}")
    done = await asyncio.to_thread(
        gamenight, "tournament", picky, *bots, *flags, "--report", report
    )
    assert (done.returncode, done.stderr.split()[:2]) == (0, ["The", "report"]), done.stderr
    assert [each["faults"] for each in json.loads(done.stdout)["bots"]] == [0, 0]
    assert "iVBORw0KGgo" in report.read_text() and "4 rounds are over." in report.read_text()


@pytest.mark.parametrize("game", ["picky", "werewolf"])
async def test_load_fills_blanks_and_ends_pauses(serve, picky, game):
    file = picky if game == "picky" else WEREWOLF
    night = await serve(games=(file,))
    async with aiohttp.ClientSession() as http:
        room = Room(Target(http, night.url, None), game_named(file), tally := Tally())
        await room.open()
        while not tally.matches:
            await room._step()
        await room.leave()
    assert tally.moves > 10 and not tally.errors


@pytest.mark.slow
def test_a_test_room_has_opponents_that_fill_blanks_and_a_host_that_ends_pauses():
    script = [["write", "Theirs"], ["draw", png("red")], ["guess", 3, 2], ["vote", 2]]
    with PrivateServer("--game", SHOW, timeout=PATIENCE) as server:
        room = server.open_room(SHOW, seat=2, opponents=[script], options={"reveal_seconds": 600})
        ann = room.join("Ann", language="de")
        for event in [["write", "Mine"], ["draw", png("blue")], ["guess", 1, 1], ["vote", 1]]:
            ann.emit(*event)
            room.end_pause()
        assert len(room.result().scores) == 2
        room.wait_for("room:view", ann, where=lambda view: view.result)
        assert ann.view.state.lines == {1: "Theirs", 2: "Mine"}
        assert ann.view.table.log[-1] == "4 Runden sind vorbei."
