"""The one list of games: those built in, those of installed packages, and those in files."""

import importlib.util
import sys
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib.metadata import entry_points
from itertools import count
from pathlib import Path

from gamenight.games import mankomania, sketch, tictactoe, uno
from gamenight.games.sketch.word_files import read_word_lists
from gamenight.kit.errors import CannotLoad
from gamenight.kit.game import AnyGame, Game, any_game

ENTRY_POINTS = "gamenight.games"

_module_numbers = count(1)


def built_in_games(words: Path | None = None) -> dict[str, AnyGame]:
    """`words` is a folder of word files."""
    drawing = sketch.game(read_word_lists(words)) if words else sketch.GAME
    games = (
        any_game(mankomania.GAME),
        any_game(uno.GAME),
        any_game(drawing),
        any_game(tictactoe.GAME),
    )
    return {game.id: game for game in games}


def all_games(files: Iterable[Path] = (), words: Path | None = None) -> dict[str, AnyGame]:
    """By id. Raises `CannotLoad`."""
    games = built_in_games(words)
    for game in (*_installed_games(), *(game_in(file) for file in files)):
        if games.setdefault(game.id, game) is not game:
            taken = games[game.id].title
            raise CannotLoad(f"{game.defined_at}: the id {game.id!r} is in use by {taken}.")
    return games


def game_in(file: Path) -> AnyGame:
    """The file's `GAME`. A file is run once, however often it is named."""
    if not file.is_file():
        raise CannotLoad(f"There is no game file {file}.")
    return _run(file.resolve())


@cache
def _run(file: Path) -> AnyGame:
    # Under a name of its own, so that a file called random.py or uno.py hides nothing.
    spec = importlib.util.spec_from_file_location(f"_gamenight_game_{next(_module_numbers)}", file)
    if spec is None or spec.loader is None:
        raise CannotLoad(f"{file}: a game file's name ends in .py.")
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    if str(file.parent) not in sys.path:
        sys.path.append(str(file.parent))
    with _loading(str(file)):
        spec.loader.exec_module(module)
    if not hasattr(module, "GAME"):
        raise CannotLoad(f"{file}: it has no GAME. End it with GAME = Game(...).")
    return _checked(module.GAME, f"{file}: GAME")


@cache
def _installed_games() -> list[AnyGame]:
    games = []
    for point in sorted(entry_points(group=ENTRY_POINTS)):
        source = f"The installed game {point.name} ({point.value})"
        with _loading(source):
            found = point.load()
        games.append(_checked(getattr(found, "GAME", found), source))
    return games


def _checked(found: object, source: str) -> AnyGame:
    if not isinstance(found, Game):
        raise CannotLoad(f"{source} is a {type(found).__name__}, not a gamenight.kit.Game.")
    return found


@contextmanager
def _loading(source: str) -> Iterator[None]:
    try:
        yield
    except SyntaxError as error:
        raise CannotLoad(f"{error.filename or source}, line {error.lineno}: {error.msg}.") from None
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [each for each in frames if each.name == "<module>" or each.filename == source]
        place = f"{own[-1].filename}, line {own[-1].lineno}" if own else source
        cause = f"{type(error).__name__}: {error}".rstrip(".")
        raise CannotLoad(f"{place}: {cause}.") from None
