from collections import Counter

import pytest

from gamenight.adapters import protocol as wire
from gamenight.adapters.actions import Leave
from gamenight.games.uno.bots.deduction import Deduction
from gamenight.games.uno.cards import DECK
from gamenight.kit.errors import Refused
from gamenight.kit.people import Begin
from gamenight.kit.rules import NOBODY
from tests.games.match import ROOM, Match
from tests.games.uno.positions import all_cards, dealt, play, round_of


def test_the_deck():
    expected = {f"{c}-{v}": 1 if v == "0" else 2 for c in "RBGY" for v in "0123456789SRT"}
    assert Counter(DECK) == expected | {"W-C": 4, "W-F": 4}


def test_each_seat_starts_with_gs_pc_ri():
    match = Match("uno", 3, seed=1)
    for seat in match.seats:
        start, cards, information = match.told(seat)
        assert start == ["GS", f"{ROOM}-{seat}"]
        assert cards == ["PC", "-".join(match.view(seat).hand)]
        assert information == ["RI", f"{match.state.top}-1-7-7-7"]
        assert match.position(seat) == match.told(seat)


def test_play_opens_on_a_number_when_wild_draw_four_is_turned_first():
    class Stacked:
        def shuffle(self, pile):
            for card in ("B-7", "R-S", "W-F"):
                pile.remove(card)
            pile[-14:-14] = ["B-7", "R-S", "W-F"]

    match = Match("uno")
    match.chance = Stacked()
    match.play(NOBODY, Begin(list(match.info.players.values())))
    assert match.state.discards == ["W-F", "R-S", "B-7"]
    assert round_of(match) == "B-7-1-7-7"
    assert all_cards(match.state) == Counter(DECK)


def test_wild_draw_four_with_one_card_to_draw_and_six_discards():
    match = dealt("W-F B-1 B-2", "", pile="G-1", under="R-1 R-2 W-C R-3 R-4")
    match.state.hands[2] = list((Counter(DECK) - all_cards(match.state)).elements())
    before = len(match.state.hands[2])
    play(match, 1, "B-F")
    assert round_of(match) == f"B-F-1-2-{before + 4}"
    assert match.state.discards == ["W-F"]
    assert all_cards(match.state) == Counter(DECK)


def test_a_seat_that_cannot_play_is_passed_when_both_piles_are_empty():
    match = dealt("R-1 B-2", "G-7 G-8", "R-9", pile="")
    match.emit(1, "DC")
    assert round_of(match) == "R-5-3-2-2-1"


@pytest.mark.parametrize(("held", "played"), [("R-T", "R-T"), ("W-F", "G-F"), ("R-S", "R-S")])
def test_the_game_may_end_on_any_card(held, played):
    match = dealt(held, "B-1")
    play(match, 1, played)
    assert match.state.winners == [1]
    assert match.told(1) == match.told(2) == match.position(2) == [["GO", "1"]]


@pytest.mark.parametrize(
    ("seats", "card", "expected"),
    [
        (3, "R-1", "R-1-2-7-2-2"),
        (3, "B-5", "B-5-2-7-2-2"),
        (3, "R-S", "R-S-3-7-2-2"),
        (3, "R-R", "R-R-3-7-2-2"),
        (2, "R-R", "R-R-1-7-2"),
        (3, "R-T", "R-T-3-7-4-2"),
        (3, "Y-C", "Y-C-2-7-2-2"),
        (3, "Y-F", "Y-F-3-7-6-2"),
    ],
)
def test_what_each_card_does(seats, card, expected):
    match = dealt("R-1 B-5 R-S R-R R-T W-C W-F R-9", *["W-C B-T"] * (seats - 1))
    play(match, 1, card)
    for seat in match.seats:
        hand = "-".join(match.state.hands[seat])
        assert match.told(seat) == [["PC", hand], ["RI", expected]]


