"""The bot `search`: what it finds, what it may know, and where a game has it."""

import re
from random import Random

import pytest

from gamenight.engine.search import thinking
from gamenight.games.registry import built_in_games
from gamenight.games.uno.moves import Play
from gamenight.kit import Search, check_game
from gamenight.kit.errors import GameBug
from gamenight_client.arena.contest import Contest, play_games
from gamenight_client.errors import GameNightError
from gamenight_client.games import game_named
from gamenight_client.sim import new_game, search_bot
from tests.kit.sources import CONNECT_FOUR, HIGH_WATER, edited, nim, run
from tests.support.docs import split_at

NIM_SAMPLE = """
def sample(view, seen, chance):
    heap = Heap(options=Options(), seats=2, turn=len(view.taken) % 2 + 1, taken=view.taken)
    heap.sticks -= sum(view.taken)
    return heap
"""

# One seat bets on a coin that the other then calls, unseen. Or it settles for a die's 1 or 2.
COIN = """
from gamenight.kit import *

class Table(State):
    coin: str = ""

class Hid(Fact[Table], tag="hid"):
    coin: str
    def apply(self, table: Table) -> None:
        table.coin = self.coin

class Pick(Move):
    side: str

class TableView(View):
    turn: int
    legal: list[Pick]

def view(table: Table, seat: Seat) -> TableView:
    sides = ["heads", "tails"] + (["die"] if table.turn == 1 else [])
    return TableView(table.turn, [Pick(side) for side in sides])

def decide(table: Table, seat: Seat, move: Pick, chance: Chance) -> Facts[Table]:
    if move.side == "die":
        yield Ended([1 if chance.randint(1, 6) <= 2 else 2])
    elif seat == 1:
        yield Hid(move.side)
        yield Turn(2)
    else:
        yield Ended([2 if move.side == table.coin else 1])

def sample(view, seen, chance):
    coin = chance.choice(["heads", "tails"]) if view.turn == 2 else ""
    return Table(options=Options(), seats=2, turn=view.turn, coin=coin)

GAME = Game(id="coin", state=Table, decide=decide, view=view, sample=sample)
"""

# All bid at once. The rules refuse odd bids, and a bid of 6 wins.
AUCTION = """
from typing import Annotated
from msgspec import Meta
from gamenight.kit import *

class Sale(State):
    bids: dict[int, int] = {}

class Made(Fact[Sale], tag="made"):
    seat: int
    count: int
    def apply(self, sale: Sale) -> None:
        sale.bids[self.seat] = self.count

class Bid(Move):
    count: Annotated[int, Meta(ge=1, le=9)] = BLANK

class SaleView(View):
    seat: int
    waiting: list[int]
    legal: list[Bid]

def view(sale: Sale, seat: Seat) -> SaleView:
    return SaleView(seat, list(sale.awaited()), [Bid()])

def begin(sale: Sale, start: Begin, chance: Chance) -> Facts[Sale]:
    yield Phase("bids", sale.every_seat(), 30)

def decide(sale: Sale, seat: Seat, move: Bid, chance: Chance) -> Facts[Sale]:
    if move.count % 2:
        raise Refused("illegal_move", "Even bids only.")
    yield Made(seat, move.count)
    yield Done(seat)

def phase_over(sale: Sale, chance: Chance) -> Facts[Sale]:
    yield Ended([seat for seat, count in sale.bids.items() if count == 6])

def sample(view, seen, chance):
    sale = Sale(options=Options(), seats=3)
    sale.bids = {n: chance.choice([2, 4, 6, 8]) for n in (1, 2, 3) if n not in view.waiting}
    Phase("bids", view.waiting, 30).apply(sale)
    return sale

GAME = Game(
    id="auction", seats=(3,), state=Sale, begin=begin, decide=decide, view=view,
    phase_over=phase_over, sample=sample,
)
"""


def searchable_nim(edits=None, arguments=""):
    return run(nim(edits, add=NIM_SAMPLE, arguments=f"sample=sample, {arguments}")).GAME


def choices(game, view, seeds=5, **settings):
    bot = Search(**settings).bot_for(game)
    return [bot(view, Random(seed), {}) for seed in range(seeds)]


