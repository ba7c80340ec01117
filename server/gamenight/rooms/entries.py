"""Journal entries and finished matches as JSON, and folding them back into a room."""

from collections.abc import Iterable, Sequence
from functools import cache, reduce
from operator import or_
from typing import Any, Generic, TypeVar

import msgspec

from gamenight.kit.game import AnyGame
from gamenight.kit.rules import Fact
from gamenight.rooms import ledger
from gamenight.rooms.ledger import Ledger, Started

F = TypeVar("F")


class Entry(msgspec.Struct, Generic[F], omit_defaults=True):
    """`at` is Unix time in milliseconds; `left` is what the clock showed, in seconds."""

    seq: int
    at: int
    facts: list[F]
    left: float | None = None


class Archive(msgspec.Struct):
    game: str
    room: str
    entries: list[msgspec.Raw]


encode = msgspec.json.Encoder().encode


@cache
def _decoder(game_facts: tuple[type[Fact[Any]], ...]) -> msgspec.json.Decoder[Any]:
    any_fact: Any = reduce(or_, (*ledger.FACTS, *game_facts))
    return msgspec.json.Decoder(Entry[any_fact])


def decode(game: AnyGame, stored: Iterable[bytes | msgspec.Raw]) -> list[Entry[Fact[Any]]]:
    entries: list[Entry[Fact[Any]]] = [_decoder(game.facts).decode(entry) for entry in stored]
    if [entry.seq for entry in entries[1:]] != [entry.seq + 1 for entry in entries[:-1]]:
        raise ValueError("an entry is missing")
    # What came before `Started` in its entry refers to a past that is no longer stored.
    for index, fact in enumerate(entries[0].facts if entries else ()):
        if isinstance(fact, Started):
            entries[0].facts = entries[0].facts[index:]
    return entries


def fold(game: AnyGame, entries: Sequence[Entry[Fact[Any]]]) -> Ledger:
    folded = Ledger(game)
    for entry in entries:
        for fact in entry.facts:
            folded.apply(fact)
    return folded


def archive(game: AnyGame, room: str, entries: Iterable[bytes]) -> bytes:
    return encode(Archive(game.id, room, [msgspec.Raw(entry) for entry in entries]))
