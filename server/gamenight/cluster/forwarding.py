"""The edge's side: clients on this node whose rooms are, or may be, on another."""

import asyncio
from collections import deque
from collections.abc import Callable
from functools import cache, reduce
from itertools import count
from operator import or_
from typing import Any, NamedTuple

import msgspec

from gamenight.adapters.protocol import Connected
from gamenight.cluster.messages import (
    CANNOT_CARRY,
    Answer,
    Forward,
    Gone,
    Place,
    Placed,
    Redirect,
    Released,
    Silence,
    Tell,
    WatchClosely,
    not_carried,
)
from gamenight.engine.game import AnyGame
from gamenight.kit.errors import Refused
from gamenight.rooms import messages
from gamenight.rooms.client import Call, Client
from gamenight.storage.redis.connection import Connection
from gamenight.storage.redis.inbox import Inboxes

ARRIVAL_SECONDS = 2
ANSWER_SECONDS = 5
REJOINS_AT_ONCE = 100
"""Thousands in one turn would keep the node from renewing its own lease."""
LOST = ""
"""In place of a node: the client must be put back into its room, wherever that is now."""


def between_servers() -> Refused:
    return Refused(
        "unavailable",
        "The room's server cannot be reached now. Try again shortly.",
        "between_servers",
    )


class Route(NamedTuple):
    client: Client
    node: str
    place: Place


class Pending(NamedTuple):
    call: Call
    node: str
    number: int
    timer: asyncio.TimerHandle


@cache
def _decoder(game: AnyGame, binary: bool) -> Callable[[bytes], Any]:
    events = reduce(or_, (*messages.OUTGOING, *game.protocol.outgoing))
    return (msgspec.msgpack.Decoder(events) if binary else msgspec.json.Decoder(events)).decode