def after(game, moves, options=None):
    """The view of the seat on turn after these moves, each given by its first field."""
    match = new_game(game, 2, options, seed=1)
    for value in moves:
        match.play(match.awaited[0], game.moves[0](int(value)))
    return match.view(match.awaited[0])


@pytest.mark.parametrize(
    ("columns", "best"),
    [("121212", {1}), ("12121", {1}), ("3344", {2, 5})],
    ids=["wins before it blocks", "blocks", "makes two threats"],
)
def test_it_finds_the_forced_move_in_connect_four(columns, best):
    game = game_named(CONNECT_FOUR)
    assert {move.column for move in choices(game, after(game, columns), 2)} <= best


@pytest.mark.parametrize("wins", [1, 3])
def test_it_avoids_the_fork_in_tictactoe_however_long_the_series(wins):
    game = game_named("tictactoe")
    view = after(game, "048", {"wins": wins})
    assert {move.cell for move in choices(game, view, 2)} <= {1, 3, 5, 7}


def test_a_proof_or_a_single_move_ends_the_search_whatever_the_budget():
    game, endless = searchable_nim(), {"simulations": 10**12, "steps": 10**12}
    assert {move.count for move in choices(game, after(game, ""), **endless)} == {1}
    game.sample = lambda view, seen, chance: pytest.fail("there is nothing to search")
    assert {move.count for move in choices(game, after(game, "222"))} == {1}


def test_it_wins_for_a_partner_at_a_table_of_four():
    edits = {"Ended([seat])": "Ended([seat, (seat + 1) % 4 + 1])"}
    edits |= {"seats=2, turn=len(view.taken) % 2": "seats=4, turn=len(view.taken) % 4"}
    game = searchable_nim(edits | {"sticks: int = 7": "sticks: int = 5"}, "seats=(4,)")
    # From 5 it leaves 3, and so its partner takes the last.
    assert {move.count for move in choices(game, new_game(game, 4).view(1))} == {2}


def test_nobody_in_a_simulation_sees_a_hidden_move_and_no_roll_is_taken_for_a_proof():
    game = run(COIN).GAME
    assert {move.side for move in choices(game, new_game(game, 2).view(1))} <= {"heads", "tails"}


def test_it_fills_a_blank_in_a_phase_as_the_rules_allow():
    game = run(AUCTION).GAME
    match = new_game(game, 3)
    for seat in (2, 3, 1):
        [move] = choices(game, match.view(seat), 1, simulations=100)
        match.play(seat, move)
    assert sorted(match.winners) == [1, 2, 3]


def test_a_game_that_never_ends_stays_within_the_budget():
    played = []
    game = searchable_nim({"heap.sticks -= self.count": "pass", "-= sum(view.taken)": "-= 0"})
    decide = game.decide
    game.decide = lambda *arguments: played.append(1) or decide(*arguments)
    choices(game, after(game, ""), 1, steps=300, rollout=50)
    assert 250 < len(played) <= 350


def test_the_others_cards_make_no_difference_and_a_seed_gives_the_same_move():
    game = game_named(HIGH_WATER / "high_water.py")
    match, picks = new_game(game, 3, seed=1), []
    match.play(1, match.view(1).legal[0])
    for card in (2, 13):
        state = match._state
        state.hands[1], state.hands[3], state.built[1] = [card] * 5, [card] * 6, card
        picks.append(choices(game, match.view(2), simulations=20))
    assert picks[0] == picks[1]
    assert len(set(picks[0])) > 1


def test_it_calls_uno_and_does_not_draw_for_nothing():
    game, calls = game_named("uno"), 0
    match, bot = new_game(game, 2, seed=2), Search(steps=300).bot_for(game)
    while match.winners is None:
        view = match.view(seat := match.awaited[0])
        move = bot(view, Random(0), {})
        if isinstance(view.legal[0], Play):
            assert move.uno == (len(view.hand) == 2)
            calls += move.uno
        match.play(seat, move)
    assert calls


