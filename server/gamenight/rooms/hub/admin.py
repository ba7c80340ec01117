"""What the operator can do with rooms: list all of them, and close one."""

import heapq
from collections.abc import Sequence

from gamenight.kit.errors import Refused, quoted
from gamenight.kit.rules import Frozen
from gamenight.rooms.client import Waiter
from gamenight.rooms.commands.closing import Close
from gamenight.rooms.hub.directory import Directory

PAGE_SIZE = 100


class RoomSummary(Frozen):
    """Only the code and the game are known of a room that no server is running."""

    room: str
    game: str
    phase: str = "unavailable"
    private: bool | None = None
    seats: int | None = None
    taken: int | None = None
    online: int | None = None
    people: Sequence[str] = ()


class SummaryPage(Frozen):
    rooms: list[RoomSummary]
    next: str | None
    """The cursor of the following page."""


class Admin:
    def __init__(self, directory: Directory) -> None:
        self._directory = directory

    async def page(self, cursor: str) -> SummaryPage:
        """In the order of codes, so that a room that opens or closes meanwhile moves no other."""
        kept = self._directory.without_game
        later = [code for code in (*self._directory.rooms, *kept) if code > cursor]
        codes = heapq.nsmallest(PAGE_SIZE, later)
        rooms = self.summaries(codes)
        rooms += [RoomSummary(code, kept[code]) for code in codes if code in kept]
        return SummaryPage(rooms, codes[-1] if len(later) > PAGE_SIZE else None)

    def summaries(self, codes: Sequence[str]) -> list[RoomSummary]:
        """Of those that are open on this node."""
        rooms = (self._directory.rooms.get(code) for code in codes)
        return [
            RoomSummary(
                room.code,
                room.game.id,
                room.listing.phase,
                room.state.setup.private,
                room.listing.seats,
                room.listing.taken,
                len(room.presence.online),
                [person.name for person in room.state.party.people.values()],
            )
            for room in rooms
            if room and room.listing
        ]

    async def close(self, code: str) -> None:
        """Returns once that is committed."""
        self._directory.check_game_is_here(code)
        room = self._directory.rooms.get(code)
        if room is None:
            raise Refused("no_such_room", f"There is no room {quoted(code)}.")
        room.submit(Close(), waiter := Waiter())
        await waiter.outcome()
