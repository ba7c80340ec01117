"""The owner's side: stand-ins for clients whose sockets are on other nodes."""

import asyncio
from typing import Any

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
from gamenight.kit.messages import Message
from gamenight.rooms import messages, seating
from gamenight.rooms.client import Call, Client
from gamenight.rooms.hub import Hub
from gamenight.storage.redis.inbox import Post

_encode = msgspec.msgpack.Encoder().encode


class Guest:
    """The link of a stand-in client."""

    client: Client

    def __init__(self, guests: "Guests", gateway: str) -> None:
        self._guests, self._post, self.gateway = guests, guests.post, gateway
        self.calls = 0
        self.gone = False
        self._reported: Place | None = None

    def send(self, message: Message) -> None:
        if not self.gone:
            self._post.send(self.gateway, Tell(self.client.id, msgspec.Raw(_encode(message))))
        # A client is never put out of a room without one of these.
        if isinstance(message, messages.Error | messages.Moved):
            asyncio.get_running_loop().call_soon(self._report)

    def answer(self, ack: int, body: dict[str, Any]) -> None:
        self._conclude(Answer(self.client.id, ack, body))

    def redirect(self, call: Call) -> None:
        number, call.ack = call.ack or 0, None
        self._conclude(Redirect(self.client.id, number))
        call.accept()

    def cast_off(self) -> None:
        self._post.send(self.gateway, CastOff(self.client.id))
        self._guests.drop(self)

    def report_again(self) -> None:
        self._reported = None

    def _conclude(self, letter: Answer | Redirect) -> None:
        self.calls -= 1
        # First, because the answer lets the gateway route the client's next event.
        self._report()
        self._post.send(self.gateway, letter)

    def _report(self) -> None:
        place = Place.of(self.client)
        if place != self._reported and not self.gone:
            self._reported = place
            self._post.send(self.gateway, Placed(self.client.id, place))
        if place is None and not self.calls:
            self._guests.drop(self)


class Guests:
    def __init__(self, hub: Hub, post: Post) -> None:
        self._hub, self.post = hub, post
        self.by_id: dict[str, Guest] = {}

    def of(self, client: Client) -> Guest | None:
        return self.by_id.get(client.id)

    def receive(self, gateway: str, letter: Forward) -> None:
        guest = self.by_id.get(letter.client)
        if guest is None:
            guest = self.by_id[letter.client] = Guest(self, gateway)
            game = self._hub.directory.games[letter.game]
            guest.client = self._hub.admit(letter.client, game, letter.address, guest)
        call = Call(guest.client, letter.event, letter.number)
        call.wants_views = letter.wants_views
        if call.rejoins:
            guest.report_again()
        guest.calls += 1
        guest.client.receive(call)

    def part(self, letter: Goodbye) -> None:
        if guest := self.by_id.get(letter.client):
            if letter.leaves:
                seating.step_out(guest.client)
            self.drop(guest)

    def drop(self, guest: Guest) -> None:
        if not guest.gone:
            guest.gone = True
            del self.by_id[guest.client.id]
            self._hub.disconnect(guest.client)

    def keep_only(self, gateways: set[str]) -> None:
        for guest in [each for each in self.by_id.values() if each.gateway not in gateways]:
            guest.cast_off()
