"""A `TableView` as text."""

import io

import pytest
from rich.console import Console

from gamenight import kit
from gamenight.engine.tables import table_view
from gamenight.engine.texts import Catalogue, Reader
from gamenight.kit import Cell, Grid, Layout, Move, Options, Row, State
from gamenight_client.terminal.drawing import Drawing
from gamenight_client.terminal.moves import move_menu


class Pick(Move):
    what: int | str


def table(layout, legal, seats=2):
    state = State(options=Options(), seats=seats, turn=1)
    names = {seat: f"P{seat}" for seat in state.every_seat()}
    return table_view(layout, legal, state, Catalogue({}), Reader(1), names)


def drawn(layout, legal=(), seats=2, width=80, encoding="utf-8"):
    file = io.TextIOWrapper(io.BytesIO(), encoding)
    names = [f"P{seat}" for seat in range(1, seats + 1)]
    drawing = Drawing(table(layout, legal, seats), names, 1)
    Console(file=file, color_system=None, width=width).print(drawing)
    file.seek(0)
    return "\n".join(line.rstrip() for line in file)


def menu(*legal):
    question = move_menu(table(Layout(), legal), legal)
    return {choice.key: choice.outcome.what for choice in question.choices}


def test_a_move_that_takes_a_column_is_written_above_it():
    rows = [[Cell(seat=2), Cell(move=Pick(2))], [Cell(seat=1), Cell(seat=1, move=Pick(2))]]
    assert drawn(Layout([Grid(rows, shape="round")], notes={2: "3 points"}), [Pick(2)]) == (
        "> P1 (you)  ●\n"
        "  P2        ▲  3 points\n"
        "      2\n"
        "╭───────╮\n"
        "│ ▲   · │\n"
        "│ ●   ● │\n"
        "╰───────╯"
    )


def test_any_other_move_is_written_on_its_square_or_card():
    layout = Layout(
        [Grid([[Cell(seat=1), Cell(move=Pick("a"))]]), Row([Cell("K", Pick("b"), colour="red")])]
    )
    text = drawn(layout, [Pick("b"), Pick("a")])
    assert "│ ● │ 1 │" in text and "│ red K │" in text and "─ 2 ─" in text


def test_numbers_keep_their_meaning_only_where_they_tell_moves_apart():
    assert menu(Pick(7), Pick(2)) == {"2": 2, "7": 7}
    assert menu(Pick(7), Pick("pass")) == {"1": 7, "2": "pass"}
    assert menu(Pick("red 5"), Pick("blue 5")) == {"1": "red 5", "2": "blue 5"}
    assert menu(Pick(-1), Pick(5)) == {"1": -1, "2": 5}


def test_text_stays_text_in_each_of_a_partys_areas():
    evil = "[red]\x1b[2J"
    areas = [
        kit.Heading(evil),
        kit.Paragraph(evil, 2),
        kit.Picture(evil),
        kit.Choices([Cell(evil, Pick(1), picture=kit.Picture(evil))], evil),
        kit.Bars([kit.Bar(evil, 0), kit.Bar(evil, -1)], evil),
        kit.Ranking({1: 0.5, 2: 2}, evil),
    ]
    text = drawn(Layout(areas), [Pick(1)], encoding="ascii")
    assert text.count(r"[red]\x1b[2J") == 10 and "\x1b" not in text
    assert text.endswith(f"1. P2  {'#' * 16}  2\n2. P1  {'#' * 4:16}  0.5 *")


def test_a_games_text_stays_text():
    evil = "[red]\x1b[2J\u202e"
    cell = Cell(evil, Pick(1), label=evil)
    layout = Layout([Grid([[cell]], evil), Row([cell], evil)], evil, evil, {1: evil})
    text = drawn(layout, [Pick(1)])
    assert text.count(r"[red]\x1b[2J\u202e") == 6 and "\x1b" not in text
    question = move_menu(table(layout, [Pick(1)]), [Pick(1)])
    assert question.title == question.choices[0].label == r"[red]\x1b[2J\u202e"


@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
def test_every_seat_has_its_own_symbol_and_a_wide_board_fits(encoding):
    board = Grid([[Cell(seat=seat) for seat in range(1, 25)], [Cell()]])
    text = drawn(Layout([Row([]), board]), seats=24, width=60, encoding=encoding)
    assert len(set(text.splitlines()[-2].split())) == 24


def test_a_pick_and_what_is_hidden_are_said_in_words():
    cells = [Cell("Tea", marked=True), Cell(kit.Quote())]
    hidden = [kit.Heading(kit.Quote()), kit.Picture(), kit.Bars([kit.Bar(kit.Quote(), 0, 2)])]
    text = drawn(Layout([kit.Choices(cells), *hidden]))
    assert "Tea (your pick)" in text and "Picture" not in text
    assert text.count("(hidden by the host)") == 4 and "P2: (hidden" in text


def test_a_crowd_is_counted_and_not_listed():
    text = drawn(Layout([kit.Heading("Well?")]), seats=100)
    assert [line.split()[0] for line in text.splitlines()] == [">", "100", "Well?"]
