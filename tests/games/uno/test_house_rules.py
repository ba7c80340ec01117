"""Each house rule by example. Seat 1 is on turn, and a red 5 is on top."""

import pytest

from gamenight.adapters.actions import Leave
from tests.games.match import ROOM, Match, plain
from tests.games.uno.positions import dealt, play

GREENS = "G-1 G-2 G-3 G-4 G-6 G-7 G-8 G-9 G-1 G-2 G-3 G-4"


def counts(match):
    return match.view(0).counts


def turn(match):
    return match.view(0).turn


def names(match, seat):
    return [event[0] for event in match.legal(seat)]


def last_events(match, count):
    return plain(match.view(0).events[-count:])


def test_a_standard_view_has_no_key_of_the_house_rules():
    assert list(plain(Match("uno", seed=1).view(1)))[-1] == "legal"


def test_a_view_shows_all_the_rules_once_one_is_changed():
    assert plain(Match("uno", stack=True).view(0))["rules"] == {
        "auto_draw": True,
        "stack": True,
        "challenge": False,
        "catch": False,
        "seven_zero": False,
        "draw_until_playable": False,
        "target": 0,
    }


def test_cards_stay_new_and_say_who_dealt_them_until_their_holder_moves():
    match = dealt("R-T R-1 R-2", "R-3 B-1", "R-4 B-2 B-3")
    play(match, 1, "R-T")
    play(match, 3, "R-4")
    play(match, 1, "R-1", uno=1)
    view = match.view(2)
    assert view.hand[: view.new_cards] == ["G-6", "G-7"]
    drew = {"type": "drew", "seat": 2, "count": 2, "reason": "card", "by": 1}
    assert drew in plain(view.events)
    play(match, 2, "R-3")
    assert match.view(2).new_cards == 0


@pytest.mark.parametrize("event", [["SWAP", 2], ["CHALLENGE"], ["CATCH"]])
def test_standard_rules_refuse_the_other_moves(event):
    assert dealt("R-1 R-2", "R-3").refusal(1, *event) == "illegal_move"


# auto_draw


def test_a_seat_that_cannot_play_draws_for_itself():
    match = dealt("R-1 R-2 R-3", "B-7", auto_draw=False)
    play(match, 1, "R-1")
    assert (turn(match), counts(match), match.legal(2)) == (2, [2, 1], [["DC"]])
    match.emit(2, "DC")
    assert (turn(match), counts(match)) == (1, [2, 2])


def test_a_card_drawn_for_oneself_may_be_played_or_kept():
    match = dealt("B-1 B-2", "B-7", pile="R-9", auto_draw=False)
    match.emit(1, "DC")
    assert match.legal(1) == [["SC", f"{ROOM}-1-R-9-0"], ["DC"]]


# stack


def test_a_draw_two_answers_a_draw_two_and_whoever_cannot_takes_the_sum():
    match = dealt("R-T B-1 B-2", "B-T R-1 W-F", "R-2 W-F", stack=True)
    play(match, 1, "R-T")
    assert (match.view(0).owed, match.legal(2)) == (2, [["SC", f"{ROOM}-2-B-T-0"], ["DC"]])
    assert match.refusal(2, "SC", f"{ROOM}-2-R-1-0") == "illegal_move"
    assert match.refusal(2, "SC", f"{ROOM}-2-R-F-0") == "illegal_move"
    play(match, 2, "B-T")
    assert (turn(match), counts(match), match.view(0).owed) == (1, [2, 2, 6], 0)


def test_a_wild_draw_four_is_answered_only_by_another():
    match = dealt("W-F B-1 B-2", "W-F R-T R-1", pile=GREENS, stack=True)
    play(match, 1, "R-F")
    assert match.refusal(2, "SC", f"{ROOM}-2-R-T-0") == "illegal_move"
    play(match, 2, "R-F")
    assert (turn(match), counts(match)) == (2, [10, 2])


def test_a_seat_that_could_answer_may_take_the_cards_instead():
    match = dealt("R-T R-1 R-2", "B-T", stack=True)
    play(match, 1, "R-T")
    match.emit(2, "DC")
    assert (turn(match), counts(match), match.view(2).new_cards) == (1, [2, 3], 2)


