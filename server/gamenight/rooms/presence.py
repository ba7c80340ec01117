"""Who is connected to a room. None of it is stored: after a restart everybody is absent."""

from typing import NamedTuple

from gamenight.kit.errors import Refused
from gamenight.kit.messages import Message
from gamenight.kit.protocol import EVERYONE, Connected, Told
from gamenight.kit.rules import Seat
from gamenight.rooms.client import Client
from gamenight.rooms.state import Key, RoomState


class Hold(NamedTuple):
    """A name and a place, kept until a team is chosen."""

    name: str
    until: float


class Presence:
    def __init__(self, now: float) -> None:
        self.online: dict[Key, Client] = {}
        self.seated: dict[Seat, Client] = {}
        """Those of `online` who have a seat."""
        self.watchers: list[Client] = []
        self.holds: dict[Client, Hold] = {}
        self.absent_since: dict[Key, float] = {}
        self.away: set[Key] = set()
        """Absent for so long that the room goes on without them."""
        self.awake = False
        """Somebody is online. Otherwise clocks and bots stand still."""
        self.awake_changed = now

    def audience(self) -> list[Client]:
        """Those who hear what happens."""
        return [*self.online.values(), *self.watchers]

    def connections(self) -> list[Client]:
        return [*self.audience(), *self.holds]

    def broadcast(self, message: Message) -> None:
        for client in self.audience():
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
            self.seated.pop(client.seat, None)
        elif client in self.watchers:
            self.watchers.remove(client)
        self.holds.pop(client, None)
        client.room, client.scene, client.key, client.seat = None, None, "", 0

    def turn_away(self, client: Client, reason: Refused) -> None:
        """Somebody who held a place is greeted anew, so that their client starts over."""
        held = client in self.holds
        self.remove(client)
        client.warn(reason)
        if held:
            client.notify(Connected())

    def follow(self, room: RoomState, now: float) -> list[Client]:
        """Catch up with the room's people and seats. Returns those whose seat has changed."""
        people, seats = room.party.people, room.seated_people()
        for key in self.online.keys() - people.keys():
            self.remove(self.online[key])
        moved = [each for key, each in self.online.items() if each.seat != seats.get(key, 0)]
        for client in moved:
            client.seat = seats.get(client.key, 0)
        self.seated = {client.seat: client for client in self.online.values() if client.seat}

        absent = [key for key in people if key not in self.online]
        self.absent_since = {key: self.absent_since.get(key, now) for key in absent}
        self.away.intersection_update(absent)
        if self.awake != bool(self.online):
            self.awake, self.awake_changed = not self.awake, now
        return moved
