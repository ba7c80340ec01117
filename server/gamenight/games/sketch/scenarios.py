"""Two relays of the client's team, and then the time is up."""

from dataclasses import replace
from typing import Any

from gamenight import kit
from gamenight.games.sketch import bots, rules
from gamenight.games.sketch.table import TEAMS, Answered, Table
from gamenight.games.sketch.view import view
from gamenight.kit.rules import (
    Action,
    Chance,
    Facts,
    Seat,
)
from gamenight.kit.scenario import Entrants, Event, Match, Scenario, fair_rules

RELAYS = 2
TEAM_SIZE = 3


def _short_match(match: Match[Table], seat: Seat, move: Action, chance: Chance) -> Facts[Table]:
    """Ending on an answer, not by the clock, leaves no move of the client's under way."""
    for fact in fair_rules(match, seat, move, chance):
        yield fact
        if isinstance(fact, Answered) and len(match.table.gallery) >= RELAYS:
            yield rules.end(match.table)
            return


def _team_mate(match: Match[Table], seat: Seat, chance: Chance) -> kit.Move | None:
    """Guesses right, then wrong."""
    table = match.table
    if table.team_of(seat) != table.team_of(match.client):
        return None
    relay = table.relay(table.team_of(seat))
    if relay.task == "guess":
        return rules.Guess("no idea" if table.gallery else relay.word)
    if not relay.sending:
        return rules.Draw()
    return bots.smart(view(table, seat), chance, {})


def _asked_for(event: Event, own_event: str, key: str) -> object:
    match event:
        case [name, value, *_] if name == own_event:
            return value
        case ["room:join", dict(request)]:
            return request.get(key)
    return None


def _namesake(event: Event) -> Entrants:
    name = _asked_for(event, "SUBMITNAME", "name")
    return [{"name": name}] if isinstance(name, str) else []


def _whole_team(event: Event) -> Entrants:
    team = _asked_for(event, "SUBMITTEAM", "team")
    return [{"team": team}] * TEAM_SIZE if team in TEAMS else []


def _scenario(name: str, about: str, **particular: Any) -> Scenario[Table]:
    options = {"seconds": 3600, "countdown": 0}
    usual = Scenario(name, about, 2 * TEAM_SIZE, [], options, _short_match, _team_mate)
    return replace(usual, **particular)


def _place(name: str, about: str, ahead: int) -> Scenario[Table]:
    def reached(match: Match[Table]) -> bool:
        table = match.table
        return table.teams[table.team_of(match.client)].order.index(match.client) == ahead

    both_teams = [{"team": team} for team in TEAMS] * ahead
    return _scenario(name, about, seated_first=both_teams, reached=reached)


SCENARIOS = (
    _place("first", "the client draws the word", 0),
    _place("middle", "the client redraws a picture", 1),
    _place("last", "the client guesses", 2),
    _scenario(
        "taken-name",
        "the client's name is taken",
        cut_in=_namesake,
        forgiven="name_taken",
        reached=lambda match: "name_taken" in match.heard,
    ),
    _scenario(
        "full-team",
        "the client's team is full",
        cut_in=_whole_team,
        reached=lambda match: bool({"AFULL", "BFULL"} & match.heard),
        avoided="The client asked for no team.",
    ),
)
