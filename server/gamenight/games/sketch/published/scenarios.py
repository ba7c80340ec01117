"""Two relays of the client's team, and then the time is up."""

from dataclasses import replace
from typing import Any

from gamenight import kit
from gamenight.adapters.actions import Action
from gamenight.adapters.scenario import (
    Advice,
    Entrants,
    Event,
    Match,
    Scenario,
    Subject,
    fair_rules,
)
from gamenight.games.sketch import bots, rules
from gamenight.games.sketch.state import TEAMS, Answered, State, TeamName
from gamenight.games.sketch.view import view
from gamenight.kit import Chance, Facts, Seat

RELAYS = 2
TEAM_SIZE = 3


def _short_match(match: Match[State], seat: Seat, move: Action, chance: Chance) -> Facts[State]:
    """Ending on an answer, not by the clock, leaves no move of the client's under way."""
    for fact in fair_rules(match, seat, move, chance):
        yield fact
        if isinstance(fact, Answered) and len(match.state.gallery) >= RELAYS:
            yield rules.end(match.state)
            return


def _relay_move(state: State, seat: Seat, chance: Chance, right: bool) -> kit.Move:
    relay = state.relay(state.team_of(seat))
    if relay.task == "guess":
        return rules.Guess(relay.word if right else "no idea")
    if not relay.sending:
        return rules.Draw()
    return bots.smart(view(state, seat), chance, {})


def _team_mate(match: Match[State], seat: Seat, chance: Chance) -> kit.Move | None:
    """Guesses right, then wrong."""
    state = match.state
    if state.team_of(seat) != state.team_of(match.client):
        return None
    return _relay_move(state, seat, chance, right=not state.gallery)


def _rivals_win(match: Match[State], seat: Seat, chance: Chance) -> kit.Move | None:
    """The client's team guesses wrong, and then the other one right."""
    state = match.state
    rival = state.team_of(seat) != state.team_of(match.client)
    return _relay_move(state, seat, chance, right=rival) if rival == bool(state.gallery) else None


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


def _scenario(name: str, about: str, **particular: Any) -> Scenario[State]:
    options = {"seconds": 3600, "countdown": 0}
    usual = Scenario(name, about, 2 * TEAM_SIZE, [], options, _short_match, _team_mate)
    return replace(usual, **particular)


def _place(name: str, about: str, ahead: int, team: TeamName | None = None) -> Scenario[State]:
    """With a `team`, the other one is full."""

    def reached(match: Match[State]) -> bool:
        state = match.state
        return state.teams[state.team_of(match.client)].order.index(match.client) == ahead

    sizes = {each: ahead if team in (each, None) else TEAM_SIZE for each in TEAMS}
    seated = [{"team": each} for each, size in sizes.items() for _ in range(size)]
    return _scenario(name, about, seated_first=seated, reached=reached)


SCENARIOS = (
    _place("first", "the client draws the word", 0),
    _place("middle", "the client redraws a picture in team A", 1, "A"),
    _place("last", "the client guesses in team A", 2, "A"),
    _place("middle-b", "the client redraws a picture in team B", 1, "B"),
    _place("last-b", "the client guesses in team B", 2, "B"),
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
    _scenario(
        "loss",
        "the other team wins",
        script=_rivals_win,
        reached=lambda match: match.client not in (match.state.winners or [match.client]),
    ),
    _scenario("vote", "the others wait for the client's vote", votes=("RESTART", "YES", "NO")),
)


def _own_win(event: Event, match: Match[State]) -> bool | None:
    winners = match.state.winners
    return match.client in winners if winners else None


SUBJECTS: dict[str, Subject[State]] = {"OUT": _own_win}


def _entry(room: str, match: Match[State]) -> Event:
    return ["SUBMITTEAM", "A"] if "NAMEACCEPTED" in match.heard else ["SUBMITNAME", "Ann"]


_EITHER_TEAM = "A client may be put in either team, so it needs the events of both."
_PICTURE = f"It asks for the PNG's length, and the PNG as bytes. {_EITHER_TEAM}"
_GUESS = f"It asks for a guess at the picture before it. {_EITHER_TEAM}"
_ASKS = {
    "START": "When the picture is ready, emit `send`, in lower case; the server then asks for it.",
    "ACANVAS": _PICTURE,
    "BCANVAS": _PICTURE,
    "AANSWERSHEET": _GUESS,
    "BANSWERSHEET": _GUESS,
}
ADVICE = Advice[State](entry=_entry, asks=lambda event, match: _ASKS.get(str(event[0])))
