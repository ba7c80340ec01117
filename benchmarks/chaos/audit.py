"""Compares what players were told with what is stored."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from benchmarks.chaos.stores import Json, Stored

PRIVATE_FACTS = ("room.said", "room.remembered")
"""An archive leaves them out."""


class Move(NamedTuple):
    room: str
    match: str
    seat: int
    what: str


class Switch(NamedTuple):
    """Its own entry is dropped when the next match starts, so it is known by its option `seed`."""

    room: str
    seed: int


@dataclass
class Claims:
    """The players' side of the story."""

    acked: list[tuple[int, Move]] = field(default_factory=list)
    """Each with the `seq` in its ack."""
    unanswered: Counter[Move] = field(default_factory=Counter)
    """The connection or the room's node ended first, so each may be stored once or not at all."""
    switches: list[Switch] = field(default_factory=list)
    """The acked ones."""
    seqs: Counter[tuple[str, int]] = field(default_factory=Counter)
    """The room and `seq` of every ack that has one: also of votes, whose entries are not kept."""
    setbacks: list[str] = field(default_factory=list)
    """Views that went back in time, or showed another position for the same `seq`."""


@dataclass
class Findings:
    lost: list[str] = field(default_factory=list)
    doubled: list[str] = field(default_factory=list)
    stored_unanswered: int = 0


class Record(NamedTuple):
    """A match, or a room that waits for one."""

    room: str
    start: Json | None
    entries: list[Json]


def audit(stored: Stored, claims: Claims) -> Findings:
    records, found = list(_records(stored)), Findings(lost=list(claims.setbacks))
    found.lost += [
        f"room {room}: {seq} acked twice" for (room, seq), n in claims.seqs.items() if n > 1
    ]
    for record in records:
        seqs = [entry["seq"] for entry in record.entries]
        _check_run(seqs, min(seqs), f"room {record.room}: entry", found)
    _check_moves(records, stored.pictures, claims, found)
    _check_switches(records, claims, found)
    for room in {record.room for record in records}:
        _check_evening(room, [r.start for r in records if r.room == room and r.start], found)
    return found


def _records(stored: Stored) -> Iterator[Record]:
    """A finished match stays live until the next, so its archive stands for those entries, as far
    as they agree with it."""
    archives = dict(stored.archives)
    for room, entries in stored.live.items():
        start = _start_in(entries)
        archived = archives.pop(start["match"], {}).get("entries", []) if start else []
        others = [each for each in entries if _as_archived(each) not in archived]
        yield Record(room, start, archived + others)
    for archive in archives.values():
        yield Record(archive["room"], _start_in(archive["entries"]), archive["entries"])


def _as_archived(entry: Json) -> Json:
    return entry | {"facts": [fact for fact in entry["facts"] if fact["type"] not in PRIVATE_FACTS]}


def _start_in(entries: list[Json]) -> Json | None:
    return next((fact for fact in entries[0]["facts"] if fact["type"] == "room.started"), None)


def _check_run(numbers: list[int], first: int, what: str, found: Findings) -> None:
    counts = Counter(numbers)
    found.doubled += [f"{what} {number} is there twice" for number, n in counts.items() if n > 1]
    missing = set(range(first, max(numbers, default=first))) - set(counts)
    found.lost += [f"{what} {number} is missing" for number in sorted(missing)]


def _check_moves(
    records: list[Record], pictures: dict[str, str], claims: Claims, found: Findings
) -> None:
    stored = Counter(move for record in records for move in _peoples_moves(record, pictures))
    acked, spare = Counter(claims.acked), claims.unanswered.copy()
    for seq, move in (acked - stored).elements():
        found.lost.append(f"acked as {seq}, not stored: {move}")
    for seq, move in (stored - acked).elements():
        if spare[move]:
            spare[move] -= 1
            found.stored_unanswered += 1
        else:
            found.doubled.append(f"stored as {seq}, more often than sent: {move}")


def _check_switches(records: list[Record], claims: Claims, found: Findings) -> None:
    stored = {
        Switch(record.room, fact["setup"]["options"].get("seed"))
        for record in records
        for fact in record.entries[0]["facts"]
        if "setup" in fact
    }
    found.lost += [f"acked, not stored: {each}" for each in claims.switches if each not in stored]


def _check_evening(room: str, starts: list[Json], found: Findings) -> None:
    """Every match is there once, and has counted once for each of its players."""
    _check_run([start["number"] for start in starts], 0, f"room {room}: match", found)
    played: Counter[str] = Counter()
    for start in sorted(starts, key=lambda start: start["number"]):
        for key, person in start["party"]["people"].items():
            if (counted := person.get("played", 0)) != played[key]:
                fault = f"room {room}: {person['name']} has {counted} matches, not {played[key]}"
                (found.lost if counted < played[key] else found.doubled).append(fault)
                played[key] = counted
        played.update(seat["key"] for seat in start["seats"] if "key" in seat)


def _peoples_moves(record: Record, pictures: dict[str, str]) -> Iterator[tuple[int, Move]]:
    """Not those of bots, nor those that a clock or a stand-in made for somebody."""
    if record.start is None:
        return
    for seq, entry in {entry["seq"]: entry for entry in record.entries}.items():
        made_for = any(fact["type"] == "room.moved_for" for fact in entry["facts"])
        if not made_for and (move := _move_in(entry, pictures)):
            seat, what = move
            if "bot" not in record.start["seats"][seat - 1]:
                yield seq, Move(record.room, record.start["match"], seat, what)


def _move_in(entry: Json, pictures: dict[str, str]) -> tuple[int, str] | None:
    """An entry opens with the move; the other facts follow from it."""
    match next((fact for fact in entry["facts"] if fact["type"] != "refilled"), None):
        case {"type": "played", "seat": seat, "card": card}:
            return seat, f"play {card}"
        case {"type": "drew", "seat": seat, "reason": "choice"}:
            return seat, "draw"
        case {"type": "passed" | "gave_in", "seat": seat}:
            return seat, "draw"
        case {"type": "swapped", "seat": seat, "other": other}:
            return seat, f"swap {other}"
        case {"type": "challenged", "seat": seat}:
            return seat, "challenge"
        case {"type": "caught", "seat": seat}:
            return seat, "catch"
        case {"type": "marked", "seat": seat, "cell": cell}:
            return seat, f"mark {cell}"
        case {"type": "stocks_chosen", "seat": seat, "stocks": stocks}:
            return seat, f"stocks {sorted(stocks.items())}"
        case {"type": "rolled" | "duel_rolled", "seat": seat, "dice": dice}:
            return seat, f"roll {dice}"
        case {"type": "chose", "seat": seat, "choice": choice}:
            return seat, f"choose {choice}"
        case {"type": "sending", "seat": seat}:
            return seat, "send"
        case {"type": "drew", "seat": seat, "picture": picture}:
            return seat, pictures.get(picture, "a missing picture")
        case {"type": "answered", "seat": seat, "answer": answer}:
            return seat, f"answer {answer}"
    return None
