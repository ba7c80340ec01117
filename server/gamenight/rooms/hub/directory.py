"""The live rooms: opening, finding, listing and restoring them."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any

from gamenight.adapters.messages import RoomCode, room_code
from gamenight.adapters.protocol import Listing
from gamenight.engine.game import AnyGame
from gamenight.kit.errors import Refused, quoted, shortened
from gamenight.kit.rules import Frozen, Move
from gamenight.rooms.base import identity
from gamenight.rooms.base.throttle import PerAddress
from gamenight.rooms.client import Caller, Waiter
from gamenight.rooms.commands import seating
from gamenight.rooms.commands.closing import Expire
from gamenight.rooms.commands.entering import Joining, Taste
from gamenight.rooms.hub.listings import Listings, suits
from gamenight.rooms.hub.signpost import Signpost
from gamenight.rooms.lifecycle import OpenRoom
from gamenight.rooms.room import Room
from gamenight.rooms.services import (
    CONTENT_WORKER,
    WORKERS,
    Services,
    bugs_refused,
    check_seats,
    has_content,
)
from gamenight.rooms.state.state import Setup
from gamenight.storage.journal import LOST, Damaged, StoredRoom

log = logging.getLogger(__name__)

PAGE_SIZE = 50
MOST_TRIES = 10
"""Quick match opens a room once this many have turned somebody down, as for their name."""


class Plan(Frozen, forbid_unknown_fields=True):
    """A room to open. It is also the body of `POST /api/rooms`."""

    game: str
    seats: int | None = None
    private: bool = False
    bots: Sequence[str] = ()
    options: Mapping[str, Any] = {}
    name: str | None = None
    """Of whoever is about to join. It is only checked, so that a bad one makes no room."""
    position: Mapping[str, Any] | None = None
    password: str | None = None

    def __repr__(self) -> str:
        return f"<Plan for {self.game!r}>"  # without the password


async def _draw_ahead(game: AnyGame, position: Mapping[str, Any]) -> None:
    """A game keeps a position's pictures once it has drawn them, which is too slow for the loop."""
    with suppress(Exception):  # whoever needs the position meets the same fault
        await asyncio.wrap_future(WORKERS.submit(game.read_position(position).stored_pictures))


