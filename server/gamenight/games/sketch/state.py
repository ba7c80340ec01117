"""The state of a Relay Sketch match and the facts that change it.

Each team has at most one relay under way, and may have set others aside. A relay's word and
pictures are secret until it is answered.
"""

from typing import Annotated, Literal, Self

import msgspec

from gamenight import kit
from gamenight.games.sketch.categories import CATEGORIES, ENGLISH, NAMES, TRANSLATIONS
from gamenight.games.sketch.words import (
    MAX_ENTRY_LENGTH,
    MOST_CHARACTERS,
    check_own_words,
)
from gamenight.kit import NOBODY, Content, Fact, Options, Phase, Picture, Seat

TeamName = Literal["A", "B"]
Task = Literal["draw", "guess"]
Translations = dict[str, str]
"""A word as it is shown, by language."""
Switch = bool | Literal["auto"]
"""`auto` is on, unless a client of the published protocol plays, which expects it off."""
TEAMS: tuple[TeamName, ...] = ("A", "B")
TEAMS_FROM = 4
"""Fewer play together as team A, and team B is empty."""
PUBLISHED_SEATS = (4, 6)
LONGEST_RELAY = 3
RECENT_RELAYS = 4
"""Every move sends views, so during play they carry only this many answered relays."""
ENOUGH_WORDS = 2 * RECENT_RELAYS
"""From this many, there is always a choice of words that are neither in play nor on show."""

# These limits are for the schema. `check_options` holds them, in sentences that a host can follow.
WordText = Annotated[str, msgspec.Meta(extra_json_schema={"maxLength": MOST_CHARACTERS})]
WordEntry = Annotated[str, msgspec.Meta(extra_json_schema={"maxLength": MAX_ENTRY_LENGTH})]


class SketchOptions(Options, kw_only=True):
    # At the usual pace a team of bots would score faster than anybody can draw.
    bot_delay: Annotated[float, msgspec.Meta(ge=0, le=600)] = 5
    seconds: Annotated[float, msgspec.Meta(ge=5, le=3600)] = 100
    countdown: Annotated[float, msgspec.Meta(ge=0, le=60)] = 3
    category: str | None = None
    words: Content[WordEntry] | WordText | None = None
    rotate: Switch = "auto"
    take_turns: Literal["large_teams", "except_4_and_6", "always"] = "large_teams"
    fair_bots: Switch = "auto"
    second_try: bool = False


def check_options(options: Options) -> None:
    assert isinstance(options, SketchOptions)
    if options.words is not None:
        check_own_words(options.words)


class Drawing(msgspec.Struct, frozen=True):
    seat: Seat
    picture: str


class Relay(msgspec.Struct):
    word: str
    knows_word: list[Seat] = []
    drawings: list[Drawing] = []
    holder: Seat = NOBODY
    task: Task = "draw"
    sending: bool = False
    near_misses: dict[Seat, str] = {}
    """The answer that earned a second try. A relay has at most one."""
    kept_for: Seat = NOBODY
    """Who held it when they went away, and will go on with their `task`."""


class Exhibit(msgspec.Struct, frozen=True, gc=False):
    seat: Seat
    url: str


class AnsweredRelay(msgspec.Struct, frozen=True, gc=False, omit_defaults=True):
    team: TeamName
    word: str
    pictures: list[Exhibit]
    guesser: Seat
    answer: str
    correct: bool
    translations: Translations | None = None
    answer_translations: Translations | None = None


def picture_url(picture: str) -> str:
    return Picture.stored_as(picture).url


class Team(msgspec.Struct):
    order: list[Seat]
    score: int = 0
    paused: bool = False
    relay: Relay | None = None
    set_aside: list[Relay] = []
    """Those that could not go on, oldest first."""
    first: Seat = NOBODY
    """Where in `order` the relay starts, once it has moved on."""
    near_misses: dict[Seat, str] = {}
    """Its last answer, if that was close. Only the guesser is told."""

    @property
    def holder(self) -> Seat:
        return self.relay.holder if self.relay else NOBODY


