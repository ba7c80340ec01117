"""Resident bots on several nodes. Each node lists all, and asks those elsewhere by their node."""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from typing import NoReturn

import msgspec

from gamenight.adapters.messages import Message
from gamenight.cluster.messages import CANNOT_CARRY, FromResident, ToResident, not_carried
from gamenight.rooms.hub.registrar import Registrar
from gamenight.rooms.residents import Ask, End, Fault, Reply, Resident
from gamenight.rooms.services import Services
from gamenight.storage.journal import StorageError
from gamenight.storage.redis.connection import Connection
from gamenight.storage.redis.inbox import Inboxes
from gamenight.storage.redis.names import NodeClaim, RedisNames

log = logging.getLogger(__name__)

ROUND_SECONDS = 0.5
_decode = msgspec.json.Decoder(Ask | Fault | End).decode


class SharedRegistrar(Registrar):
    def __init__(self, services: Services, connection: Connection, inboxes: Inboxes) -> None:
        limits = services.limits
        self._shared = RedisNames(connection, limits.residents, limits.resident_hold_seconds)
        super().__init__(services, self._shared)
        self._inboxes, self._residents.node = inboxes, connection.node
        self._asking_nodes: set[str] = set()
        """Only these get answers: a made-up id must not create an inbox."""

    async def keep(self) -> NoReturn:
        while True:
            await asyncio.sleep(ROUND_SECONDS)
            try:
                await self.round()
            except Exception:
                log.exception("listing the residents failed")

    async def round(self) -> None:
        if self._services.settings.residents:
            with suppress(StorageError):  # `Ownership` reports it
                async with self._changing:
                    self._follow(await self._shared.exchange())

    def read(self, node: str, news: ToResident | FromResident) -> None:
        resident = self._residents.online.get(news.resident)
        if resident is None or resident.connection != news.client:
            return
        if isinstance(news, FromResident):
            resident.receive(news.reply)
        else:
            self._asking_nodes.add(node)
            resident.send(_decode(news.message))

    def _answer(self, resident: Resident, reply: Reply) -> None:
        node = reply.id.partition(".")[0]
        if node == self._residents.node:
            resident.receive(reply)
        elif node in self._asking_nodes:
            try:
                self._inboxes.send(node, FromResident(resident.connection, resident.id, reply))
            except CANNOT_CARRY:
                raise not_carried() from None

    def _follow(self, claims: list[NodeClaim]) -> None:
        residents, games = self._residents, self._services.games
        elsewhere = {c.id: c for c in claims if c.node != residents.node and c.game in games}
        for id, resident in list(residents.online.items()):
            if id not in self._clients and id not in elsewhere:
                residents.remove(resident)
        for id, claim in elsewhere.items():
            known = residents.online.get(id)
            if known is None or known.connection != claim.connection:
                self._replace(id)
                self._shared.hold(id)
                send = partial(self._send, claim)
                residents.add(Resident(games[claim.game], claim, send))

    def _send(self, claim: NodeClaim, message: Message) -> None:
        # As JSON, in which a view reads the same as on a socket.
        news = ToResident(claim.connection, claim.id, msgspec.json.encode(message))
        self._inboxes.send(claim.node, news)
