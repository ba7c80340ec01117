"""A game's scenarios: its own, or else a plain match."""

from collections.abc import Sequence

from gamenight.kit.game import AnyGame
from gamenight.kit.rules import Chance, Move, Seat, State
from gamenight.kit.scenario import Match, Scenario


def scenarios_of(game: AnyGame) -> Sequence[Scenario[State]]:
    seats = next((count for count in game.seats if count > 1), 1)
    plain = Scenario("plain", "a match to its end", seats, script=_any_move)
    return game.protocol.scenarios or [plain]


def _any_move(match: Match[State], seat: Seat, chance: Chance) -> Move:
    """At random, since two sides that both take their first move may go round in a circle."""
    legal = match.view(match.table, seat).legal
    return chance.choice([move for move in legal if not move.stalls] or legal)
