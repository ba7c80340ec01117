"""A game's scenarios: its own or else a plain match, and those that all games share."""

from dataclasses import replace
from typing import NamedTuple

from gamenight.adapters.scenario import Scenario
from gamenight.check import faults
from gamenight.check.incidents import Company, Incident, Vote
from gamenight.check.plain import plain
from gamenight.engine.game import AnyGame
from gamenight.kit.rules import State

_FAULTS: list[tuple[str, str, type[Incident]]] = [
    ("lost-move", "the connection drops before a move arrives", faults.LostMove),
    ("lost-ack", "the connection drops between a move and its ack", faults.LostAck),
    ("drop", "the connection drops after a move's ack", faults.DropAfterAck),
    ("restart", "the server restarts in mid-match", faults.Restart),
    ("race", "a move loses the race with the clock", faults.Race),
    ("rate-limit", "a move is refused for its rate", faults.RateLimit),
]


class Trial(NamedTuple):
    scenario: Scenario[State]
    incident: type[Incident]


def trials_of(game: AnyGame) -> list[Trial]:
    own = game.protocol.scenarios or [plain(game)]
    company = replace(
        _like(game, "company", "others chat, drop out and switch games"),
        seated_first=[{}] if own[0].seats > 1 else [],
    )
    trials = [Trial(scenario, Vote if scenario.votes else Incident) for scenario in own]
    return [*trials, Trial(company, Company)]


def fault_trials_of(game: AnyGame) -> list[Trial]:
    return [Trial(_like(game, name, about), fault) for name, about, fault in _FAULTS]


def _like(game: AnyGame, name: str, about: str) -> Scenario[State]:
    """The game's plain match under another name, with no path of its own to reach."""
    first = (game.protocol.scenarios or [plain(game)])[0]
    return replace(first, name=name, about=about, reached=lambda match: True)
