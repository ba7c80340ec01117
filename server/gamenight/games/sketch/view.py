"""What a seat at Relay Sketch may know and do."""

from typing import Literal

import msgspec
from msgspec.structs import replace

from gamenight import kit
from gamenight.games.sketch import places
from gamenight.games.sketch.rules import Draw, Guess, Move, Pass, can_swap
from gamenight.games.sketch.state import (
    RECENT_RELAYS,
    AnsweredRelay,
    Relay,
    State,
    Task,
    TeamName,
    Translations,
    picture_url,
)
from gamenight.kit import Seat


class TeamView(msgspec.Struct, frozen=True):
    order: list[Seat]
    score: int
    holder: Seat | None
    task: Task | None
    paused: bool
    relay: list[Seat] = []
    pictures: int = 0


class NextTurn(msgspec.Struct, frozen=True):
    words: int
    role: places.Role


class View(kit.View, omit_defaults=True):
    """`word` is set for the first drawer and `picture` for whoever holds the relay after them.
    It is English if it has `translations`. `close` is this seat's answer that was a near miss.
    `kept` says that a task of this seat's is set aside, and `stopped` that the host has ended it.
    `png` never travels: a bot's runner fills it in from `picture`."""

    seat: Seat
    team: TeamName | None
    stage: Literal["countdown", "relay", "over"]
    category: str
    seconds: float
    teams: dict[TeamName, TeamView]
    out: list[Seat]
    task: Task | None
    word: str | None
    picture: str | None
    sending: bool
    answered: int
    gallery: list[AnsweredRelay]
    legal: list[Move]
    png: bytes | None = None
    next_turn: NextTurn | None = None
    best: int | None = None
    repeating: bool = False
    was_out: bool = False
    translations: Translations | None = None
    close: str | None = None
    languages: list[str] = []
    kept: bool = False
    stopped: bool = False


def view(state: State, seat: Seat) -> View:
    running = state.stage != "over"
    relay = state.held_by(seat) if running else None
    turn = places.next_turn(state, seat) if seat and running and not relay else None
    word = relay.word if relay and not relay.drawings else None
    return View(
        seat=seat,
        team=state.team_of(seat) if seat else None,
        stage=state.stage,
        category=state.category,
        seconds=state.options.seconds,
        teams={name: _team(state, name) for name in state.teams},
        out=state.out[:],
        task=relay.task if relay else None,
        word=word,
        picture=picture_url(relay.drawings[-1].picture) if relay and relay.drawings else None,
        sending=relay is not None and relay.sending,
        answered=len(state.gallery),
        gallery=_recent_relays(state) if running else state.gallery[:],
        legal=_legal_moves(state, relay) if relay else [],
        next_turn=NextTurn(*turn) if turn else None,
        best=state.best,
        repeating=running and state.is_short_list() and (state.went_round or state.is_covered()),
        was_out=running and seat in state.were_out,
        translations=state.translations(word) if word else None,
        close=_near_miss(state, seat) if running else None,
        languages=_languages(state) if relay and relay.task == "guess" else [],
        kept=running and _has_a_task_kept(state, seat),
        stopped=not running and not state.time_is_up,
    )


def _has_a_task_kept(state: State, seat: Seat) -> bool:
    return bool(seat) and any(relay.kept_for == seat for relay in state.relays_set_aside())


def _recent_relays(state: State) -> list[AnsweredRelay]:
    recent = state.gallery[-RECENT_RELAYS:]
    if not state.is_covered():
        return recent
    # All of them, since to cover only a word in play would tell which it is.
    return [AnsweredRelay(each.team, "", [], each.guesser, "", each.correct) for each in recent]


def _languages(state: State) -> list[str]:
    read = state.languages_read()
    return read if state.built_in and len(read) > 1 else []


def _near_miss(state: State, seat: Seat) -> str | None:
    relay = state.held_by(seat)
    if relay and relay.task == "guess":
        return relay.near_misses.get(seat)
    # It all but spells its word, so it is shown only for as long as that is.
    team = state.team_of(seat)
    answer = state.teams[team].near_misses.get(seat)
    if answer and any(each.team == team and each.word for each in _recent_relays(state)):
        return answer
    return None


def _team(state: State, name: TeamName) -> TeamView:
    team = state.teams[name]
    if state.stage == "over":  # the host can end a match in mid-relay
        team = replace(team, relay=None)
    return TeamView(
        order=team.order[:],
        score=team.score,
        holder=team.holder or None,
        task=team.relay.task if team.relay and team.holder else None,
        paused=team.paused,
        relay=places.this_word(state, name) if state.stage != "over" else [],
        pictures=len(team.relay.drawings) if team.relay else 0,
    )


def _legal_moves(state: State, relay: Relay) -> list[Move]:
    if relay.task == "guess":
        return [Guess()]
    return [Draw(), Pass()] if can_swap(state, relay) else [Draw()]
