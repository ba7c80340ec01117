"""Games that are not built in, as files and as an installed package."""

import shutil

from tests.support.programs import ROOT

CONNECT_FOUR = ROOT / "server/examples/connect_four.py"
SEALED_CARDS = ROOT / "tests/support/games/sealed_cards.py"
WEREWOLF = ROOT / "server/examples/werewolf.py"
TUG = ROOT / "server/examples/tug.py"
FLASHCARDS = ROOT / "tests/support/games/flashcards.py"
SHOW = ROOT / "tests/support/games/show.py"
OWN_GAMES = {"connect4": CONNECT_FOUR, "sealed_cards": SEALED_CARDS}


def changed(folder, old, new):
    """A copy of the card game with one piece of text replaced."""
    source = SEALED_CARDS.read_text()
    assert source.count(old) == 1
    (file := folder / "changed.py").write_text(source.replace(old, new))
    return file


def show_with(folder, id, old, new):
    """A copy of the show under another id, with one piece of text replaced."""
    source = SHOW.read_text()
    assert source.count(old) == 1
    (file := folder / f"{id}.py").write_text(source.replace(old, new).replace('"show"', f'"{id}"'))
    return file


def installed(folder, file):
    """The variables under which a process finds the file's game as an installed package."""
    (package := folder / "site/boxed").mkdir(parents=True)
    shutil.copy(file, package / "game.py")
    (package / "__init__.py").touch()
    (info := folder / "site/boxed-1.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: boxed\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[gamenight.games]\nboxed = boxed.game:GAME\n")
    return {"PYTHONPATH": folder / "site"}
