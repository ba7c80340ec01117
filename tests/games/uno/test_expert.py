import sys
from random import Random

import msgspec
import pytest

from gamenight.adapters.actions import Leave
from gamenight.games.uno import GAME
from gamenight.games.uno.bots import expert, network, search, smart
from gamenight.games.uno.bots.beliefs import Beliefs, CardNotes
from gamenight.games.uno.bots.inputs import features
from gamenight.games.uno.cards import DECK
from gamenight.games.uno.moves import Catch, Play
from gamenight.games.uno.state import Event
from gamenight_client import sim
from scripts import train_uno_expert
from tests.games.uno.positions import ALL_RULES, dealt


def turns(game, bots):
    """Plays the game out, and gives each view with its move before that is made."""
    chance, memories = Random(0), [{} for _ in bots]
    while game.winners is None:
        seat = game.awaited[0]
        view = game.view(seat)
        move = bots[seat - 1](view, chance, memories[seat - 1])
        yield view, move
        game.play(seat, move)


def position(hand, *counts, top="R-5", events=()):
    view = dealt(hand, *("Y-1 " * count for count in counts), top=top).view(1)
    events = [Event("turned", card="Y-9"), *events, Event("played", len(counts) + 1, top)]
    return msgspec.structs.replace(view, events=events, pile=70)


def choice(view):
    return expert(view, Random(0), {})


@pytest.mark.parametrize(
    "options", [{}, *({name: value} for name, value in ALL_RULES.items()), ALL_RULES], ids=str
)
@pytest.mark.parametrize("seats", [2, 3, 6, 10])
def test_experts_finish_a_match_with_legal_moves(seats, options):
    game = sim.new_game("uno", seats, options, seed=seats)
    assert all(move in view.legal for view, move in turns(game, [expert] * seats))
    assert len(game.winners) == 1


@pytest.mark.slow
@pytest.mark.parametrize(("rival", "games", "floor"), [("random", 60, 0.6), ("smart", 200, 0.53)])
def test_it_wins_most_duels(rival, games, floor):
    wins = 0
    for number in range(games):
        game, seat = sim.new_game("uno", 2, seed=number // 2), number % 2 + 1
        list(turns(game, [expert if each == seat else GAME.bots[rival] for each in (1, 2)]))
        wins += game.winners == [seat]
    assert wins / games > floor


@pytest.mark.parametrize("seats", [2, 4])
def test_its_moves_follow_from_its_views_alone(seats):
    game, bots = sim.new_game("uno", seats, seed=5), [expert, *[smart] * (seats - 1)]
    own = [(msgspec.json.encode(view), move) for view, move in turns(game, bots) if view.seat == 1]
    memory = {}
    again = [
        expert(msgspec.json.decode(text, type=GAME.view_type), Random(1), memory) for text, _ in own
    ]
    assert again == [move for _, move in own]


@pytest.mark.parametrize("seats", [2, 4])
def test_it_copes_without_its_memory(seats):
    def forgetful(view, chance, memory):
        return expert(view, chance, {})

    for seed in range(3):
        game = sim.new_game("uno", seats, {"auto_draw": False}, seed=seed)
        assert all(move in view.legal for view, move in turns(game, [forgetful] * seats))


@pytest.mark.parametrize("auto_draw", [True, False])
def test_what_it_rules_out_is_never_in_the_hand_of_a_rival_that_plays_when_it_can(auto_draw):
    ruled_out = 0
    for seed in range(10):
        game = sim.new_game("uno", 3, {"auto_draw": auto_draw}, seed=seed)
        notes = CardNotes(game.view(1))
        for view, _ in turns(game, [smart] * 3):
            if view.seat == 1:
                notes.read(view)
                beliefs = Beliefs(notes.discards + view.hand, notes.hands[2].cards)
                lacking = {suit for suit in "RBGYW" if beliefs.lacks(suit, dealt=0) == 1}
                assert lacking.isdisjoint(card[0] for card in game.view(2).hand)
                ruled_out += len(lacking)
    assert ruled_out > 20


def test_it_finds_the_one_run_that_wins():
    assert choice(position("R-S B-S B-T R-R G-T G-3", 4)) == Play("R-R")


def test_it_calls_uno():
    assert choice(position("R-3 B-4", 4)) == Play("R-3", uno=True)


def test_it_stops_a_next_player_who_has_one_card():
    assert choice(position("R-3 R-T B-4 B-8", 1, 6, 6)) == Play("R-T")


@pytest.mark.parametrize("lacking", "BG")
def test_it_turns_to_the_colour_that_the_rival_lacked(lacking):
    stuck = [Event("played", 1, f"{lacking}-1"), Event("drew", 2, count=1, reason="stuck")]
    view = position("B-5 G-5 B-2 G-2", 7, events=[*stuck, Event("passed", 2)])
    assert choice(view) == Play(f"{lacking}-5")


def test_it_catches_a_missed_call():
    match = dealt("R-1 R-2", "R-3 R-4", "R-6 R-7", catch=True)
    match.play(1, Play("R-1"))
    assert [choice(match.view(seat)) for seat in (2, 3)] == [Catch(), Catch()]


def test_it_plays_on_when_a_table_shrinks_to_two():
    match = dealt("R-S R-3", "G-1 G-2", "B-1 B-2")
    match.play(2, Leave())
    assert choice(match.view(1)) == Play("R-S", uno=True)


def test_fifty_cards_that_chain_are_rated_in_few_positions():
    hand = sorted(DECK, key=lambda card: card[2] not in search.STOPS + "C")[:50]
    view = position(" ".join(hand), 7, top="R-S")
    lines = search.lines(view, (2,))
    assert len(lines) <= search.POSITIONS_PER_MOVE + 1
    assert choice(view) in view.legal


def test_a_network_rates_by_its_weights():
    units = [network.Unit((1, -2), 0.5, 3), network.Unit((-1, 0), 0, 7)]
    assert network.Network(units).rate([4, 1]) == pytest.approx(3 * (4 - 2 + 0.5))


@pytest.mark.slow
def test_the_training_script_writes_the_same_usable_weights_for_the_same_seed(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(train_uno_expert, "STEPS_PER_FIT", 5)
    files = [tmp_path / "first.json", tmp_path / "second.json"]
    for file in files:
        monkeypatch.setattr(sys, "argv", ["", f"--out={file}", "--rounds=1", "--games=4"])
        train_uno_expert.main()
    assert files[0].read_bytes() == files[1].read_bytes()

    stored = msgspec.json.decode(files[0].read_bytes(), type=dict[str, list[network.Unit]])
    view = position("R-3 R-T W-C", 4)
    rows = features(search.lines(view, (2,)), view, CardNotes(view))
    for kind in ("duel", "crowd"):
        assert len(set(map(network.Network(stored[kind]).rate, rows))) > 1


def test_the_lobby_still_seats_smart():
    assert GAME.best_bot == "smart"
