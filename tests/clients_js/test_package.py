"""clients/js as its users get it: installed into a project of their own."""

import asyncio
import os
import subprocess
from asyncio.subprocess import PIPE
from contextlib import asynccontextmanager

import pytest

from tests.support.nginx import nginx
from tests.support.own_games import CONNECT_FOUR
from tests.support.ports import free_port
from tests.support.programs import ROOT, require


@asynccontextmanager
async def node(*arguments, **variables):
    script = await asyncio.create_subprocess_exec(
        require("node"), *arguments, stdout=PIPE, stderr=PIPE, env={**os.environ, **variables}
    )
    try:
        async with asyncio.timeout(40):
            yield script
    finally:
        if script.returncode is None:
            script.kill()
            await script.wait()


def example(project, game, url, room=""):
    file = project / f"node_modules/gamenight-client/examples/{game}.js"
    return node(file, GAMENIGHT_URL=url, GAMENIGHT_ROOM=room)


# In some deals seat 1 has no card to play, and the turn passes at once.
SEAT_1_CAN_PLAY = {"uno": {"seed": 1}}


async def use_helper(project, night, url):
    async with node(project / "helper.js", url) as script:
        if await script.stdout.readline():
            await night.restart()
        _, errors = await script.communicate()
    assert script.returncode == 0, errors.decode()


async def test_the_helper_from_a_folder_on_version_3(serve, folder_with_3):
    night = await serve(port=free_port(), options=SEAT_1_CAN_PLAY)
    await use_helper(folder_with_3, night, night.url)


async def test_the_helper_from_a_tarball_under_a_sub_path(serve, tarball_with_4, tmp_path):
    night = await serve(
        port=(port := free_port()), trusted_proxies=("127.0.0.1",), options=SEAT_1_CAN_PLAY
    )
    with nginx(tmp_path, port) as url:
        await use_helper(tarball_with_4, night, url)


@pytest.mark.parametrize("project", ["folder_with_3", "tarball_with_4"])
async def test_the_helper_pauses_ends_renames_claims_and_approves(night, request, project):
    async with node(request.getfixturevalue(project) / "hosting.js", night.url) as script:
        _, errors = await script.communicate()
    assert script.returncode == 0, errors.decode()


async def play_own_game(project, url):
    async with node(project / "own_game.js", url) as script:
        _, errors = await script.communicate()
    assert script.returncode == 0, errors.decode()


async def test_a_game_that_only_the_server_knows(serve, tarball_with_4, tmp_path):
    night = await serve(
        port=(port := free_port()),
        trusted_proxies=("127.0.0.1",),
        games=(CONNECT_FOUR,),
        options={"connect4": {"bot_delay": 0}},
    )
    await play_own_game(tarball_with_4, night.url)
    # There `fetch` refuses the certificate, so the helper goes by the default namespace.
    with nginx(tmp_path, port) as url:
        await play_own_game(tarball_with_4, url)


def test_the_installed_types_accept_right_calls_and_refuse_wrong_ones(tarball_with_4):
    flags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022"]
    command = [ROOT / "node_modules/.bin/tsc", *flags, "typed.ts"]
    done = subprocess.run(command, cwd=tarball_with_4, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout


async def test_two_uno_examples_find_each_other_without_a_code(night, tarball_with_4):
    async with example(tarball_with_4, "uno", night.url) as first:
        await night.eventually(lambda: night.server.hub.rooms)
        await night.settle()
        async with example(tarball_with_4, "uno", night.url) as second:
            said = [(await script.communicate())[0] for script in (first, second)]
    assert (first.returncode, second.returncode) == (0, 0)
    assert said.count(b"You won.\n") == 1


@pytest.mark.parametrize("game", ["mankomania", "uno", "sketch"])
async def test_an_example_fails_on_a_wrong_code(night, tarball_with_4, game):
    async with example(tarball_with_4, game, night.url, "12345678") as script:
        _, errors = await script.communicate()
    assert script.returncode == 1
    assert b"no room" in errors.lower()
