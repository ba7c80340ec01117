"""A sample agrees with its view, and deals what is hidden as the events allow."""

from collections import Counter
from itertools import product
from random import Random

import msgspec
import pytest

from gamenight.adapters.actions import Leave
from gamenight.games.registry import game_in
from gamenight.games.uno.bots.deduction import Deduction
from gamenight.games.uno.cards import DECK, GOES_ON, HELD_AS
from gamenight.kit.rules import NOBODY
from gamenight_client.sim import new_game, sample
from tests.games.match import Match, person
from tests.kit.sources import CONNECT_FOUR

SWITCHES = ("auto_draw", "stack", "challenge", "catch", "seven_zero", "draw_until_playable")


def positions(match, luck, moves):
    """After each random move: a viewer, and its view as it arrives from a server."""
    state = match.state
    for _ in range(moves):
        viewer = luck.choice([NOBODY, *match.seats])
        sent = msgspec.json.encode(match.view(viewer))
        yield viewer, msgspec.json.decode(sent, type=match.game.view_type)
        if state.winners is not None:
            return
        seat = luck.choice([*state.awaited(), *state.seats_with_optional_moves()])
        legal = match.view(seat).legal
        if match.game.id == "uno" and luck.random() < 0.01:
            match.play(luck.choice(state.playing), Leave())
        else:
            match.play(seat, luck.choice(legal[:-1] or legal if luck.random() < 0.9 else legal))


def uno_positions():
    """Under each combination of house rules."""
    for seed, switches in enumerate(product((True, False), repeat=len(SWITCHES))):
        luck, rules = Random(seed), dict(zip(SWITCHES, switches, strict=True))
        seats, target = luck.choice((2, 2, 3, 4, 10)), luck.choice((0, 0, 60))
        match = Match("uno", seats, seed=seed, target=target, **rules)
        for viewer, view in positions(match, luck, 70):
            yield match.state, viewer, view, luck


def assert_agrees(sim, state, viewer, view):
    assert sim.view(viewer) == view
    assert sim.winners == state.winners
    assert sim.awaited == list(state.awaited())
    assert sim.optional == list(state.seats_with_optional_moves())
    for seat in sim.awaited:
        sim.copy().play(seat, sim.view(seat).legal[0])


@pytest.mark.slow
def test_an_uno_sample_agrees_with_its_view_under_every_house_rule():
    met = set()
    for table, viewer, view, luck in uno_positions():
        seen = luck.choice([[], table.log[: view.first_event], table.log])
        sim = sample("uno", view, luck.random().hex(), seen=seen)
        assert_agrees(sim, table, viewer, view)
        dealt = sim._match.state
        assert sorted(sum(dealt.hands.values(), dealt.pile + dealt.discards)) == sorted(DECK)
        assert dealt.discards[-1] == table.discards[-1]
        assert (dealt.drawn is None) == (table.drawn is None) or table.winners
        assert (dealt.bluffed is None) == (table.bluffed is None)
        if table.winners is None and not table.owed and not table.swapping:
            assert dealt.can_play(table.turn) or not (table.rules.auto_draw or table.drawn)
        if seen and len(table.playing) == table.seats:
            assert (dealt.discards, dealt.starter) == (table.discards, table.starter)
        met |= {event.type for event in view.events}
    assert {"refilled", "left", "swapped", "rotated", "challenged", "caught", "dealt"} <= met


def can_hold(hand, possible):
    """The sets are nested, so the narrowest may take any card that fits it."""
    hand = hand[:]
    for cards in sorted(possible, key=len):
        if (card := next((card for card in hand if card in cards), None)) is None:
            return False
        hand.remove(card)
    return True


@pytest.mark.slow
def test_what_is_deduced_holds_for_the_real_hands_and_for_the_sampled_ones():
    narrowed = 0
    for table, viewer, view, luck in uno_positions():
        if table.winners is not None or luck.random() < 0.5:
            continue
        known = Deduction(view, table.log)
        dealt = sample("uno", view, 1, seen=table.log)._match.state
        for seat in table.others(viewer):
            possible = known.hands[seat].newest_first(len(table.hands[seat]))
            assert can_hold(table.hands[seat], possible)
            assert can_hold(dealt.hands[seat], possible)
            narrowed += len(possible[-1]) < len(set(DECK))
    assert narrowed > 500


