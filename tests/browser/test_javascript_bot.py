"""The tutorial's file and commands, run in order as its reader would, with fewer games."""

import asyncio
import re
import shlex
import subprocess

from playwright.async_api import expect

from tests.browser.phones import result
from tests.browser.sketching import button
from tests.browser.uno import deal, dealing, play_first_card
from tests.support.docs import split_at
from tests.support.process import GAMENIGHT, PATIENCE, environment
from tests.support.programs import ROOT, require

PAGE, _ = split_at("bots/javascript-bot.md", "`gamenight-client/bot`")
# So socket.io-client is left out, and the other dependency is this checkout's copy.
OFFLINE = (
    *(ROOT / "node_modules/fflate", "--offline", "--cache=cache", "--legacy-peer-deps"),
    *("--no-audit", "--ignore-scripts"),
)


def command(line):
    line = re.sub(r"--games \d+", "--games 4", line.replace("CHECKOUT", shlex.quote(str(ROOT))))
    program, *arguments = shlex.split(line)
    if program == "gamenight":
        return [*GAMENIGHT, *arguments]
    return [program, *arguments, *(OFFLINE if arguments[0] == "install" else ())]


async def test_one_bot_plays_in_the_arena_in_a_tournament_and_against_a_browser(
    night, phones, tmp_path
):
    require("node")
    (folder := tmp_path / "ada").mkdir()
    (folder / "ada.mjs").write_text(re.search(r"```js\n(.*?)```", PAGE, re.DOTALL)[1])
    *offline, resident = "".join(re.findall(r"```sh\n(.*?)```", PAGE, re.DOTALL)).splitlines()
    variables = {"GAMENIGHT_URL": night.url, "XDG_STATE_HOME": tmp_path, "HOME": tmp_path}
    where = {"cwd": folder, "env": environment(variables)}

    *_, arena, tournament = (
        subprocess.run(
            command(line), **where, capture_output=True, text=True, timeout=PATIENCE, check=True
        )
        for line in offline
    )
    assert not (folder / "node_modules/socket.io-client").exists()
    wins = int(re.search(r"cmd:node ada.mjs +(\d+)", arena.stdout)[1])
    assert (arena.stderr.count("Ada won"), arena.stderr.count("Ada did not")) == (wins, 4 - wins)
    assert "fault" not in arena.stdout
    assert "4 seats" in tournament.stdout and re.search(r"ada.* 0\n", tournament.stdout)
    assert "forfeited" not in tournament.stdout and tournament.stderr == ""

    pipe = asyncio.subprocess.PIPE
    bot = await asyncio.create_subprocess_exec(
        *command(resident), **where, stdout=pipe, stderr=pipe
    )
    try:
        assert b"Ada is among UNO's bots" in await bot.stdout.readline()
        room = await night.create("uno", seats=2, options={"bot_delay": 0})
        page = await phones.join(room, "Ann")
        with dealing(deal("R-1 R-2 R-3 R-4", "R-5 R-6", top="R-9")):
            await button(page, "Other bots").click()
            await page.get_by_role("dialog").get_by_role("button", name="Ada").click()
            for _ in range(2):
                await play_first_card(page)
        await expect(result(page)).to_contain_text("Ada bot 1")
        assert await bot.stderr.readline() == b"Ada won after 2 turns.\n"
    finally:
        bot.terminate()
        await bot.wait()
