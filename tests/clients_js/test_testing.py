"""`gamenight-client/testing` and `gamenight-page` from the tarball, with the docs' own examples."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path
from subprocess import PIPE
from urllib.request import urlopen

import pytest

from tests.rooms.helpers import png
from tests.support.own_games import CONNECT_FOUR, show_with
from tests.support.process import GAMENIGHT, PATIENCE, environment
from tests.support.programs import ROOT, missing, require

PAGE = (ROOT / "docs/clients/testing.md").read_text(encoding="utf-8")
FIRST, VITEST, PLAYWRIGHT = re.findall(r"```js\n(.*?)```", PAGE, re.DOTALL)
[HTML] = re.findall(r"```html\n(.*?)```", PAGE, re.DOTALL)
[FAILURE] = re.findall(r"```text\n(.*?)\n```", PAGE, re.DOTALL)
OPEN_PAGE = "node_modules/.bin/gamenight-page"


def wait_until_empty(folder):
    """A process that has lost its parent cleans up in its own time."""
    deadline = time.monotonic() + PATIENCE
    while left := [each.name for each in folder.iterdir() if each.name != "node-compile-cache"]:
        assert time.monotonic() < deadline, left
        time.sleep(0.02)


@pytest.fixture
def temporary(tmp_path_factory):
    """The TMPDIR of what a test runs, which must end up empty."""
    folder = tmp_path_factory.mktemp("tmp")
    yield folder
    wait_until_empty(folder)


@pytest.fixture
def variables(temporary, tmp_path_factory):
    path = f"{Path(sys.executable).parent}:{environment({})['PATH']}"
    # Without this, a browser's sound library keeps a folder of its own in TMPDIR.
    runtime = tmp_path_factory.mktemp("runtime")
    return environment(
        {"PATH": path, "TMPDIR": temporary, "XDG_RUNTIME_DIR": runtime, "NO_COLOR": 1}
    )


@pytest.fixture
def run(tarball_with_4, variables):
    def run(*command, status=0, cwd=tarball_with_4, **more):
        done = subprocess.run(
            command, cwd=cwd, env=variables | more, capture_output=True, text=True, timeout=PATIENCE
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    return run


def test_the_first_example_wins_with_its_last_card(tarball_with_4, run):
    (tarball_with_4 / "uno.test.mjs").write_text(FIRST)
    # A developer's own setting, which the private server must not take up.
    said = run("node", "--test", "--test-reporter=tap", "uno.test.mjs", GAMENIGHT_DATA="data")
    assert "# pass 1\n" in said


def test_a_party_game_has_teams_blanks_pauses_and_scores(run, tmp_path):
    file = show_with(tmp_path, "sides", "late_joins=True,", 'teams=kit.Teams("Red", "Blue"),')
    assert run("node", "party.js", file, png("red").hex()) == ""


def test_the_example_for_vitest(tarball_with_4, run, temporary):
    (tarball_with_4 / "wild.test.js").write_text(VITEST)
    vitest = ("node", "node_modules/vitest/vitest.mjs", "run", "--testTimeout=30000")
    assert re.search(r"Tests +1 passed", run(*vitest, "wild.test.js"))


@pytest.mark.browser
def test_the_example_for_playwright(tarball_with_4, run):
    if not (ROOT / "server/gamenight/static/index.html").exists():
        missing("the built app", "npm run build")
    (tarball_with_4 / "page.mjs").write_text(PLAYWRIGHT)
    assert "# pass 1\n" in run(
        "node", "--test-reporter=tap", "page.mjs", CHROMIUM=require("chromium")
    )


def test_rooms_scripts_and_waits(run):
    assert "# fail 0\n" in run("node", "--test-reporter=tap", "testing.js", CONNECT_FOUR, FAILURE)


def test_even_a_hung_server_ends_with_a_test_run_that_is_killed(
    tarball_with_4, variables, temporary, tmp_path
):
    os.mkfifo(pipe := tmp_path / "pipe")
    hang = f"GAME.new_state = lambda *_: open({str(pipe)!r}).read()"
    (game := tmp_path / "hangs.py").write_text(f"{CONNECT_FOUR.read_text()}\n{hang}")
    script = """
        import { startServer } from "gamenight-client/testing";
        const server = await startServer({ flags: ["--game", process.argv[1]] });
        console.log(server.url);
        await (await server.openRoom("connect4", { bots: ["random"] })).join({ name: "Ann" });
    """
    command = ["node", "--input-type=module", "--eval", script, game]
    with (
        subprocess.Popen(command, cwd=tarball_with_4, env=variables, stdout=PIPE) as node,
        pipe.open("w"),  # which returns once the game is reading it
    ):
        url = node.stdout.readline().decode().strip()
        assert any(temporary.iterdir())
        node.kill()
        wait_until_empty(temporary)
        with pytest.raises(OSError, match=r"refused|reset|closed"):
            urlopen(f"{url}/healthz", timeout=PATIENCE)


@pytest.mark.browser
def test_check_passes_the_page_in_the_docs(tarball_with_4, run):
    require("chromium")
    (tarball_with_4 / "index.html").write_text(HTML)
    said = run(
        *GAMENIGHT,
        "check",
        "uno",
        "--scenario",
        "wild-on-top",
        "--timeout",
        "40",
        "--",
        OPEN_PAGE,
        ".",
    )
    assert "PASS  wild-on-top" in said


@pytest.mark.browser
def test_a_page_shows_its_console_and_fails_on_an_uncaught_error(run, tmp_path):
    require("chromium")
    (tmp_path / "secret.txt").write_text("secret")
    (tmp_path / "site/my pages").mkdir(parents=True)
    (tmp_path / "site/my pages/a#b.html").write_text('<script type=module src="../a.js"></script>')
    (tmp_path / "site/a.js").write_text("""
        console.log("\\x1b[2J", location.search);
        console.warn("above", (await fetch("/..%2Fsecret.txt")).status);
        Promise.reject(new Error("a slip"));
    """)
    page = ("--root", tmp_path / "site", tmp_path / "site/my pages/a#b.html")
    said = run(OPEN_PAGE, *page, status=1, GAMENIGHT_ROOM="48151623")
    assert "%1B[2J ?GAMENIGHT_ROOM=48151623\n" in said
    assert "above 404\n" in said
    assert "Uncaught Error: a slip" in said


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ([], "Name one page."),
        (["."], "There is no "),
        (["--root", "node_modules", "typed.ts"], "is not under --root"),
        (["--browser", "none", "typed.ts"], "no browser at none"),
        (["typed.ts"], "npm install --save-dev playwright-core"),
    ],
)
def test_a_page_that_cannot_be_opened_says_why(run, folder_with_3, arguments, advice):
    assert advice in run(OPEN_PAGE, *arguments, status=1, cwd=folder_with_3)
