"""Journal entries and finished matches as JSON, and folding them back into a room."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, reduce
from operator import or_
from typing import Any, Generic, TypeVar

import msgspec

from gamenight.engine.declarations import tag_of
from gamenight.engine.game import AnyGame
from gamenight.kit.errors import Refused
from gamenight.rooms.base.watchdog import Watch
from gamenight.rooms.state import facts
from gamenight.rooms.state.facts import AnyFact, RoomFact
from gamenight.rooms.state.state import RoomState

log = logging.getLogger(__name__)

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


outline = msgspec.json.Decoder(Entry[msgspec.Raw]).decode
"""An entry whose facts are left unread."""
_ANY_ROOM_FACT = b'{"type":"room.'


def start_of(kind: type[AnyFact]) -> bytes:
    return b'{"type":"%b"' % tag_of(kind).encode()


_NOT_ARCHIVED = tuple(start_of(kind) for kind in RoomFact.__subclasses__() if not kind.archived)


@cache
def _decoder(game: AnyGame) -> msgspec.json.Decoder[Any]:
    any_fact: Any = reduce(or_, (*RoomFact.__subclasses__(), *game.facts))
    return msgspec.json.Decoder(Entry[any_fact])


def decode(game: AnyGame, stored: Iterable[bytes | msgspec.Raw]) -> list[Entry[AnyFact]]:
    """`game` is the room's present one: a switch drops the entries of the last."""
    entries: list[Entry[AnyFact]] = [_decoder(game).decode(entry) for entry in stored]
    if [entry.seq for entry in entries[1:]] != [entry.seq + 1 for entry in entries[:-1]]:
        raise ValueError("an entry is missing")
    # What came before a restatement in its entry refers to a past that is no longer stored.
    first = entries[0].facts if entries else []
    restatements = [
        n for n, fact in enumerate(first) if isinstance(fact, RoomFact) and fact.restates
    ]
    del first[: max(restatements, default=0)]
    return entries


def fold(
    game: AnyGame, entries: Sequence[Entry[AnyFact]], onto: RoomState | None = None
) -> RoomState:
    folded, games = onto or RoomState(game), defaultdict[str, AnyGame](lambda: game)
    for entry in entries:
        with Watch():
            for fact in entry.facts:
                facts.apply(fact, folded, games)
    return folded


def only(stored: bytes, keep: Callable[[bytes], bool]) -> bytes:
    """The entry with some of its facts."""
    entry = outline(stored)
    entry.facts = [fact for fact in entry.facts if keep(bytes(fact))]
    return encode(entry)


def is_room_fact(stored: bytes) -> bool:
    return stored.startswith(_ANY_ROOM_FACT)


def is_chat(stored: bytes) -> bool:
    return all(bytes(fact).startswith(start_of(facts.Said)) for fact in outline(stored).facts)


def archive(game: AnyGame, room: str, entries: Iterable[bytes]) -> bytes:
    def for_the_record(entry: bytes) -> msgspec.Raw:
        if any(map(entry.__contains__, _NOT_ARCHIVED)):
            entry = only(entry, lambda fact: not fact.startswith(_NOT_ARCHIVED))
        return msgspec.Raw(entry)

    return encode(Archive(game.id, room, list(map(for_the_record, entries))))


@contextmanager
def reading_archive(match: str) -> Iterator[None]:
    """Folding bytes that are not what was written can fail in any way."""
    try:
        yield
    except Refused:
        raise
    except Exception:
        log.exception("a match cannot be read", extra={"match": match})
        raise Refused(
            "unavailable", "The record of that match cannot be read.", "match_unreadable"
        ) from None
