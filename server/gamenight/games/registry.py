"""The one list of games: those built in, those of installed packages, and those in files."""

import importlib.util
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib.machinery import SourceFileLoader
from importlib.metadata import EntryPoint, entry_points
from itertools import count
from pathlib import Path
from types import ModuleType

from gamenight.engine.files import known_encoding
from gamenight.engine.game import AnyGame, Game, any_game
from gamenight.games import mankomania, quips, quiz, sketch, telephone, tictactoe, uno
from gamenight.games.word_files import read_word_lists
from gamenight.kit.errors import CannotLoad, escaped

ENTRY_POINTS = "gamenight.games"

_module_numbers = count(1)
_games_in_files: dict[Path, AnyGame] = {}


def built_in_games(
    words: Path | None = None,
    words_encoding: str | None = None,
    tell: Callable[[str], None] = lambda line: None,
) -> dict[str, AnyGame]:
    """`words` is a folder of word files, and `tell` gets a line about each."""
    try:
        encoding = known_encoding(words_encoding) if words_encoding else None
    except ValueError as error:
        raise _cannot_load("--words-encoding", str(error)) from None
    drawing = sketch.game(read_word_lists(words, encoding, tell)) if words else sketch.GAME
    games = (
        any_game(mankomania.GAME),
        any_game(uno.GAME),
        any_game(drawing),
        any_game(tictactoe.GAME),
        any_game(telephone.GAME),
        any_game(quips.GAME),
        any_game(quiz.GAME),
    )
    return {game.id: game for game in games}


def all_games(
    files: Iterable[Path] = (),
    words: Path | None = None,
    words_encoding: str | None = None,
    tell: Callable[[str], None] = lambda line: None,
) -> dict[str, AnyGame]:
    """By id. Raises `CannotLoad`."""
    built_in = built_in_games(words, words_encoding, tell)
    games = dict(built_in)
    from_files = [(game.defined_at, game) for game in map(game_in, files)]
    for place, game in (*_installed_games(), *from_files):
        if (first := games.setdefault(game.id, game)) is not game:
            user = first.title if game.id in built_in else f"{first.title} ({first.defined_at})"
            if any(first is installed for _, installed in _installed_games()):
                user += ", which is installed; uninstall it, or install it with --editable"
            raise _cannot_load(place, f"the id {game.id!r} is in use by {user}")
    return games


def game_in(file: Path) -> AnyGame:
    """The file's `GAME`. A file is run once, however often it is named."""
    try:
        is_folder, is_file = file.is_dir(), file.is_file()
    except OSError as error:
        raise _cannot_load(file, str(error.strerror)) from None
    if is_folder:
        raise _cannot_load(file, "it is a folder; name the .py file that has the GAME")
    if not is_file:
        raise _cannot_load(file, "there is no such game file")
    if file.suffix != ".py":
        raise _cannot_load(file, "a game file's name ends in .py")
    file = file.resolve()
    if file not in _games_in_files:
        _games_in_files[file] = _load_file(file)
    return _games_in_files[file]


def _load_file(file: Path) -> AnyGame:
    def is_own(module: str, path: Path) -> bool:
        beside = file.parent / module.partition(".")[0]
        return path in (file, Path(f"{beside}.py")) or path.is_relative_to(beside)

    # Last on the path, so that a file called random.py hides nothing.
    if str(file.parent) not in sys.path:
        sys.path.append(str(file.parent))
    try:
        with _loading(is_own, lambda place: place or str(file)):
            module = _import(file)
    finally:  # a mix-up would also be the true cause of an error
        _check_siblings(file)
    if not hasattr(module, "GAME"):
        raise _cannot_load(file, "it has no GAME. End it with GAME = Game(...)")
    return _checked(module.GAME, file)


def _import(file: Path) -> ModuleType:
    """By its own name where that leads to it. A bot that imports the game's moves then gets the
    same classes, and not a second set that equals none in `legal`."""
    importlib.invalidate_caches()
    if file.stem.isidentifier() and _file_of(file.stem) == file:
        return importlib.import_module(file.stem)
    loader = SourceFileLoader(f"_gamenight_game_{next(_module_numbers)}", str(file))
    spec = importlib.util.spec_from_file_location(loader.name, file, loader=loader)
    assert spec
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    loader.exec_module(module)
    return module


def _file_of(module: str) -> Path | None:
    if module in sys.modules:
        origin = getattr(sys.modules[module], "__file__", None)
    else:
        origin = (spec := importlib.util.find_spec(module)) and spec.origin
    return Path(origin).resolve() if origin else None


def _check_siblings(file: Path) -> None:
    """Python has one module of a name, so a game would get the `rules.py` of an earlier game."""
    for folder in {earlier.parent for earlier in _games_in_files} - {file.parent}:
        for sibling in file.parent.glob("*.py"):
            other = folder / sibling.name
            is_helper = sibling != file and other not in _games_in_files
            if is_helper and sibling.stem in sys.modules and _file_of(sibling.stem) == other:
                raise _cannot_load(sibling, f"{other} is imported under the same name; rename one")


@cache
def _installed_games() -> list[tuple[str, AnyGame]]:
    """Each with where it is defined."""
    points = sorted(entry_points(group=ENTRY_POINTS), key=lambda point: point.name)
    return [_load_entry_point(point) for point in points]


def _load_entry_point(point: EntryPoint) -> tuple[str, AnyGame]:
    def is_own(module: str, path: Path) -> bool:
        return module.partition(".")[0] == point.value.partition(":")[0].partition(".")[0]

    # The package's name is what `pip uninstall` takes.
    package = point.dist.name if point.dist else point.name
    source = f"The installed package {package} ({point.name} = {point.value})"
    with _loading(is_own, lambda place: f"{source}: {place}" if place else source):
        found = point.load()
    game = _checked(getattr(found, "GAME", found), source)
    return f"{source}: {game.defined_at}", game


def _checked(found: object, source: object) -> AnyGame:
    if not isinstance(found, Game):
        kind = type(found).__name__
        raise _cannot_load(source, f"its GAME must be a gamenight.kit.Game, not {kind}")
    return found


@contextmanager
def _loading(is_own: Callable[[str, Path], bool], describe: Callable[[str], str]) -> Iterator[None]:
    """Blames an error on the last line on the way to it that the game's author wrote."""
    try:
        yield
    except (Exception, SystemExit) as error:
        place, detail = "", str(error)
        for frame, line in traceback.walk_tb(error.__traceback__):
            if is_own(frame.f_globals.get("__name__", ""), Path(frame.f_code.co_filename)):
                place = f"{frame.f_code.co_filename}, line {line}"
        # A file that does not compile has no frame. A string has a name like <string>.
        if isinstance(error, SyntaxError) and error.lineno and (error.filename or "<")[0] != "<":
            place, detail = f"{error.filename}, line {error.lineno}", error.msg
        cause = f"{type(error).__name__}: {detail}".removesuffix(": ")
        raise _cannot_load(describe(place), cause) from None


def _cannot_load(place: object, cause: str) -> CannotLoad:
    return CannotLoad(escaped(f"{place}: {cause.rstrip('.')}."))
