"""The dispatcher of a node among several: it finds the node first, then the room."""

import asyncio
from collections.abc import Coroutine
from functools import partial
from typing import Any

import msgspec

from gamenight.adapters.messages import room_code
from gamenight.adapters.protocol import ListRooms
from gamenight.cluster import messages
from gamenight.cluster.admin import ClusterAdmin
from gamenight.cluster.directory import SharedDirectory
from gamenight.cluster.forwarding import ARRIVAL_SECONDS, Forwarder, between_servers
from gamenight.cluster.proxies import Proxies
from gamenight.cluster.registrar import SharedRegistrar
from gamenight.rooms.client import Call, Client
from gamenight.rooms.commands import parsing
from gamenight.rooms.commands.entering import ByCode, Joining, Ping, Resuming
from gamenight.rooms.hub.dispatch import Hub
from gamenight.storage.journal import StorageError
from gamenight.storage.redis.inbox import Inboxes
from gamenight.storage.redis.journal import RedisJournal


class ClusterHub(Hub):
    registrar: SharedRegistrar
    admin: ClusterAdmin

    def __init__(self, directory: SharedDirectory, journal: RedisJournal) -> None:
        self.inboxes = Inboxes(journal.connection)
        super().__init__(
            directory, SharedRegistrar(directory.services, journal.connection, self.inboxes)
        )
        self._journal, self._node = journal, journal.connection.node
        self.admin = ClusterAdmin(directory, journal, self.inboxes)
        self.proxies = Proxies(self, self.inboxes)
        self.forwarder = Forwarder(journal.connection, self.inboxes, self._reroute)
        self._searches: set[asyncio.Task[None]] = set()

    def read(self, node: str, raw: msgspec.Raw) -> None:
        match news := messages.decode(raw):
            case messages.Forward():
                if self._journal.connection.now() <= news.deadline:
                    self.proxies.receive(node, news)
            case messages.Gone():
                self.proxies.client_gone(news)
            case messages.Silence():
                if proxy := self.proxies.by_id.get(news.client):
                    super().note_silence(proxy.client, news.silent)
            case messages.ToResident() | messages.FromResident():
                self.registrar.read(node, news)
            case messages.AdminRequest() | messages.AdminAnswer():
                self.admin.read(node, news)
            case _:
                self.forwarder.read(node, news)

    def forget(self, client: Client) -> None:
        if client.elsewhere:
            self.forwarder.unroute(client)
        super().forget(client)

    def note_silence(self, client: Client, silent: bool) -> None:
        if client.elsewhere:
            self.forwarder.note_silence(client, silent)
        else:
            super().note_silence(client, silent)

    def _route(self, call: Call) -> None:
        client = call.client
        if call.rejoins and not (client.elsewhere or self.proxies.of(client)):
            call.accept()  # it has gone while this was in its inbox
        elif client.elsewhere and not call.rejoins:
            # What cannot be valid need not travel, nor what only asks whether this node is there.
            if isinstance(self._parse(call), Ping):
                call.accept()
            else:
                self.forwarder.forward(call, self.forwarder.by_id[client.id].node)
        else:
            self._route_afresh(call)

    def _reroute(self, call: Call) -> None:
        self._answering(call, self._route_afresh)

    def _route_afresh(self, call: Call) -> None:
        match parsing.door(call, self._parse(call)):
            case Resuming(room=code):
                self._go_to(call, code, guessed=False)
            case Joining(room=None) as join if self._may_look_elsewhere(join):
                self.check_free(call.client)
                self._search(call, self._find_any(call, join))
            case Joining(room=typed) | ByCode(room=typed) if typed is not None:
                self._go_to(call, room_code(typed), guessed=True)
            case ListRooms():
                self._search(call, self._list(call))
            case _:
                self._here(call)

    def _may_look_elsewhere(self, join: Joining) -> bool:
        """Quick match prefers a local room; and a proxy has been sent here to find one."""
        return not (self.proxies.of(join.client) or self.directory.quick_match(join))

    def _go_to(self, call: Call, code: str, guessed: bool) -> None:
        if code in self.rooms or code in self.directory.without_game:
            self._here(call)
            return
        self.check_free(call.client)
        if guessed:
            self.directory.check_guesses(call.client.address)
        self._search(call, self._find_owner(call, code))

    def _here(self, call: Call) -> None:
        if call.client.elsewhere:
            call.then = partial(self._arrived, call.client, call.then)
        super()._route(call)

    def _arrived(self, client: Client, then: Any, body: dict[str, Any]) -> None:
        if client.room:
            self.forwarder.unroute(client, leaves=True)
        if then:
            then(body)

    async def _find_owner(self, call: Call, code: str) -> None:
        owner = await self._journal.owner(code)
        if owner is None or code in self.rooms:
            self._here(call)
        elif owner in ("", self._node):  # it is changing hands
            raise between_servers()
        elif proxy := self.proxies.of(call.client):
            proxy.redirect(call)
        else:
            self.forwarder.forward(call, owner)

    async def _find_any(self, call: Call, join: Joining) -> None:
        await self.directory.refresh()
        waiting = self.directory.waiting(call.client.game, join.taste)
        free = [each.room for each in waiting if each.room not in self.rooms]
        owner = await self._journal.owner(free[0]) if free else None
        # Strangers who find no room at the same moment go to one node, or each would open a room.
        opener = await self._journal.opener(
            call.client.game.id, owner or self._node, ARRIVAL_SECONDS
        )
        node = owner or opener
        if node != self._node and not self.directory.quick_match(join):
            self.forwarder.forward(call, node)
        else:
            self._here(call)

    async def _list(self, call: Call) -> None:
        await self.directory.refresh()
        self._here(call)

    def _search(self, call: Call, search: Coroutine[None, None, None]) -> None:
        def report(call: Call) -> None:
            try:
                task.result()
            except StorageError:
                raise between_servers() from None

        def finish(task: asyncio.Task[None]) -> None:
            self._searches.discard(task)
            if not task.cancelled():
                self._answering(call, report)

        task = asyncio.create_task(search)
        self._searches.add(task)
        task.add_done_callback(finish)
