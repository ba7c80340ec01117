"""Installed as a host would: in a clean environment, with only the declared dependencies."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
import venv
import zipfile
from importlib import metadata
from urllib.request import urlopen

import pytest

from tests.support.player import Player
from tests.support.ports import free_port
from tests.support.process import environment, serving
from tests.support.programs import ROOT, require

BUILD = (sys.executable, "-m", "build", "--no-isolation")
README = (ROOT / "README.md").read_text("utf-8")
NO_NODE = {"PATH": ""}


def attempt(*command, cwd=None, env=None):
    return subprocess.run(command, cwd=cwd, env=environment(env), capture_output=True, text=True)


def run(*command, **how):
    done = attempt(*command, **how)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def repository(tmp_path):
    """The work tree as a repository of its own, so that uncommitted changes are tested too."""
    git, copy = require("git"), tmp_path / "source"
    if not (ROOT / ".git").exists():
        pytest.skip("not a git checkout")
    for name in run(git, "ls-files", "-coz", "--exclude-standard", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    run(git, "init", cwd=copy)
    run(git, "add", ".", cwd=copy)
    run(git, *author, "commit", "--no-gpg-sign", "--no-verify", "-m", "Copy", cwd=copy)
    return copy


async def test_an_installed_server_hosts_a_game(tmp_path, repository):
    # By way of the source distribution, which must therefore be complete as well.
    run(*BUILD, "-o", tmp_path, repository, env=NO_NODE)
    [package] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(package) as files:
        assert 0 < files.getinfo("gamenight/engine/doodles/weights.msgpack").file_size < 2_000_000
    home = tmp_path / "venv"
    venv.create(home, symlinks=True)
    pip = (sys.executable, "-m", "pip", "--python", home / "bin/python")
    run(*pip, "install", "--no-compile", "--constraint", ROOT / "constraints.txt", package)
    shutil.copy(repository / "server/examples/connect_four.py", tmp_path)
    shutil.rmtree(repository)

    command, without_node = [home / "bin/gamenight"], {"PATH": home / "bin"}
    arena = ("arena", "connect_four.py", "smart", "random", "--games", "20", "--jobs", "1")
    assert "smart is better than random" in run(*command, *arena, cwd=tmp_path)
    flags = ("--data", "data", "--game", "connect_four.py")
    with serving(*flags, command=command, cwd=tmp_path, env=without_node) as server:
        page = urlopen(server.url).read().decode()
        assets = re.findall(r'"\.(/assets/[^"]+)"', page)
        assert {asset.rpartition(".")[2] for asset in assets} >= {"js", "css"}
        assert all(urlopen(server.url + asset).read() for asset in assets)
        assert "connect4" in json.load(urlopen(f"{server.url}/asyncapi.json"))["channels"]

        player = await Player("tictactoe").connect(server.url)
        cells = [""] * 9
        while len(cells) == 9:
            cells[cells.index("")] = "x"
            await player.ok("BOARD", cells)
            cells = list((await player.next("BOARD"))[0])
        [tally] = await player.next("SCORE")
        assert tally[{"w": "wins", "l": "losses", "t": "ties"}[cells[9]]] == 1
        await player.drop()


def test_an_install_from_git_has_the_browser_app_whatever_the_machines_node(tmp_path, repository):
    (programs := tmp_path / "bin").mkdir()
    for name in ("node", "npm", "npx", "deno"):
        (programs / name).write_text("#!/bin/sh\necho Cannot find native binding; exit 1\n")
        (programs / name).chmod(0o755)
    alone = ("--no-deps", "--no-build-isolation", "--no-compile", "--target", tmp_path / "site")
    env = {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}
    run(sys.executable, "-m", "pip", "install", *alone, f"git+{repository.as_uri()}", env=env)
    static = tmp_path / "site/gamenight/static"
    assert {file.suffix for file in static.rglob("*")} >= {".html", ".js", ".css"}


def test_a_build_that_cannot_fetch_the_apps_packages_fails_in_one_line(tmp_path, repository):
    offline = {"NPM_CONFIG_REGISTRY": f"http://127.0.0.1:{free_port()}", "DENO_DIR": tmp_path}
    build = (sys.executable, "-m", "hatchling", "build", "--target", "wheel")
    done = attempt(*build, cwd=repository, env=offline)
    [line] = done.stderr.splitlines()
    assert line.startswith("gamenight: The browser app was not built. Its npm packages could not")
    assert done.returncode == 1 and not list(repository.rglob("*.whl"))


@pytest.mark.timeout(420)
def test_the_readmes_command_serves_from_a_clone_and_follows_its_changes(tmp_path, repository):
    [serve] = re.findall(r"^python3 (run\.py serve .*?) +#", README, re.MULTILINE)
    script, _, *flags = serve.split()
    command = [sys.executable, repository / script]

    def page():
        # Its data is in the working folder, not in the clone.
        with serving("--data", "data", command=command, cwd=tmp_path, env=NO_NODE) as server:
            return urlopen(server.url).read().decode(), "Installing" in server.stderr

    first, installed = page()
    assert installed and "./assets/" in first and (tmp_path / "data").is_dir()
    assert (repository / ".venv/bin/pip").exists()  # which the docs name for the extras
    assert page() == (first, False)
    assert all(flag in run(*command, "serve", "--help") for flag in flags)
    assert attempt(*command, "serve", "--port", "none").returncode == 1

    html, main = repository / "web/index.html", repository / "web/src/main.tsx"
    html.write_text(html.read_text().replace("</title>", " pulled</title>"))
    source = main.read_text()
    main.write_text(source + "(")
    failed = attempt(*command, "--version", env=NO_NODE)
    _, line = failed.stderr.splitlines()
    assert failed.returncode == 1
    assert "The browser app was not built. Vite failed" in line and "main.tsx" in line
    main.write_text(source)
    assert " pulled</title>" in page()[0]


def test_ci_runs_the_readmes_test_command():
    [command] = re.findall(r"^python3 (run\.py test) +#", README, re.MULTILINE)
    assert (ROOT / ".ci/run").read_text().splitlines()[-1] == f'"$PYTHON" {command}'


def test_the_tests_build_with_the_deno_that_users_get():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())
    assert f"deno=={metadata.version('deno')}" in settings["build-system"]["requires"]
