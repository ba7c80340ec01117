"""`gamenight check`, run as a developer runs it, on the example clients and on spoilt copies."""

import json
import signal
import socket
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from tests.check.mutants import EXAMPLES
from tests.support.process import GAMENIGHT, PATIENCE, environment, gamenight
from tests.support.programs import ROOT, require


@pytest.fixture
def check_changed(tmp_path):
    """Checks an example in which one piece of text is replaced."""

    def check(game, scenario, old, new, *options):
        source = (EXAMPLES / f"{game}.js").read_text()
        assert old in source
        node, client = require("node"), tmp_path / "client.mjs"
        client.write_text(source.replace(old, new))
        (tmp_path / "node_modules").symlink_to(ROOT / "node_modules")
        return gamenight("check", game, "--scenario", scenario, *options, "--", node, client)

    return check


def line(result, label):
    return next(each for each in result.stdout.splitlines() if each.strip().startswith(label))


FAULTS = {
    "rolls in a tie of others": (
        ("mankomania", "tie-of-others", "tied.some(", "true || tied.some("),
        {"Came": "ROLE_THE_HIGHEST_DICE_AGAIN("},
    ),
    "sends dice as two arguments": (
        ("mankomania", "plain", "[die(), die()]", "3, 4"),
        {"Expected": ", [3, 4])", "Came": ", 3, 4): too many arguments", "Refused": "at dice"},
    ),
    "plays a wild without a colour": (
        ("uno", "wild", '?.replace("W", wish)', ""),
        {"Came": "-W-C-0", "Refused": "Play a wild with its colour"},
    ),
    "never calls UNO": (
        ("uno", "uno-call", "? 1 : 0", "? 0 : 0"),
        {"Expected": "the UNO call", "Came": "flag 0"},
    ),
    "sends a wrong byte count": (
        ("sketch", "first", "RING_PNG.length", "7"),
        {"Came": "ACANVAS(7, ", "Refused": "The byte count is 7"},
    ),
    "insists on its name": (
        ("sketch", "taken-name", "++namesTried", "namesTried"),
        {"Expected": "another name", "Refused": "name_taken"},
    ),
    "connects to a namespace that does not exist": (
        ("mankomania", "plain", "origin}/`", "origin}/mankomania`"),
        {"Expected": "the namespace / at", "Came": "the namespace '/mankomania', which does not"},
    ),
    "connects to another game": (
        ("uno", "plain", "origin}/uno`", "origin}/`"),
        {"Came": "a connection to the namespace /; then JG("},
    ),
    "loops": (
        ("uno", "plain", 'socket.emit("JG", room)', 'setInterval(() => socket.emit("IA"), 0)'),
        {"Came": "IA()"},
    ),
    "crashes on the result": (
        ("uno", "wild", "socket.close();", 'throw new Error("\\x1b[2J");'),
        {"Came": "exit with status 1", "Error": "\\x1b[2J"},
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_named(fault, check_changed, tmp_path):
    change, told = FAULTS[fault]
    result = check_changed(*change, "--junit", tmp_path / "report.xml")
    assert (result.returncode, result.stderr) == (1, "")
    assert result.stdout.startswith(f"FAIL  {change[1]}: ")
    failure = ElementTree.parse(tmp_path / "report.xml").find(".//failure")
    for label, words in told.items():
        assert words in line(result, label), result.stdout
        assert words in failure.text
    assert result.stdout.startswith(f"FAIL  {change[1]}: {failure.get('message')}\n")


def test_the_check_stops_at_a_client_that_never_gets_in_and_each_report_says_why(tmp_path):
    arguments = "--junit", tmp_path / "report.xml", "--", sys.executable, "-c", "exit('No URL')"
    cause = "The client exited with status 1. It printed: No URL"
    text = gamenight("check", "mankomania", *arguments).stdout
    assert text.startswith(f"FAIL  plain: {cause}\n") and text.count("FAIL") == 1
    assert text.endswith("0 passed, 1 failed, 9 not run, since the client never got a seat.\n")

    result = gamenight("check", "mankomania", "--json", *arguments)
    found = json.loads(result.stdout)
    assert (result.returncode, next(iter(found.items()))) == (1, ("cause", cause))
    [only] = found["scenarios"]
    assert (only["verdict"], only["cause"]) == ("FAIL", cause)
    assert only["send"] == 'socket.emit("JOIN_ROOM", "")'
    suite = ElementTree.parse(tmp_path / "report.xml").find("testsuite")
    assert (suite.get("tests"), suite.find(".//failure").get("message")) == ("10", cause)
    skipped = [case.get("name") for case in suite.findall("testcase[skipped]")]
    assert skipped == found["not_run"] and len(skipped) == 9


@pytest.mark.parametrize(
    "change",
    [
        ("mankomania", "tie", "process.env.GAMENIGHT_ROOM", "undefined"),
        ("sketch", "last", "process.env.GAMENIGHT_ROOM", "undefined"),
        ("uno", "missed-turn", "process.env.GAMENIGHT_ROOM", "undefined"),
        ("uno", "missed-turn", 'emit("JG", room)', 'emit("CG", "4")'),
    ],
    ids=["JOIN_ROOM", "SUBMITNAME", "RR", "CG"],
)
def test_a_client_that_ignores_the_room_code_meets_the_scenario(change, check_changed):
    assert check_changed(*change).stdout.endswith("1 passed, 0 failed.\n")


FIRST_LEGAL = """
import { io } from "socket.io-client";
const socket = io(`${process.env.GAMENIGHT_URL}/tictactoe`);
socket.emit("room:join", { name: "Viewer" });
socket.on("room:view", ({ legal }) => legal.length && socket.emit(...legal[0]));
"""


def test_a_client_that_plays_from_views_and_never_exits_passes(monkeypatch):
    monkeypatch.chdir(ROOT)
    command = require("node"), "--input-type=module", "--eval", FIRST_LEGAL
    result = gamenight("check", "tictactoe", "--scenario", "loss", "--", *command)
    assert result.stdout.endswith("1 passed, 0 failed.\n"), result.stdout


def test_a_client_that_begins_one_game_after_another_passes(check_changed):
    result = check_changed("tictactoe", "win", "socket.close();", "")
    assert result.stdout.endswith("1 passed, 0 failed.\n"), result.stdout


def test_a_path_that_legal_play_avoids_is_not_called_passed(check_changed):
    result = check_changed("uno", "wild", 'socket.emit("SC", ', 'socket.emit("DC"); void (')
    assert result.returncode == 0
    assert result.stdout.startswith("SKIP  wild")
    assert result.stdout.endswith("0 passed, 0 failed, 1 not reached.\n")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["uno", "--", "./no-such-client"], "Cannot run ./no-such-client: No such file"),
        (["chess", "--", "true"], "There is no game"),
        (["uno", "--scenario", "tame", "--", "true"], "there are plain, wild"),
        (["uno", "--scenario", "wild", "--skip", "wild", "--", "true"], "leaves no scenario"),
        (["uno", "--timeout", "nan", "--", "true"], "--timeout"),
    ],
)
def test_a_check_that_cannot_start_is_one_line(arguments, words):
    result = gamenight("check", *arguments)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert words in result.stderr


# Parent and child share one socket, so its other end sees it close only when both are gone.
STUBBORN = """
import os, signal, socket, sys, time
signal.signal(signal.SIGTERM, signal.SIG_IGN)
held = socket.create_connection(("127.0.0.1", int(sys.argv[1])))
if os.fork() == 0:
    held.send(b"!")
time.sleep(90)
"""


@pytest.mark.parametrize("interruption", [None, signal.SIGINT, signal.SIGTERM])
def test_no_process_is_left(interruption):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(PATIENCE)
        options = "--scenario", "plain", "--timeout", "50" if interruption else "2"
        client = sys.executable, "-c", STUBBORN, str(listener.getsockname()[1])
        command = [*GAMENIGHT, "check", "uno", *options, "--", *client]
        with subprocess.Popen(command, env=environment({})) as check, listener.accept()[0] as held:
            held.settimeout(PATIENCE)
            assert held.recv(1) == b"!"
            if interruption:
                check.send_signal(interruption)
            assert check.wait(PATIENCE) == (130 if interruption else 1)
            assert held.recv(1) == b""