def test_a_seat_that_draws_for_itself_also_takes_a_stack_itself():
    match = dealt("R-T R-1 R-2", "B-1", stack=True, auto_draw=False)
    play(match, 1, "R-T")
    assert (counts(match), match.legal(2)) == ([2, 1], [["DC"]])


def test_a_draw_two_that_was_paid_for_is_an_ordinary_top_card():
    match = dealt("R-T R-1 R-2", "B-1", "B-T B-2 B-3", stack=True)
    play(match, 1, "R-T")
    play(match, 3, "B-T")
    assert counts(match) == [4, 3, 2]


def test_what_a_leaver_owed_lapses():
    match = dealt("R-T R-1 R-2", "B-T", "R-3", stack=True)
    play(match, 1, "R-T")
    match.play(2, Leave())
    assert (turn(match), counts(match), match.view(0).owed) == (3, [2, 0, 1], 0)


# challenge


def draw_four_by(hand, target="B-1", **options):
    match = dealt(f"W-F {hand}", target, "B-2", pile=GREENS, challenge=True, **options)
    play(match, 1, "B-F", uno=1)
    return match


def test_a_wild_draw_four_that_is_accepted_costs_four_and_the_turn():
    match = draw_four_by("R-1 Y-1")
    assert match.legal(2) == [["DC"], ["CHALLENGE"]]
    match.emit(2, "DC")
    assert (turn(match), counts(match)) == (3, [2, 5, 1])


def test_a_player_who_held_the_colour_draws_four_and_the_challenger_plays():
    match = draw_four_by("R-1 Y-1")
    match.emit(2, "CHALLENGE")
    assert (turn(match), counts(match), names(match, 2)) == (2, [6, 1, 1], ["SC", "DC"])
    assert last_events(match, 2) == [
        {"type": "challenged", "seat": 2, "other": 1, "guilty": True},
        {"type": "drew", "seat": 1, "count": 4, "reason": "bluff", "by": 2},
    ]


@pytest.mark.parametrize("hand", ["Y-5 Y-1", "W-C W-F", "B-3 B-4"])
def test_otherwise_the_challenger_draws_six_and_misses_the_turn(hand):
    match = draw_four_by(hand)
    match.emit(2, "CHALLENGE")
    assert (turn(match), counts(match)) == (3, [2, 7, 1])


def test_only_the_target_may_challenge_and_only_a_wild_draw_four():
    assert draw_four_by("R-1 Y-1").refusal(3, "CHALLENGE") == "not_your_turn"
    match = dealt("R-T R-1 R-2", "B-T", challenge=True, stack=True)
    play(match, 1, "R-T")
    assert match.refusal(2, "CHALLENGE") == "illegal_move"


@pytest.mark.parametrize(("rest", "expected"), [("B-3 Y-3", [2, 10, 1]), ("R-3 Y-3", [2, 2, 11])])
def test_a_challenge_of_a_stack_is_about_its_last_card_and_for_the_whole_sum(rest, expected):
    match = draw_four_by("Y-1 B-9", target=f"W-F {rest}", stack=True)
    play(match, 2, "B-F")
    match.emit(3, "CHALLENGE")
    assert counts(match) == expected


def test_cards_drawn_for_a_missed_call_do_not_make_a_bluff():
    match = dealt("W-F Y-1", "B-1", pile=f"{GREENS} R-1 R-2", challenge=True)
    play(match, 1, "Y-F")
    match.emit(2, "CHALLENGE")
    assert counts(match) == [3, 7]


def test_a_leaver_cannot_be_challenged():
    match = draw_four_by("R-1 Y-1")
    match.play(1, Leave())
    assert (match.legal(2), match.view(2).owed) == ([["DC"]], 4)


# catch


def missed_call(**options):
    match = dealt("R-1 R-2", "R-3 R-4 R-6", "R-8 R-9 R-9", catch=True, **options)
    play(match, 1, "R-1")
    return match


