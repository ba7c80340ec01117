"""A room and its journal entries: making the next, folding them back, and packing them away."""

import time
import zlib
from itertools import filterfalse

from gamenight.rooms.base.watchdog import Watch, report
from gamenight.rooms.live.context import RoomContext
from gamenight.rooms.live.game_clock import with_grace
from gamenight.rooms.state import entries, stalling
from gamenight.rooms.state.party import Party
from gamenight.rooms.state.state import RoomState
from gamenight.rooms.tell.effects import Outcome
from gamenight.storage.journal import Write


def write_for(room: RoomContext, outcome: Outcome, seconds_left: float | None) -> Write:
    state, seq = room.state, room.seq + 1
    left = None if seconds_left is None else round(seconds_left, 2)
    entry = entries.encode(entries.Entry(seq, int(time.time() * 1e3), outcome.facts, left))
    match_id = state.match.id if state.match else None
    write = Write(room.code, state.game.id, seq, entry, match_id, outcome.pictures)
    write.restates_room, write.closes_room = outcome.restates, state.closed
    write.erased_pictures = outcome.erased_pictures
    if outcome.moves and state.phase == "over":
        earlier = [] if outcome.restates else room.entries
        write.archive = entries.archive(state.game, room.code, [*earlier, entry])
        write.amends_archive = not outcome.ends_match
    return write


def note_commit(room: RoomContext, outcome: Outcome, write: Write, now: float) -> None:
    """Brings all that is "as last committed" up to date."""
    if outcome.restates:
        room.entries, room.picture_bytes = [], 0
        room.endless_views.clear()
    room.entries.append(write.entry)
    room.seq, room.game = write.seq, room.state.game
    if outcome.changes_views:
        room.view_seq, room.committed_at = write.seq, now
    if outcome.restates or write.archive:
        room.reseed()


def keep_pictures_in_play(room: RoomContext, new: dict[str, bytes]) -> None:
    room.picture_bytes += sum(map(len, new.values()))
    known, state = {**room.info.pictures, **new}, room.info.state
    wanted = room.state.game.protocol.pictures_to_send(state) if state else ()
    room.info.pictures = {picture: known[picture] for picture in wanted}


def load(room: RoomContext, stored: list[bytes]) -> None:
    room.entries = stored
    _fold(room)
    last = entries.outline(stored[-1])
    room.seq, room.presence.last_awake = last.seq, last.at / 1000
    room.view_seq = entries.outline(next(filterfalse(entries.is_chat, reversed(stored)))).seq
    room.presence.unseen = set(room.state.party.people)


def restore_clock(room: RoomContext) -> None:
    countdown, _ = room.clock.reading(room.state, 0, fresh=True)
    left = entries.outline(room.entries[-1]).left if countdown else None
    room.clock.set(countdown, with_grace(left), 0, running=False)


def roll_back(room: RoomContext) -> None:
    """Forgets the facts that were applied but not committed."""
    previous = room.state.previous  # which no entry holds
    _fold(room)
    room.state.previous = room.state.previous or previous
    room.update_info()


def _fold(room: RoomContext) -> None:
    if room.state.stalled:
        room.state = stalling.fold_without_match(room.game, room.entries)
        return
    try:
        room.state = entries.fold(room.game, entries.decode(room.game, room.entries))
        with Watch():
            room.state.check_match()
    except Exception as error:
        room.state = stalling.fold_without_match(room.game, room.entries)
        report("a room waits for its game to be mended", room.game, error, room=room.code)


def pack(room: RoomContext) -> None:
    room.packed, room.entries = zlib.compress(b"\n".join(room.entries), 1), []
    whole, room.state = room.state, RoomState(room.game)
    # What `deadlines` and the operator's list look at.
    room.state.setup, room.state.options = whole.setup, whole.options
    room.state.party = Party(whole.party.people, access=whole.party.access)
    room.state.stalled, room.info.state = whole.stalled, None
    room.tables, room.tables_basis = {}, None


def unpack(room: RoomContext) -> None:
    room.packed, room.entries = b"", zlib.decompress(room.packed).split(b"\n")
    room.unpacked_at = room.services.clock.now()
    _fold(room)
    room.update_info()
