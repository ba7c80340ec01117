"""Keeps a node's rooms in step with the leases in Redis."""

import asyncio
import logging
import time
from typing import NoReturn

from gamenight.cluster.directory import SharedDirectory
from gamenight.cluster.forwarding import LOST
from gamenight.cluster.hub import ClusterHub
from gamenight.cluster.messages import Place
from gamenight.rooms.room import Room
from gamenight.storage.journal import StorageError
from gamenight.storage.redis.connection import LEASE_SECONDS, Renewal
from gamenight.storage.redis.journal import RedisJournal

log = logging.getLogger(__name__)

ROUND_SECONDS = 0.5


class Ownership:
    def __init__(self, hub: ClusterHub, directory: SharedDirectory, journal: RedisJournal) -> None:
        self._hub, self._directory, self._journal = hub, directory, journal
        self._connection = journal.connection
        self._owner_changes: int | None = None
        self._lenient_until = 0.0
        self._taking_over = False

    async def keep(self) -> NoReturn:
        failing = False
        while True:
            await asyncio.sleep(0 if self._taking_over else ROUND_SECONDS)
            self._taking_over = False
            try:
                await self.round()
            except StorageError as error:
                self._connection.in_doubt = True
                if not failing:
                    log.error("Redis is unavailable", extra={"cause": str(error)})
                failing = True
            except Exception:
                log.exception("looking after the leases failed")
            else:
                if failing:
                    log.info("Redis is back")
                failing = False

    async def round(self) -> None:
        connection, forwarder = self._connection, self._hub.forwarder
        renewal = await connection.renew()
        if renewal.lapsed and self._owner_changes is not None:
            # If Redis was down, every lease has lapsed: let the others return before judging them.
            self._lenient_until = time.monotonic() + LEASE_SECONDS / 2
            connection.in_doubt = True
            for client, _, place in list(forwarder.by_id.values()):
                forwarder.mark_lost(client, place)
        if connection.in_doubt:
            connection.in_doubt = False
            await self._reconcile()
        connection.confirm()

        if time.monotonic() > self._lenient_until:
            self._hub.proxies.keep_only(renewal.live)
            forwarder.keep_only(renewal.live)
            await self._adopt(renewal)
        if renewal.owner_changes != self._owner_changes:
            await self._follow_owners()
            self._owner_changes = renewal.owner_changes
        forwarder.rejoin_the_lost()
        await self._directory.refresh(renewal.listing_changes)

    async def _reconcile(self) -> None:
        """Redis is right. Drop rooms that others have taken, and reload those that differ from it,
        as after a commit whose answer was lost."""
        rooms = self._directory.rooms
        before = {code: room.seq for code, room in rooms.items() if not room.busy}
        settled, leases = set(rooms), await self._journal.leases()
        for code in before:
            room = rooms.get(code)
            # A room that is committing needs no check: if it is wrong, that commit fails too.
            if room and not room.busy and before.get(code) == room.seq != leases.get(code):
                self._evict(room)
                settled.discard(code)
        await self._load(list(leases.keys() - settled - rooms.keys()))

    async def _load(self, codes: list[str]) -> None:
        for stored in await self._journal.rooms(codes):
            await self._directory.restore(stored)

    def _evict(self, room: Room) -> None:
        log.warning("room given up", extra={"room": room.code})
        for client in room.presence.connections():
            place = Place.of(client)
            room.presence.remove(client)
            if proxy := self._hub.proxies.of(client):
                proxy.release()
            elif place:
                self._hub.forwarder.mark_lost(client, place)
        self._directory.forget(room)

    async def _adopt(self, renewal: Renewal) -> None:
        stop_at = time.monotonic() + LEASE_SECONDS / 4  # in time to renew our own lease
        without_game: dict[str, str] = {}
        for dead in renewal.dead:
            while time.monotonic() < stop_at:
                rooms, passed_over = await self._journal.adopt(dead, self._directory.games)
                without_game |= passed_over
                if not rooms:
                    break
                await self._load(rooms)
                self._taking_over = True
                log.info("rooms taken over", extra={"count": len(rooms)})
        # They stay with the dead node, for whichever node has their game.
        self._directory.without_game = without_game

    async def _follow_owners(self) -> None:
        forwarder = self._hub.forwarder
        before = list(forwarder.by_id.values())
        owners = await self._journal.owners(list({route.place.room for route in before}))
        for route in before:
            client, node, place = route
            if (
                node not in (LOST, owners.get(place.room))
                and forwarder.by_id.get(client.id) is route
            ):
                forwarder.mark_lost(client, place)