@pytest.mark.parametrize(("uno", "cards"), [(0, 3), (1, 1)])
def test_not_calling_uno_draws_two(uno, cards):
    match = dealt("R-1 R-2", "R-3")
    assert match.legal(1)[0] == ["SC", f"{ROOM}-1-R-1-1"]
    assert match.legal(1)[-1] == ["DC"]
    play(match, 1, "R-1", uno)
    assert round_of(match) == f"R-1-2-{cards}-1"


@pytest.mark.parametrize(("pile", "expected"), [("R-9", "R-1-2-3-2"), ("G-9", "R-1-1-3-2")])
def test_a_stuck_seat_draws_one_by_itself(pile, expected):
    match = dealt("R-1 R-2 R-3 R-4", "B-7", pile=pile)
    play(match, 1, "R-1")
    assert round_of(match) == expected


def test_a_card_that_was_drawn_for_a_stuck_seat_is_played_or_kept():
    match = dealt("R-1 R-2 R-3 R-4", "B-7 B-8", pile="G-1 R-9")
    play(match, 1, "R-1")
    assert match.view(2).drawn == "R-9"
    match.emit(2, "DC")
    assert round_of(match) == "R-1-1-3-3"
    # A bot must not conclude from this pass that the card did not fit.
    assert "R-9" in Deduction(match.view(1), match.view(1).events).hands[2].newest_first(1)[0]


def test_after_drawing_a_card_that_plays_only_that_card_or_a_pass_is_left():
    match = dealt("R-1 R-2", "R-3", pile="G-1 R-9")
    match.emit(1, "DC")
    assert match.legal(1) == [["SC", f"{ROOM}-1-R-9-0"], ["DC"]]
    assert match.refusal(1, "SC", f"{ROOM}-1-R-1-0") == "illegal_move"
    match.emit(1, "DC")
    assert round_of(match) == "R-5-2-3-1"


def test_drawing_a_card_that_does_not_play_passes_the_turn():
    match = dealt("R-1 R-2", "R-3")
    match.emit(1, "DC", "")
    assert round_of(match) == "R-5-2-3-1"


def test_leavers_keep_a_count_of_zero_and_the_last_player_wins():
    match = dealt("R-1 B-2", "R-3", "R-4")
    match.play(1, Leave())
    assert round_of(match) == "R-5-2-0-1-1"
    assert match.state.discards == ["R-1", "B-2", "R-5"]
    match.play(2, Leave())
    assert match.told(3) == [["GO", "3"]]


@pytest.mark.parametrize(
    ("seat", "event", "code"),
    [
        (2, ["SC", f"{ROOM}-2-R-3-0"], "not_your_turn"),
        (2, ["DC"], "not_your_turn"),
        (2, ["SC", f"{ROOM}-1-R-1-0"], "bad_request"),
        (1, ["SC", "11111111-1-R-1-0"], "bad_request"),
        (1, ["SC", f"{ROOM}-1-R-1"], "bad_request"),
        (1, ["SC"], "bad_request"),
        (1, ["SC", f"{ROOM}-1-R-3-0"], "illegal_move"),
        (1, ["SC", f"{ROOM}-1-B-2-0"], "illegal_move"),
        (1, ["SC", f"{ROOM}-1-W-C-0"], "illegal_move"),
        (1, ["SC", f"{ROOM}-1-W-5-0"], "illegal_move"),
        (1, ["XX"], "unknown_event"),
    ],
)
def test_refusals(seat, event, code):
    assert dealt("R-1 B-2 W-C", "R-3").refusal(seat, *event) == code


def test_doors_take_numbers_for_their_digits():
    match = Match("uno")

    def door(*event):
        return match.game.protocol.door(match.catalog.parse(list(event)), False)

    assert door("CG", 3) == door("CG", "3")
    assert door("CG", 3).seats == 3
    assert door("JG", 12345678) == wire.Enter(12345678)
    assert door("RR") == wire.ListRooms(200)
    assert door("IA") == wire.Ignore()
    with pytest.raises(Refused, match="2, 3 or 4"):
        door("CG", 5)
