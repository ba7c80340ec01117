from gamenight.engine.tables import TableButton, plain_layout, table_view
from gamenight.engine.texts import Catalogue, Reader
from gamenight.kit import Cell, Grid, Layout, Move, Options, Row, State, View


class Play(Move):
    cards: list[int]


class Pass(Move):
    pass


def drawn(layout, legal):
    return table_view(layout, legal, State(options=Options(), seats=2), Catalogue({}), Reader(), {})


def test_a_cell_makes_its_move_while_it_is_legal_and_other_moves_get_buttons():
    hand = Row([Cell("1", Play([1])), Cell("2", Play([2]))])
    table = drawn(Layout([hand]), [Pass(), Play([2])])
    assert [cell.move for cell in table.areas[0].rows[0]] == [None, 1]
    assert table.buttons == [TableButton("Pass", 0)]


def test_a_move_that_is_listed_twice_gets_no_spare_button():
    hand = Row([Cell("2", Play([2]))] * 2)
    table = drawn(Layout([hand]), [Play([2]), Play([2]), Pass(), Pass()])
    assert [cell.move for cell in table.areas[0].rows[0]] == [0, 0]
    assert table.buttons == [TableButton("Pass", 2)]


def test_without_a_layout_the_views_fields_are_shown():
    class Seen(View):
        board: list[list[int]]
        top_card: str | None
        legal: list[Pass]

    assert plain_layout(Seen([[1], [2]], None, [Pass()]), {}).areas == [
        Grid([[Cell("1")], [Cell("2")]], "Board"),
        Row([Cell("")], "Top card"),
    ]


def test_a_button_says_a_moves_name_in_words():
    class GoFish(Move):
        rank: int

    class Knock(Move, tag="knock_twice"):
        pass

    assert [str(GoFish(4)), str(Knock())] == ["Go fish 4", "Knock twice"]
