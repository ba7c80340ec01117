"""What the command loads, and how shells complete it."""

import inspect
import json
import os
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pexpect
import pytest
import typer
from typer.testing import CliRunner

from gamenight.cli import main
from tests.support.own_games import CONNECT_FOUR
from tests.support.process import GAMENIGHT, PATIENCE, environment
from tests.support.programs import require

HEAVY = {"aiohttp", "socketio", "msgspec", "PIL", "gamenight.games", "gamenight_client"}
COMMAND_MODULES = {f"gamenight.cli.{name}" for name in main.COMMANDS}
# Not -X importtime, which misses what import_module loads.
LIST_MODULES = """
import atexit, runpy, sys
atexit.register(lambda: print(*sys.modules, file=sys.stderr))
runpy.run_module("gamenight", run_name="__main__")
"""


def run_and_list_modules(*arguments, **variables):
    run = subprocess.run(
        [sys.executable, "-c", LIST_MODULES, *arguments],
        env=environment({"COLUMNS": 200, "TERM": "dumb", **variables}),
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )
    *errors, modules = run.stderr.splitlines()
    assert "gamenight.cli.main" in modules.split(), run.stderr
    return run.stdout + "\n".join(errors), set(modules.split())


@pytest.mark.parametrize(
    ("argument", "said"), [("--version", "gamenight "), ("serv", "Did you mean 'serve'?")]
)
def test_no_command_is_loaded_unless_one_is_chosen(argument, said):
    output, modules = run_and_list_modules(argument)
    assert said in output
    assert not modules & (HEAVY | COMMAND_MODULES)


def test_help_lists_every_command_and_loads_none():
    output, modules = run_and_list_modules("--help")
    for name, summary in main.COMMANDS.items():
        assert f"{name} {summary}" in " ".join(output.split())
    assert not modules & (HEAVY | COMMAND_MODULES)


def test_completing_a_command_loads_none():
    output, modules = run_and_list_modules(
        _GAMENIGHT_COMPLETE="complete_bash", COMP_WORDS="gamenight --version ", COMP_CWORD=2
    )
    assert output.split() == list(main.COMMANDS)
    assert not modules & (HEAVY | COMMAND_MODULES)


@pytest.mark.slow
@pytest.mark.parametrize("name", main.COMMANDS)
def test_a_command_loads_no_other(name):
    output, modules = run_and_list_modules(name, "--help")
    assert f"Usage: gamenight {name} [OPTIONS]" in output
    assert modules & COMMAND_MODULES == {f"gamenight.cli.{name}"}


@pytest.mark.parametrize("name", ["", *main.COMMANDS])
def test_help_shows_a_value_only_where_one_is_taken_and_cuts_nothing_short(name):
    said = CliRunner().invoke(main.app, [*name.split(), "--help"], env={"COLUMNS": "80"}).stdout
    command = main.load_command(name) if name else typer.main.get_command(main.app)
    options = [each for each in command.params if each.param_type_name == "option"]
    for option in options:
        [value] = re.findall(rf"^  {option.opts[0]}(?: / \S+)?( \S+)?(?= |$)", said, re.M)[-1:]
        assert bool(value) != option.is_flag, option.opts
        assert (option.envvar or "") in said
    assert options and "bool" not in said and "…" not in said


@pytest.mark.slow
def test_output_that_the_encoding_lacks_is_escaped_and_json_stays_json(tmp_path):
    (bot := tmp_path / "민수.py").write_text("def bot(view):\n    return view.legal[0]\n")
    (game := tmp_path / "game.py").write_text(
        CONNECT_FOUR.read_text().replace("Connect Four", "사목 🎲"), "utf-8"
    )

    def output(*arguments):
        env = environment({"PYTHONIOENCODING": "cp1252"})
        run = subprocess.run([*GAMENIGHT, *arguments], env=env, capture_output=True)
        assert run.returncode == 0, run.stderr
        return run.stdout.decode("cp1252")

    arena = ("arena", "tictactoe", bot, "random", "--games", "2", "--jobs", "1")
    assert r"\ubbfc\uc218" in output(*arena, "--save", tmp_path / "games", "--which", "all")
    assert r"\ubbfc\uc218" in output("replay", next((tmp_path / "games").iterdir()))
    assert r"\ubbfc\uc218" in output("tournament", "tictactoe", bot, "random", "--games", "2")
    assert "민수" in str(json.loads(output(*arena, "--json")))
    assert "사목 🎲" in str(json.loads(output("schema", "--game", game)))


