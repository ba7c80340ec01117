"""A match that begins with given scores and words, and with relays under way."""

from functools import cache
from itertools import islice
from typing import Annotated

import msgspec

from gamenight import kit
from gamenight.games.sketch import rules
from gamenight.games.sketch import state as facts
from gamenight.games.sketch.opening import Categories, opening
from gamenight.games.sketch.spelling import plain
from gamenight.games.sketch.state import LONGEST_RELAY, TEAMS_FROM, State, TeamName
from gamenight.games.sketch.words import MAX_WORD_LENGTH, tidy
from gamenight.kit import Begin, Chance, Facts, Refused, doodles

_FOR_OTHER_WORDS = "sun"


class Standing(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`pictures` of `word` have been drawn, so the relay is that many places along the team."""

    score: Annotated[int, msgspec.Meta(ge=0, le=999)] = 0
    word: Annotated[str, msgspec.Meta(max_length=MAX_WORD_LENGTH)] | None = None
    pictures: Annotated[int, msgspec.Meta(ge=0, lt=LONGEST_RELAY)] = 0


class Position(kit.Position):
    """The countdown is over. A team that is left out starts as in a new match."""

    A: Standing = Standing()
    B: Standing = Standing()

    def teams(self) -> dict[TeamName, Standing]:
        return {"A": self.A, "B": self.B}

    def stored_pictures(self) -> list[bytes]:
        return [
            _picture(team.word if team.word in doodles.EVERYTHING else _FOR_OTHER_WORDS, number)
            for team in self.teams().values()
            for number in range(team.pictures)
        ]


def begin_at(
    files: Categories, state: State, position: Position, start: Begin, chance: Chance
) -> Facts[State]:
    teams, pictures = position.teams(), iter(start.pictures)
    words = _words(teams)
    yield opening(files, state, start, chance)
    _check_fits(state, teams)

    yield facts.ScoresSet({name: team.score for name, team in teams.items()})
    for name, word in words.items():
        yield facts.WordDrawn(name, word)
        for seat in islice(state.teams[name].order, teams[name].pictures):
            yield facts.Drew(name, seat, next(pictures))
    yield from rules.start(state, chance)


def _words(teams: dict[TeamName, Standing]) -> dict[TeamName, str]:
    try:
        words = {name: tidy(team.word) for name, team in teams.items() if team.word is not None}
    except ValueError as error:
        raise Refused("bad_request", f"The word {error}.") from None
    spellings = set(map(plain, words.values()))
    if "" in spellings:
        raise Refused("bad_request", "A word cannot be blank.")
    if len(spellings) < len(words):
        raise Refused("bad_request", "The teams cannot have the same word.")
    return words


def _check_fits(state: State, teams: dict[TeamName, Standing]) -> None:
    if state.seats < TEAMS_FROM and teams["B"] != Standing():
        raise Refused("bad_request", f"Fewer than {TEAMS_FROM} play together: there is no team B.")
    for name, team in teams.items():
        if team.pictures and team.word is None:
            raise Refused("bad_request", f"Team {name} has pictures, but no word.")
        if team.pictures >= state.relay_length():
            why = f"With {state.seats} seats a relay is guessed before picture {team.pictures}."
            raise Refused("bad_request", why)


@cache
def _picture(word: str, number: int) -> bytes:
    return doodles.draw(word, Chance(number))
