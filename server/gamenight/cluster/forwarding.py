"""The gateway's side: clients on this node whose rooms are, or may be, on another."""

import asyncio
from collections import deque
from collections.abc import Callable
from functools import cache, reduce
from itertools import count
from operator import or_
from typing import Any, NamedTuple

import msgspec

from gamenight.cluster.messages import (
    Answer,
    CastOff,
    Forward,
    Goodbye,
    Place,
    Placed,
    Redirect,
    Tell,
)
from gamenight.kit.errors import Refused
from gamenight.kit.game import AnyGame
from gamenight.kit.protocol import Connected
from gamenight.rooms import messages, seating
from gamenight.rooms.client import Call, Client
from gamenight.storage.redis.connection import Connection
from gamenight.storage.redis.inbox import Post

ARRIVAL_SECONDS = 2
ANSWER_SECONDS = 5
REJOINS_AT_ONCE = 100
"""Thousands in one turn would keep the node from renewing its own lease."""
ADRIFT = ""
"""In place of a node: the client must be put back into its room, wherever that is now."""


def between_servers() -> Refused:
    return Refused("unavailable", "The room's server cannot be reached now. Try again shortly.")


class Tether(NamedTuple):
    client: Client
    node: str
    place: Place


class Pending(NamedTuple):
    call: Call
    node: str
    number: int
    timer: asyncio.TimerHandle


@cache
def _decoder(game: AnyGame) -> msgspec.msgpack.Decoder[Any]:
    return msgspec.msgpack.Decoder(reduce(or_, (*messages.OUTGOING, *game.protocol.outgoing)))


class Tethers:
    def __init__(self, connection: Connection, post: Post, reroute: Callable[[Call], None]) -> None:
        self._connection, self._post, self._reroute = connection, post, reroute
        self.by_id: dict[str, Tether] = {}
        self._pending: dict[str, Pending] = {}
        self._numbers = count(1)
        self._rejoining: set[str] = set()
        self._to_rejoin: deque[str] = deque()
        self._more_soon = False

    def forward(self, call: Call, node: str) -> None:
        if node == ADRIFT or not self._connection.leased():
            raise between_servers()
        client, number = call.client, next(self._numbers)
        timer = asyncio.get_running_loop().call_later(ANSWER_SECONDS, self._give_up, client.id)
        self._pending[client.id] = Pending(call, node, number, timer)
        deadline = self._connection.now() + ARRIVAL_SECONDS * 1000
        who = (client.id, client.game.id, client.address)
        self._post.send(node, Forward(*who, call.event, number, deadline, call.wants_views))

    def _give_up(self, id: str) -> None:
        pending = self._pending.pop(id)
        pending.timer.cancel()
        pending.call.refuse(between_servers())

    def read(self, node: str, letter: Tell | Placed | CastOff | Answer | Redirect) -> None:
        id = letter.client
        pending, tether = self._pending.get(id), self.by_id.get(id)
        pending = pending if pending and pending.node == node else None
        tether = tether if tether and tether.node == node else None
        client = pending.call.client if pending else tether.client if tether else None
        if client is None:
            # From a former owner, or about an event that was given up.
            if isinstance(letter, Placed) and letter.place:
                self._post.send(node, Goodbye(id, leaves=False))
        elif isinstance(letter, Tell):
            client.link.send(_decoder(client.game).decode(letter.message))
        elif isinstance(letter, Placed):
            if letter.place:
                self._tie(client, node, letter.place)
            elif tether:
                self.cut(client, tell=False)
        elif isinstance(letter, CastOff):
            if tether:
                self.set_adrift(client, tether.place)
        elif pending and pending.number == letter.number:
            self._pending.pop(id).timer.cancel()
            if isinstance(letter, Answer):
                pending.call.conclude(letter.body)
            else:
                self._reroute(pending.call)

    def _tie(self, client: Client, node: str, place: Place) -> None:
        old = self.by_id.get(client.id)
        if old and old.node != node:
            self.cut(client, leaves=old.place.room != place.room)
        seating.step_out(client)
        self.by_id[client.id], client.elsewhere = Tether(client, node, place), True

    def cut(self, client: Client, *, leaves: bool = False, tell: bool = True) -> None:
        tether = self.by_id.pop(client.id, None)
        client.elsewhere = False
        if tether and tether.node != ADRIFT and tell:
            self._post.send(tether.node, Goodbye(client.id, leaves))

    def set_adrift(self, client: Client, place: Place) -> None:
        if place.token or place.wants_views:
            self.by_id[client.id], client.elsewhere = Tether(client, ADRIFT, place), True
            return
        # A name held without a seat is not stored, so its holder starts over.
        self.cut(client)
        client.notify(Connected())

    def keep_only(self, nodes: set[str]) -> None:
        """Stop waiting for answers from nodes that have died."""
        for id in [id for id, pending in self._pending.items() if pending.node not in nodes]:
            self._give_up(id)

    def rejoin_those_adrift(self) -> None:
        """Tell each room's owner which of its players this node holds."""
        if not self._to_rejoin:
            self._to_rejoin.extend(id for id, tether in self.by_id.items() if tether.node == ADRIFT)
        self._rejoin_some()

    def _rejoin_some(self) -> None:
        self._more_soon, places = False, REJOINS_AT_ONCE - len(self._rejoining)
        while places and self._to_rejoin:
            tether = self.by_id.get(id := self._to_rejoin.popleft())
            if tether and tether.node == ADRIFT and id not in self._rejoining:
                places -= 1
                self._rejoining.add(id)
                self._rejoin(tether.client, tether.place)

    def _rejoin(self, client: Client, place: Place) -> None:
        def settle(body: dict[str, Any]) -> None:
            self._rejoining.discard(client.id)
            if self._to_rejoin and not self._more_soon:
                self._more_soon = True
                asyncio.get_running_loop().call_soon(self._rejoin_some)
            if not body["ok"] and body["error"] != "unavailable":
                self.cut(client)
                client.warn(Refused("no_such_room", "The room has closed."))

        resume = ["room:resume", {"token": place.token}]
        call = Call(client, resume if place.token else ["room:watch", {"room": place.room}], None)
        call.wants_views, call.then = place.wants_views, settle
        client.receive(call)
