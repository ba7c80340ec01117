"""What holds after every move of every game with a published protocol.

`tests/kit/test_conformance.py` holds the other games to the same.
"""

import operator
from collections import Counter
from functools import reduce
from random import Random

import msgspec
import pytest

from gamenight.games.uno.cards import DECK
from gamenight.kit.errors import Refused
from tests.games.match import GAMES, ROOM, Match, own_facts
from tests.games.random_play import MATCHES, filled_in, random_matches

every_game = pytest.mark.parametrize("game", ["mankomania", "uno", "sketch", "tictactoe"])


@every_game
def test_every_listed_move_is_accepted_and_every_match_ends(game):
    luck, ended = Random(0), 0
    for match in random_matches(game):
        ended += match.state.winners is not None
        for seat in (0, *match.seats):
            legal = match.legal(seat)
            assert bool(legal) == (seat in match.state.awaited())
            for event in legal:
                move = match.read(seat, filled_in(match, seat, event, luck))
                # A game refuses before its first fact, so asking for that one changes nothing.
                assert next(match.game.decide(match.state, seat, move, luck))
    assert ended == MATCHES


@pytest.mark.parametrize("game", ["mankomania", "uno", "tictactoe"])
def test_the_first_listed_move_is_enough_to_finish(game):
    for seed in range(20):
        match = Match(game, GAMES[game].default_seats, seed=seed)
        for _ in range(2000):
            for seat in match.state.awaited()[:1]:
                match.emit(seat, *match.legal(seat)[0])
            if match.state.winners is not None:
                break
        assert match.state.winners is not None


@every_game
def test_folding_the_stored_facts_gives_the_live_state(game):
    decoder = msgspec.json.Decoder(list[reduce(operator.or_, GAMES[game].facts)])
    current, kinds = None, set()
    for match in random_matches(game):
        if match is not current:
            current, folded = match, match.game.new_state(match.state.options, len(match.seats))
        for fact in decoder.decode(msgspec.json.encode(match.facts)):
            fact.apply(folded)
            kinds.add(type(fact))
        assert folded == match.state
    # The word list is too long to use up; test_sketch.py has that case. Only a set position makes
    # the next two, and tests/positions/ restores those. Only a seat with a language makes the
    # last two, which sketch/test_languages.py restores.
    unused = own_facts(GAMES[game]) - kinds
    if game != "uno":  # uno/test_combinations.py plays with house rules, and meets all its facts
        elsewhere = {"WordsUsedUp", "Placed", "ScoresSet", "CameClose", "LanguageChanged"}
        assert {kind.__name__ for kind in unused} <= elsewhere


def doubtful_event(game, seat, luck):
    cards = [f"{colour}-{value}" for colour in "RBGYW" for value in "05SRTCF"]
    board = ["BOARD", luck.choices(["x", "o", "", "", ""], k=luck.choice([8, 9, 9, 10]))]
    events = {
        "uno": [
            ["SC", f"{ROOM}-{luck.choice([seat, seat, 1])}-{luck.choice(cards)}-0"],
            ["SC", f"1-{seat}-R-5-0"],
        ],
        "mankomania": [
            ["CHOSE_STOCKS", ROOM, {"DryOil_PLC": luck.randint(0, 3)}],
            ["ROLE_THE_HIGHEST_DICE_AGAIN", ROOM],
            ["ROLE_THE_DICE", luck.choice([ROOM, "1"]), [0, 7]],
            ["CHOOSE_PATH", ROOM, luck.randint(0, 70)],
            ["CHOOSE_LOT", ROOM, 1],
        ],
        "tictactoe": [board],
        "sketch": [["Aanswer", "x" * 101], ["Banswer", "x"], ["ACANVAS", 1, b"12"], ["PASS"]],
    }
    return luck.choice(events[game])


@pytest.mark.slow
@every_game
def test_a_refusal_changes_nothing(game):
    luck, codes = Random(0), set()
    for match in random_matches(game):
        if match.state.winners is not None or luck.random() < 0.5:
            continue
        seat, before = luck.choice(match.seats), match.snapshot()
        try:
            match.emit(seat, *doubtful_event(game, seat, luck))
        except Refused as refused:
            codes.add(refused.code)
            assert refused.message.endswith(".")
            assert match.snapshot() == before
    assert codes >= {"bad_request", "not_your_turn", "illegal_move"}


def test_uno_always_has_its_108_cards_and_a_seat_that_can_play():
    deck = sorted(DECK)
    assert len(deck) == 108
    for match in random_matches("uno"):
        table = match.state
        held = [card for hand in table.hands.values() for card in hand]
        assert sorted(held + table.pile + table.discards) == deck
        if table.winners is None:
            assert match.legal(table.turn)[0][0] == "SC"


def test_mankomanias_money_events_add_up_to_the_balances():
    current, seen = None, Counter()
    for match in random_matches("mankomania"):
        if match is not current:
            current, money = match, {f"id{seat}": 1_000_000 for seat in match.seats}
        for name, *arguments in match.told():
            seen[name] += 1
            if name in ("LOSE_MONEY", "GET_MONEY"):
                who, amount = arguments
                assert amount > 0
                money[who] += amount if name == "GET_MONEY" else -amount
            elif name == "NEXT_TURN":
                assert min(money.values()) > 0
            elif name == "WINNER":
                assert money[arguments[0]] == min(money.values()) <= 0
        assert list(money.values()) == [player.money for player in match.view(0).players]
    assert seen["WINNER"] == MATCHES
    assert seen.keys() >= {"STOCK", "AUCTION", "RACE", "PLAYER_COLLISION"}
