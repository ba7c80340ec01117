"""The scenario of a game that brings none: a match to its end, with no real time in it."""

from functools import partial

from msgspec.structs import replace

from gamenight.adapters.actions import Action, TimeUp
from gamenight.adapters.scenario import Match, Scenario, fair_rules
from gamenight.engine.facts import LONGEST_PHASE_SECONDS
from gamenight.engine.game import AnyGame
from gamenight.kit.phases import Phase
from gamenight.kit.rules import NOBODY, Chance, Facts, Move, Seat, State

MOVES_A_PHASE = 10
"""Of one seat. Then the time is up, since some phases end in no other way."""


def plain(game: AnyGame) -> Scenario[State]:
    return Scenario(
        "plain",
        "a match to its end",
        seats=next((count for count in game.seats if count > 1), 1),
        rules=_with_no_hurry,
        script=partial(_any_move, game),
        # The stage ends each pause, and may be quicker than a client that is host.
        harmless=[("room:next", "illegal_move")],
    )


def _with_no_hurry(match: Match[State], seat: Seat, action: Action, chance: Chance) -> Facts[State]:
    """A clock that ran out would let a silent client pass."""
    for fact in _counting_moves(match, seat, action, chance):
        is_timed = isinstance(fact, Phase) and fact.seconds
        yield replace(fact, seconds=LONGEST_PHASE_SECONDS) if is_timed else fact


def _counting_moves(
    match: Match[State], seat: Seat, action: Action, chance: Chance
) -> Facts[State]:
    state, number = match.state, match.state.turns
    yield from fair_rules(match, seat, action, chance)
    phase = state.kit.phase if state.turns == number and not match.over else None
    if phase and phase.seconds and isinstance(action, Move):
        match.moves[number, seat] += 1
        if match.moves[number, seat] >= MOVES_A_PHASE:
            yield from fair_rules(match, NOBODY, TimeUp(), chance)


def _any_move(game: AnyGame, match: Match[State], seat: Seat, chance: Chance) -> Move:
    """At random, since two sides that both take their first move may go round in a circle."""
    legal = match.view(match.state, seat).legal
    move = chance.choice([move for move in legal if not move.stalls] or legal)
    return game.any_accepted_move(match.state, seat, chance) if game.has_blanks(move) else move
