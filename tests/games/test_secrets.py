"""No view, announcement or resumed position holds another's secret. Tic-tac-toe has none.

For UNO and Mankomania, a twin of the match has different secrets and must look the same.
"""

import re
from copy import copy

import msgspec
import pytest
from msgspec.structs import replace

from gamenight.adapters.protocol import EVERYONE
from gamenight.games.mankomania.state import Stocks, StocksChosen
from gamenight.games.sketch.state import Answered, Drew, Handed, TakenUp
from gamenight.games.uno import facts as uno
from tests.games.random_play import MATCHES, random_matches


def seen_by(match, seat):
    wire = match.game.protocol
    told = [each for to, each in wire.announce(match.info, match.facts) if to in (seat, EVERYONE)]
    return match.view(seat), told, list(wire.position(match.info, seat)) if seat else []


def twin_of(match, facts, **changes):
    twin = copy(match)
    twin.facts, twin.state = facts, replace(match.state, **changes)
    twin.info = replace(match.info, state=twin.state)
    return twin


def face_down(cards):
    return ["?-?"] * len(cards)


def uno_fact_known_to(seat, fact):
    match fact:
        case uno.Dealt(hands, _, pile):
            return replace(fact, hands=[face_down(hand) for hand in hands], pile=face_down(pile))
        case uno.Refilled() | uno.Drew() if getattr(fact, "seat", None) != seat:
            return replace(fact, cards=face_down(fact.cards))
    return fact


@pytest.mark.slow
def test_uno_shows_no_other_hand_and_no_deck_order():
    current = None
    for match in random_matches("uno"):
        table = match.state
        if match is not current:
            current, face_up, logged = match, match.facts[0].discards[:], []
        # The twin shares the log, so that is checked on its own.
        face_up += [fact.card for fact in match.facts if isinstance(fact, uno.Played)]
        logged += table.log[len(logged) :]
        assert [event.card for event in logged if event.card] == face_up

        for seat in (0, *match.seats):
            twin = twin_of(
                match,
                [uno_fact_known_to(seat, fact) for fact in match.facts],
                hands={
                    s: hand if s == seat else face_down(hand) for s, hand in table.hands.items()
                },
                pile=face_down(table.pile),
                discards=face_down(table.discards),
                drawn=table.drawn and (table.drawn if seat == table.turn else "?-?"),
            )
            assert seen_by(twin, seat) == seen_by(match, seat)


def test_mankomania_shows_no_stocks_until_all_have_chosen():
    other, checked = Stocks(7, 8, 9), 0
    for match in random_matches("mankomania"):
        if match.state.stage != "stocks":
            continue
        assert match.state.log == []
        for seat in (0, *match.seats):
            players = {
                s: player if s == seat else replace(player, stocks=other)
                for s, player in match.state.players.items()
            }
            facts = [
                replace(fact, stocks=other) if isinstance(fact, StocksChosen) else fact
                for fact in match.facts
            ]
            assert seen_by(twin_of(match, facts, players=players), seat) == seen_by(match, seat)
            checked += 1
    assert checked > 10 * MATCHES


@pytest.mark.slow
def test_sketch_shows_a_word_or_picture_only_to_its_holder_until_it_is_answered():
    current, kinds = None, set()
    for match in random_matches("sketch"):
        if match is not current:
            current, public, latest, relays = match, set(), {}, {}
        for fact in match.facts:
            if isinstance(fact, Drew):
                latest[fact.team].append(fact.picture)
            elif isinstance(fact, Answered):
                public.update(latest[fact.team])
            elif isinstance(fact, TakenUp):
                latest[fact.team] = relays[fact.word]
            elif hasattr(fact, "word"):
                latest[fact.team] = relays[fact.word] = [fact.word]
            elif isinstance(fact, Handed) and fact.task == "guess":
                assert fact.seat not in match.state.relay(fact.team).knows_word

        for seat in (0, *match.seats):
            # The bytes of "<picture 3>" are "<png 3>".
            sent = msgspec.msgpack.encode(seen_by(match, seat)).replace(b"<png ", b"<picture ")
            shown = {each.decode() for each in re.findall(rb"<(?:word|picture) \d+>", sent)}
            holds = seat in match.state.awaited()
            own = set(latest[match.state.team_of(seat)][-1:]) if holds else set()
            assert shown - public == own
            kinds.update(secret.split()[0] for secret in own)
    assert kinds == {"<word", "<picture"}
