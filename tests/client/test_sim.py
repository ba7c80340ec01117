"""`gamenight_client.sim`: stepping, copying, and refusing what is illegal."""

import copy
import io
import random
import re

import msgspec
import pytest
from PIL import Image

from gamenight_client import mankomania, sketch, tictactoe, uno
from gamenight_client.errors import GameNightError, IllegalMove, NotYourTurn
from gamenight_client.sim import new_game, sample
from tests.kit.sources import CONNECT_FOUR, HIGH_WATER, nim, run
from tests.support.docs import split_at
from tests.support.programs import ROOT

GAMES = ["uno", "mankomania", "tictactoe", CONNECT_FOUR, str(HIGH_WATER / "high_water.py")]
each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: str(game).rpartition("/")[2])


def play_on(sim, moves=5000, seed=0):
    """The views from which the moves were chosen."""
    luck, views = random.Random(seed), []
    while sim.winners is None and len(views) < moves:
        seat = luck.choice(sim.awaited)
        views.append(view := sim.view(seat))
        sim.play(seat, view.legal[0] if luck.random() < 0.7 else luck.choice(view.legal))
    return views


@each_game
def test_a_seed_gives_one_match_which_ends_with_nobody_awaited(game):
    first, second = new_game(game, 2, seed=1), new_game(game, 2, seed=1)
    assert first.winners is None
    views = play_on(first)
    assert views == play_on(second)
    assert first.awaited == [] and set(first.winners) <= {1, 2}
    with pytest.raises(IllegalMove, match="The game is over"):
        first.play(1, views[-1].legal[0])


def test_other_seeds_and_no_seed_give_other_deals():
    hands = [new_game("uno", 2, seed=seed).view(1).hand for seed in (0, 1, "one", None, None)]
    assert len(set(map(tuple, hands))) == 5
    assert new_game("uno", 2, {"seed": 1}).view(1).hand == hands[1]


@each_game
@pytest.mark.parametrize("copier", [lambda sim: sim.copy(), copy.copy, copy.deepcopy])
def test_a_copy_rolls_the_same_dice_and_leaves_the_original_alone(game, copier):
    sim, untouched = new_game(game, 2, seed=2), new_game(game, 2, seed=2)
    assert play_on(sim, 3) == play_on(untouched, 3)
    twin = copier(sim)
    assert play_on(twin) == play_on(sim) == play_on(untouched)
    assert twin.winners == sim.winners


@each_game
def test_a_copy_shares_no_list_or_dict_of_the_state(game):
    """Three games copy their fields by hand, and a field added later must not be forgotten."""
    sim = new_game(game, 2, seed=2)
    play_on(sim)
    state, twin = sim._match.state, sim.copy()._match.state
    assert state == twin
    for name, value in msgspec.structs.asdict(state).items():
        assert not isinstance(value, list | dict | set) or getattr(twin, name) is not value, name


def test_a_copy_with_a_seed_rolls_its_own_dice():
    sim = new_game("mankomania", 2, seed=3)
    assert play_on(sim.copy(3), 9) == play_on(sim.copy(3), 9) != play_on(sim.copy(), 9)


def test_a_sample_does_not_foresee_the_real_dice_even_with_the_same_seed():
    sim = new_game("mankomania", 2, seed=3)
    assert play_on(sample("mankomania", sim.view(1), 3), 9) != play_on(sim, 9)


def spoil(value):
    if isinstance(value, msgspec.Struct):
        for field in msgspec.structs.astuple(value):
            spoil(field)
    elif isinstance(value, list | dict):
        for item in list(value.values() if isinstance(value, dict) else value):
            spoil(item)
        value.clear()


@pytest.mark.parametrize("game", [*GAMES, run(nim()).GAME], ids=range(len(GAMES) + 1))
def test_changing_what_is_handed_out_changes_no_match(game):
    sim, untouched = new_game(game, 2, seed=4), new_game(game, 2, seed=4)
    for _ in range(12):
        for handed_out in (sim.view(0), sim.view(2), sim.view(1), sim.awaited, sim.winners):
            spoil(handed_out)
        assert sim.winners == untouched.winners
        assert play_on(sim, 1) == play_on(untouched, 1)


