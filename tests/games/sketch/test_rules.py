import msgspec
import pytest

from gamenight.adapters.actions import TimeUp
from gamenight.adapters.protocol import Rejected
from gamenight.engine.clock import countdown_of
from gamenight.games import sketch
from gamenight.games.sketch.categories import CATEGORIES
from gamenight.games.sketch.words import word_list
from gamenight.kit import Change
from gamenight.kit.errors import Refused
from gamenight.kit.rules import NOBODY
from tests.games.match import Match, person

DRAW = [["SEND"], ["START"]]


def started(seats=6, **options):
    return Match("sketch", seats, countdown=0, **options)


def draw(match, seat, png=b"png"):
    canvas = f"{match.state.team_of(seat)}CANVAS"
    match.emit(seat, "send")
    assert match.told(seat) == [[canvas]]
    match.emit(seat, canvas, len(png), png)


def word_of(match, team="A"):
    return match.state.relay(team).word


def test_the_countdown_comes_before_the_words():
    match = Match("sketch", 6, category="food")
    team_view, *briefing = match.told(4)
    assert team_view[:2] == ["TEAMVIEW", 6]
    assert team_view[2][4] == {"name": "P4", "team": "B", "sequence": 2}
    assert briefing == [["ALLIN"], ["SEQUENCE", 2], ["GIVECATEGORY", "food", "B"]]
    assert (countdown_of(match.state).seconds, match.state.kit.phase.chat) == (3, False)
    assert match.refusal(1, "send") == "not_your_turn"

    match.play(NOBODY, TimeUp())
    assert countdown_of(match.state).seconds == 100
    assert match.told(1) == [["GIVEWORD", word_of(match)], *DRAW]
    assert match.told(3) == []
    assert word_of(match) in CATEGORIES["food"]


def test_a_relay_of_three_and_the_end():
    match = started()
    word = word_of(match, "B")
    draw(match, 2, b"one")
    assert (match.told(4), match.told(6)) == ([["BRECEIVE", 3, b"one"], *DRAW], [])
    draw(match, 4, b"three")
    assert match.told(6) == match.position(6)[-2:] == [["BRECEIVE", 5, b"three"], ["BANSWERSHEET"]]
    match.emit(6, "Banswer", word)
    verdict = [["ANSWERCORRECT"], ["SCORE", 0, 1]]
    assert match.told(2) == [*verdict, ["GIVEWORD", word_of(match, "B")], *DRAW]
    assert match.told(1) == [["SCORE", 0, 1]]
    (relay,) = match.view(0).gallery
    assert (relay.word, [picture.seat for picture in relay.pictures]) == (word, [2, 4])

    match.play(NOBODY, TimeUp())
    assert match.told(1) == [["OUT", {"A": 0, "B": 1, "winner": "B"}], ["RESTART"]]
    assert match.state.winners == [2, 4, 6]


def test_level_scores_are_a_draw():
    match = started()
    match.play(NOBODY, TimeUp())
    assert match.told()[0] == ["OUT", {"A": 0, "B": 0, "winner": None}]
    assert match.state.winners == []


@pytest.mark.parametrize(
    ("word", "answer", "correct"),
    [
        ("cat", " Cat ", True),
        ("ice cream", "Ice-Cream", True),
        ("crème brûlée", "CREME BRULEE", True),
        ("smørrebrød", "smorrebrod", True),
        ("がき", "がき", True),
        ("がき", "かき", False),
        ("cat", "cats", False),
        ("cat", "", False),
    ],
)
def test_answers(word, answer, correct):
    match = started(4)
    match.state.relay("A").word = word
    draw(match, 1)
    match.emit(3, "Aanswer", answer)
    verdict = ["ANSWERCORRECT"] if correct else ["ANSWERWRONG", word]
    assert match.told(3) == [verdict, ["SCORE", int(correct), 0]]


def test_a_refused_picture_is_asked_for_again():
    match = started()
    assert match.refusal(1, "ACANVAS", 3, b"png") == "illegal_move"
    match.emit(1, "send")
    assert match.refusal(1, "ACANVAS", 4, b"png") == "bad_request"
    assert match.refusal(1, "ACANVAS", 3, "cG5n") == "bad_request"
    assert match.refusal(1, "BCANVAS", 3, b"png") == "illegal_move"
    assert match.refusal(3, "ACANVAS", 3, b"png") == "not_your_turn"
    assert match.refusal(1, "Aanswer", "cat") == "illegal_move"
    (again,) = match.game.protocol.tell(Rejected("ACANVAS", match.info, 1))
    assert msgspec.json.encode(again) == b'["ACANVAS"]'


def test_only_the_first_player_may_pass():
    match = started()
    draw(match, 1)
    assert match.refusal(3, "PASS") == "illegal_move"
    assert started(words="cat, dog").refusal(1, "PASS") == "illegal_move"


def test_no_word_comes_twice_until_the_list_is_used_up_even_in_a_rematch():
    words = list("abcdefgh")
    first = started(words=words)
    first.play(NOBODY, TimeUp())
    match = started(words=words, after=first, rotate=False)
    given = [*first.state.used, word_of(match, "A"), word_of(match, "B")]
    for _ in range(30):
        match.emit(1, "PASS")
        assert word_of(match) not in (given[-1], word_of(match, "B"))
        given.append(word_of(match))
    assert sorted(given[:8]) == words