class Forwarder:
    def __init__(
        self, connection: Connection, inboxes: Inboxes, reroute: Callable[[Call], None]
    ) -> None:
        self._connection, self._inboxes, self._reroute = connection, inboxes, reroute
        self.by_id: dict[str, Route] = {}
        self._pending: dict[str, Pending] = {}
        self._numbers = count(1)
        self._rejoining: set[str] = set()
        self._to_rejoin: deque[str] = deque()
        self._more_soon = False

    def forward(self, call: Call, node: str) -> None:
        if node == LOST or not self._connection.leased():
            raise between_servers()
        client, number = call.client, next(self._numbers)
        deadline = self._connection.now() + ARRIVAL_SECONDS * 1000
        who = (client.id, client.game.id, client.address)
        forward = Forward(*who, call.event, number, deadline, call.wants_views, client.untimed)
        forward.password, forward.round_trip = client.password(), client.round_trip
        forward.wants_changes = client.wants_changes
        try:
            self._inboxes.send(node, forward)
        except CANNOT_CARRY:
            raise not_carried() from None
        timer = asyncio.get_running_loop().call_later(ANSWER_SECONDS, self._give_up, client.id)
        self._pending[client.id] = Pending(call, node, number, timer)

    def note_silence(self, client: Client, silent: bool) -> None:
        if (node := self.by_id[client.id].node) != LOST:
            self._inboxes.send(node, Silence(client.id, silent))

    def _give_up(self, id: str) -> None:
        pending = self._pending.pop(id)
        pending.timer.cancel()
        pending.call.refuse(between_servers())

    def read(
        self, node: str, news: WatchClosely | Tell | Placed | Released | Answer | Redirect
    ) -> None:
        id = news.client
        pending, route = self._pending.get(id), self.by_id.get(id)
        pending = pending if pending and pending.node == node else None
        route = route if route and route.node == node else None
        client = pending.call.client if pending else route.client if route else None
        if client is None:
            # From a former owner, or about an event that was given up.
            if isinstance(news, Placed) and news.place:
                self._inboxes.send(node, Gone(id, leaves=False))
        elif isinstance(news, Tell):
            client.link.send(_decoder(client.game, news.binary)(news.message))
        elif isinstance(news, WatchClosely):
            client.link.watch_closely()
        elif isinstance(news, Placed):
            if news.place:
                self._route_to(client, node, news.place)
            elif route:
                self.unroute(client, tell=False)
        elif isinstance(news, Released):
            if route:
                self.mark_lost(client, route.place)
        elif pending and pending.number == news.number:
            self._pending.pop(id).timer.cancel()
            if isinstance(news, Answer):
                pending.call.conclude(msgspec.json.decode(news.body))
            else:
                self._reroute(pending.call)

    def _route_to(self, client: Client, node: str, place: Place) -> None:
        old = self.by_id.get(client.id)
        if old and old.node != node:
            self.unroute(client, leaves=old.place.room != place.room)
        client.hub.step_out(client)
        self.by_id[client.id], client.elsewhere = Route(client, node, place), True

    def unroute(self, client: Client, *, leaves: bool = False, tell: bool = True) -> None:
        route = self.by_id.pop(client.id, None)
        client.elsewhere = False
        if route and route.node != LOST and tell:
            self._inboxes.send(route.node, Gone(client.id, leaves))

    def mark_lost(self, client: Client, place: Place) -> None:
        if place.token or place.wants_views or place.claiming:
            self.by_id[client.id], client.elsewhere = Route(client, LOST, place), True
            return
        # A name held without a seat is not stored, so its holder starts over.
        self.unroute(client)
        client.notify(Connected())

    def keep_only(self, nodes: set[str]) -> None:
        """Stop waiting for answers from nodes that have died."""
        for id in [id for id, pending in self._pending.items() if pending.node not in nodes]:
            self._give_up(id)

    def rejoin_the_lost(self) -> None:
        """Tell each room's owner which of its players this node holds."""
        if not self._to_rejoin:
            self._to_rejoin.extend(id for id, route in self.by_id.items() if route.node == LOST)
        self._rejoin_some()

    def _rejoin_some(self) -> None:
        self._more_soon, places = False, REJOINS_AT_ONCE - len(self._rejoining)
        while places and self._to_rejoin:
            route = self.by_id.get(id := self._to_rejoin.popleft())
            if route and route.node == LOST and id not in self._rejoining:
                places -= 1
                self._rejoining.add(id)
                self._rejoin(route.client, route.place)

    def _rejoin(self, client: Client, place: Place) -> None:
        def settle(body: dict[str, Any]) -> None:
            self._rejoining.discard(client.id)
            if self._to_rejoin and not self._more_soon:
                self._more_soon = True
                asyncio.get_running_loop().call_soon(self._rejoin_some)
            if not body["ok"]:
                self._rejoin_refused(client, place, body)

        resume = ["room:resume", {"token": place.token}]
        watch = ["room:watch", msgspec.to_builtins(place.watching)]
        claim = ["room:claim", msgspec.to_builtins(place.claiming)]
        call = Call(client, resume if place.token else claim if place.claiming else watch, None)
        call.wants_views, call.then = place.wants_views, settle
        client.receive(call)

    def _rejoin_refused(self, client: Client, place: Place, refusal: dict[str, Any]) -> None:
        if refusal["error"] == "unavailable":
            # The owner may still hold its place, but has not shown it what it missed.
            if route := self.by_id.get(client.id):
                self.mark_lost(client, route.place)
            return
        self.unroute(client)
        # It may have missed a switch. A refused resume has then had `room:moved` from the room.
        reason = refusal.get("reason")
        if reason == "other_game":
            destination = messages.Destination(place.room, refusal["values"]["game"], None)
            client.link.send(messages.Moved(destination))
        elif place.claiming and refusal["error"] != "no_such_room":
            client.warn(Refused(refusal["error"], refusal["message"]))
        elif not (place.token and reason == "group_moved"):
            client.warn(Refused("no_such_room", "The room has closed."))
