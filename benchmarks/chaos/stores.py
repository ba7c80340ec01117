"""Reads what a chaos run has left in SQLite or Redis.

It takes the stored JSON as it is, so a fault in the server's own decoding cannot hide a loss.
"""

import json
import sqlite3
from contextlib import closing
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any

from redis import Redis

Json = dict[str, Any]


@dataclass
class Stored:
    archives: dict[str, Json] = field(default_factory=dict)
    """By match."""
    live: dict[str, list[Json]] = field(default_factory=dict)
    """Each room's entries."""
    pictures: dict[str, str] = field(default_factory=dict)
    """Each as the move that sends it."""
    damage: list[str] = field(default_factory=list)


def picture_move(png: bytes) -> str:
    return f"picture {sha256(png).hexdigest()}"


def read_sqlite(database: Path) -> Stored:
    # A start that repairs the file would otherwise hide the damage from the check.
    stored = Stored(damage=[f"repaired: {old}" for old in database.parent.glob("*.damaged-*")])
    with closing(sqlite3.connect(database)) as db:
        complaints = [line for (line,) in db.execute("PRAGMA integrity_check") if line != "ok"]
        stored.damage += [f"integrity_check: {line}" for line in complaints]
        for (room,) in db.execute("SELECT DISTINCT room FROM set_aside"):
            stored.damage.append(f"room {room} was set aside")
        for match, archive in db.execute("SELECT match, archive FROM matches"):
            stored.archives[match] = json.loads(archive)
        for room, entry in db.execute("SELECT room, entry FROM entries ORDER BY id"):
            stored.live.setdefault(room, []).append(json.loads(entry))
        for picture, png in db.execute("SELECT picture, png FROM pictures"):
            stored.pictures[picture] = picture_move(png)
    return stored


def read_redis(url: str) -> Stored:
    stored = Stored()
    with Redis.from_url(url) as redis:
        for key in redis.scan_iter(count=1000):
            match key.decode().split(":"):
                case [_, "set_aside", room]:
                    stored.damage.append(f"room {room} was set aside")
                case [_, "match", match]:
                    stored.archives[match] = json.loads(redis.get(key))
                case [_, "journal", room]:
                    stored.live[room] = [json.loads(row[b"entry"]) for _, row in redis.xrange(key)]
                case [_, "picture", picture]:
                    stored.pictures[picture] = picture_move(redis.get(key))
    return stored