ILLEGAL = [
    ("uno", 2, uno.Draw(), NotYourTurn, "waits for seats [1], not 2"),
    ("uno", 3, uno.Draw(), NotYourTurn, "from 1 to 2, not 3"),
    ("uno", 0, uno.Draw(), NotYourTurn, "not 0"),
    ("uno", "1", uno.Draw(), NotYourTurn, "not '1'"),
    ("uno", 1, uno.Play("X-9"), IllegalMove, "You do not hold X-9"),
    ("uno", 1, uno.Play("W-C"), IllegalMove, "with its colour"),
    ("uno", 1, uno.Play(["R-5"]), IllegalMove, "malformed"),
    ("uno", 1, uno.Play(object()), IllegalMove, "malformed"),
    ("uno", 1, uno.Catch(), IllegalMove, "without catching"),
    ("uno", 1, uno.Draw, IllegalMove, "is no move of UNO"),
    ("uno", 1, "draw", IllegalMove, "'draw' is no move of UNO"),
    ("uno", 1, None, IllegalMove, "None is no move"),
    ("uno", 1, tictactoe.Mark(1), IllegalMove, "is no move of UNO"),
    ("tictactoe", 1, tictactoe.Mark(9), IllegalMove, "Cell 9"),
    ("tictactoe", 1, tictactoe.Mark(2**70), IllegalMove, "malformed"),
    ("mankomania", 1, mankomania.Roll("roll"), IllegalMove, "time to choose stocks"),
    ("mankomania", 1, mankomania.Roll("never"), IllegalMove, "malformed"),
]


@pytest.mark.parametrize(("game", "seat", "move", "error", "text"), ILLEGAL)
def test_an_illegal_move_raises_a_typed_error_and_changes_nothing(game, seat, move, error, text):
    sim = new_game(game, 2, seed=1)
    untouched = sim.copy()
    with pytest.raises(error, match=re.escape(text)):
        sim.play(seat, move)
    assert play_on(sim, 30) == play_on(untouched, 30)


def test_rules_that_roll_before_they_refuse_use_up_no_chance():
    rule = """\
    count = chance.randint(1, 2)
    if move.count > 2:
        raise Refused("illegal_move", "Greedy.")
    yield Took(min(count, heap.sticks))
"""
    edits = {"    yield Took(move.count)\n": rule, "= 7": "= 30"}
    game = run(nim(edits, arguments="own_refusals=True"))
    sim, untouched = new_game(game.GAME, 2, seed=1), new_game(game.GAME, 2, seed=1)
    with pytest.raises(IllegalMove, match="Greedy"):
        sim.play(1, game.Take(3))
    assert play_on(sim) == play_on(untouched)


def test_a_move_from_an_earlier_view_is_judged_afresh():
    sim = new_game(CONNECT_FOUR, 2)
    drop = sim.view(1).legal[0]
    for seat in (1, 2) * 3:
        sim.play(seat, drop)
    with pytest.raises(IllegalMove, match="not one of your moves"):
        sim.play(1, drop)


def test_a_move_that_the_server_accepts_need_not_be_listed():
    sim = new_game("uno", 2, seed=1)
    card = sim.view(1).legal[0].card
    sim.play(1, uno.Play(card, uno=True))
    assert sim.view(1).events[0].card == card


