"""Larger tables, names and saved games."""

import csv
import json
import os
import signal
import subprocess
from collections import Counter

import pytest
from typer.testing import CliRunner

from gamenight.cli.main import app
from gamenight_client.arena.recording import load
from gamenight_client.games import known_games
from tests.support.own_games import SEALED_CARDS, TUG
from tests.support.process import GAMENIGHT, environment, gamenight

COUNTS = """
moves = []
def bot(view):
    moves.append(1)
    {also}
    return view.legal[len(moves) % len(view.legal)]
"""


def counting(folder, name, also):
    (file := folder / f"{name}.py").write_text(COUNTS.format(also=also))
    return file


def index_of(folder):
    with (folder / "index.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.slow
@pytest.mark.parametrize("seats", [2, 3])
def test_neither_the_order_of_the_bots_nor_the_jobs_change_a_digit(tmp_path, seats):
    raises = counting(tmp_path, "raises", "assert len(moves) % 7")
    exits = counting(tmp_path, "exits", "len(moves) > 1 and __import__('os')._exit(1)")
    bots = ["a=random", "b=random", "lowest", "lowest", raises, exits, "missing.py"]

    def result(order, jobs):
        flags = (f"--seats={seats}", "--games=4", "--json", f"--jobs={jobs}")
        done = gamenight("tournament", SEALED_CARDS, *(bots[n] for n in order), *flags)
        return [
            each for _, each in sorted(zip(order, json.loads(done.stdout)["bots"], strict=True))
        ]

    one = result(range(7), 1)
    assert one == result([6, 1, 5, 2, 4, 0, 3], 2)
    assert [each["name"] for each in one[:4]] == ["a", "b", "lowest", "lowest"]
    assert [each["rating"] is None for each in one] == [False] * 5 + [True] * 2
    assert one[4]["faults"] > 0 and len({each["rating"] for each in one}) > 3


@pytest.mark.slow
def test_every_game_is_saved_with_what_was_printed_and_listed_in_the_index(tmp_path):
    talks = counting(tmp_path, "talks", "print('I hold', view.hand)")
    floods = "cmd:sh -c 'while read -r view; do yes é | head -n 50000 >&2; echo 0; done'"
    raises = counting(tmp_path, "raises", "print('last words'); 1 / 0")
    bots = (f"../\x1b[2J={talks}", f"+1+1={floods}", f"Cy={raises}", "Di=lowest")
    folder = tmp_path / "new/games"
    flags = ("--seats=3", "--games=6", "--save", folder, "--report", folder / "report.html")
    done = gamenight("tournament", SEALED_CARDS, *bots, *flags)
    assert "4 bots, 3 seats, 12 games, 9 for each bot" in done.stdout, done.stderr
    assert "\x1b" not in done.stdout
    neighbours = [line for line in done.stdout.splitlines() if "The lead is" in line]
    assert len(neighbours) == 3 and " Cy" in neighbours[-1]
    assert all(f">{line}</li>" in (folder / "report.html").read_text() for line in neighbours)

    rows, games = index_of(folder), known_games([SEALED_CARDS])
    assert Counter(row["bot"] for row in rows) == {"../\\x1b[2J": 9, "'+1+1": 9, "Cy": 9, "Di": 9}
    assert {row["file"] for row in rows} == {file.name for file in folder.glob("*.json")}
    for row in rows:
        name, seat = row["bot"].lstrip("'"), int(row["seats"])
        replay = load(str(folder / row["file"]), seat, games)
        saved = replay.recording
        assert saved.seats[seat - 1].name == name
        assert (row["result"] == "won") == (saved.result.winners == [seat])
        printed = {
            number: each.text
            for number, step in enumerate(saved.steps)
            for each in step.printed or ()
            if each.bot == name
        }
        assert len(printed) == {"Cy": 1, "Di": 0}.get(name, 3)
        for number, text in printed.items():
            assert saved.steps[number].facts[0]["seat"] == seat
            if name == "Cy":
                assert (text, row["fault"]) == ("last words", "ZeroDivisionError: division by zero")
            elif name == "+1+1":
                assert text == "…" + "\né" * 1000
            else:
                assert text == f"I hold {replay.frames[number - 1].view.hand}"
    [file, *_] = (row["file"] for row in rows if row["bot"] == "Cy")
    shown = CliRunner().invoke(app, ["replay", str(folder / file), "--game", str(SEALED_CARDS)])
    assert "Cy printed: last words" in shown.stdout


@pytest.mark.slow
def test_a_run_that_is_stopped_keeps_its_whole_games_and_blames_no_bot(tmp_path):
    pipe, folder = tmp_path / "pipe", tmp_path / "games"
    os.mkfifo(pipe)
    hangs = f"len(moves) > 6 and (open({str(pipe)!r}, 'w').close(), __import__('signal').pause())"
    bots = (counting(tmp_path, "hangs", hangs), "lowest")
    run = [*GAMENIGHT, "tournament", SEALED_CARDS, *bots, "--move-seconds=100", "--save", folder]
    with subprocess.Popen(run, env=environment({})) as process:
        pipe.read_text()
        process.send_signal(signal.SIGINT)
    rows = index_of(folder)
    assert [(row["game"], row["fault"]) for row in rows] == [("1", "")] * 2 + [("3", "")] * 2
    assert {row["file"] for row in rows} == {file.name for file in folder.glob("*.json")}


@pytest.mark.parametrize("file", ["index.csv", "match-00007.json"])
def test_another_runs_games_are_not_written_over(tmp_path, file):
    (tmp_path / file).write_text("mine")
    done = CliRunner().invoke(app, ["tournament", "uno", "smart", "smart", f"--save={tmp_path}"])
    assert done.exit_code == 1 and f"already has {file}" in done.stderr
    assert [each.read_text() for each in tmp_path.iterdir()] == ["mine"]


def test_a_run_that_does_not_start_leaves_its_folder_free(tmp_path):
    run = ["tournament", "uno", "smart", "smart", f"--save={tmp_path}", "--report=bot.py"]
    assert CliRunner().invoke(app, run).exit_code == 1
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
def test_seats_sets_the_size_of_the_teams(tmp_path):
    flags = ("--seats=4", "--games=2", "--save", tmp_path)
    done = gamenight("tournament", TUG, "a=random", "b=random", *flags)
    assert done.returncode == 0, done.stderr
    seats = {(row["bot"], row["seats"]) for row in index_of(tmp_path)}
    assert seats == {(bot, team) for bot in "ab" for team in ("1 3", "2 4")}


@pytest.mark.parametrize(
    ("arguments", "said"),
    [("http://127.0.0.1:1/?match=a", "takes a file"), ("a.json --language=de", "no --language")],
)
def test_the_app_takes_neither_a_url_nor_a_language(arguments, said):
    done = CliRunner().invoke(app, ["replay", "--app", *arguments.split()])
    assert done.exit_code == 1 and said in done.stderr
