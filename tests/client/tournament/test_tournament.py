"""`gamenight tournament`, as the teacher of a class runs it."""

import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import closing

import pytest
from PIL import Image
from typer.testing import CliRunner

from gamenight.cli.main import app
from gamenight_client.arena.contest import read_options
from gamenight_client.errors import GameFailed
from gamenight_client.games import game_named
from gamenight_client.programs.program import Limits
from gamenight_client.tournament import python_bot
from gamenight_client.tournament.entrant import Entrant
from gamenight_client.tournament.pairing import Terms, play_game
from gamenight_client.tournament.round_robin import play_all
from gamenight_client.tournament.schedule import Planned
from tests.support.own_games import SEALED_CARDS, changed
from tests.support.process import GAMENIGHT, PATIENCE, environment, gamenight
from tests.support.programs import ROOT, require

FIRST = "def bot(view):\n    return view.legal[0]\n"
LOOPS = "def bot(view):\n    while True: pass\n"
COUNTS = """
moves = []
def bot(view):
    moves.append(print("thinking"))
    return view.legal[len(moves) % len(view.legal)]
"""


@pytest.fixture
def write(tmp_path):
    def write(name, source):
        (file := tmp_path / name).parent.mkdir(exist_ok=True)
        file.write_text(source)
        return str(file)

    return write


def shell(answer):
    return f"cmd:sh -c 'while read -r view; do {answer}; done'"


def play(game, *bots, games=2, seconds=5, load_seconds=PATIENCE, seats=None, **options):
    rules = game_named(str(game))
    terms = Terms(rules, read_options(rules, options), games, 987654321, seats)
    return play_all(str(game), bots, terms, Limits(seconds, load_seconds), 2, lambda *_: None).games


def faults_of(bot, games):
    return [fault.text for game in games for fault in game.faults if fault.bot == bot]


@pytest.mark.slow
def test_twenty_bots_with_four_broken_ones_are_ranked_alike_for_any_jobs(write):
    source = 'require("readline").createInterface(process.stdin).on("line", () => console.log(0))'
    script = f"cmd:{require('node')} {write('first.js', source)}"
    broken = [
        write("loops.py", LOOPS),
        write("exits.py", "import os\ndef bot(view):\n    os._exit(0)\n"),
        write("floods.py", "def bot(view):\n    while True: print('\\x1b[2J' * 999)\n"),
        write("typo.py", "def bot(view:"),
    ]
    bots = [*broken, script, write("counts.py", COUNTS), *[shell("echo 0")] * 13, "random"]
    run = ("tournament", SEALED_CARDS, *bots, "--games=1", "--move-seconds=0.3", "--json")
    one, two = (gamenight(*run, jobs) for jobs in ("--jobs=1", "--jobs=2"))
    assert (one.returncode, one.stdout) == (0, two.stdout)
    result = json.loads(one.stdout)["bots"]
    assert [each["name"] for each in result] == bots
    assert list(result[0]) == ["name", "rank", "rating", "low", "high", "faults"]
    assert all(each["low"] < each["rating"] < each["high"] for each in result[4:])
    assert all(each["low"] is each["rating"] is each["high"] is None for each in result[:4])
    assert all(each["rank"] == 17 and each["faults"] >= 16 for each in result[:4])
    assert all(each["rank"] < 17 and each["faults"] == 0 for each in result[4:])
    assert all(f"{bot} forfeited" in one.stderr for bot in broken)
    assert "\\x1b[2J" in one.stderr and "\x1b" not in one.stderr


DIES_LATE = """
import os, pathlib
def bot(view):
    moves = pathlib.Path(__file__).with_suffix(".moves")
    with moves.open("a") as file:
        file.write(".")
    if moves.stat().st_size > 20:
        os._exit(1)
    return view.legal[0]
"""


@pytest.mark.slow
def test_a_retired_bot_ranks_last_and_changes_nobody_elses_figures(write):
    def result(*bots):
        done = gamenight("tournament", "tictactoe", *bots, "--games=10", "--json")
        return json.loads(done.stdout)["bots"]

    raises = write("raises.py", "def bot(view):\n    return 1 / 0\n")
    typo, late = write("typo.py", "def bot(view:"), write("late.py", DIES_LATE)
    alone = result("smart", "random", "random", raises)
    first, smart, one, middle, *others = result(typo, "smart", "random", late, "random", raises)
    assert [smart, one, *others] == alone
    for retired in (first, middle):
        assert [retired[key] for key in ("rank", "rating", "low", "high")] == [5, None, None, None]


@pytest.mark.slow
@pytest.mark.parametrize("other", ["random", "lost.py"])
def test_a_tournament_that_hardly_anybody_lasts_has_a_table_and_a_report(other, tmp_path):
    report = tmp_path / "report.html"
    done = gamenight("tournament", "tictactoe", "missing.py", other, "--report", report)
    [row] = [line.split() for line in done.stdout.splitlines()[3:5] if "missing.py" in line]
    assert row[:3] == ["2" if other == "random" else "1", "missing.py", "retired"]
    assert "forfeited 100 of 100 games. It did not load. So it was" in done.stdout
    assert done.stdout.count("It did not load.") == (1 if other == "random" else 2)
    assert 'missing.py</th><td colspan="2">retired</td>' in report.read_text("utf-8")


