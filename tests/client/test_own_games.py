"""A game that is not built in, in the SDK and in the commands that talk to a server."""

import asyncio
import json
import subprocess
import sys

import pytest

from gamenight_client import Client, GameNightError, run_bot
from gamenight_client.runner import play
from tests.support.own_games import CONNECT_FOUR, OWN_GAMES, SEALED_CARDS, changed, installed
from tests.support.process import PATIENCE, gamenight

QUICK = {"bot_delay": 0, "seed": 1}


@pytest.fixture
async def night(serve):
    return await serve(games=tuple(OWN_GAMES.values()))


async def command(*arguments, env=None):
    return await asyncio.to_thread(gamenight, *arguments, env=env)


@pytest.mark.parametrize("game", OWN_GAMES)
async def test_two_bots_play_a_file_and_a_rematch(night, game):
    room = await night.create(game, seats=2, options=QUICK)
    one, other = await asyncio.gather(
        run_bot(OWN_GAMES[game], lambda view: view.legal[0], night.url, room=room, matches=2),
        run_bot(str(OWN_GAMES[game]), "random", night.url, room=room, matches=2),
    )
    assert len(one) == 2
    assert [(it.match, it.winners) for it in one] == [(it.match, it.winners) for it in other]


async def test_views_have_the_files_own_types_and_a_table(night):
    async with Client(SEALED_CARDS, night.url) as client:
        view = await client.join("Ann", await client.create_room(seats=2, bots=["lowest"]))
    assert client.game == "sealed_cards"
    assert (view.state.tricks, view.state.sealed) == ({1: 0, 2: 0}, frozenset())
    assert view.table.prompt == "Seal a card"


async def test_a_match_that_ended_before_the_bot_sat_down_is_not_its_own(night):
    room, (ann, ben) = await night.table("uno", 2)
    await ben.ok("room:leave")
    earlier = (await ann.sees(lambda view: view["result"]))["match"]
    async with Client("uno", night.url) as client:
        assert (await client.join("Bot", room)).match == earlier
        playing = asyncio.create_task(play(client, client.rules.bots["random"], 1))
        await ann.ok("room:rematch")
        await ann.sees(lambda view: view["match"] != earlier)
        await ann.ok("room:leave")
        [result] = await playing
    assert result.match != earlier and result.won


async def test_a_switch_to_an_unknown_game_is_an_error(night):
    room, (host,) = await night.table("uno", 1, seats=3)
    bot = asyncio.create_task(run_bot("uno", "random", night.url, room=room))
    await host.sees(lambda view: view["seats"][1]["name"])
    await host.ok("room:switch", {"game": "connect4"})
    with pytest.raises(GameNightError, match="'connect4', a game that this client does not know"):
        await bot


async def test_a_client_follows_a_switch_back_to_its_file(night):
    async with Client(SEALED_CARDS, night.url) as client:
        await client.join("Ann")
        for game in ("uno", "sealed_cards"):
            await client.emit("room:switch", {"game": game})
            while (await client.next_view()).game != game:
                pass


async def test_another_version_of_the_game_is_an_error(night, tmp_path):
    file = changed(tmp_path, "    sealed: frozenset[Seat]\n", "    hidden: frozenset[Seat]\n")
    room = await night.create("sealed_cards", seats=2, bots=["random"])
    with pytest.raises(GameNightError, match=r"`hidden`.* same version"):
        await run_bot(file, "random", night.url, room=room)


async def test_a_server_without_the_game_says_so(serve):
    url = (await serve()).url
    for arguments in (("bot", CONNECT_FOUR, "random"), ("load", "--game", CONNECT_FOUR)):
        done = await command(*arguments, "--url", url)
        [line] = done.stderr.splitlines()
        assert done.returncode == 1 and "does not host 'connect4'" in line


@pytest.mark.parametrize("game", OWN_GAMES)
async def test_load_plays_a_file(night, game):
    flags = ("--rooms", 1, "--seconds", 1, "--rate", 0, "--json")
    report = json.loads(
        (await command("load", night.url, "--game", OWN_GAMES[game], *flags)).stdout
    )
    assert (report["game"], report["errors"]) == (game, {})
    assert report["moves"] > 0


async def test_the_match_of_a_bot_replays_from_the_server(night):
    room = await night.create("connect4", bots=["random"], options=QUICK)
    live = await command("bot", CONNECT_FOUR, "random", "--url", night.url, "--room", room)
    assert (live.returncode, live.stderr) == (0, "")
    replay = await command("replay", live.stdout.split()[-1], "--game", CONNECT_FOUR)
    assert "random drops in column" in replay.stdout and replay.stdout.endswith("won.\n")


async def test_an_installed_game_is_there_by_its_id(night, tmp_path):
    env = installed(tmp_path, SEALED_CARDS)
    room = await night.create("sealed_cards", seats=2, bots=["random"], options=QUICK)
    flags = ("--games", 1, "--save", tmp_path)
    for arguments, said in [
        (("bot", "sealed_cards", "lowest", "--url", night.url, "--room", room), "?match="),
        (("arena", "sealed_cards", "lowest", "random", *flags), "Sealed Cards, seed 0"),
        (("replay", tmp_path / "game-1.json"), "Last trick"),
    ]:
        done = await command(*arguments, env=env)
        assert (done.returncode, done.stderr) == (0, "")
        assert said in done.stdout


COMMANDS = [
    "arena FILE random random",
    "bot FILE random",
    "play FILE",
    "check FILE -- true",
    "load --game FILE",
    "replay game-1.json --game FILE",
    "schema --game FILE",
]


def complaint(line, file, env=None):
    done = gamenight(*(file if word == "FILE" else word for word in line.split()), env=env)
    assert (done.returncode, done.stdout) == (1, "")
    [said] = done.stderr.splitlines()
    return said


@pytest.mark.parametrize("line", COMMANDS)
def test_a_file_that_does_not_load_is_one_line(tmp_path, line):
    file = changed(tmp_path, "ROUNDS = 3", "ROUNDS = three")
    assert f"{file}, line 6: NameError" in complaint(line, file)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [("GAME = ", "OTHER = ", "no GAME"), ('id="sealed_cards"', 'id="uno"', "in use by UNO")],
)
def test_a_file_without_a_game_of_its_own_is_one_line(tmp_path, old, new, said):
    file = changed(tmp_path, old, new)
    line = complaint(COMMANDS[0], file)
    assert str(file) in line and said in line


def test_a_broken_installed_game_is_one_line(tmp_path):
    env = installed(tmp_path, changed(tmp_path, "ROUNDS = 3", "ROUNDS = three"))
    assert "game.py, line 6: NameError" in complaint("check FILE -- true", "uno", env)


IMPORTS = """
import sys, gamenight_client
from gamenight_client import mankomania, quips, quiz, sketch, telephone, tictactoe, uno
gamenight_client.Client("sketch")
print(*sys.modules)
"""


def test_the_sdk_loads_nothing_of_the_server():
    printed = subprocess.check_output([sys.executable, "-c", IMPORTS], text=True, timeout=PATIENCE)
    modules = printed.split()
    ours = {name.split(".")[1] for name in modules if name.startswith("gamenight.")}
    assert ours == {"kit", "engine", "adapters", "games"}
    assert "PIL" not in modules
