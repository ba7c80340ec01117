import io

from rich.console import Console

from gamenight.games.uno import GAME
from gamenight.games.uno.moves import Play
from gamenight.games.uno.published import terminal as uno
from gamenight.games.uno.state import Event, State
from gamenight.games.uno.view import View, turn_moves
from gamenight_client.terminal.tables import describe, render

NAMES = ["[bold]x", "\x1b[2Jy"]


def holding(*hand):
    table = State(options=GAME.options(), seats=2)
    table.hands, table.top = {1: list(hand)}, "R-5"
    return View(1, list(hand), "R-5", 1, 1, [len(hand), 7], 9, None, [], 0, turn_moves(table, 1))


def test_names_stay_text():
    console = Console(file=io.StringIO(), color_system=None)
    console.print(render(GAME, holding("R-1"), None, NAMES, 1))
    assert "[bold]x (you)" in console.file.getvalue()
    assert r"\x1b[2Jy" in console.file.getvalue()
    assert describe(GAME, [Event("played", 2, "G-C")], NAMES) == [r"\x1b[2Jy plays Wild (green)."]


def test_a_wild_asks_for_its_colour_and_uno_is_always_called():
    red, wild, draw = uno.question(holding("W-F", "R-1"), NAMES).choices
    assert (str(red.label), red.outcome) == ("red 1 and call UNO", Play("R-1", uno=True))
    colours = {str(choice.label): choice.outcome for choice in wild.outcome.choices}
    assert len(colours) == 4 and colours["green"] == Play("G-F", uno=True)
    assert draw.key == "d"
