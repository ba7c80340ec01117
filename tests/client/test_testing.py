"""`gamenight_client.testing` and the pytest plugin."""

import asyncio
import re
import subprocess
import sys
import threading
import tomllib

import pytest

from gamenight_client import Client, GameNightError, IllegalMove, Refused
from gamenight_client.testing import PrivateServer
from gamenight_client.uno import Play
from tests.support.docs import split_at
from tests.support.own_games import CONNECT_FOUR
from tests.support.process import PATIENCE, environment
from tests.support.programs import ROOT

pytestmark = pytest.mark.slow

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
[PLUGIN] = PROJECT["entry-points"]["pytest11"].values()
POSITION = {"hands": [["R-5", "R-6", "R-7"], ["R-1", "B-2", "B-3"]], "top": "R-3"}
FAILING = """
def test_that_fails(gamenight_room):
    room = gamenight_room("uno", position=POSITION, opponents=[[]])
    room.join("Ann").emit("SWAP", 2)
"""


@pytest.fixture(scope="module")
def server():
    with PrivateServer("--game", CONNECT_FOUR, timeout=PATIENCE) as server:
        yield server


def first_move(view):
    return view.legal[0]


def test_the_docs_example_passes_and_a_failure_shows_the_room_and_leaves_nothing(tmp_path):
    page, _ = split_at("clients/testing.md", "Set positions")
    [example] = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    (tmp_path / "test_mine.py").write_text(example + FAILING)
    (temporary := tmp_path / "tmp").mkdir()
    variables = {"TMPDIR": temporary, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": 1, "GAMENIGHT_DATA": "x"}
    plugins = ["-p", PLUGIN, "-p", "pytest_asyncio.plugin"]
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "--tb=short", *plugins],
        cwd=tmp_path,
        env=environment(variables),
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )
    assert "1 failed, 2 passed in" in run.stdout, run.stdout + run.stderr
    assert re.search(r"Game Night room \d+ -+\nRefused: seat 1: SWAP\(2\)", run.stdout)
    assert list(temporary.iterdir()) == []


def test_the_plugin_loads_nothing_of_weight():
    before = "import sys, pytest; old = set(sys.modules)"
    script = f"{before}; import {PLUGIN}; print(*set(sys.modules) - old)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert set(loaded) == {"gamenight_client", "gamenight_client.errors", PLUGIN}


def test_a_failed_wait_says_what_was_awaited_what_came_and_what_was_refused(server):
    with (
        server.open_room("uno", position=POSITION, opponents=[[Play("R-1")]]) as room,
        server.open_room("uno", position=POSITION, bots=["random"]) as other,
    ):
        with pytest.raises(Refused):
            other.join("Bob").emit("SWAP", 2)
        ann = room.join("Ann")
        room.wait_for("GS", ann)
        with pytest.raises(IllegalMove):
            ann.emit("SC", f"{room.code}-1-B-9-0")
        ann.emit("SC", f"{room.code}-1-R-5-0")
        room.wait_for("room:view", ann, where=lambda view: view.state.top == "R-1")
        with pytest.raises(AssertionError) as failure:
            room.wait_for("GO", ann, timeout=0)
    said = str(failure.value)
    assert re.match(r'Waited 0 s for GO\.\nCame: .*RI\("R-1-1-2-2"\)\nRefused', said, re.DOTALL)
    assert re.search(r'Refused: seat 1: SC\("\d+-1-B-9-0"\): [^"]*\(illegal_move\)\n', said)
    assert said.endswith("playing; seats: 1 'Ann', 2 'Opponent 1'")
    assert not re.search("SWAP|Bob|room:watch", said)


@pytest.mark.parametrize(("game", "others"), [("uno", 3), (CONNECT_FOUR, 1)], ids=["uno", "own"])
def test_opponents_sit_around_the_client_and_play_to_the_end(server, game, others):
    with server.open_room(game, seat=2, opponents=[first_move] * others) as room:
        room.join("Ann").play(first_move)
        names = ["Opponent 1", "Ann", "Opponent 2", "Opponent 3"]
        assert room.result().names == names[: others + 1]


async def test_a_step_can_be_any_event(server):
    with server.open_room("uno", position=POSITION, seat=2, opponents=[[["room:leave"]]]) as room:
        async with Client("uno", room.url) as client:
            await client.join("Ann", room.code)
            assert (await asyncio.to_thread(room.result)).reason == "left"


@pytest.mark.parametrize(
    ("script", "cause"), [([Play("G-9")], "G-9"), (lambda view: 1 / 0, "ZeroDivisionError")]
)
def test_a_broken_script_fails_a_wait_with_its_cause(server, script, cause):
    with server.open_room("uno", position=POSITION, seat=2, opponents=[script]) as room:
        room.join("Ann")
        with pytest.raises(AssertionError, match=f"(?s)The script of Opponent 1 failed: .*{cause}"):
            room.result()


def test_a_broken_script_that_no_wait_has_met_fails_the_close(server):
    failed = threading.Event()

    def script(view):
        asyncio.get_running_loop().call_soon(failed.set)
        raise ValueError("a slip")

    room = server.open_room("uno", position=POSITION, seat=2, opponents=[script])
    room.join("Ann")
    assert failed.wait(PATIENCE)
    with pytest.raises(AssertionError, match="a slip"):
        room.close()


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ({"position": {"hands": [["R-0"], ["R-0"]], "top": "R-3"}}, "R-0"),
        ({"seat": 2}, "seat takes 1 to 1"),
        ({"opponents": [Play("R-1")]}, "list of moves or a function"),
        ({"opponents": [[], []], "seats": 2}, "none of 2 seats"),
    ],
)
def test_a_plan_that_cannot_be_is_refused_with_its_cause(server, plan, cause):
    with pytest.raises((Refused, TypeError, ValueError), match=cause):
        server.open_room("uno", **plan)


def test_a_server_that_cannot_start_says_why():
    with pytest.raises(GameNightError, match="neither --data nor --redis"):
        PrivateServer("--data", "data")