@pytest.mark.parametrize("catcher", [2, 3])
def test_a_missed_call_costs_two_if_anyone_catches_it(catcher):
    match = missed_call()
    assert (counts(match), match.view(0).catchable) == ([1, 3, 3], 1)
    assert (names(match, 1), names(match, 2)[-1], names(match, 3)) == ([], "CATCH", ["CATCH"])
    assert list(match.state.awaited()) == [2]
    match.emit(catcher, "CATCH")
    assert (turn(match), counts(match)) == (2, [3, 3, 3])
    assert last_events(match, 2) == [
        {"type": "caught", "seat": catcher, "other": 1},
        {"type": "drew", "seat": 1, "count": 2, "reason": "caught", "by": catcher},
    ]
    assert match.refusal(5 - catcher, "CATCH") == "illegal_move"


@pytest.mark.parametrize("move", [["SC", f"{ROOM}-2-R-3-0"], ["DC"]])
def test_after_the_next_move_it_is_too_late(move):
    match = missed_call()
    match.emit(2, *move)
    assert match.refusal(3, "CATCH") == "illegal_move"
    assert counts(match)[0] == 1


def test_whoever_called_cannot_be_caught_and_nobody_catches_themselves():
    assert missed_call().refusal(1, "CATCH") == "illegal_move"
    match = dealt("R-1 R-2", "R-3", catch=True)
    play(match, 1, "R-1", uno=1)
    assert match.refusal(2, "CATCH") == "illegal_move"


def test_a_seat_that_is_skipped_can_still_catch_the_player_on_turn():
    match = dealt("R-T R-2", "B-3", catch=True)
    play(match, 1, "R-T")
    assert (turn(match), match.legal(2)) == (1, [["CATCH"]])
    match.emit(2, "CATCH")
    assert (turn(match), counts(match)) == (1, [3, 3])


def test_whoever_has_drawn_or_left_cannot_be_caught():
    match = dealt("R-S B-2", "R-3", catch=True)
    play(match, 1, "R-S")
    assert (counts(match), match.view(0).catchable) == ([2, 1], 0)
    match = missed_call()
    match.play(1, Leave())
    assert match.legal(3) == []


# seven_zero


def hands(match):
    return [" ".join(match.view(seat).hand) for seat in match.seats]


def test_a_seven_swaps_hands_with_a_chosen_player():
    match = dealt("R-7 B-1 B-2", "R-1 R-2 R-3", "Y-1", seven_zero=True)
    play(match, 1, "R-7")
    assert (match.view(0).swapping, match.legal(1)) == (True, [["SWAP", 3], ["SWAP", 2]])
    for wrong in (["DC"], ["SC", f"{ROOM}-1-B-1-0"], ["SWAP", 1], ["SWAP", 0], ["SWAP", 4]):
        assert match.refusal(1, *wrong) == "illegal_move"
    assert match.refusal(2, "SWAP", 3) == "not_your_turn"
    match.emit(1, "SWAP", 3)
    assert (turn(match), hands(match)) == (2, ["Y-1", "R-1 R-2 R-3", "B-1 B-2"])
    assert last_events(match, 1) == [{"type": "swapped", "seat": 1, "other": 3}]
    assert match.view(3).new_cards == 2


def test_with_one_other_player_a_seven_asks_nothing():
    match = dealt("R-7 R-1 B-2", "Y-1", seven_zero=True)
    play(match, 1, "R-7")
    assert (turn(match), hands(match)) == (2, ["Y-1", "R-1 B-2"])


@pytest.mark.parametrize(
    ("direction", "expected"), [(1, ["R-4", "R-1 R-2", "R-3"]), (-1, ["R-3", "R-4", "R-1 R-2"])]
)
def test_a_zero_passes_all_hands_on_in_the_direction_of_play(direction, expected):
    match = dealt("R-0 R-1 R-2", "R-3", "R-4", seven_zero=True)
    match.state.direction = direction
    play(match, 1, "R-0")
    assert hands(match) == expected
    assert last_events(match, 1) == [{"type": "rotated", "seat": 1}]


@pytest.mark.parametrize("card", ["R-7", "R-0"])
def test_a_last_seven_or_zero_wins(card):
    match = dealt(card, "R-3", "R-4", seven_zero=True)
    play(match, 1, card)
    assert match.state.winners == [1]


