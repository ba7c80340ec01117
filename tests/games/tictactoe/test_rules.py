import pytest

from gamenight.adapters import protocol as wire
from gamenight.adapters.actions import Leave
from gamenight.engine.clock import countdown_of
from tests.games.match import Match, person

OPENER_WINS = (0, 3, 1, 4, 2)
TIE = (0, 1, 2, 4, 3, 5, 7, 6, 8)


def board(text):
    return [cell.strip(".") for cell in text]


def solo(**options):
    return Match("tictactoe", players=[person(1), person(2, bot=True)], **options)


def mark(match, *cells, tenth=()):
    for cell in cells:
        view = match.view(match.state.turn)
        view.cells[cell] = view.mark
        match.emit(view.seat, "BOARD", [*view.cells, *tenth])


def test_a_solo_client_gets_one_board_for_each_that_it_sends():
    match = solo()
    assert match.told(1) == []
    mark(match, 0)
    assert match.told(1) == []
    mark(match, 3)
    assert match.told(1) == [["BOARD", board("x..o.....")]]
    mark(match, 1, 4, 2)
    assert match.told(1) == [
        ["BOARD", board("xxxoo....w")],
        ["SCORE", {"wins": 1, "losses": 0, "ties": 0}],
    ]
    assert (match.state.turn, match.state.cells) == (1, board("........."))
    assert countdown_of(match.state) is None


def test_a_full_ten_cell_board_with_no_line_gets_t():
    match = solo()
    mark(match, *TIE, tenth=[""])
    assert match.told(1)[0] == ["BOARD", board("xoxxoooxx.t")]


def test_capitals_and_spaces_are_taken():
    match = Match("tictactoe")
    match.emit(1, "BOARD", list("X        "))
    match.emit(2, "BOARD", list("XO       "))
    assert match.told(1) == [["BOARD", board("xo.......")]]


def test_two_people_take_turns_to_open_and_the_third_win_ends_the_game():
    match = Match("tictactoe")
    assert (match.told(1), match.told(2)) == ([["BOARD", board(".........")]], [])
    mark(match, *OPENER_WINS)
    assert match.told(2) == [
        ["BOARD", board("xxxoo....l")],
        ["SCORE", {"wins": 0, "losses": 1, "ties": 0}],
        ["BOARD", board(".........")],
    ]
    mark(match, *OPENER_WINS * 4)
    assert match.told(1)[1:] == [
        ["SCORE", {"wins": 3, "losses": 2, "ties": 0}],
        ["GAME_OVER", {"won": True}],
    ]
    assert match.told(2)[-1] == match.position(2)[-1] == ["GAME_OVER", {"won": False}]


@pytest.mark.parametrize(("first", "winners"), [(TIE, []), (OPENER_WINS, [1])])
def test_the_tally_decides_after_15_matches(first, winners):
    match = Match("tictactoe")
    mark(match, *first, *TIE * 13)
    assert match.state.winners is None
    mark(match, *TIE)
    assert match.state.winners == winners


@pytest.mark.parametrize(
    ("seat", "cells", "code"),
    [
        (1, "xo.......", "illegal_move"),
        (1, "xoxx.....", "illegal_move"),
        (1, "xoo......", "illegal_move"),
        (1, "xx.......", "illegal_move"),
        (1, "....x....", "illegal_move"),
        (2, "xoo......", "not_your_turn"),
        (1, "xox.....", "bad_request"),
        (1, "xox......x", "bad_request"),
        (1, "xoz......", "bad_request"),
    ],
)
def test_a_forged_board_is_refused(seat, cells, code):
    match = Match("tictactoe")
    mark(match, 0, 1)
    assert match.refusal(seat, "BOARD", board(cells)) == code


def test_a_single_x_in_mid_match_is_the_solo_clients_restart_button():
    match = solo()
    mark(match, *OPENER_WINS, 0, 1)
    match.emit(1, "BOARD", board("....x...."))
    view = match.view(1)
    assert (view.cells, view.wins, view.turn) == (board("....x...."), [0, 0], 2)
    assert match.told(1) == []


def test_a_board_after_a_solo_game_begins_the_next():
    match = solo(wins=1)
    mark(match, *OPENER_WINS)
    vote = match.read(1, ["BOARD", board("....x....")])
    assert (vote.command, vote.first_move.cell) == ("room:rematch", 4)


def test_two_people_must_both_ask_for_a_restart():
    match = Match("tictactoe")
    mark(match, *OPENER_WINS, 0)
    for _ in range(2):
        match.emit(1, "RESTART")
        assert (match.view(1).wins, match.told(1)) == ([1, 0], [])
    match.emit(2, "RESTART")
    assert match.told(1) == [
        ["SCORE", {"wins": 0, "losses": 0, "ties": 0}],
        ["BOARD", board(".........")],
    ]


@pytest.mark.parametrize("seat", [1, 2])
def test_a_restart_can_be_withdrawn_or_declined(seat):
    match = Match("tictactoe")
    mark(match, 0)
    match.emit(1, "RESTART")
    match.emit(seat, "NO_RESTART")
    assert match.view(1).wants_restart == []
    match.emit(2, "RESTART")
    assert (match.view(1).wants_restart, match.view(1).cells[0]) == ([2], "x")


def test_quitting_forfeits():
    match = Match("tictactoe")
    assert (
        match.read(1, ["QUIT"])
        == match.read(1, ["BOARD", ["q"]])
        == wire.RoomOperation("room:leave")
    )
    match.play(1, Leave())
    assert match.told(2) == [["GAME_OVER", {"won": True}]]
