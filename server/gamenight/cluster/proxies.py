"""The owner's side: stand-ins for clients whose sockets are on other nodes."""

import asyncio
from typing import Any

import msgspec

from gamenight.adapters.messages import Message
from gamenight.cluster.messages import (
    Answer,
    Forward,
    Gone,
    Place,
    Placed,
    Redirect,
    Released,
    Tell,
    WatchClosely,
)
from gamenight.rooms import messages
from gamenight.rooms.changes import ChangeLink
from gamenight.rooms.client import Call, Client
from gamenight.rooms.hub.dispatch import Hub
from gamenight.storage.redis.inbox import Inboxes

_json = msgspec.json.Encoder().encode
_msgpack = msgspec.msgpack.Encoder().encode


class Proxy:
    """The link of a stand-in client."""

    client: Client

    def __init__(self, proxies: "Proxies", edge: str) -> None:
        self._proxies, self._inboxes, self.edge = proxies, proxies.inboxes, edge
        self.calls = 0
        self.gone = False
        self._reported: Place | None = None

    def send(self, message: Message) -> None:
        if not self.gone:
            encoded = _msgpack(message) if message.binary else _json(message)
            self._inboxes.send(self.edge, Tell(self.client.id, encoded, message.binary))
        # A client's place never changes by somebody else's doing without one of these.
        if isinstance(message, messages.Error | messages.Moved | messages.SeatGiven):
            asyncio.get_running_loop().call_soon(self._report)

    def answer(self, ack: int, body: dict[str, Any]) -> None:
        self._conclude(Answer(self.client.id, ack, _json(body)))

    def watch_closely(self) -> None:
        self._inboxes.send(self.edge, WatchClosely(self.client.id))

    def redirect(self, call: Call) -> None:
        number, call.ack = call.ack or 0, None
        self._conclude(Redirect(self.client.id, number))
        call.accept()

    def release(self) -> None:
        self._inboxes.send(self.edge, Released(self.client.id))
        self._proxies.drop(self)

    def report_again(self) -> None:
        self._reported = None

    def _conclude(self, news: Answer | Redirect) -> None:
        self.calls -= 1
        # First, because the answer lets the edge route the client's next event.
        self._report()
        self._inboxes.send(self.edge, news)

    def _report(self) -> None:
        place = Place.of(self.client)
        if place != self._reported and not self.gone:
            self._reported = place
            self._inboxes.send(self.edge, Placed(self.client.id, place))
        if place is None and not self.calls:
            self._proxies.drop(self)


class Proxies:
    def __init__(self, hub: Hub, inboxes: Inboxes) -> None:
        self._hub, self.inboxes = hub, inboxes
        self.by_id: dict[str, Proxy] = {}

    def of(self, client: Client) -> Proxy | None:
        return self.by_id.get(client.id)

    def receive(self, edge: str, news: Forward) -> None:
        proxy = self.by_id.get(news.client)
        if proxy is None:
            proxy = self.by_id[news.client] = Proxy(self, edge)
            game = self._hub.directory.games[news.game]
            link = ChangeLink(proxy) if news.wants_changes else proxy
            proxy.client = self._hub.admit(news.client, game, news.address, link)
            proxy.client.untimed = news.untimed
        verdict, proxy.client.round_trip = news.password, news.round_trip
        proxy.client.password = lambda: verdict
        call = Call(proxy.client, news.event, news.number)
        call.wants_views = news.wants_views
        if call.rejoins:
            proxy.report_again()
        proxy.calls += 1
        proxy.client.receive(call)

    def client_gone(self, news: Gone) -> None:
        if proxy := self.by_id.get(news.client):
            if news.leaves:
                self._hub.step_out(proxy.client)
            self.drop(proxy)

    def drop(self, proxy: Proxy) -> None:
        if not proxy.gone:
            proxy.gone = True
            del self.by_id[proxy.client.id]
            self._hub.disconnect(proxy.client)

    def keep_only(self, edges: set[str]) -> None:
        for proxy in [each for each in self.by_id.values() if each.edge not in edges]:
            proxy.release()
