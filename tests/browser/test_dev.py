"""`make dev`, in a copy of the sources that the test can edit."""

import asyncio
import os
import re
import shutil
import signal
import sys
from asyncio.subprocess import PIPE, STDOUT
from contextlib import suppress

import pytest
import requests
from playwright.async_api import expect

from scripts.dev import files_named
from tests.support.player import Player
from tests.support.process import PATIENCE, environment
from tests.support.programs import ROOT, require


@pytest.fixture
def copy(tmp_path):
    require("node")
    for folder in ("scripts", "server", "clients", "web"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "package.json", tmp_path)
    (tmp_path / "node_modules").mkdir()
    for package in (ROOT / "node_modules").iterdir():
        if not package.name.startswith(".vite"):  # the cache of a developer's own Vite
            (tmp_path / "node_modules" / package.name).symlink_to(package)
    return tmp_path


@pytest.fixture
async def dev(copy):
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, copy / "scripts/dev.py", "--port", "0", "--data", copy / "data"),
        env=environment({"PYTHONPATH": copy / "server", "NO_COLOR": 1}),
        stdout=PIPE,
        stderr=STDOUT,
        start_new_session=True,
    )
    yield process
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    await process.communicate()


async def printed(process, *patterns):
    """Reads on until all have appeared, in any order. Returns what the first one matched."""
    text = ""
    async with asyncio.timeout(PATIENCE):
        while not all(re.search(pattern, text) for pattern in patterns):
            line = await process.stdout.readline()
            assert line, text
            text += line.decode()
    return re.search(patterns[0], text)[0]


async def test_edits_reach_the_browser_and_one_ctrl_c_ends_everything(copy, dev, phones):
    url = await printed(dev, r"(?<=Local:   )http://127\.0\.0\.1:\d+", "Game Night is at")
    made = requests.post(f"{url}/api/rooms", json={"game": "tictactoe", "seats": 2}).json()
    page = await phones.join(made["room"], "Ann", base=url)
    await expect(page.get_by_label("Invite link", exact=True)).to_have_value(made["url"])

    with (copy / "web/src/main.tsx").open("a") as script:
        script.write('document.body.dataset.edited = "yes";\n')
    await expect(page.locator("body")).to_have_attribute("data-edited", "yes")
    await expect(page.locator("[data-phase]")).to_be_visible()

    module = copy / "server/gamenight/server.py"
    source = module.read_text()
    module.write_text(source + "(\n")
    await printed(dev, "SyntaxError")
    module.write_text(source + 'print("mended")\n')
    await printed(dev, "mended", "Game Night is at")
    bo = await Player("tictactoe").connect(url)
    await bo.ok("room:join", {"room": made["room"], "name": "Bo"})
    await expect(page.get_by_text("Bo", exact=True).first).to_be_visible()
    await bo.drop()

    os.killpg(dev.pid, signal.SIGINT)
    # The output ends only when every process that shares it has.
    rest, _ = await asyncio.wait_for(dev.communicate(), PATIENCE)
    assert dev.returncode == 0
    assert b"Traceback" not in rest


def test_python_files_in_the_flags_are_watched(tmp_path):
    (game := tmp_path / "nim.py").touch()
    for flags in (["--game", f"{game}"], [f"--game={game}:NIM"]):
        assert files_named(["--lan", "--data", f"{tmp_path}", *flags]) == [game]