class State(kit.State, kw_only=True):
    options: SketchOptions
    started: bool = False
    category: str = ""
    words: list[str] = []
    used: list[str] = []
    teams: dict[TeamName, Team] = {}
    out: list[Seat] = []
    gallery: list[AnsweredRelay] = []
    """As views show it, so that it is built only once."""
    went_round: bool = False
    """The word list has been used up during this match."""
    covers: bool = False
    """Whether its short list's answers get covered. A stored match replays as it was shown."""
    were_out: list[Seat] = []
    """Who has come back to the relay, and not drawn or guessed since."""
    fair_bots: bool = False
    bot_teams: list[TeamName] = []
    second_try: list[Seat] = []
    """The seats that get one after a near miss."""
    terms: str = ""
    best: int | None = None
    built_in: bool = False
    """Whether the words are the game's own, and so have translations."""
    languages: dict[Seat, str] = {}
    """Of the seats that have named one."""
    time_is_up: bool = False
    """Otherwise a match that is over was ended by the host."""

    @property
    def stage(self) -> Literal["countdown", "relay", "over"]:
        if self.winners is not None:
            return "over"
        return "relay" if self.started else "countdown"

    def translations(self, word: str) -> Translations | None:
        return TRANSLATIONS.get(word) if self.built_in else None

    def languages_read(self) -> list[str]:
        """Those in which somebody here is shown the built-in words."""
        named = (self.languages.get(seat, ENGLISH) for seat in self.every_seat())
        return sorted({language if language in NAMES else ENGLISH for language in named})

    def is_short_list(self) -> bool:
        """Whether a word may be dealt again while it is among the recent relays."""
        return len(self.words) < ENOUGH_WORDS

    def is_covered(self) -> bool:
        """From when the last new word is dealt. Any later, and covering would give a word away."""
        return self.covers and (self.went_round or set(self.words) <= set(self.used))

    def words_in_play(self) -> dict[TeamName, str]:
        return {name: team.relay.word for name, team in self.teams.items() if team.relay}

    def relays_set_aside(self) -> list[Relay]:
        return [relay for team in self.teams.values() for relay in team.set_aside]

    def team_of(self, seat: Seat) -> TeamName:
        return "A" if seat in self.teams["A"].order else "B"

    def playing_teams(self) -> list[TeamName]:
        return [name for name, team in self.teams.items() if team.order]

    def relay_length(self) -> int:
        return min(LONGEST_RELAY, self.seats if self.seats < TEAMS_FROM else self.seats // 2)

    def moves_on(self, team: TeamName) -> bool:
        """Whether this team's relay starts one player further with each word."""
        return self.takes_turns(len(self.teams[team].order))

    def takes_turns(self, team_size: int) -> bool:
        turns = self.options.take_turns
        if turns == "always" or (turns == "except_4_and_6" and self.seats not in PUBLISHED_SEATS):
            return True
        return team_size > self.relay_length()

    def relay(self, team: TeamName) -> Relay:
        relay = self.teams[team].relay
        assert relay is not None
        return relay

    def held_by(self, seat: Seat) -> Relay | None:
        team = self.teams[self.team_of(seat)]
        return team.relay if seat and seat == team.holder else None

    def awaited(self) -> list[Seat]:
        return [team.holder for team in self.teams.values() if team.holder]

    def question(self, seat: Seat) -> object:
        relay = self.relay(self.team_of(seat))
        return relay.word, relay.task, tuple(relay.drawings), len(relay.near_misses)

    def bot_waits(self, seat: Seat) -> float:
        """A fair bot does not keep a person waiting, and a team of them is as slow as people."""
        if not self.fair_bots:
            return self.options.bot_delay
        return self.options.bot_delay * (2 if self.team_of(seat) in self.bot_teams else 0.5)

    def scores_to_beat(self) -> dict[str, int]:
        return {self.terms: self.teams["A"].score} if self.terms else {}

    def turns_had(self) -> list[Seat]:
        """The guessers. One whose place is fixed has had it, even if no word got that far."""
        fixed = (self.teams[name] for name in self.playing_teams() if not self.moves_on(name))
        return [*(relay.guesser for relay in self.gallery), *(team.order[-1] for team in fixed)]


class Began(Fact[State], tag="began", omit_defaults=True):
    """A team that plays alone has `best` to beat: the party's highest score on these `terms`."""

    teams: dict[TeamName, list[Seat]]
    category: str
    words: list[str]
    used: list[str]
    bot_teams: list[TeamName] = []
    terms: str = ""
    best: int | None = None
    built_in: bool = False
    languages: dict[Seat, str] = {}
    covers: bool = False
    fair_bots: bool = False
    second_try: list[Seat] = []

    def apply(self, state: State) -> None:
        state.teams = {name: Team(list(order)) for name, order in self.teams.items()}
        state.category, state.words, state.used = self.category, self.words, list(self.used)
        state.bot_teams, state.terms, state.best = self.bot_teams, self.terms, self.best
        state.built_in, state.languages = self.built_in, dict(self.languages)
        Phase("countdown", seconds=state.options.countdown, chat=False).apply(state)
        state.covers, state.second_try = self.covers, self.second_try
        # A stored fact may lack the field.
        state.fair_bots = self.fair_bots or state.options.fair_bots is True

    def in_a_replay(self) -> Self:
        """A host's own words show only as they are dealt."""
        words, used = ([w for w in each if w in TRANSLATIONS] for each in (self.words, self.used))
        own = not self.built_in and (self.category not in CATEGORIES or words != self.words)
        return msgspec.structs.replace(self, words=[] if own else words, used=[] if own else used)


class ScoresSet(Fact[State], tag="scores_set"):
    """By a set position."""

    scores: dict[TeamName, int]

    def apply(self, state: State) -> None:
        for name, score in self.scores.items():
            state.teams[name].score = score


class Started(Fact[State], tag="started"):
    def apply(self, state: State) -> None:
        state.started = True
        Phase("relay", state.every_seat(), state.options.seconds, chat=False).apply(state)


class WordsUsedUp(Fact[State], tag="words_used_up"):
    def apply(self, state: State) -> None:
        state.used, state.went_round = [], True


class MovedOn(Fact[State], tag="moved_on"):
    team: TeamName
    first: Seat

    def apply(self, state: State) -> None:
        state.teams[self.team].first = self.first


class WordDrawn(Fact[State], tag="word_drawn"):
    team: TeamName
    word: str

    def apply(self, state: State) -> None:
        state.teams[self.team].relay = Relay(self.word)
        state.used.append(self.word)
        # Only a list with no other word deals one that was set aside.
        for team in state.teams.values():
            team.set_aside = [relay for relay in team.set_aside if relay.word != self.word]


class SetAside(Fact[State], tag="set_aside"):
    """The relay waits for `seat`, or with none for anybody who can go on with it."""

    team: TeamName
    seat: Seat

    def apply(self, state: State) -> None:
        team, relay = state.teams[self.team], state.relay(self.team)
        relay.holder, relay.kept_for = NOBODY, self.seat
        team.set_aside.append(relay)
        team.relay = None


class TakenUp(Fact[State], tag="taken_up"):
    team: TeamName
    word: str

    def apply(self, state: State) -> None:
        team = state.teams[self.team]
        team.relay = next(relay for relay in team.set_aside if relay.word == self.word)
        team.set_aside.remove(team.relay)


class Handed(Fact[State], tag="handed"):
    """The relay is now with `seat`, who sees its last picture, or its word if it has none."""

    team: TeamName
    seat: Seat
    task: Task

    def apply(self, state: State) -> None:
        state.teams[self.team].paused = False
        relay = state.relay(self.team)
        relay.holder, relay.task, relay.sending = self.seat, self.task, False
        relay.kept_for = NOBODY
        if not relay.drawings:
            relay.knows_word.append(self.seat)


class Sending(Fact[State], tag="sending"):
    team: TeamName
    seat: Seat

    def apply(self, state: State) -> None:
        state.relay(self.team).sending = True


class Drew(Fact[State], tag="drew"):
    team: TeamName
    seat: Seat
    picture: str

    def apply(self, state: State) -> None:
        relay = state.relay(self.team)
        relay.drawings.append(Drawing(self.seat, self.picture))
        relay.holder = NOBODY
        state.were_out = [seat for seat in state.were_out if seat != self.seat]


class CameClose(Fact[State], tag="came_close"):
    """A near miss that does not count as the answer: `seat` has a second try."""

    team: TeamName
    seat: Seat
    answer: str

    def apply(self, state: State) -> None:
        state.relay(self.team).near_misses[self.seat] = self.answer


class Answered(Fact[State], tag="answered", omit_defaults=True):
    team: TeamName
    seat: Seat
    answer: str
    correct: bool
    close: bool = False

    def apply(self, state: State) -> None:
        team, relay = state.teams[self.team], state.relay(self.team)
        pictures = [Exhibit(each.seat, picture_url(each.picture)) for each in relay.drawings]
        # A seat with no language is a bot or another program, and answers in English.
        as_typed = self.seat in state.languages
        state.gallery.append(
            AnsweredRelay(
                self.team,
                relay.word,
                pictures,
                self.seat,
                self.answer,
                self.correct,
                translations=state.translations(relay.word),
                answer_translations=None if as_typed else state.translations(self.answer),
            )
        )
        team.score += self.correct
        team.relay = None
        team.near_misses = {self.seat: self.answer} if self.close else {}
        state.were_out = [seat for seat in state.were_out if seat != self.seat]


class PresenceChanged(Fact[State], tag="presence"):
    seat: Seat
    here: bool

    def apply(self, state: State) -> None:
        (state.out.remove if self.here else state.out.append)(self.seat)
        if self.here and state.stage == "relay" and self.seat not in state.were_out:
            state.were_out.append(self.seat)


class LanguageChanged(Fact[State], tag="language"):
    seat: Seat
    language: str

    def apply(self, state: State) -> None:
        state.languages[self.seat] = self.language


class Paused(Fact[State], tag="paused"):
    team: TeamName

    def apply(self, state: State) -> None:
        team = state.teams[self.team]
        team.paused = True
        if team.relay:
            team.relay.holder = NOBODY


class Ended(Fact[State], tag="ended"):
    winner: TeamName | None

    def apply(self, state: State) -> None:
        state.winners = sorted(state.teams[self.winner].order) if self.winner else []
        state.time_is_up = True
        for team in state.teams.values():
            team.relay = None
