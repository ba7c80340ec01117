"""All of a room that outlives its match and its game: who is there, and how they have done."""

from collections.abc import Collection, Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from gamenight.adapters.messages import Record
from gamenight.kit.rules import Frozen, Seat
from gamenight.rooms.base.identity import same_name

Key = str
"""A person is known by the hash of their token's secret."""

# Each match's first entry restates the party, so its lists have bounds.
MATCHES_KEPT = 100
LEAVERS_KEPT = 50
SCORES_KEPT = 20
TURNS_KEPT = 50
CHAT_LINES_KEPT = 100


class Person(Frozen, omit_defaults=True):
    key: Key
    name: str
    bench: bool = False
    """Their client can wait on the bench. Nobody else is ever put there."""
    published_only: bool = msgspec.field(default=False, name="own_door")
    """They came by a game's own events, so their client may know nothing else."""
    device: str = ""
    """The hash of what their browser calls itself."""
    played: int = 0
    wins: int = 0
    waited: int = 0
    """How many matches in a row they have sat out."""
    streak: int = 0
    """How many matches in a row they have played."""
    sitting_out: bool = False
    muted: bool = False
    untimed: bool = False
    """Their client cannot follow a move that is made for it, so no clock runs for them."""
    language: str | None = None
    declined: bool = False
    """They have said no to the match that is on, or that the room waits for."""
    former_key: Key = ""
    """Theirs until their place last moved, so that the old device can be told."""

    @property
    def is_out(self) -> bool:
        return self.sitting_out or self.declined


class ChatLine(Record):
    seat: int | None
    name: str
    text: str


class BuiltInBot(Frozen):
    """What a name such as "Smart bot 2" is made of, so that a client can say it in any language."""

    kind: str
    number: int


class PastMatch(Frozen, omit_defaults=True):
    match: str
    game: str
    names: list[str]
    winners: list[Seat]
    reason: str | None = None
    built_in: list[BuiltInBot | None] | None = None


class Access(Frozen, omit_defaults=True):
    """Who can find the room, and who may come in."""

    locked: bool = False
    abandoned: bool = False
    """Somebody has been here, and now nobody is."""
    removed: tuple[Person, ...] = ()


class History(Frozen):
    """The part of a party that grows through the evening."""

    matches: list[PastMatch]
    leavers: dict[Key, Person]


class Party(msgspec.Struct, omit_defaults=True):
    people: dict[Key, Person] = {}
    """In order of arrival."""
    host: Key | None = None
    absent_host: Key | None = None
    """Whom `host` stands in for, until they are back."""
    access: Access = Access()
    leavers: dict[Key, Person] = {}
    """Those who can be recognised by their device, and would get their score back."""
    matches: list[PastMatch] = []
    best_scores: dict[str, dict[str, int]] = {}
    """By game. Replaced, never changed in place."""
    turns_had: dict[str, list[str]] = {}
    """The same. By name, since bots take turns too, and the latest last."""

    def copy(self) -> "Party":
        return replace(
            self, people=dict(self.people), leavers=dict(self.leavers), matches=self.matches[:]
        )

    def without_history(self) -> "Party":
        return replace(self, people=dict(self.people), leavers={}, matches=[])

    def names(self) -> list[str]:
        return [each.name for each in self.people.values()]

    def change(self, key: Key, **fields: Any) -> None:
        self.people[key] = replace(self.people[key], **fields)

    def add(self, person: Person) -> Person | None:
        """Or bring up to date. For somebody who had left, returns who they were then."""
        earlier = None if person.key in self.people else self.as_leaver(person)
        if earlier:
            kept = {name: getattr(earlier, name) for name in _KEPT_ON_RETURN}
            person = replace(person, **kept, muted=person.muted or earlier.muted)
            del self.leavers[earlier.key]
        self.people[person.key] = person
        self.access = replace(self.access, abandoned=False)
        return earlier

    def as_leaver(self, person: Person) -> Person | None:
        """People can share a device, so their token counts first, and then their name."""
        alike = [each for each in self.leavers.values() if each.device == person.device]
        named = [each for each in alike if same_name(each.name, person.name)]
        return self.leavers.get(person.key) or next(reversed(named or alike), None)

    def remove(self, key: Key) -> None:
        person = self.people.pop(key, None)
        if person and person.device:
            self.leavers = dict([*self.leavers.items(), (key, person)][-LEAVERS_KEPT:])
        if person and not self.people:
            self.access = replace(self.access, abandoned=True, locked=False)
        if key == self.absent_host:
            self.absent_host = None

    def replace_key(self, old: Key, person: Person) -> None:
        """They keep their place in the order of arrival."""
        everybody = (person if key == old else each for key, each in self.people.items())
        self.people = {each.key: each for each in everybody}
        self.host, self.absent_host = (
            person.key if key == old else key for key in (self.host, self.absent_host)
        )

    def forget_declines(self) -> None:
        for key in [key for key, each in self.people.items() if each.declined]:
            self.change(key, declined=False)

    def count_start(self, players: Collection[Key]) -> None:
        for key, person in self.people.items():
            if key in players:
                self.change(key, waited=0, streak=person.streak + 1)
            else:
                self.change(key, waited=person.waited + 1, streak=0)

    def count_result(self, players: Collection[Key], winners: Collection[Key]) -> None:
        for group in (self.people, self.leavers):
            for key in group.keys() & set(players):
                played, wins = group[key].played + 1, group[key].wins + (key in winners)
                group[key] = replace(group[key], played=played, wins=wins)

    def count_scores(self, game: str, scores: Mapping[str, int]) -> None:
        best = dict(self.best_scores.get(game, {}))
        for terms, score in scores.items():
            best[terms] = max(score, best.pop(terms, score))
        self.best_scores = self.best_scores | {game: dict(list(best.items())[-SCORES_KEPT:])}

    def count_turns(self, game: str, names: list[str]) -> None:
        latest_first = dict.fromkeys(reversed([*self.turns_had.get(game, []), *names]))
        self.turns_had = self.turns_had | {game: list(reversed(latest_first))[-TURNS_KEPT:]}

    def remember(self, match: PastMatch) -> None:
        self.matches = [*self.matches, match][-MATCHES_KEPT:]


# With `streak`, leaving and coming back does not jump the queue.
_KEPT_ON_RETURN = ("played", "wins", "streak")
