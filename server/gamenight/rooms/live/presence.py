"""Who is connected to a room. None of it is stored: after a restart everybody is absent."""

import time
from typing import NamedTuple

import msgspec

from gamenight.adapters.messages import Message
from gamenight.adapters.protocol import EVERYONE, Connected, Told
from gamenight.engine.clock import Countdown
from gamenight.kit.errors import Refused
from gamenight.kit.rules import Seat
from gamenight.rooms.base.identity import device_key
from gamenight.rooms.client import Client
from gamenight.rooms.messages import Dismissal, PartyChanged
from gamenight.rooms.state.party import Access, Key
from gamenight.rooms.state.state import RoomState

IDLE_AFTER_TIMEOUTS = 2


def place_in_use() -> Refused:
    return Refused("name_taken", "That person is online, so their place is in use.", "claim_online")


def place_gone() -> Refused:
    return Refused("not_seated", "That person is no longer in the room.", "claim_gone")


class Timeouts(NamedTuple):
    """How many times in a row somebody has let the clock run out, and the last such clock."""

    number: int
    last: Countdown | None = None


class Hold(NamedTuple):
    """A name and a place, kept until a team is chosen."""

    name: str
    until: float


class Claim(NamedTuple):
    """A connection's wish for the place of the person with this key."""

    key: Key
    until: float


class Presence:
    def __init__(self, now: float) -> None:
        self.online: dict[Key, Client] = {}
        self.seated: dict[Seat, Client] = {}
        """Those of `online` who have a seat."""
        self.watchers: dict[Client, bool] = {}
        """Each with whether somebody was being kept out when they came."""
        self.audience: list[Client] = []
        """Those who hear what happens: `online` and `watchers`."""
        self.viewers: list[Client] = []
        """Those of them who get `room:view`."""
        self.holds: dict[Client, Hold] = {}
        self.claims: dict[Client, Claim] = {}
        self.absent_since: dict[Key, float] = {}
        """Offline, or `silent`: on a connection that has stopped answering."""
        self.silent: set[Key] = set()
        self.timeouts: dict[Key, Timeouts] = {}
        self.idle_since: dict[Key, float] = {}
        """Timed out too often, or passed over, and not heard from since."""
        self.away: set[Key] = set()
        """Absent or idle for so long that the room goes on without them."""
        self.unseen: set[Key] = set()
        """Not online since the room was loaded, so the rules may still take them for away."""
        self.awake = False
        """Somebody is online. Otherwise clocks and bots stand still."""
        self.awake_changed = now
        self.resumed_at = now
        """When the last pause ended."""
        self.last_awake = time.time()
        """By the calendar, so that rooms can be compared across a restart."""

    def add(self, client: Client) -> None:
        self.online[client.key] = client
        self.mark_back(client.key)
        self._list_audience()

    def add_watcher(self, client: Client, after_a_removal: bool) -> None:
        self.watchers[client] = after_a_removal
        self._list_audience()

    def hears_chat(self, client: Client, access: Access) -> bool:
        """A spectator does only if they could join instead. One who names no device could be
        whoever has been removed."""
        if client.key or client.watching is None:
            return True
        if access.locked:
            return False
        if client.watching.device is None:
            return not (self.watchers[client] and access.removed)
        return all(each.device != device_key(client.watching.device) for each in access.removed)

    def _list_audience(self) -> None:
        self.audience = [*self.online.values(), *self.watchers]
        self.viewers = [client for client in self.audience if client.wants_views]

    def connections(self) -> list[Client]:
        return [*self.audience, *self.holds, *self.claims]

    def broadcast(self, message: Message) -> None:
        for client in self.audience:
            client.link.send(message)

    def tell(self, told: Told) -> None:
        for seat, message in told:
            if seat == EVERYONE:
                self.broadcast(message)
            elif client := self.seated.get(seat):
                client.link.send(message)

    def remove(self, client: Client) -> None:
        if self.online.get(client.key) is client:
            del self.online[client.key]
            self.silent.discard(client.key)
            self.seated.pop(client.seat, None)
        self.watchers.pop(client, None)
        self.holds.pop(client, None)
        self.claims.pop(client, None)
        client.room, client.room_info, client.key, client.seat = None, None, "", 0
        client.claiming = None
        self._list_audience()

    def turn_away(self, client: Client, reason: Refused) -> None:
        """Somebody who held a place is greeted anew, so that their client starts over."""
        held = client in self.holds
        self.remove(client)
        if client.party_shown:
            why = Dismissal(reason.code, reason.message, reason.reason, reason.values)
            *shared, own = client.party_shown
            own = b'"dismissal":%b,%b' % (msgspec.json.encode(why), own)
            client.link.send(PartyChanged.of(*shared, own))
        client.warn(reason)
        if held:
            client.notify(Connected())

    def count_timeout(self, key: Key, countdown: Countdown, now: float) -> None:
        """A turn of several moves, all made by one clock, counts once."""
        number, last = self.timeouts.get(key, Timeouts(0))
        if not (last and countdown.continues(last)):
            self.timeouts[key] = Timeouts(number + 1, countdown)
            if number + 1 >= IDLE_AFTER_TIMEOUTS:
                self.mark_idle(key, now)

    def mark_idle(self, key: Key, now: float) -> None:
        self.timeouts[key] = Timeouts(IDLE_AFTER_TIMEOUTS)
        self.idle_since.setdefault(key, now)

    def mark_back(self, key: Key) -> None:
        self.timeouts.pop(key, None)
        self.idle_since.pop(key, None)
        self.silent.discard(key)
        self.away.discard(key)
        self.unseen.discard(key)

    def attentive(self) -> list[Key]:
        """Who is online, answering and not idle."""
        return [key for key in self.online if key not in self.silent and key not in self.idle_since]

    def follow(self, room: RoomState, now: float) -> list[Client]:
        """Catch up with the room's people and seats. Returns those whose seat has changed."""
        people, seats = room.party.people, room.seated_people()
        for key in self.online.keys() - people.keys():
            self.remove(self.online[key])
        moved = [each for key, each in self.online.items() if each.seat != seats.get(key, 0)]
        for client in moved:
            client.seat = seats.get(client.key, 0)
        self.seated = {client.seat: client for client in self.online.values() if client.seat}

        absent = [key for key in people if key not in self.online or key in self.silent]
        self.absent_since = {key: self.absent_since.get(key, now) for key in absent}
        for client, claim in list(self.claims.items()):
            if claim.key not in self.absent_since:
                self.turn_away(client, place_in_use() if claim.key in people else place_gone())
        for gone in self.timeouts.keys() - people.keys():
            self.mark_back(gone)
        self.away.intersection_update([*absent, *self.idle_since])
        if self.awake != (len(absent) < len(people)):
            self.awake, self.awake_changed = not self.awake, now
            self.last_awake = time.time()
        return moved
