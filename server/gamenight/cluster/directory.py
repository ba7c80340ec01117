"""The room list of all nodes."""

import asyncio
import logging
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor

import msgspec

from gamenight.adapters.messages import RoomCode, room_code
from gamenight.adapters.protocol import Listing
from gamenight.engine.game import AnyGame
from gamenight.rooms.commands.entering import Taste
from gamenight.rooms.hub.directory import PAGE_SIZE, Directory
from gamenight.rooms.hub.listings import suits
from gamenight.rooms.room import Room
from gamenight.rooms.services import Services
from gamenight.storage.journal import Damaged, StoredRoom
from gamenight.storage.redis.journal import RedisJournal

log = logging.getLogger(__name__)

_decode = msgspec.json.Decoder(Listing | None).decode
_FOLDERS = ThreadPoolExecutor(max_workers=2, thread_name_prefix="restore")
"""Two, so that one slow room does not hold up the rest."""


class SharedDirectory(Directory):
    def __init__(self, services: Services, journal: RedisJournal) -> None:
        super().__init__(services)
        self._journal = journal
        self._public: list[Listing] = []
        self._decoded: dict[bytes, Listing | None] = {}
        """By card. Few change between two refreshes."""
        self._changes: int | None = None
        self._refreshing = asyncio.Lock()
        self._unreadable: set[str] = set()

    def page(
        self, game: str | None = None, offset: int = 0, limit: int = PAGE_SIZE
    ) -> list[Listing]:
        of_game = [each for each in self._public if each.game == game] if game else self._public
        return of_game[offset : offset + limit]

    def waiting(self, game: AnyGame, taste: Taste) -> Iterable[Listing]:
        return (each for each in self._public if each.game == game.id and suits(each, taste))

    async def refresh(self, changes: int | None = None) -> None:
        changes = await self._journal.listing_changes() if changes is None else changes
        async with self._refreshing:
            if changes != self._changes:
                cards = await self._journal.public_cards()
                await asyncio.sleep(0)  # thousands take milliseconds to split, and as long to list
                known = self._decoded
                listings = [
                    known.get(card) or self._listing(code, card) for code, card in cards.items()
                ]
                self._decoded = dict(zip(cards.values(), listings, strict=True))
                self._public = [each for each in listings if each and each.game in self.games]
                self._public.sort(key=lambda listing: listing.phase != "waiting")
                self._changes = changes
                self.on_change()

    async def look_up(self, typed: RoomCode, address: str) -> Listing:
        self.check_guesses(address)
        self.check_game_is_here(room_code(typed))
        card = await self._journal.card(code := room_code(typed))
        listing = self._listing(code, card) if card else None
        return listing or await super().look_up(typed, address)

    def _listing(self, code: str, card: bytes) -> Listing | None:
        try:
            return _decode(card)
        except (msgspec.DecodeError, UnicodeError):
            if code not in self._unreadable:
                self._unreadable.add(code)
                log.error("a room's listing is damaged", extra={"room": code})
            return None

    async def restore(self, stored: StoredRoom) -> None:
        if stored.game:
            await super().restore(stored)
            if (room := self.rooms.get(stored.room)) and room.listing:
                card = msgspec.json.encode(room.listing)
                await self._journal.add_missing_card(room.code, card, room.listed)
        else:
            await self._set_aside(stored, Damaged("its keys in Redis do not agree"))

    async def _fold(self, room: Room, stored: list[bytes]) -> None:
        """Off the loop, which renews the lease. A node that lost it here would pass the room on to
        the next, which would lose its own in turn."""
        await asyncio.wrap_future(_FOLDERS.submit(room.fold, stored))