class Directory:
    def __init__(self, services: Services) -> None:
        self.services, self.games = services, services.games
        self.rooms: dict[str, Room] = {}
        self.without_game: dict[str, str] = {}
        """The stored rooms whose game this server lacks, and that game. They are left alone."""
        self.on_change: Callable[[], None] = lambda: None
        self._listings = Listings()
        self._opening: dict[str, dict[str, Room]] = {game: {} for game in self.games}
        """The public rooms that have yet to be committed, by game."""
        self._opened_from: dict[str, str] = {}
        """Each room's address. Restored rooms have none, and count as one address's."""
        limits, limited = services.limits, not services.settings.testing
        self._openings = PerAddress(
            limits.rooms_per_minute if limited else None, "new rooms", services.clock
        )
        self._misses = PerAddress(
            limits.wrong_codes_per_minute if limited else None, "wrong codes", services.clock
        )

    def open(
        self,
        plan: Plan,
        address: str,
        caller: Caller,
        opener: Joining | None = None,
        move: Move | None = None,
        options: dict[str, Any] | None = None,
    ) -> Room:
        """Without `opener`, the room is for people to be invited to. `options` are the plan's, if
        they have been read."""
        self._check_password(plan, address, opener)
        game = self.services.game(plan.game)
        position = None if plan.position is None else self.services.position(game, plan.position)
        usual_seats = (position and position.seat_count()) or game.default_seats
        seats = usual_seats if plan.seats is None else plan.seats
        check_seats(game, seats)
        if len(plan.bots) >= seats:
            raise Refused(
                "bad_request", "A room needs a seat for at least one person.", "only_bots"
            )
        if plan.name is not None:
            identity.clean_text(plan.name, "name", self.services.limits.name_length)
        bots = [self.services.bot(game, bot) for bot in plan.bots]
        if options is None:
            options = self.services.options(game, plan.options, opener.defaults if opener else {})
        if position is not None:
            with bugs_refused("the game failed at a position", game):
                game.check_position(position, game.read_options(options), seats)
        self._openings.check(address)
        if len(self.rooms) >= self.services.limits.rooms:
            self._make_space(address)
        self._openings.count(address)

        while (code := identity.new_room_code()) in self.rooms or code in self.without_game:
            pass
        room = self.rooms[code] = Room(code, game, self.services, self._changed)
        self._opened_from[code] = address
        if not plan.private:
            # Quick match must see it before the commit, or a rush would open a room each.
            self._opening[game.id][code] = room
        setup = Setup(plan.private, options, by_invitation=opener is None, seats=seats)
        room.submit(OpenRoom(setup, bots, opener, move, plan.position), caller)
        return room

    def _check_password(self, plan: Plan, address: str, opener: Joining | None = None) -> None:
        password = self.services.password
        offered = opener.client.password if opener else password.attempt(plan.password, address)
        password.require(offered, "Opening a room")

    def _make_space(self, address: str) -> None:
        """The address with the most rooms loses a deserted one, so a flood closes only its own."""
        limit, opened_from = self.services.limits.rooms, self._opened_from.get
        held = Counter(map(opened_from, self.rooms))
        deserted = (
            room
            for room in self.rooms.values()
            if room.state.party.people
            and not (room.presence.online or room.busy)
            and held[opened_from(room.code)] >= held[address]
        )
        longest = min(
            deserted,
            key=lambda room: (-held[opened_from(room.code)], room.presence.last_awake),
            default=None,
        )
        if longest is None:
            message = f"The server has its {limit} rooms."
            raise Refused("unavailable", message, "too_many_rooms", {"limit": limit})
        log.warning("a deserted room gives way", extra={"room": longest.code})
        longest.submit(Expire())

    async def create(self, plan: Plan, address: str) -> Room:
        if plan.position is not None and self.services.settings.testing:
            await _draw_ahead(self.services.game(plan.game), plan.position)
        game, options = self.games.get(plan.game), None
        if game and has_content(game, plan.options):
            self._check_password(plan, address)
            reading = CONTENT_WORKER.submit(self.services.options, game, plan.options)
            options = await asyncio.wrap_future(reading)
        room = self.open(plan, address, waiter := Waiter(), options=options)
        await waiter.outcome()
        return room

    def check_guesses(self, address: str) -> None:
        self._misses.check(address)

    async def look_up(self, typed: RoomCode, address: str) -> Listing:
        listing = self.find(typed, address).listing
        assert listing is not None
        return listing

    def find(self, typed: RoomCode, address: str) -> Room:
        self.check_guesses(address)
        code = room_code(typed)
        self.check_game_is_here(code)
        room = self.rooms.get(code)
        if room is None or room.listing is None:
            self._misses.count(address)
            raise Refused(
                "no_such_room",
                f"There is no room {quoted(typed)}.",
                "unknown_code",
                {"room": shortened(typed)},
            )
        return room

    def check_game_is_here(self, code: str) -> None:
        """`unavailable`, so that clients keep their tokens."""
        if game := self.without_game.get(code):
            raise Refused(
                "unavailable",
                f"The server was started without {game}, this room's game.",
                "room_without_game",
                {"game": game},
            )

    def quick_match(self, join: Joining, besides: Collection[str] = ()) -> Room | None:
        if len(besides) >= MOST_TRIES:
            return None
        game = join.client.game
        listed = (
            self.rooms[each.room] for each in self._listings.with_free_seat(game.id, join.taste)
        )
        for room in chain(listed, self._opening[game.id].values()):
            # A room whose opening is still being decided has no options yet.
            if room.state.seats and not suits(room.card(), join.taste):
                continue
            presence = room.presence
            seats = len(room.state.free_seats()) or len(seating.keys_holding_up(room))
            places = seats - len(presence.holds) - room.entrants()
            if places > 0 and not room.closed and room.code not in besides:
                return room
        return None

    async def refresh(self) -> None:
        """Bring `page` and `waiting` up to date. With one server they always are."""

    def waiting(self, game: AnyGame, taste: Taste) -> Iterable[Listing]:
        return self._listings.with_free_seat(game.id, taste)

    def page(
        self, game: str | None = None, offset: int = 0, limit: int = PAGE_SIZE
    ) -> list[Listing]:
        return self._listings.page(game, offset, limit)

    async def restore(self, stored: StoredRoom) -> None:
        if stored.game not in self.games:
            self.without_game[stored.room] = stored.game
            return
        try:
            if LOST in stored.entries:
                raise Damaged("entries were lost")
            room = Room(stored.room, self.games[stored.game], self.services, self._changed)
            await self._fold(room, stored.entries)
            if room.state.moved_to:
                room = Signpost(stored.room, room.game, self.services, self._changed)
                await self._fold(room, stored.entries)
            room.restore()
            in_play = (
                room.game.protocol.pictures_to_send(match) if (match := room.info.state) else ()
            )
        except Exception as error:
            await self._set_aside(stored, error)
            return
        try:
            room.info.pictures = {each: await self._picture(room, each) for each in in_play}
        except Damaged as error:
            await self._set_aside(stored, error)
            return
        if room.state.position is not None:
            await _draw_ahead(room.game, room.state.position)
        self.rooms[room.code] = room
        self._changed(room)
        room.schedule()

    async def _fold(self, room: Room, stored: list[bytes]) -> None:
        room.fold(stored)

    async def _picture(self, room: Room, picture: str) -> bytes:
        png = await self.services.journal.picture(picture)
        # A finished match's may have been pruned.
        if png is None and room.state.phase == "playing":
            raise Damaged("a picture in play is missing")
        return png or b""

    async def _set_aside(self, stored: StoredRoom, error: BaseException) -> None:
        # The type alone is logged: a decoder's message could quote a hand.
        log.error("room set aside", extra={"room": stored.room, "cause": type(error).__name__})
        self.services.metrics.set_aside.inc()
        await self.services.journal.set_aside(stored.room, repr(error))

    def missing_games(self) -> Counter[str]:
        """How many stored rooms wait for each game that this server lacks."""
        return Counter(self.without_game.values())

    def stop(self) -> None:
        """Stand still for good, leaving the rooms in the journal for the next start."""
        for room in self.rooms.values():
            room.stop()
        self.rooms.clear()
        self._listings = Listings()

    def forget(self, room: Room) -> None:
        """Stop serving a room, leaving it in the journal."""
        room.stop()
        self._changed(room)

    def _changed(self, room: Room) -> None:
        if self.rooms.get(room.code) is not room:
            return
        before, after = room.listing, None if room.closed else room.card()
        room.listing, room.listed = after, bool(after and room.state.listed)
        if room.closed:
            del self.rooms[room.code]
            self._opened_from.pop(room.code, None)
            for client in room.presence.connections():
                room.presence.turn_away(
                    client, Refused("no_such_room", "The room has closed.", "room_closed")
                )
        if before and (not after or after.game != before.game):
            self.services.metrics.rooms.labels(before.game).dec()
        if after and (not before or after.game != before.game):
            self.services.metrics.rooms.labels(after.game).inc()
        if before is None and (after or room.closed):
            self._opening[room.game.id].pop(room.code, None)
        is_news = self._listings.put(room.code, after if room.listed else None)
        if room.closed:
            self._listings.forget(room.code)
        if is_news:
            self.on_change()