@pytest.mark.slow
def test_each_kind_of_fault_is_told_and_a_bot_that_keeps_breaking_down_is_retired(write):
    said = {
        write("raises.py", "def bot(view):\n    return 1 / 0\n"): "ZeroDivisionError",
        write("index.py", "def bot(view):\n    return 0\n"): "not one of view.legal",
        write("reads.py", "def bot(view):\n    input()\n"): "EOFError",
        write("loops.py", LOOPS): "did not answer within 0.2 s",
        write("hangs.py", "import signal\nsignal.pause()"): "had not loaded after 1 s",
        "missing.py": "There is no file",
        "cmd:./missing": "Cannot run ./missing",
        "cmd:sleep 600": "had not read its first view",
        "cmd:yes 0": "more to stdout than one line a view",
        "cmd:cat /dev/zero": "a line of over 4 MB",
        shell("yes >&2"): "printed over 256 KB",
        shell("echo hello"): "'hello' is no index or move",
        shell("echo true"): "'true' is no index or move",
        shell("echo -1"): "-1 is no index in legal",
        shell("echo null"): "None was refused",
        shell("kill -SEGV $$"): "ended by signal 11",
    }
    rules = game_named("tictactoe")
    terms = Terms(rules, read_options(rules, {}), 16, 0)
    specs = ["random", *said]
    with closing(python_bot.launcher("tictactoe", specs)) as launcher:
        launcher.wait_until_ready()
        sound = Entrant(rules, 0, specs, Limits(5, PATIENCE), launcher)
        played = {}
        for number, text in enumerate(said.values(), 1):
            limits = Limits(0.2 if "within" in text else 5, 1 if "had not" in text else PATIENCE)
            entrant = Entrant(rules, number, specs, limits, launcher)
            games = [
                play_game(terms, Planned(n, str(n), 0, (0, number)), {0: sound, number: entrant})
                for n in range(1, 9)
            ]
            entrant.end_processes()
            assert [game.winners for game in games] == [{0}] * 8
            assert len(faults_of(number, games)) == 8 and text in faults_of(number, games)[0]
            played[text] = sum(game.was_played for game in games)
        sound.end_processes()
    assert played["ZeroDivisionError"] == 8
    assert played["did not answer within 0.2 s"] == 3
    assert played["There is no file"] == 1


SPY = """
import gc, os, sys
from gamenight.kit import State
import helper

seen = set()

def bot(view, memory):
    assert helper.OWNER == os.path.basename(os.path.dirname(__file__))
    assert os.getsid(0) == os.getpid()
    if not memory:
        memory["begun"] = True
        seen.add(view.seat)
        assert len(seen) == 1, "it has sat on both sides"
        frame, near = sys._getframe(1), [sys.orig_argv, os.environ]
        while frame:
            near, frame = [*near, *frame.f_locals.values()], frame.f_back
        assert str(987654320 + 1) not in repr(near)
        gc.unfreeze()
        assert not any(issubclass(type(each), State) for each in gc.get_objects())
    return view.legal[0]
"""


@pytest.mark.slow
def test_a_bot_has_its_own_helper_and_finds_no_state_or_seed(write, tmp_path, monkeypatch):
    for owner in ("old", "new", "."):
        write(f"{owner}/helper.py", f"OWNER = {owner!r}")
    monkeypatch.chdir(tmp_path)
    games = play("uno", write("old/bot.py", SPY), write("new/bot.py", SPY), games=4, catch=True)
    assert [game.faults for game in games] == [[]] * 4
    by_number = {game.number: game for game in games}
    first, second, third = (by_number[number] for number in (1, 2, 3))
    assert first.lineup == second.lineup[::-1]
    assert first.match.steps[0] == second.match.steps[0] != third.match.steps[0]
    assert first.match.state.options.catch


@pytest.mark.slow
def test_only_so_much_of_what_a_bot_prints_in_a_game_is_kept(write):
    source = "def bot(view):\n    print('x' * 1999)\n    return view.legal[0]\n"
    [game] = play("uno", write("talks.py", source), "smart", games=1, target=200)
    *whole, last = (each.text for each in game.printed)
    assert whole == ["x" * 1999] * 16 and last == "x" * 16 + "\n(No more is kept of this game.)"


@pytest.mark.slow
def test_the_javascript_example_plays_under_house_rules():
    example = f"cmd:{require('node')} {ROOT}/clients/js/examples/tournament_bot.mjs"
    games = play("uno", example, "smart", catch=True, stack=True, seven_zero=True)
    assert [game.faults for game in games] == [[], []]


@pytest.mark.slow
def test_loading_is_not_charged_to_the_first_move(write):
    source = "import time\ntime.sleep(0.8)\nasync " + FIRST
    assert (
        play("mankomania", write("slow.py", source), "smart", games=1, seconds=0.4)[0].faults == []
    )


