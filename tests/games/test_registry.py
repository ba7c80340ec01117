"""Games in files and installed packages. One that cannot be used gets one line: where and why."""

import importlib
import json
import sys
from urllib.request import urlopen

import pytest

from gamenight.games import registry
from gamenight.games.registry import all_games, built_in_games, game_in
from gamenight.kit import check_game
from gamenight.kit.errors import CannotLoad
from tests.games.match import own_facts
from tests.kit.sources import NIM, line_of, nim
from tests.support.process import gamenight, serving

FUTURE = "from __future__ import annotations\n"


@pytest.fixture(autouse=True)
def fresh_imports(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path[:])
    monkeypatch.setattr(registry, "_games_in_files", {})
    registry._installed_games.cache_clear()
    before = set(sys.modules)
    yield
    registry._installed_games.cache_clear()
    for name in set(sys.modules) - before:
        if str(tmp_path) in str(getattr(sys.modules[name], "__file__", "")):
            del sys.modules[name]


@pytest.fixture
def write(tmp_path):
    def write(content, name="nim.py"):
        (file := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return file

    return write


@pytest.fixture
def install(write, tmp_path):
    """The files that pip leaves for a package. Gives the path of its module."""

    def install(source, value="sticks:GAME"):
        write("Name: stick-games\nVersion: 1\n", "site/stick_games-1.dist-info/METADATA")
        write(
            f"[gamenight.games]\nnim = {value}\n", "site/stick_games-1.dist-info/entry_points.txt"
        )
        sys.path.append(str(tmp_path / "site"))
        return write(source, "site/sticks.py")

    return install


def complaint(*files):
    with pytest.raises(CannotLoad) as failure:
        all_games(files)
    assert str(failure.value).isprintable()
    return str(failure.value)


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (NIM, "nim.py"),
        ("\ufeff" + NIM.replace("\n", "\r\n"), "nim.py"),
        (FUTURE + NIM, "nim.py"),
        (FUTURE + NIM, "my game v1.2.py"),
        (NIM, "two\nlines.py"),
        (NIM, "random.py"),
        (NIM + "if __name__ == '__main__': raise SystemExit", "__main__.py"),
        (nim({"Game(": "Game[Heap, Take, HeapView]("}), "nim.py"),
    ],
    ids=["plain", "BOM, CRLF", "future", "odd name", "line break", "random", "main", "subscript"],
)
def test_a_file_adds_its_game(write, content, name):
    file = write(content, name)
    games = all_games([file])
    assert list(games) == [*built_in_games(), "nim"]
    assert games["nim"].defined_at == f"{file}, line {line_of(content, 'GAME = ')}"
    check_game(games["nim"], matches=1)


def test_a_file_is_run_once_however_it_is_named(write, tmp_path, monkeypatch, capsys):
    file = write(NIM + "print('run')", "my-nim.py")
    (link := tmp_path / "link.py").symlink_to(file)
    monkeypatch.chdir(tmp_path)
    assert "nim" in all_games([file, file, link, file.relative_to(tmp_path)])
    assert capsys.readouterr().out == "run\n"


def test_a_bot_that_imports_the_file_gets_the_same_moves(write):
    # Not nim.py: Python has one module of a name, and another test may have loaded that one.
    game = game_in(write(NIM, "imported_nim.py"))
    assert game.moves == (importlib.import_module("imported_nim").Take,)


def test_a_file_may_import_its_siblings(write):
    write(NIM, "nim_rules.py")
    assert game_in(write("from nim_rules import GAME")).id == "nim"


def test_files_of_one_name_in_two_folders_are_two_games(write):
    files = [write(nim({'"nim"': f'"{id}"'}), f"{id}/game.py") for id in ("one", "two")]
    assert list(all_games(files))[-2:] == ["one", "two"]


def test_a_game_does_not_get_the_sibling_of_another(write):
    first, second = write(NIM, "one/rules.py"), write(nim({'"nim"': '"two"'}), "two/rules.py")
    files = [write("from rules import GAME", f"{id}/{id}.py") for id in ("one", "two")]
    assert complaint(*files) == f"{second}: {first} is imported under the same name; rename one."


