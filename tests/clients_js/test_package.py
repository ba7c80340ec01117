"""clients/js as its users get it: installed into a project of their own."""

import asyncio
import os
from asyncio.subprocess import PIPE
from collections import Counter
from contextlib import asynccontextmanager

import pytest

from gamenight.kit import Refused
from gamenight.rooms.client import Call
from tests.support.nginx import nginx
from tests.support.own_games import CONNECT_FOUR
from tests.support.ports import free_port
from tests.support.programs import require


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


async def succeeds(script, url):
    async with node(script, url) as process:
        _, errors = await process.communicate()
    assert process.returncode == 0, errors.decode()


@pytest.fixture(params=["folder_with_3", "tarball_with_4"])
def project(request):
    return request.getfixturevalue(request.param)


async def test_the_helper_pauses_ends_renames_claims_and_approves(night, project):
    await succeeds(project / "hosting.js", night.url)


async def test_the_helper_opens_watches_and_follows_rooms(serve, project):
    await succeeds(project / "following.js", (await serve(games=(CONNECT_FOUR,))).url)


def refusing(handle):
    """A connection can have its next events of a name refused, even once `made`, or counted."""
    refusals, counts = {}, Counter()

    def refuse_or_handle(call):
        client, (name, *arguments) = call.client, call.event
        counts[client.id, name] += 1
        if name == "test:refuse":
            refusals[client.id, arguments[0]] = arguments[1]
            call.accept()
        elif name == "test:count":
            call.accept({"count": counts[client.id, arguments[0]]})
        elif refusals.get((client.id, name)):
            wanted = refusals[client.id, name].pop(0)
            refusal = Refused(wanted["code"], "Not now.", wanted["reason"])
            if wanted.get("made"):
                unanswered = Call(client, call.event, None)
                unanswered.then = lambda _: call.refuse(refusal)
                handle(unanswered)
            else:
                call.refuse(refusal)
        else:
            handle(call)

    return refuse_or_handle


async def test_the_helper_retries_what_is_neither_stale_nor_made(serve, folder_with_3, monkeypatch):
    night = await serve(options={"tictactoe": {"bot_delay": 0}})
    monkeypatch.setattr(night.server.hub, "handle", refusing(night.server.hub.handle))
    await succeeds(folder_with_3 / "retrying.js", night.url)


async def test_a_game_that_only_the_server_knows(serve, tarball_with_4, tmp_path):
    night = await serve(
        port=(port := free_port()),
        trusted_proxies=("127.0.0.1",),
        games=(CONNECT_FOUR,),
        options={"connect4": {"bot_delay": 0}},
    )
    await succeeds(tarball_with_4 / "own_game.js", night.url)
    # There `fetch` refuses the certificate, so the helper goes by the default namespace.
    with nginx(tmp_path, port) as url:
        await succeeds(tarball_with_4 / "own_game.js", url)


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