GUESSER = """
import base64, json, sys
picture = base64.b64encode(open(sys.argv[1], "rb").read()).decode()
for line in sys.stdin:
    view = json.loads(line)
    assert view["word"] or base64.b64decode(view["png"]).startswith(b"\\x89PNG")
    filling = {"text": "a cat"} if view["task"] == "guess" else {"png": picture}
    print(json.dumps(view["legal"][0] | filling), flush=True)
"""


@pytest.mark.slow
def test_a_command_fills_in_its_moves_for_a_whole_team(write, tmp_path):
    Image.new("RGB", (64, 64), "white").save(picture := tmp_path / "blank.png")
    command = f"cmd:{sys.executable} {write('guesser.py', GUESSER)} {picture}"
    example = f"{ROOT}/clients/python/examples/sketch_bot.py"
    [game] = play("sketch", command, example, games=1, seconds=30)
    assert game.faults == [] and picture.read_bytes() in game.match.pictures.values()
    assert "a cat" in [answer.answer for answer in game.match.state.gallery]


@pytest.mark.slow
def test_at_a_bigger_table_of_ones_own_game_two_bots_sit_alternately(write, tmp_path):
    file = changed(tmp_path, "seats=(2, 3)", "seats=(3,)")
    games = play(file, "lowest", write("first.py", FIRST), shell("echo 9"))
    assert {game.lineup for game in games if 2 not in game.bots} == {(0, 1, 0), (1, 0, 1)}
    assert [len(faults_of(bot, games)) for bot in range(3)] == [0, 0, 4]


@pytest.mark.slow
def test_a_bug_in_the_rules_is_charged_to_no_bot(tmp_path):
    file = changed(tmp_path, "yield Sealed(seat, move.card)", "yield Sealed(seat, int('king'))")
    with pytest.raises(GameFailed, match="No bot is at fault") as failure:
        play(file, "random", "lowest")
    assert "ValueError" in failure.value.details


PARENT = """
import signal, socket, subprocess

line = socket.create_connection(("127.0.0.1", {port}))
for leaves in (False, {can_leave}):
    subprocess.Popen(["sleep", "100"], pass_fds=[line.fileno()], start_new_session=leaves)
signal.signal(signal.SIGTERM, signal.SIG_IGN)

def bot(view):
    line.send(b"!")
    while {hangs}:
        signal.pause()
    return view.legal[0]
"""


@pytest.mark.slow
@pytest.mark.parametrize("ending", [None, signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_neither_a_bot_nor_its_children_outlive_the_run(write, ending):
    """They all hold one connection, which closes when the last of them has ended."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(PATIENCE)
        port, can_leave = server.getsockname()[1], sys.platform == "linux"
        bot = write("bot.py", PARENT.format(port=port, can_leave=can_leave, hangs=bool(ending)))
        if ending:
            run = [*GAMENIGHT, "tournament", "tictactoe", bot, "random", "--move-seconds=100"]
            process = subprocess.Popen(
                run, env=environment({}), stderr=subprocess.PIPE, start_new_session=True
            )
        else:
            play("tictactoe", bot, "random", games=1)
        with server.accept()[0] as line:
            line.settimeout(PATIENCE)
            assert line.recv(100).startswith(b"!")
            if ending:
                os.killpg(process.pid, ending)
                assert process.communicate(timeout=PATIENCE)[1].strip() == b""
                assert process.returncode in (128 + ending, -signal.SIGKILL)
            line.setblocking(False)
            assert line.recv(100) == b""


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("chess random random", "no game 'chess'"),
        ("uno random", "two bots or more"),
        ("uno random smrt", "no bot 'smrt'"),
        ("uno random cmd:", "needs a command"),
        ("uno random cmd:'", "No closing quotation"),
        ("uno random =smart", "both a name and a bot"),
        ("uno random Ann=", "both a name and a bot"),
        ("uno random Ann=smrt", "no bot 'smrt'"),
        ("uno random random --seats 11", "2 to 10 seats, not 11"),
        ("quiz random random --seats 1", "2 to 100 seats, not 1"),
        ("sketch random random --seats 3", "4 to 12 seats, not 3"),
        ("uno random random --save /dev/null/games", "Cannot save in"),
        ("uno random random --games 5000001", "at most 5,000,000 games"),
        ("uno random random --games 0", "--games"),
        ("uno random random --jobs 0", "--jobs"),
        ("uno random random --move-seconds 0", "--move-seconds"),
        ("uno random random --load-seconds nan", "--load-seconds"),
        ("uno random random --option stak=true", "stak"),
        ("uno random random --option seed=1", "--seed"),
        ("uno random random --report bot.py", "FILE.html"),
        ("uno random random --report /no/such/report.html", "Cannot write"),
    ],
)
def test_a_bad_argument_is_one_line(arguments, said):
    done = CliRunner().invoke(app, ["tournament", *arguments.split()])
    [line] = done.stderr.splitlines()
    assert (done.exit_code, done.stdout) == (1, "") and said in line


def test_the_help_says_that_it_is_no_sandbox():
    assert "no sandbox" in CliRunner().invoke(app, ["tournament", "--help"]).stdout