def test_a_seat_that_was_stuck_is_dealt_nothing_that_it_could_have_played():
    sim = new_game("uno", 2, seed=1)
    while [event.type for event in sim.view(1).events] != ["played", "drew", "passed"]:
        [seat] = sim.awaited
        sim.play(seat, sim.view(seat).legal[0])
    view = sim.view(1)
    held = {card for seed in range(100) for card in sample("uno", view, seed).view(2).hand}
    assert held.isdisjoint(GOES_ON[view.top]) and len(held) > 25


def test_a_card_seen_played_is_not_dealt_again():
    sim, seen = new_game("uno", 2, seed=1), []
    while len(seen) < 20:
        [seat] = sim.awaited
        view = sim.view(seat)
        seen += view.events if seat == 1 else []
        sim.play(seat, view.legal[0])
    shown = Counter(HELD_AS.get(event.card, event.card) for event in seen if event.card)
    left = Counter(DECK) - shown - Counter(view.hand)

    def fits(**keywords):
        hands = (sample("uno", view, seed, **keywords).view(2).hand for seed in range(100))
        return all(Counter(hand) <= left for hand in hands)

    assert fits(seen=seen) and not fits()


def test_each_unseen_card_is_as_likely_as_another_and_a_seed_repeats_its_deal():
    view = new_game("uno", 2, seed=1).view(1)
    hands = [sample("uno", view, seed).view(2).hand for seed in range(1000)]
    assert sample("uno", view, 0).view(2).hand == hands[0]
    unseen = Counter(DECK) - Counter(view.hand) - Counter(event.card for event in view.events)
    dealt, each = Counter(card for hand in hands for card in hand), 7000 / unseen.total()
    assert dealt.keys() == unseen.keys()
    assert all(0.6 < dealt[card] / (each * copies) < 1.4 for card, copies in unseen.items())


@pytest.mark.parametrize("seed", range(6))
def test_a_mankomania_sample_is_the_table_but_for_stocks_that_are_still_secret(seed):
    match = Match("mankomania", 2 + seed % 3, seed=seed, money=300_000)
    for viewer, view in positions(match, Random(seed), 1000):
        sim = sample("mankomania", view, seed)
        assert_agrees(sim, match.state, viewer, view)
        for seat in match.seats:
            mine = sim.view(seat).players[seat - 1]
            assert sim.view(seat).legal == match.view(seat).legal
            has_chosen = view.stage != "stocks" or seat not in view.waiting_for
            assert sum(msgspec.structs.astuple(mine.stocks)) == 2 * has_chosen
    assert match.state.winners


def test_secret_stocks_are_dealt_at_random():
    sim = new_game("mankomania", 2)
    sim.play(1, sim.view(1).legal[0])
    samples = (sample("mankomania", sim.view(2), seed) for seed in range(60))
    assert len({each.view(1).players[0].stocks for each in samples}) == 6


@pytest.mark.parametrize("seed", range(12))
def test_a_tictactoe_sample_is_the_table_and_knows_who_opens_from_the_second_board_on(seed):
    players = [person(seat, bot=seat == seed % 3) for seat in (1, 2)]
    match = Match("tictactoe", players=players, wins=1 + seed % 4)
    for viewer, view in positions(match, Random(seed), 200):
        sim = sample("tictactoe", view)
        assert_agrees(sim, match.state, viewer, view)
        if view.last_match and sim.winners is None:
            assert sim._match.state.solo == match.state.solo
    assert match.state.winners is not None


@pytest.mark.parametrize("seed", range(5))
def test_a_game_in_a_file_is_sampled_too(seed):
    sim, luck = new_game(game_in(CONNECT_FOUR), 2), Random(seed)
    while sim.winners is None:
        [seat] = sim.awaited
        sim.play(seat, luck.choice(sim.view(seat).legal))
        twin = sample(CONNECT_FOUR, sim.view(seat))
        assert (twin.awaited, twin.winners) == (sim.awaited, sim.winners)
        assert (twin.view(1), twin.view(2)) == (sim.view(1), sim.view(2))