def test_a_sample_gets_each_event_once():
    game, given = game_named("uno"), []
    match, memory = new_game(game, 2, seed=2), {}
    twin = object.__new__(type(game))
    vars(twin).update(vars(game), sample=lambda *it: given.append(it[1]) or game.sample(*it))
    bot = Search(simulations=1).bot_for(twin)
    for _ in range(12):
        view = match.view(seat := match.awaited[0])
        if seat == 1 and len(view.legal) > 1:
            bot(view, Random(0), memory)
            bot(view, Random(0), memory)
            assert given[-1] == match._state.log
        match.play(seat, view.legal[0])
    assert len(given) > 8


def test_an_evaluation_guides_it():
    for liked in (1, 2):

        def evaluate(view, seat, liked=liked):
            return float(view.taken[0] == liked)

        game = searchable_nim({"sticks: int = 7": "sticks: int = 999"})
        moves = choices(game, after(game, ""), simulations=20, evaluate=evaluate)
        assert {move.count for move in moves} == {liked}


@pytest.mark.parametrize("value", [2, -0.1, float("nan"), None, "1"])
def test_an_evaluation_out_of_range_is_named(value):
    game = searchable_nim()
    with pytest.raises(GameBug, match="evaluate= must give a number from 0 to 1"):
        choices(game, after(game, ""), evaluate=lambda view, seat: value)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Search(steps=0), "steps= takes a whole number from 1"),
        (lambda: Search(simulations=1e3), "simulations= takes a whole number"),
        (lambda: Search(rollout=-1), "rollout= takes a whole number from 0"),
        (lambda: Search(evaluate=1), "evaluate= takes a function"),
        (lambda: run(nim(arguments="bots={'deep': Search()}")), "has no sample="),
        (lambda: searchable_nim(arguments="bots={'random': Search()}"), "bots= takes functions"),
        (lambda: search_bot("quiz"), "Quiz cannot be searched"),
        (lambda: search_bot("uno", 500), "takes a Search"),
    ],
)
def test_a_mistake_in_setting_it_up_is_named(make, message):
    with pytest.raises((TypeError, ValueError, GameNightError), match=message):
        make()


def test_a_game_with_a_sample_has_it_after_its_own_bots():
    for game in built_in_games().values():
        assert (list(game.bots)[-1] == "search") == bool(game.sample)
        assert game.best_bot != "search"
    assert (run(nim()).GAME.best_bot, searchable_nim().best_bot) == ("random", "search")
    own = searchable_nim(arguments="bots={'search': lambda view, chance, memory: 'own'}")
    assert (own.bots["search"](None, None, {}), own.searches) == ("own", set())


def test_check_game_asks_only_a_search_that_the_game_declares(monkeypatch):
    asked, best_move = [], thinking.Thinking.best_move
    monkeypatch.setattr(thinking.Thinking, "best_move", lambda it: asked.append(1) or best_move(it))
    check_game(searchable_nim())
    assert not asked
    check_game(searchable_nim(arguments="bots={'deep': Search(steps=50)}"))
    assert asked


def test_the_arena_names_a_sample_that_raises(tmp_path):
    source = edited(
        CONNECT_FOUR.read_text(), {"    discs = {(x, y)": "    1 / 0\n    discs = {(x, y)"}
    )
    (file := tmp_path / "unsampled.py").write_text(source)
    [outcome] = play_games(Contest(str(file), ("search", "random"), 1), range(1, 2))
    assert outcome.winner == 1
    assert re.search(r"unsampled.py.*ZeroDivisionError", outcome.faults[0].text, re.DOTALL)


@pytest.mark.slow
def test_the_docs_examples_play_and_a_game_depends_on_its_number_alone(tmp_path):
    section = split_at("bots/search.md", "Your own budget and evaluation")[1]
    counter, own = re.findall(r"```python\n(.*?)```", section, re.DOTALL)
    game = run(nim(add=NIM_SAMPLE + own, arguments="sample=sample, bots=bots")).GAME
    assert (list(game.bots), game.best_bot) == (["random", "deep", "search"], "deep")

    (file := tmp_path / "counter.py").write_text(edited(counter, {"=200": "=20"}))
    saved = []
    for numbers in (range(1, 3), range(2, 3)):
        (folder := tmp_path / str(numbers.start)).mkdir()
        outcomes = play_games(Contest("uno", (str(file), "random"), 1, folder), numbers)
        assert not any(outcome.faults for outcome in outcomes)
        saved.append(max(folder.glob("*.json")).read_text())
    assert saved[0] == saved[1]
