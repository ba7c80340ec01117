"""What holds under every combination of the house rules, at every size of table.

A round plays each combination at three sizes, in one style each. With `UNO_ROUNDS=12` every
combination meets every size in every style.
"""

import operator
import os
from functools import reduce
from itertools import product
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from gamenight.adapters.actions import Leave
from gamenight.games.uno import GAME
from gamenight.games.uno.cards import DECK, GOES_ON
from gamenight.games.uno.facts import Dealt, DealtAgain, Played, SwapDue
from gamenight.games.uno.moves import Catch, Play
from gamenight.kit import check_game
from tests.games.match import Match, own_facts
from tests.games.uno.positions import ALL_RULES

ROUNDS = int(os.environ.get("UNO_ROUNDS", 1))
COMBINATIONS = [
    {name: value for (name, value), chosen in zip(ALL_RULES.items(), row, strict=True) if chosen}
    for row in product([False, True], repeat=len(ALL_RULES))
]
MOVE_LIMIT = 20_000
CHECKED_SHARE = 0.02
"""Of the moves, those after which every view is checked too."""
SORTED_DECK = sorted(DECK)
READ_FACTS = msgspec.json.Decoder(list[reduce(operator.or_, GAME.facts)]).decode


def first_of_legal(table, luck, memories):
    return table.turn, GAME.view(table, table.turn).legal[0]


def anything_legal(table, luck, memories):
    """Drawing is made rare, or hands would grow for as long as there are cards."""
    seat = luck.choice([table.turn, *table.seats_with_optional_moves()[:2]])
    legal = GAME.view(table, seat).legal
    plays = [move for move in legal if isinstance(move, Play)]
    return seat, luck.choice(plays if plays and luck.random() < 0.8 else legal)


def with_leavers(table, luck, memories):
    pending = table.owed or table.swapping or table.catchable
    if luck.random() < (0.1 if pending else 0.01):
        involved = {table.turn, table.played_by, luck.choice(table.playing)}
        return luck.choice([seat for seat in table.playing if seat in involved]), Leave()
    return anything_legal(table, luck, memories)


def bots(table, luck, memories):
    """Seat 1 forgets its calls, so that the bots have somebody to catch."""
    seat = luck.choice([table.turn, *table.seats_with_optional_moves()[:2]])
    view = GAME.view(table, seat)
    move = GAME.bots["smart" if seat % 2 else "random"](view, luck, memories[seat])
    assert move in view.legal
    return seat, replace(move, uno=False) if seat == 1 and isinstance(move, Play) else move


STYLES = [first_of_legal, anything_legal, with_leavers, bots]


def with_other_secrets(table, seat, luck):
    """The same table to `seat`: the cards that it cannot see are dealt anew."""
    hidden = [card for each in table.others(seat) for card in table.hands[each]] + table.pile
    luck.shuffle(hidden)
    hands = {
        each: hand if each == seat else [hidden.pop() for _ in hand]
        for each, hand in table.hands.items()
    }
    drawn = table.drawn and hands[table.turn][0]
    bluffed = None if table.bluffed is None else not table.bluffed
    return replace(table, hands=hands, pile=hidden, drawn=drawn, bluffed=bluffed)


def check_views(table, luck):
    for seat in (0, *table.hands):
        view = GAME.view(table, seat)
        assert view == GAME.view(with_other_secrets(table, seat, luck), seat)
        assert view.new_cards <= len(view.hand)
        if seat not in table.awaited():
            assert view.legal in ([], [Catch()])
        for move in view.legal:
            # A refusal comes before the first fact, so asking for that one changes nothing.
            assert next(GAME.decide(table, seat, move, luck))


def shown_cards(facts):
    for fact in facts:
        match fact:
            case Dealt(discards=turned) | DealtAgain(Dealt(discards=turned)):
                yield from turned
            case Played(card=card):
                yield card


def play_out(seats, options, style, seed):
    """Returns the match's facts."""
    match, luck = Match("uno", seats, seed=seed, **options), Random(seed)
    table, facts, memories = match.state, match.facts[:], {seat: {} for seat in match.seats}
    for _ in range(MOVE_LIMIT):
        assert sorted(sum(table.hands.values(), table.pile + table.discards)) == SORTED_DECK
        if table.winners is not None:
            break
        if table.rules.auto_draw and not (table.owed or table.swapping):
            assert not GOES_ON[table.top].isdisjoint(table.hands[table.turn])
        if luck.random() < CHECKED_SHARE * (5 if table.owed or table.catchable else 1):
            check_views(table, luck)
        match.play(*style(table, luck, memories))
        facts += match.facts
    assert table.winners, "it does not end"

    folded = GAME.new_state(table.options, seats)
    for fact in READ_FACTS(msgspec.json.encode(facts)):
        fact.apply(folded)
    assert folded == table
    # Events are the same for everybody, so they may name only cards that lay face up.
    assert [event.card for event in table.log if event.card] == list(shown_cards(facts))
    return facts


@pytest.mark.parametrize("seats", GAME.seats)
def test_every_combination_keeps_108_cards_ends_leaks_no_hand_and_folds(seats):
    met = set()
    for lap, (number, options) in product(range(ROUNDS), enumerate(COMBINATIONS)):
        if (seats + number + lap) % 3:
            continue
        seed = f"{seats}/{number}/{lap}"
        style = STYLES[(Random(f"{seats}/{number}").randrange(len(STYLES)) + lap) % len(STYLES)]
        try:
            met.update(map(type, play_out(seats, options, style, seed)))
        except AssertionError as failure:
            failure.add_note(f"{options}, {style.__name__}, seed {seed}")
            raise
    # Two players are never asked whom to swap with, and at a big table one hand reaches the target.
    assert own_facts(GAME) - met <= {SwapDue if seats == 2 else DealtAgain}


def test_the_kits_check_passes_the_rules_with_moves_of_their_own(monkeypatch):
    monkeypatch.setattr(GAME, "seats", (3,))
    check_game(GAME, matches=1, options=ALL_RULES | {"target": 1, "draw_until_playable": False})
