"""`serve --dev`: what it watches, and what it leaves alone. The browser's tests have its page."""

import os
import shutil
import socket
import subprocess

import pytest
import requests

from gamenight.cli.dev import folders_of, is_source
from tests.support.process import GAMENIGHT, PATIENCE, environment, gamenight, serving
from tests.support.programs import ROOT


@pytest.fixture
def game(tmp_path):
    return shutil.copy(ROOT / "server/examples/connect_four.py", tmp_path / "four.py")


def until(served, start):
    while not (line := served.process.stdout.readline()).startswith(start):
        assert line, served.stderr


def title(served):
    return requests.get(f"{served.url}/api/games").json()["games"][-1]["title"]


@pytest.mark.slow
def test_saves_beside_the_game_are_loaded_even_after_a_broken_start(game, tmp_path):
    (texts := tmp_path / "texts").mkdir()
    (texts / "en.json").write_text('{"title": "One"}')
    (helper := tmp_path / "helper.py").write_text("\n(")
    source = game.read_text().replace('title="Connect Four"', "texts=texts_beside(__file__)")
    game.write_text(f"import helper\nfrom gamenight.kit import texts_beside\n{source}")
    with serving("--game", game, "--dev") as served:
        assert f"{helper}, line 2" in requests.get(f"{served.url}/api/dev").json()["error"]
        helper.write_text("")
        until(served, "Reloaded")
        assert title(served) == "One"
        for name in ("Two", "Six"):  # as an editor that saves by renaming
            (draft := texts / ".draft").write_text(f'{{"title": "{name}"}}')
            draft.replace(texts / "en.json")
            until(served, "Reloaded")
            assert title(served) == name
    assert not (tmp_path / "__pycache__").exists()


@pytest.mark.slow
def test_the_hosts_variables_reach_neither_their_data_nor_the_network(game, tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    variables = {"DATA": tmp_path / "real", "HOST": "127.0.0.2", "REDIS": "redis://127.0.0.1:1"}
    env = {f"GAMENIGHT_{name}": value for name, value in variables.items()} | {"TMPDIR": scratch}
    with serving("--game", game, "--dev", env=env) as served:
        assert served.url.startswith("http://127.0.0.1:")
        assert requests.post(f"{served.url}/api/rooms", json={"game": "connect4"}).ok
        assert list(scratch.glob("*/gamenight.db"))
        policy = requests.get(served.url).headers["Content-Security-Policy"]
        assert policy.endswith("frame-ancestors 'self'; frame-src 'self'")
    assert served.process.returncode == 0
    assert (list(scratch.iterdir()), (tmp_path / "real").exists()) == ([], False)


async def test_a_usual_server_allows_no_frames_and_has_no_such_route(night):
    policy = (await night.http.get("/")).headers["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in policy
    assert "frame-src" not in policy
    assert (await night.http.get("/api/dev")).status == 404


@pytest.mark.slow
def test_the_server_ends_with_a_watcher_that_is_killed(game, tmp_path):
    command = [*GAMENIGHT, "serve", "--dev", "--game", game, "--port", "0", "--data", tmp_path]
    with subprocess.Popen(command, env=environment({}), stdout=subprocess.PIPE) as watcher:
        assert b"Game Night is at" in watcher.stdout.readline()
        watcher.kill()
        # The output ends only when every process that shares it has.
        assert b"Restarting" not in watcher.communicate(timeout=PATIENCE)[0]
    assert (tmp_path / "gamenight.db").exists()


@pytest.mark.slow
def test_what_no_save_can_mend_ends_the_command(game):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for flags, said in (
            ([], "--game FILE.py"),
            (["--game", game.with_name("five.py")], "no such game file"),
            (["--game", game, "--redis", "redis://127.0.0.1:1"], "--redis"),
            (["--game", game, "--port", taken.getsockname()[1]], "Cannot listen"),
        ):
            run = gamenight("serve", "--dev", *flags)
            assert (run.returncode, run.stderr.count("\n")) == (1, 1)
            assert said in run.stderr


def test_only_texts_and_packages_below_the_game_are_watched(tmp_path):
    for file in ("rules/__init__.py", "rules/cards/__init__.py", "Downloads/other.py"):
        (tmp_path / file).parent.mkdir(exist_ok=True)
        (tmp_path / file).touch()
    watched = {each.name for each in folders_of(tmp_path) if each.is_dir()}
    assert watched == {tmp_path.name, "rules", "cards"}


def test_drafts_logs_and_the_commands_own_output_are_no_saves(tmp_path, monkeypatch):
    names = ["four.py", "pack.csv", "texts", ".#four.py", "four.py~", "debug.log", "output.txt"]
    (output := tmp_path / "output.txt").touch()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fstat", lambda _: output.stat())
        assert [name for name in names if is_source(tmp_path / name)] == names[:3]