@pytest.mark.parametrize(
    ("published", "options", "order", "wait"),
    [
        (False, {}, [3, 1], 10),
        (True, {}, [1, 3], 5),
        (True, {"rotate": True, "fair_bots": True}, [3, 1], 10),
        (False, {"rotate": False, "fair_bots": False}, [1, 3], 5),
    ],
)
def test_by_default_a_published_client_keeps_its_place_and_its_pace(
    published, options, order, wait
):
    players = [person(1), person(2, bot=True), person(3, published=published), person(4, bot=True)]
    match = Match("sketch", players=players, after=Match("sketch", players=players), **options)
    assert (match.view(0).teams["A"].order, match.state.bot_waits(2)) == (order, wait)


@pytest.mark.parametrize(("rotate", "order"), [(False, [1, 3, 5]), (True, [3, 5, 1])])
def test_rotate_shifts_the_order_in_a_rematch(rotate, order):
    assert started(after=started(), rotate=rotate).view(0).teams["A"].order == order


def test_when_everyone_but_one_drops_each_team_pauses_once():
    match = started()
    used, pauses = match.state.used[:], []
    for seat in (6, 5, 4, 3, 2, 1):
        match.play(seat, Change("away"))
        pauses += [fact.team for fact in match.facts if type(fact).__name__ == "Paused"]
    assert (pauses, match.state.awaited(), match.state.used) == (["B", "A"], [], used)
    match.play(5, Change("back"))
    assert match.facts and not match.state.awaited()
    match.play(1, Change("back"))
    assert match.told(1) == [["GIVEWORD", used[0]], *DRAW]


@pytest.mark.parametrize("kind", ["away", "left"])
def test_a_redrawer_draws_on_while_the_guesser_goes_and_comes(kind):
    match = started()
    draw(match, 1)
    match.emit(3, "send")
    for change in (kind, "back"):
        match.play(5, Change(change))
        assert (match.told(3), match.legal(3)) == ([], [["ACANVAS"]])
    match.emit(3, "ACANVAS", 3, b"two")
    assert match.told(5) == [["ARECEIVE", 3, b"two"], ["AANSWERSHEET"]]


@pytest.mark.parametrize("kind", ["away", "left"])
def test_in_a_team_of_two_a_guesser_answers_without_the_drawer(kind):
    match = started(4)
    draw(match, 1)
    match.play(1, Change(kind))
    match.emit(3, "Aanswer", word_of(match))
    assert match.told(3) == [["ANSWERCORRECT"], ["SCORE", 1, 0]]


def test_a_drawer_who_is_alone_draws_one_word_ahead():
    match = Match("sketch", 2, take_turns="always")
    match.play(2, Change("away"))
    match.play(NOBODY, TimeUp())
    draw(match, 1)
    assert (match.state.awaited(), match.view(1).teams["A"].paused) == ([], True)
    match.play(2, Change("back"))
    assert match.told(2) == [["ARECEIVE", 3, b"png"], ["AANSWERSHEET"]]


@pytest.mark.parametrize(("away", "published"), [(False, False), (True, True)])
def test_a_word_is_not_kept_for_somebody_who_will_not_be_back(away, published):
    match = started()
    word = word_of(match)
    match.play(1, Change("away" if away else "left", person(1, published=published)))
    assert match.told(3) == [["GIVEWORD", word], *DRAW]


def test_a_picture_that_was_kept_goes_to_another_once_its_holder_has_left():
    match = started()
    draw(match, 1, b"one")
    match.play(3, Change("away"))
    match.play(3, Change("left"))
    draw(match, 1, b"two")
    match.emit(5, "Aanswer", "")
    assert match.told(5)[-2:] == [["ARECEIVE", 3, b"one"], ["AANSWERSHEET"]]


def test_the_relay_goes_round_an_absent_player():
    match = started()
    draw(match, 1)
    match.play(3, Change("left"))
    assert match.told(5) == [["ARECEIVE", 3, b"png"], ["AANSWERSHEET"]]
    match.play(3, Change("back"))
    assert match.legal(5) == [["Aanswer"]]


def test_a_word_that_nobody_present_could_guess_waits_behind_a_new_one():
    match = started()
    word = word_of(match)
    draw(match, 1)
    draw(match, 3)
    match.play(5, Change("away"))
    assert match.told(1) == [["GIVEWORD", word_of(match)], *DRAW]
    assert word_of(match) != word
    match.play(5, Change("back"))
    draw(match, 1)
    draw(match, 3)
    match.emit(5, "Aanswer", "")
    match.emit(5, "Aanswer", word)
    assert match.told(5)[0] == ["ANSWERCORRECT"]


def test_a_player_who_has_left_is_out_of_a_rematch_from_its_start():
    match = started(players=[person(seat, left=seat == 1) for seat in range(1, 7)])
    assert match.state.awaited() == [3, 2]


def test_a_pasted_list():
    assert word_list("ice cream, cat;\r\nCat,,") == ["ice cream", "cat"]
    match = started(words="ice cream, cat;\r\nCat,,")
    assert {word_of(match, "A"), word_of(match, "B")} == {"ice cream", "cat"}


@pytest.mark.parametrize(
    ("words", "cause"),
    [("cat, CAT", "at least two"), (f"cat, {'x' * 61}", "longer than 60"), ("a\x07, b", "control")],
)
def test_an_unusable_list_is_refused(words, cause):
    with pytest.raises(Refused, match=cause):
        sketch.GAME.read_options({"words": words})


def test_there_are_six_categories_of_forty_words_and_room_for_more():
    assert len(CATEGORIES) >= 6
    assert min(len(words) for words in CATEGORIES.values()) >= 40
    choices = sketch.game({"family": ["gran", "uncle"]}).choices["category"]
    assert set(choices) == {*CATEGORIES, "family"}
