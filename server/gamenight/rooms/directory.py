"""The live rooms: opening, finding, listing and restoring them."""

import asyncio
import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import msgspec

from gamenight.kit.errors import Refused, quoted
from gamenight.kit.game import AnyGame
from gamenight.kit.messages import RoomCode, explain, room_code
from gamenight.kit.protocol import Listing
from gamenight.rooms import identity, seating
from gamenight.rooms.caretaker import Caretaker
from gamenight.rooms.client import Call
from gamenight.rooms.ledger import Opened, Setup
from gamenight.rooms.room import House, Room
from gamenight.rooms.throttle import PerAddress
from gamenight.settings import Settings
from gamenight.storage.journal import StoredRoom

log = logging.getLogger(__name__)

PAGE_SIZE = 50


class Plan(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A room to open. It is also the body of `POST /api/rooms`."""

    game: str
    seats: int | None = None
    private: bool = False
    bots: Sequence[str] = ()
    options: dict[str, Any] = {}


class Directory:
    def __init__(self, games: Mapping[str, AnyGame], house: House, settings: Settings) -> None:
        self.games, self.house, self._settings = games, house, settings
        self.rooms: dict[str, Room] = {}
        self.on_change: Callable[[], None] = lambda: None
        self._caretakers: dict[str, Caretaker] = {}
        self._waiting: dict[str, dict[str, Room]] = {game: {} for game in games}
        limits, limited = settings.limits, not settings.testing
        self._openings = PerAddress(
            limits.rooms_per_minute if limited else None, "new rooms", house.clock
        )
        self._misses = PerAddress(
            limits.wrong_codes_per_minute if limited else None, "wrong codes", house.clock
        )

    def game(self, id: str) -> AnyGame:
        if id not in self.games:
            known = ", ".join(self.games)
            raise Refused("bad_request", f"There is no game {quoted(id)}; there are {known}.")
        return self.games[id]

    def options(
        self, game: AnyGame, chosen: Mapping[str, Any], defaults: Mapping[str, Any] = {}
    ) -> dict[str, Any]:
        """Every option's value. What was chosen beats the host's defaults, and those a door's."""
        given = {**defaults, **self._settings.options.get(game.id, {}), **chosen}
        try:
            options: dict[str, Any] = msgspec.to_builtins(msgspec.convert(given, game.options))
        except msgspec.ValidationError as error:
            raise Refused("bad_request", f"Options of {game.id}: {explain(error)}.") from None
        if options["seed"] is not None and not self._settings.testing:
            raise Refused("bad_request", "A seed reveals the deck, so it needs serve --testing.")
        for name, choices in game.choices.items():
            if options[name] not in (None, *choices):
                offer = ", ".join(choices)
                raise Refused("bad_request", f"No {name} {quoted(options[name])}; try {offer}.")
        return options

    def open(
        self,
        plan: Plan,
        address: str,
        furnish: Callable[[Room], None],
        call: Call | None = None,
        *,
        defaults: Mapping[str, Any] = {},
        by_invitation: bool = False,
    ) -> Room:
        """Open a room and run `furnish` in its first job, so that both commit or neither does."""
        game = self.game(plan.game)
        seats = max(game.seats) if plan.seats is None else plan.seats
        if seats not in game.seats:
            sizes = " or ".join(map(str, game.seats))
            raise Refused("bad_request", f"{game.title} has {sizes} seats, not {quoted(seats)}.")
        if len(plan.bots) >= seats:
            raise Refused("bad_request", "A room needs a seat for at least one person.")
        for bot in plan.bots:
            seating.check_bot(game, bot)
        setup = Setup(plan.private, self.options(game, plan.options, defaults), by_invitation)
        if len(self.rooms) >= self.house.limits.rooms:
            raise Refused("unavailable", f"The server has its {self.house.limits.rooms} rooms.")
        self._openings.check(address)
        self._openings.count(address)

        while (code := identity.new_room_code()) in self.rooms:
            pass
        room = self._add(Room(code, game, self.house))

        def first_job() -> None:
            room.record(Opened(setup, seats))
            for seat, bot in enumerate(plan.bots, seats - len(plan.bots) + 1):
                seating.add_bot(room, bot, seat)
            furnish(room)

        if not plan.private:
            # Quick match must see it before the commit, or a rush would open a room each.
            self._waiting[game.id][code] = room
        room.submit(first_job, call)
        return room

    async def create(self, plan: Plan, address: str) -> Room:
        """Open a room for people to be invited to."""
        outcome: asyncio.Queue[Refused | None] = asyncio.Queue()

        def report(room: Room) -> None:
            room.step.then.append(lambda: outcome.put_nowait(None))
            room.step.on_refusal = outcome.put_nowait

        room = self.open(plan, address, report, by_invitation=True)
        if refusal := await outcome.get():
            raise refusal
        return room

    def check_guesses(self, address: str) -> None:
        self._misses.check(address)

    async def look_up(self, typed: RoomCode, address: str) -> Listing:
        listing = self.find(typed, address).listing
        assert listing is not None
        return listing

    def find(self, typed: RoomCode, address: str, game: AnyGame | None = None) -> Room:
        self.check_guesses(address)
        room = self.rooms.get(room_code(typed))
        if room is None or room.listing is None:
            self._misses.count(address)
            raise Refused("no_such_room", f"There is no room {quoted(typed)}.")
        if game and room.game is not game:
            raise Refused(
                "no_such_room",
                f"Room {room.code} plays {room.game.title}: connect to {room.game.namespace}.",
            )
        return room

    def quick_match(self, game: AnyGame) -> Room | None:
        for room in self._waiting[game.id].values():
            audience = room.audience
            places = len(room.ledger.free_seats()) - len(audience.holds) - room.expected
            if places > 0 and not room.closed and (audience.awake or not audience.absent_since):
                return room
        return None

    async def refresh(self) -> None:
        """Bring `public` and `waiting` up to date. With one server they always are."""

    def public(self) -> Iterable[Listing]:
        rooms = self.rooms.values()
        return (room.listing for room in rooms if room.listing and not room.ledger.setup.private)

    def waiting(self, game: AnyGame) -> Iterable[Listing]:
        return (room.listing for room in self._waiting[game.id].values() if room.listing)

    def page(
        self, game: str | None = None, offset: int = 0, limit: int = PAGE_SIZE
    ) -> list[Listing]:
        public = [listing for listing in self.public() if game in (None, listing.game)]
        public.sort(key=lambda listing: listing.phase != "waiting")
        return public[offset : offset + limit]

    async def restore(self, stored: StoredRoom) -> None:
        journal = self.house.journal
        try:
            room = Room(stored.room, self.games[stored.game], self.house)
            room.restore(stored.entries)
        except Exception as error:
            # The type alone is logged: a decoder's message could quote a hand.
            log.error("room set aside", extra={"room": stored.room, "cause": type(error).__name__})
            self.house.metrics.set_aside.inc()
            await journal.set_aside(stored.room, repr(error))
            return
        in_play = room.ledger.state.pictures_in_play().values() if room.ledger.state else ()
        room.scene.pictures = {each: await journal.picture(each) or b"" for each in in_play}
        self._changed(self._add(room))
        self._caretakers[room.code].schedule()

    def stop(self) -> None:
        """Stand still for good, leaving the rooms in the journal for the next start."""
        for code, room in self.rooms.items():
            room.closed = True
            self._caretakers[code].stop()
        self.rooms.clear()

    def forget(self, room: Room) -> None:
        """Stop serving a room, leaving it in the journal."""
        room.closed = True
        self._caretakers[room.code].stop()
        self._changed(room)

    def _add(self, room: Room) -> Room:
        room.keeper = self._caretakers[room.code] = Caretaker(room, self._changed)
        self.rooms[room.code] = room
        self.house.metrics.rooms.labels(room.game.id).inc()
        return room

    def _changed(self, room: Room) -> None:
        if self.rooms.get(room.code) is not room:
            return
        ledger, before = room.ledger, room.listing
        room.listing = None
        if room.closed:
            del self.rooms[room.code], self._caretakers[room.code]
            self.house.metrics.rooms.labels(room.game.id).dec()
            for client in [*room.audience.everyone(), *room.audience.holds]:
                room.audience.turn_away(client, Refused("no_such_room", "The room has closed."))
        else:
            room.listing = ledger.listing(room.code)
        if room.listing and ledger.phase == "waiting" and not ledger.setup.private:
            self._waiting[room.game.id][room.code] = room
        else:
            self._waiting[room.game.id].pop(room.code, None)
        if room.listing != before:
            self.on_change()