@pytest.mark.parametrize("catch", [False, True])
@pytest.mark.parametrize("card", ["R-7", "R-0"])
def test_no_call_is_due_for_a_hand_that_is_given_away_or_received(card, catch):
    match = dealt(f"{card} R-1", "R-3", seven_zero=True, catch=catch)
    play(match, 1, card)
    assert (hands(match), match.view(0).catchable) == (["R-3", "R-1"], 0)


def test_leavers_take_no_part_in_swaps():
    match = dealt("R-7 R-0 R-2", "R-3", "R-4", "R-6", seven_zero=True)
    play(match, 1, "R-7")
    match.play(2, Leave())
    assert match.legal(1) == [["SWAP", 3], ["SWAP", 4]]
    match.emit(1, "SWAP", 3)
    play(match, 3, "R-0")
    assert hands(match) == ["R-6", "", "R-4", "R-2"]


def test_a_leavers_swap_lapses():
    match = dealt("R-7 R-1", "R-3", "R-4", seven_zero=True)
    play(match, 1, "R-7")
    match.play(1, Leave())
    assert (turn(match), names(match, 2)) == (2, ["SC", "DC"])


# draw_until_playable


def test_a_seat_that_cannot_play_draws_until_it_can():
    match = dealt("R-1 R-2 R-3", "B-7", pile="R-8 R-9 G-2 G-3", draw_until_playable=True)
    play(match, 1, "R-1")
    assert (turn(match), hands(match)[1]) == (2, "R-9 G-2 G-3 B-7")


def test_a_draw_by_choice_goes_on_into_the_discards():
    match = dealt("R-1 R-2", "R-3", pile="G-2 G-3", under="R-9", draw_until_playable=True)
    match.emit(1, "DC")
    assert (counts(match), match.view(1).drawn) == ([5, 1], "R-9")


def test_drawing_stops_when_both_piles_are_dry():
    match = dealt("B-1 B-2", "R-7", pile="G-2 G-3", under="Y-4", draw_until_playable=True)
    match.emit(1, "DC")
    assert (turn(match), counts(match), match.view(0).pile) == (2, [5, 1], 0)


def test_what_dry_piles_cannot_give_is_not_owed():
    match = dealt("W-F R-2 R-3", "B-7", pile="G-2")
    play(match, 1, "R-F")
    assert (turn(match), counts(match), match.view(0).owed) == (1, [2, 3], 0)


# target


def test_a_hands_winner_scores_the_cards_left_and_the_next_seat_starts():
    match = dealt("R-1", "B-0 B-9 B-S", "G-R Y-T W-C W-F", target=500, auto_draw=False)
    match.state.direction = -1
    play(match, 1, "R-1")
    view = match.view(1)
    assert (view.scores, view.hand_number, match.state.winners) == ([169, 0, 0], 2, None)
    assert (view.turn, view.direction, view.counts) == (2, 1, [7, 7, 7])
    assert plain(view.events[:3]) == [
        {"type": "played", "seat": 1, "card": "R-1"},
        {"type": "scored", "seat": 1, "points": 169, "counts": [0, 3, 4]},
        {"type": "dealt", "seat": 2, "hand_number": 2},
    ]
    assert [name for name, _ in match.told(1)] == ["PC", "RI"]


@pytest.mark.parametrize(("target", "winners"), [(9, [1]), (10, None)])
def test_whoever_reaches_the_target_wins(target, winners):
    match = dealt("R-1", "B-9", target=target)
    play(match, 1, "R-1")
    assert match.state.winners == winners


def test_nobody_draws_for_the_last_card_of_a_hand_even_on_a_stack():
    match = dealt("R-T B-1 B-2", "B-T", target=500, stack=True)
    play(match, 1, "R-T")
    play(match, 2, "B-T")
    assert (match.view(0).scores, match.view(0).owed) == ([0, 3], 0)


def test_a_leaver_scores_for_nobody_is_dealt_nothing_and_never_starts():
    match = dealt("R-1", "W-C", "B-9", target=500, auto_draw=False)
    match.play(2, Leave())
    play(match, 1, "R-1")
    assert (match.view(0).scores, counts(match), turn(match)) == ([9, 0, 0], [7, 0, 7], 3)
    match.play(1, Leave())
    assert match.state.winners == [3]
