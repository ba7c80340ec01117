"""The room list of all nodes."""

import asyncio
from collections.abc import Iterable, Mapping

import msgspec

from gamenight.kit.game import AnyGame
from gamenight.kit.messages import RoomCode, room_code
from gamenight.kit.protocol import Listing
from gamenight.rooms.directory import Directory
from gamenight.rooms.room import House
from gamenight.settings import Settings
from gamenight.storage.redis.journal import RedisJournal

_decode = msgspec.json.Decoder(Listing | None).decode


class SharedDirectory(Directory):
    def __init__(
        self, games: Mapping[str, AnyGame], house: House, settings: Settings, journal: RedisJournal
    ) -> None:
        super().__init__(games, house, settings)
        self._journal = journal
        self._public: list[Listing] = []
        self._changes: int | None = None
        self._refreshing = asyncio.Lock()

    def public(self) -> Iterable[Listing]:
        return self._public

    def waiting(self, game: AnyGame) -> Iterable[Listing]:
        return (each for each in self._public if (each.game, each.phase) == (game.id, "waiting"))

    async def refresh(self, changes: int | None = None) -> None:
        changes = await self._journal.listing_changes() if changes is None else changes
        async with self._refreshing:
            if changes != self._changes:
                cards = await self._journal.public_cards()
                self._public = [listing for card in cards if (listing := _decode(card))]
                self._changes = changes
                self.on_change()

    async def look_up(self, typed: RoomCode, address: str) -> Listing:
        self.check_guesses(address)
        card = await self._journal.card(room_code(typed))
        return (_decode(card) if card else None) or await super().look_up(typed, address)
