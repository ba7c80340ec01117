"""The password and the admin token, as the commands take them."""

import asyncio
import json
from asyncio.subprocess import PIPE

import pytest
from typer.testing import CliRunner

from gamenight.cli.main import app
from gamenight.cli.rooms import table
from gamenight.rooms.hub.admin import RoomSummary
from tests.support.process import GAMENIGHT, PATIENCE, environment

TOKEN, PASSWORD = "clé 🔑", "sésame"


async def run(*arguments, typed=None, **variables):
    return await asyncio.to_thread(CliRunner().invoke, app, arguments, typed, variables)


async def failure(*arguments, **variables):
    result = await run(*arguments, **variables)
    assert result.exit_code == 1, result.output
    [line] = result.output.splitlines()
    return line


@pytest.fixture
async def night(serve):
    return await serve(admin_token=TOKEN, password=PASSWORD)


@pytest.mark.parametrize("flag", ["password", "admin-token"])
async def test_a_secret_that_cannot_be_meant_stops_the_start_unquoted(flag, monkeypatch):
    monkeypatch.setattr("gamenight.server.run", lambda *_: pytest.fail("It started."))
    variable = f"GAMENIGHT_{flag.upper().replace('-', '_')}"
    assert "is empty" in await failure("serve", **{variable: ""})
    assert "is empty" in await failure("serve", f"--{flag}", " ")
    for words in (["hunter\n2"], ["hunter" * 50], ["hunter\udcff"], ["my", "hunter2"]):
        assert "hunter" not in await failure("serve", f"--{flag}", *words)
    assert "hunter" not in (await run("serve", "--help", **{variable: "hunter2"})).output


async def test_serve_takes_the_secrets_from_flags_or_variables(monkeypatch):
    started = []
    monkeypatch.setattr("gamenight.server.run", lambda settings, _: started.append(settings))
    await run("serve", "--password", PASSWORD, "--admin-token", TOKEN)
    await run("serve", GAMENIGHT_PASSWORD=f"{PASSWORD}\n", GAMENIGHT_ADMIN_TOKEN=TOKEN)
    assert [(each.password, each.admin_token) for each in started] == [(PASSWORD, TOKEN)] * 2


async def test_rooms_are_listed_and_closed(night, monkeypatch):
    monkeypatch.setattr("gamenight.rooms.hub.admin.PAGE_SIZE", 1)
    where = {"GAMENIGHT_URL": night.url, "GAMENIGHT_ADMIN_TOKEN": TOKEN}
    assert (await run("rooms", "list", **where)).output == "There are no rooms.\n"
    other = await night.create("tictactoe", password=PASSWORD)
    room = await night.create("uno", seats=3, private=True, password=PASSWORD)
    await night.join("uno", room, "[bold]Zoë")

    _, *rows = (await run("rooms", "list", **where)).output.splitlines()
    assert [row[:8] for row in rows] == sorted([room, other])
    assert f"{room} uno waiting private 1/3 1 [bold]Zoë".split() in [row.split() for row in rows]
    closed = await run("rooms", "close", f"{room[:4]} {room[4:]}", **where)
    assert closed.output == f"Closed room {room}.\n"
    listed = json.loads((await run("rooms", "list", "--json", **where)).output)
    assert [each["room"] for each in listed["rooms"]] == [other]
    assert "no room" in await failure("rooms", "close", room, **where)


async def test_rooms_says_in_one_line_what_is_missing(night, serve):
    plain, token = await serve(), ("--admin-token", "hunter2")
    assert "GAMENIGHT_ADMIN_TOKEN" in await failure("rooms", "list", "--url", night.url)
    assert "close CODE" in await failure("rooms", "close", "--url", night.url, *token)
    wrong = await failure("rooms", "list", "--url", night.url, *token)
    assert wrong == "gamenight: That is not the server's admin token."
    for action in (["list"], ["close", "12345678"]):
        line = await failure("rooms", *action, "--url", plain.url, *token)
        assert "without --admin-token" in line


def test_a_name_cannot_steer_the_terminal():
    room = RoomSummary("1", "uno", "over", False, 2, 1, 1, ["\x1b[2J\n\u202eAnn"])
    _, row = table([room])
    assert row.endswith(r"\x1b[2J\n\u202eAnn")


@pytest.mark.slow
async def test_bot_and_load_open_rooms_with_the_password(night):
    bot = ("bot", "tictactoe", "random", "--url", night.url)
    assert "needs the server's password" in await failure(*bot)
    load = ("load", night.url, "--rooms", "1", "--seconds", "0.1", "--json")
    assert "forbidden" in (await run(*load)).output
    assert (await run(*load, "--password", PASSWORD)).exit_code == 0

    seated = await asyncio.create_subprocess_exec(
        *GAMENIGHT, *bot, "--password", PASSWORD, stdout=PIPE, env=environment({})
    )
    try:
        assert b"has seat 1" in await asyncio.wait_for(seated.stdout.readline(), PATIENCE)
    finally:
        seated.kill()
        await seated.wait()
