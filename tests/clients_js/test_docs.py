"""The docs' JavaScript and TypeScript, as printed."""

import re
import subprocess
from concurrent.futures import ThreadPoolExecutor

from gamenight.games.registry import all_games
from gamenight.schema.typescript import declarations
from tests.support.own_games import CONNECT_FOUR, SHOW
from tests.support.process import gamenight
from tests.support.programs import ROOT, require

SAMPLES = {
    f"{page.stem}_{number}.{language}": text
    for page in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]
    for number, (language, text) in enumerate(
        re.findall(r"^```(js|ts)\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)
    )
}
# What a sample without imports takes for granted. It is one line, so that the others keep count.
SETTING = (
    'import { io } from "socket.io-client"; const room = "", myRandomId = "";'
    '/** @type {import("gamenight-client").GameSocket<"uno">} */ const socket = io(); '
)


def test_the_first_client_passes_each_fault_of_check(tarball_with_4):
    (file := tarball_with_4 / "client.mjs").write_text(SAMPLES["javascript_0.js"])

    def check(scenarios):
        chosen = [f"--scenario={each}" for each in scenarios]
        return gamenight("check", "uno", "--faults", *chosen, "--", require("node"), file).stdout

    # Side by side, since most of the time goes on Socket.IO's wait before it reconnects.
    groups = [("lost-move", "race"), ("lost-ack", "rate-limit"), ("drop", "restart")]
    with ThreadPoolExecutor() as pool:
        for report in pool.map(check, groups):
            assert report.endswith("\n2 passed, 0 failed.\n"), report


def test_the_samples_and_right_calls_compile_and_wrong_ones_do_not(tarball_with_4):
    (folder := tarball_with_4 / "samples").mkdir()
    odd_types = ROOT / "tests/support/games/odd_types.py"
    # Not a .d.ts, which tsc would be told to skip.
    (folder / "games.ts").write_text(declarations(all_games([CONNECT_FOUR, SHOW, odd_types])))
    (folder / "typed.ts").write_text((tarball_with_4 / "typed.ts").read_text())
    wrong = set()
    for name, text in SAMPLES.items():
        (folder / name).write_text(text if "import " in text else SETTING + text)
        lines = enumerate(text.splitlines(), 1)
        wrong |= {(name, str(number)) for number, line in lines if "// tsc refuses" in line}
    flags = ["--noEmit", "--strict", "--checkJs", "--skipLibCheck", "--pretty", "false"]
    flags += ["--module", "nodenext", "--target", "es2022"]
    flags += ["--types", "node", "--typeRoots", ROOT / "node_modules/@types"]
    command = [ROOT / "node_modules/.bin/tsc", *flags, *folder.iterdir()]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert wrong
    assert set(re.findall(r"([\w.-]+)\((\d+),\d+\): error", done.stdout)) == wrong, done.stdout
