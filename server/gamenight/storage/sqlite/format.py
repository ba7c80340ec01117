"""The database's tables. A new file takes the same steps as an old one, from the first."""

import sqlite3
from zlib import crc32

_FORMAT_1 = """
CREATE TABLE rooms (room TEXT NOT NULL UNIQUE, game TEXT NOT NULL);
CREATE TABLE entries (
    room TEXT NOT NULL, seq INTEGER NOT NULL, entry BLOB NOT NULL, PRIMARY KEY (room, seq)
) WITHOUT ROWID;
CREATE TABLE matches (match TEXT NOT NULL UNIQUE, ended REAL NOT NULL, archive BLOB NOT NULL);
CREATE INDEX matches_by_age ON matches (ended);
CREATE TABLE pictures (picture TEXT NOT NULL UNIQUE, match TEXT NOT NULL, png BLOB NOT NULL);
CREATE INDEX pictures_by_match ON pictures (match);
CREATE TABLE set_aside (room TEXT, game TEXT, reason TEXT, seq INTEGER, entry BLOB);
"""

# `journal` has no index by room, so the moves of one commit share a page instead of taking one
# each. A room's rows before its `first_id` are spent; `entries` shows the others.
_FORMAT_2 = """
CREATE TABLE journal (
    id INTEGER PRIMARY KEY, room TEXT NOT NULL, seq INTEGER NOT NULL, entry BLOB NOT NULL
);
INSERT INTO journal (room, seq, entry) SELECT room, seq, entry FROM entries ORDER BY room, seq;
DROP TABLE entries;
ALTER TABLE rooms ADD COLUMN first_id INTEGER NOT NULL DEFAULT 0;
CREATE VIEW entries AS
    SELECT id, room, seq, entry FROM journal JOIN rooms USING (room) WHERE id >= first_id;
"""

# The tables stay. Entries may hold facts that an earlier release would take for damage.
_FORMAT_3 = ""

# A checksum shows a changed byte. The two indexes are second copies, on other pages: `journal_keys`
# tells whose rows a lost page held, even their last. Like the table it grows at its end only.
# `first_id` becomes exact, which shows a lost first row.
# `set_aside` is made anew to come after the view: if a view comes last, SQLite 3.40's
# `integrity_check` skips the list of free pages.
_FORMAT_4 = """
ALTER TABLE journal ADD COLUMN checksum INTEGER;
ALTER TABLE matches ADD COLUMN checksum INTEGER;
ALTER TABLE pictures ADD COLUMN checksum INTEGER;
UPDATE journal SET checksum = checksum(room, seq, entry);
UPDATE matches SET checksum = checksum(match, archive);
UPDATE pictures SET checksum = checksum(picture, png);
CREATE TEMP TABLE firsts (room TEXT PRIMARY KEY, id INTEGER);
INSERT INTO firsts SELECT room, min(id) FROM entries GROUP BY room;
UPDATE rooms SET first_id = coalesce((SELECT id FROM firsts WHERE room = rooms.room), first_id);
DROP TABLE firsts;
CREATE INDEX journal_keys ON journal (id, room, seq);
CREATE INDEX rooms_copy ON rooms (room, game, first_id);
CREATE TEMP TABLE kept AS SELECT * FROM set_aside;
DROP TABLE set_aside;
CREATE TABLE set_aside (room TEXT, game TEXT, reason TEXT, seq INTEGER, entry BLOB);
INSERT INTO set_aside SELECT * FROM kept;
DROP TABLE kept;
"""

# As for format 3.
_FORMAT_5 = ""

_STEPS = (_FORMAT_1, _FORMAT_2, _FORMAT_3, _FORMAT_4, _FORMAT_5)
FORMAT_VERSION = len(_STEPS)

CHECKSUMS_SINCE = 4
CHECKED_COLUMNS = {
    "journal": "room, seq, entry",
    "matches": "match, archive",
    "pictures": "picture, png",
}
NEXT_ID = "(SELECT coalesce(max(id), 0) + 1 FROM journal)"


def checksum(*row: object) -> int:
    """Of a row's keys and, last, its blob. A damaged row can hold values of any type."""
    *keys, blob = row
    if not isinstance(blob, bytes):
        return -1
    return crc32(blob, crc32(" ".join(map(str, keys)).encode()))


def upgrade(database: sqlite3.Connection, version: int, to: int = FORMAT_VERSION) -> None:
    """In one transaction, so that a failure leaves the file in its old format."""
    if version < to:
        database.create_function("checksum", -1, checksum)
        steps = "".join(_STEPS[version:to])
        database.executescript(f"BEGIN; {steps} PRAGMA user_version = {to}; COMMIT;")