def test_one_games_facts_do_not_reach_another(write):
    shared = 'class Skip(Fact[State], tag="skip"):\n    def apply(self, state): pass'
    files = [write(nim({'"nim"': f'"{id}"'}, add=shared), f"{id}.py") for id in ("one", "two")]
    assert [len(own_facts(game_in(file))) for file in files] == [2, 2]
    assert len(own_facts(game_in(write(NIM)))) == 1


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("x = 1\ndef broken(:\n", ", line 2: SyntaxError: "),
        ("\ufeffx = 1\r\n  y = 2\r\n", ", line 2: IndentationError: unexpected indent."),
        (b"x = 1\nname = '\xe9'\n", ", line 2: SyntaxError: (unicode error) 'utf-8' codec"),
        (b"\x00\x01", ": "),
        ("def f():\n    return {}['x']\nf()\n", ", line 2: KeyError: 'x'."),
        ("import json\njson.loads('')\n", ", line 2: JSONDecodeError: Expecting value"),
        ("x = 1\neval('1 +')\n", ", line 2: SyntaxError: "),
        ("import no_such_thing", ", line 1: ModuleNotFoundError: No module named 'no_such_thing'."),
        ("raise ValueError", ", line 1: ValueError."),
        ("raise ValueError('a\\nb\\x1b[2J')", ", line 1: ValueError: a\\nb\\x1b[2J."),
        ("import sys\nsys.exit(0)\n", ", line 2: SystemExit: 0."),
        ("", ": it has no GAME. End it with GAME = Game(...)."),
        ("GAME = 'nim'", ": its GAME must be a gamenight.kit.Game, not str."),
    ],
)
def test_a_file_that_does_not_load(write, content, expected):
    file = write(content)
    assert complaint(file).startswith(f"{file}{expected}")


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("x = 1\nx +\n", "line 2: SyntaxError: invalid syntax."),
        ("x = 1\nx.y\n", "line 2: AttributeError: 'int' object has no attribute 'y'."),
        ("def deal():\n    [].pop()\n", "line 2: IndexError: pop from empty list."),
    ],
)
@pytest.mark.parametrize("name", ["cards.py", "cards/__init__.py"])
def test_an_error_in_a_sibling_is_the_siblings(write, name, content, expected):
    sibling = write(content, name)
    assert complaint(write("import cards\ncards.deal()\n")) == f"{sibling}, {expected}"


def test_a_path_that_is_no_game_file(write, tmp_path):
    assert complaint(tmp_path).startswith(f"{tmp_path}: it is a folder; name the .py file")
    assert complaint(tmp_path / "a\nb.py") == f"{tmp_path}/a\\nb.py: there is no such game file."
    assert complaint(write(NIM, "nim.txt")).endswith("nim.txt: a game file's name ends in .py.")
    assert complaint(tmp_path / ("n" * 300)).startswith(f"{tmp_path}/nnn")


def test_an_id_in_use(write):
    line = line_of(NIM, "GAME = ")
    file = write(NIM.replace('"nim"', '"uno"'), "mine.py")
    assert complaint(file) == f"{file}, line {line}: the id 'uno' is in use by UNO."
    first, copy = write(NIM), write(NIM, "copy_of_nim.py")
    assert complaint(first, copy) == (
        f"{copy}, line {line}: the id 'nim' is in use by Nim ({first}, line {line})."
    )


def with_options(body):
    return nim(
        {"class Heap(State):": f"class Own(Options): {body}\nclass Heap(State):\n    options: Own"}
    )


def with_move(declaration):
    return nim({"def decide": f"{declaration}\ndef decide", "list[Take]": "list[Take | Pass]"})


MISDECLARED = {
    "'Nim' cannot be an id: use a-z, then up to 31 of a-z, 0-9 and _": nim({'"nim"': '"Nim"'}),
    "'lobby' cannot be an id: that namespace is the server's": nim({'"nim"': '"lobby"'}),
    "seats= lists how many can play, from 1 to 100: (2, 3, 4)": nim(arguments="seats=2"),
    "seats= lists how many can play": nim(arguments="seats=(0, 1)"),
    "state= takes a subclass of State": nim({"state=Heap": "state=Take"}),
    "Heap.sticks needs a default: a match starts from those": nim({"int = 7": "int"}),
    "Heap.taken needs a type annotation to be a field": nim(
        {"taken: list[int] = []": "taken = []"}
    ),
    "Heap.options must be a subclass of Options": nim({"(State):": "(State):\n    options: int"}),
    "the option size needs a default": with_options("size: int"),
    "Own.size needs a type annotation to be a field": with_options("size = 7"),
    "the function for view= must be annotated to return a subclass of View": nim(
        {" -> HeapView": ""}
    ),
    "HeapView needs a field such as legal: list[Play | Pass]": nim({"legal:": "moves:"}),
    "HeapView.rematch needs another name": nim({"list[Take]": "list[Take]\n    rematch: int = 0"}),
    "HeapView needs a field such as": nim({"list[Take]": "list[int]"}),
    "HeapView.legal must name the game's own moves, not Move": nim({"list[Take]": "list[Move]"}),
    "'connect' cannot name an event: give Take a tag=": nim({"(Move)": "(Move, tag='connect')"}),
    "'room:leave' cannot name an event": nim({"(Move)": "(Move, tag='room:leave')"}),
    "Take and Pass share the tag 'take'": with_move("class Pass(Move, tag='take'): pass"),
    "legal can hold Pass, which decide= does not take": with_move("class Pass(Move): pass"),
    "the function for decide= must take (state, seat, move, chance)": nim({", chance: Chance": ""}),
    'Took needs a name to be stored under: add tag="took"': nim({', tag="took"': ""}),
    "Took must say what it changes: Fact[Heap]": nim({"Fact[Heap]": "Fact"}),
    "Took needs another tag: room.* are the room's own": nim({'"took"': '"room.left"'}),
    "Took needs a method apply(self, state)": nim({"def apply": "def aply"}),
    "Took and Lost share the tag 'took'": nim(add="class Lost(Took, tag='took'): pass"),
    "name 'Stick' is not defined": nim({"sticks: int": "sticks: 'Stick'"}),
}