@pytest.mark.parametrize(
    ("call", "text"),
    [
        (lambda: new_game("chess", 2), "There is no game 'chess'"),
        (lambda: new_game("missing.py", 2), "no such game file"),
        (lambda: new_game(None, 2), "A game is an id or a FILE.py, not None"),
        (lambda: new_game("tictactoe", 3), "has 2 seats, not 3"),
        (lambda: new_game("uno", 2.0), "seats, not 2.0"),
        (lambda: new_game("uno", 2, {"stak": True}), "stak"),
        (lambda: new_game("uno", 2, {"target": -1}), "target"),
        (lambda: new_game("uno", 2, seed=[1]), "A seed is a whole number or text, not [1]"),
        (lambda: new_game("uno", 2).copy(0.5), "A seed is"),
        (lambda: new_game("uno", 2).view(-1), "from 1 to 2, not -1"),
        (lambda: sample("sketch", new_game("sketch", 2).view(1)), "cannot be sampled"),
        (lambda: sample("uno", new_game("tictactoe", 2).view(1)), "needs a view of UNO"),
        (lambda: sample("uno", new_game("uno", 2).view(1), seen=["R-5"]), "not 'R-5'"),
        (lambda: sample("uno", new_game("uno", 2).view(1), seen=None), "seen= takes"),
        (lambda: sample("uno", uno_view(hand=["R-0", "R-0"])), "one 'R-0' too many"),
        (lambda: sample("uno", uno_view(pile=200)), "more than 108 cards"),
    ],
)
def test_a_bad_argument_is_named(call, text):
    with pytest.raises(GameNightError, match=re.escape(text)):
        call()


def uno_view(**fields):
    return msgspec.structs.replace(new_game("uno", 2, seed=1).view(1), **fields)


def test_a_seat_that_is_not_awaited_may_catch():
    sim = new_game("uno", 3, {"catch": True}, seed=1)
    while not set(sim.optional) - set(sim.awaited):
        [seat] = sim.awaited
        plays = [move for move in sim.view(seat).legal if isinstance(move, uno.Play)]
        sim.play(seat, uno.Play(plays[0].card))
    catcher, awaited = min(set(sim.optional) - set(sim.awaited)), sim.awaited
    assert sim.view(catcher).legal == [uno.Catch()]
    sim.play(catcher, uno.Catch())
    assert (sim.optional, sim.awaited) == ([], awaited)
    assert sim.view(0).events[-1].reason == "caught"


def test_sketch_hands_pictures_on_and_each_move_takes_five_seconds():
    sim, png = new_game("sketch", 2, {"seconds": 20}, seed=1), small_png()
    for _ in range(2):
        [drawer] = sim.awaited
        word = sim.view(drawer).word
        with pytest.raises(IllegalMove, match="not a PNG"):
            sim.play(drawer, sketch.Draw(b"doodle"))
        sim.play(drawer, sketch.Draw(png))
        [guesser] = sim.awaited
        assert sim.copy().view(guesser).png == png
        sim.play(guesser, sketch.Guess(word))
    assert sim.winners == [1, 2] and sim.view(0).teams["A"].score == 2


def small_png():
    Image.new("L", (8, 8)).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def test_the_code_on_the_page_runs(capsys):
    page, _ = split_at("bots/environments.md", "Environments")
    run("\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)))
    assert re.fullmatch(r"\[[12]\]\n\[.*\] but really \[.*\]\n", capsys.readouterr().out)


TUTORIAL = ROOT / "docs/bots/bot-lab.md"


def search_bot():
    """The tutorial's, joined with the file that it imports."""
    first, search, *_ = re.findall(r"```python\n(.*?)```", TUTORIAL.read_text("utf-8"), re.DOTALL)
    exec(first + search.replace("from first import sensible", ""), names := {})
    return names["bot"]


def test_the_search_bot_finds_the_order_of_cards_that_wins():
    fields = {"hand": ["R-5", "R-S"], "top": "R-1", "counts": [2, 1], "pile": 80, "events": []}
    view = sample("uno", uno_view(**fields), 1).view(1)
    random.seed(1)
    assert view.legal[0] == uno.Play("R-5", uno=True)
    assert search_bot()(view, {}) == uno.Play("R-S", uno=True)


def test_the_search_bot_plays_under_house_rules():
    rules = dict.fromkeys(["stack", "challenge", "catch", "seven_zero"], True)
    sim, bot, memories = new_game("uno", 3, rules, seed=1), search_bot(), {1: {}, 2: {}, 3: {}}
    random.seed(1)
    for _ in range(9):
        [seat] = sim.awaited
        view = sim.view(seat)
        sim.play(seat, bot(view, memories[seat]))
    assert len(memories[seat]["seen"]) == view.first_event + len(view.events)
