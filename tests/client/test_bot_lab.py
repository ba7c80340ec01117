"""The tutorial's files and commands, run in order as its reader would, with fewer games."""

import asyncio
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from tests.support.process import GAMENIGHT, PATIENCE, environment
from tests.support.programs import ROOT, require

PAGE = (ROOT / "docs/bots/bot-lab.md").read_text()
PROGRAMS = {"gamenight": GAMENIGHT, "python": (sys.executable,)}


def shortened(line):
    program, *arguments = shlex.split(re.sub(r"(?<= )\d\d+\b", "2", line))
    return [*PROGRAMS[program], *arguments]


@pytest.mark.slow
async def test_the_tutorial_leads_from_a_first_bot_to_a_live_table(night, tmp_path):
    pytest.importorskip("pettingzoo", reason="PettingZoo has no release for this Python")
    require("node")
    for source, name in re.findall(r"```(?:python|js)\n((?:#|//) (\S+)\n.*?)```", PAGE, re.DOTALL):
        (tmp_path / name).write_text(source)
    shutil.copy(ROOT / "clients/python/examples/uno_learner.py", tmp_path)
    *offline, resident = "".join(re.findall(r"```sh\n(.*?)```", PAGE, re.DOTALL)).splitlines()
    where = {"cwd": tmp_path, "env": environment({"GAMENIGHT_URL": night.url})}

    for line in offline:
        done = subprocess.run(
            shortened(line), **where, capture_output=True, text=True, timeout=PATIENCE
        )
        assert done.returncode == 0, done.stderr
        assert not re.search("Traceback|refused|does not load", done.stdout + done.stderr), line
    assert "search.py" in (tmp_path / "report.html").read_text()

    bot = await asyncio.create_subprocess_exec(
        *shortened(resident), **where, stdout=subprocess.PIPE
    )
    try:
        assert b"Searcher" in await bot.stdout.readline()
        _, [ann] = await night.table(
            "uno", 1, bots=["Searcher"], options={"bot_delay": 0, "seed": 1}
        )
        while not (view := await ann.sees(lambda view: view["legal"] or view["result"]))["result"]:
            await ann.ok(*view["legal"][0])
        assert not any(view.get("stand_ins") for (view,) in ann.all("room:view"))
    finally:
        bot.terminate()
        await bot.wait()