@pytest.mark.parametrize("cause", MISDECLARED)
@pytest.mark.parametrize("head", ["", FUTURE], ids=["", "future"])
def test_a_mistake_in_the_declarations(write, head, cause):
    file = write(source := head + MISDECLARED[cause])
    place, _, said = complaint(file).partition("Error: ")
    assert place.startswith(f"{file}, line {line_of(source, 'GAME = ')}: ")
    assert said.startswith(cause)


@pytest.mark.parametrize("value", ["sticks:GAME", "sticks"])
def test_an_installed_package_adds_its_game(install, value):
    file = install(NIM, value)
    assert list(all_games()) == [*built_in_games(), "nim"]
    assert all_games([file]) == all_games()  # as after `pip install --editable`


@pytest.mark.parametrize(
    ("source", "value", "expected"),
    [
        ("x = 1\nx +", "sticks:GAME", "FILE, line 2: SyntaxError: invalid syntax."),
        ("def f():\n    1 / 0\nf()", "sticks:GAME", "FILE, line 2: ZeroDivisionError: "),
        ("raise SystemExit", "sticks:GAME", "FILE, line 1: SystemExit."),
        ("", "sticks:GAME", "AttributeError: module 'sticks' has no attribute 'GAME'."),
        ("", "stones:GAME", "ModuleNotFoundError: No module named 'stones'."),
        (NIM, "sticks:Heap", "its GAME must be a gamenight.kit.Game, not "),
    ],
    ids=["syntax", "exception", "exit", "no GAME", "no module", "no Game"],
)
def test_a_broken_package_is_named(install, source, value, expected):
    expected = expected.replace("FILE", str(install(source, value)))
    assert complaint().startswith(f"The installed package stick-games (nim = {value}): {expected}")


def test_a_package_that_takes_an_id_in_use_is_named(install):
    file = install(NIM.replace('"nim"', '"uno"'))
    assert complaint() == (
        f"The installed package stick-games (nim = sticks:GAME): "
        f"{file}, line {line_of(NIM, 'GAME = ')}: the id 'uno' is in use by UNO."
    )


def test_the_source_of_an_installed_game_is_told_what_to_do(install, write):
    install(NIM)
    assert complaint(write(NIM)).endswith("uninstall it, or install it with --editable.")


@pytest.mark.slow
def test_serve_hosts_each_file(write, tmp_path):
    one, two = write(NIM), write(NIM.replace('"nim"', '"two"'), "two.py")
    with serving(
        "--data", tmp_path / "data", "--game", one, "--game", two, "--game", one
    ) as server:
        games = json.load(urlopen(f"{server.url}/api/games"))["games"]
    assert [game["namespace"] for game in games[-2:]] == ["/nim", "/two"]


@pytest.mark.slow
def test_serve_says_one_line_about_a_file(write, tmp_path):
    file = write("import sys\nsys.exit(0)", "two\nlines.py")
    done = gamenight("serve", "--port", 0, "--data", tmp_path / "data", "--game", file)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr == f"gamenight: {tmp_path}/two\\nlines.py, line 2: SystemExit: 0.\n"


@pytest.mark.slow
def test_serve_says_one_line_about_a_package(install, tmp_path):
    file = install("1 / 0")
    done = gamenight("serve", "--port", 0, "--data", tmp_path, env={"PYTHONPATH": file.parent})
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr == (
        "gamenight: The installed package stick-games (nim = sticks:GAME): "
        f"{file}, line 1: ZeroDivisionError: division by zero.\n"
    )
