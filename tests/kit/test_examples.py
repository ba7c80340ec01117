"""The examples as a host gets them, a file and an installed package, played over real sockets."""

import json
import subprocess
import sys
from collections import Counter
from itertools import chain
from random import Random
from urllib.request import Request, urlopen

import pytest

from gamenight.kit import NOBODY, Begin, Refused, check_game
from gamenight_client.sim import new_game
from tests.kit.sources import CONNECT_FOUR, HIGH_WATER, run
from tests.support.player import Player
from tests.support.process import environment, serving


async def play_first_legal(players):
    """Until the match is over. Gives the last view."""
    seq = max(
        [(await each.sees(lambda view: view["phase"] != "waiting"))["seq"] for each in players]
    )
    while True:
        views = [await each.sees(lambda view, seq=seq: view["seq"] >= seq) for each in players]
        if views[0]["result"]:
            return views[0]
        mover = next(each for each in players if each.view["legal"])
        seq = (await mover.ok(*mover.view["legal"][0]))["seq"]


def started(file, seats):
    module = run(file.read_text())
    state = module.GAME.new_state(module.GAME.options(), seats)
    module.GAME.play(state, NOBODY, Begin([]), Random(0))
    return module, state


async def test_connect_four_is_hosted_and_survives_a_restart(serve):
    night = await serve(games=(CONNECT_FOUR,))
    room = await night.create("connect4")
    players = [await night.join("/connect4", room, name) for name in ("P1", "P2")]
    assert await players[1].refused("drop", 1) == "not_your_turn"
    assert await players[0].refused("drop", 8) == "illegal_move"
    assert await players[0].refused("drop", "1") == "bad_request"
    await players[0].ok("drop", 1)

    tokens = [player.token for player in players]
    await night.restart()
    players = [await night.connect("/connect4") for _ in tokens]
    for player, token in zip(players, tokens, strict=True):
        await player.ok("room:resume", {"token": token})
    view = await play_first_legal(players)
    assert view["result"]["winners"] == [1]
    assert view["state"]["rows"][-1] == [1, 1, 1, 1, 0, 0, 0]


@pytest.mark.parametrize(
    ("columns", "winners"),
    [
        ("1122334", [1]),
        ("12121232", [2]),
        ("12234334474", [1]),
        ("76654554414", [1]),
        ("121212212121343434434343565656656565777777", []),
    ],
    ids=["across", "up", "rising", "falling", "draw"],
)
def test_connect_four_ends_by_its_rules(columns, winners):
    module, board = started(CONNECT_FOUR, 2)
    for column in columns:
        module.GAME.play(board, board.turn, module.Drop(int(column)), Random(0))
    assert board.winners == winners


@pytest.mark.parametrize(("columns", "best"), [("12121", 1), ("121212", 1), ("1212327", 2)])
def test_connect_fours_bot_wins_before_it_blocks(columns, best):
    module, board = started(CONNECT_FOUR, 2)
    for column in columns:
        module.GAME.play(board, board.turn, module.Drop(int(column)), Random(0))
    assert module.smart(module.GAME.view(board, board.turn), Random(0), {}).column == best


@pytest.mark.parametrize("rounds", [1, 9])
def test_high_water_conforms_at_the_ends_of_its_option(rounds):
    game = run((HIGH_WATER / "high_water.py").read_text()).GAME
    check_game(game, matches=4, options={"rounds": rounds})


def test_high_water_hides_hands_and_houses():
    module, shore = started(HIGH_WATER / "high_water.py", 3)
    game = module.GAME
    game.play(shore, 3, game.view(shore, 3).legal[0], Random(0))
    before = [game.view(shore, seat) for seat in (NOBODY, 1, 2)]
    shore.hands[3], shore.built[3] = [99] * 5, 99
    assert [game.view(shore, seat) for seat in (NOBODY, 1, 2)] == before


@pytest.mark.parametrize("seats", [2, 4])
def test_high_waters_sample_gives_each_view_to_the_end_and_deals_from_one_deck(seats):
    module = run((HIGH_WATER / "high_water.py").read_text())
    match = new_game(module.GAME, seats, {"rounds": 9}, seed=1)
    while match.winners is None:
        match.play(seat := match.awaited[-1], match.view(seat).legal[0])
        for seat in range(1, seats + 1):
            shore = module.sample(view := match.view(seat), (), Random(seat))
            assert (module.GAME.view(shore, seat), shore.winners) == (view, match.winners)
            cards = Counter(chain(*shore.hands.values(), shore.built.values()))
            assert cards <= Counter(module.DECK)


def test_an_overridden_awaited_need_not_mind_the_end():
    module, shore = started(HIGH_WATER / "high_water.py", 2)
    move = module.GAME.view(shore, 1).legal[0]
    shore.winners = [2]
    assert module.GAME.view(shore, 1).legal == []
    with pytest.raises(Refused, match="over"):
        module.GAME.play(shore, 1, move, Random(0))


@pytest.mark.slow
async def test_high_water_is_installed_tested_listed_and_played(tmp_path):
    installed = {"PYTHONPATH": tmp_path / "site"}
    offline = ["--no-index", "--no-build-isolation", "--disable-pip-version-check"]
    for command in (
        ["pip", "install", *offline, "--target", tmp_path / "site", HIGH_WATER],
        ["pytest", "-p", "no:cacheprovider", HIGH_WATER],
    ):
        env = environment(installed | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": 1})
        done = subprocess.run([sys.executable, "-m", *command], env=env, capture_output=True)
        assert done.returncode == 0, (done.stdout + done.stderr).decode()

    with serving("--data", tmp_path / "data", env=installed) as server:
        games = json.load(urlopen(f"{server.url}/api/games"))["games"]
        [listed] = [game for game in games if game["id"] == "high_water"]
        assert (listed["title"], listed["seats"]) == ("High Water", [2, 3, 4])
        assert (listed["options"]["rounds"], listed["bots"]) == (6, ["random", "careful", "search"])

        body = json.dumps({"game": "high_water", "seats": 3, "options": {"rounds": 3}}).encode()
        room = json.load(urlopen(Request(f"{server.url}/api/rooms", body)))["room"]
        players = [await Player(listed["namespace"]).connect(server.url) for _ in range(3)]
        for seat, player in enumerate(players, 1):
            await player.ok("room:join", {"room": room, "name": f"P{seat}"})
        for player in players:
            view = await player.sees(lambda view: view["legal"])
            assert len(view["state"]["hand"]) == 3
        await players[2].ok("room:leave")
        view = await play_first_legal(players[:2])
        assert view["state"]["hand"] == []
        assert view["result"]["winners"] in ([1], [2], [1, 2])
        for player in players:
            await player.drop()