def test_an_error_is_one_line_and_loads_nothing_more(tmp_path):
    output, modules = run_and_list_modules("backup", tmp_path / "copy", "--data", tmp_path)
    [line] = output.splitlines()
    assert line.startswith("gamenight: There is no gamenight.db")
    assert not modules & {"aiohttp", "gamenight_client"}


@pytest.mark.parametrize(
    "arguments",
    [
        "serve --data ~no-such-user/x",
        "serve --words ~no-such-user/x",
        "serve --game ~no-such-user/x.py",
        "backup ~no-such-user/x",
        "arena ~no-such-user/x.py random random",
    ],
)
def test_a_home_folder_that_does_not_exist_is_one_line(arguments):
    result = CliRunner().invoke(main.app, arguments.split())
    [line] = result.stderr.splitlines()
    assert line.startswith("gamenight: ")
    assert "~no-such-user/x" in line
    assert result.exit_code == 1


def test_a_user_with_no_home_folder_needs_only_to_name_the_data(tmp_path):
    homeless = "import pwd; pwd.getpwuid = {}.__getitem__; import gamenight.__main__"
    command = [sys.executable, "-c", homeless, "backup", tmp_path / "copy"]
    for flags, said in ([], "no home folder"), (["--data", tmp_path], "no gamenight.db"):
        run = subprocess.run([*command, *flags], env={}, capture_output=True, text=True)
        [line] = run.stderr.splitlines()
        assert said in line


def test_a_missing_argument_is_one_line():
    result = CliRunner().invoke(main.app, ["backup"])
    assert result.exit_code == 1
    assert result.stderr.lower() == "gamenight: missing argument 'file'.\n"


def test_the_table_has_every_command_with_its_own_summary():
    summaries = {}
    for file in Path(main.__file__).parent.glob("[!_]*.py"):
        command = getattr(import_module(f"gamenight.cli.{file.stem}"), file.stem, None)
        if command and command is not main.main:
            summaries[file.stem] = inspect.getdoc(command).splitlines()[0]
    assert summaries == main.COMMANDS


def schema_raising(error, monkeypatch):
    def schema():
        raise error

    monkeypatch.setattr("gamenight.cli.schema.schema", schema)
    return CliRunner().invoke(main.app, ["schema"])


@pytest.mark.parametrize(("module", "name"), main.EXPECTED_ERRORS)
def test_each_expected_error_is_one_line(monkeypatch, module, name):
    result = schema_raising(getattr(import_module(module), name)("Two\nlines."), monkeypatch)
    assert (result.exit_code, result.stderr) == (1, "gamenight: Two\\nlines.\n")


def test_a_bug_keeps_its_traceback(monkeypatch):
    bug = KeyError("seat")
    assert schema_raising(bug, monkeypatch).exception is bug


CTRL_A = "\x01"
COMPLETIONS = {
    "gamenight rep": "gamenight replay",
    "gamenight --vers": "gamenight --version",
    "gamenight serve --lan --keep": "gamenight serve --lan --keep-days",
}


def with_completion(shell, home):
    """The environment of someone who has run `gamenight --install-completion` in that shell."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = {"HOME": str(home), "PATH": path, "TERM": "dumb"}
    # The second command keeps the shell alive as the parent, which is how it is recognised.
    install = [require(shell), "-c", "gamenight --install-completion && true"]
    subprocess.run(install, env=env, check=True, timeout=PATIENCE)
    return env


@pytest.mark.slow
@pytest.mark.parametrize("shell", ["bash", "zsh"])
def test_tab_completes_commands_and_flags(tmp_path, shell):
    env = with_completion(shell, tmp_path)
    with pexpect.spawn(require(shell), ["-i"], env=env, timeout=PATIENCE) as terminal:
        terminal.sendline("PS1=ready$((1))")  # the sum tells the output from the echo of the keys
        if shell == "zsh":  # its first Tab only loads typer's script
            terminal.expect_exact("ready1")
            terminal.sendline(f"gamenight \t{CTRL_A}: ")
        for typed, completed in COMPLETIONS.items():
            terminal.expect_exact("ready1")
            terminal.sendline(f"{typed}\t{CTRL_A}echo got$((1)) ")
            terminal.expect(r"got1 (.*?)\r")
            assert terminal.match[1].decode() == completed


@pytest.mark.slow
def test_fish_completes_commands_and_flags(tmp_path):
    env = with_completion("fish", tmp_path)
    for typed, completed in COMPLETIONS.items():
        ask = [require("fish"), "-c", f"complete --do-complete '{typed}'"]
        [offer] = subprocess.check_output(ask, env=env, text=True, timeout=PATIENCE).splitlines()
        assert offer.partition("\t")[0] == completed.split()[-1]
