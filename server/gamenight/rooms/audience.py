"""Who is connected to a room. None of it is stored: after a restart everybody is absent."""

from typing import NamedTuple

from gamenight.kit import protocol as wire
from gamenight.kit.errors import Refused
from gamenight.kit.game import AnyGame
from gamenight.kit.messages import Message
from gamenight.kit.protocol import EVERYONE, Told
from gamenight.kit.rules import State
from gamenight.rooms import identity, messages
from gamenight.rooms.client import Client
from gamenight.rooms.ledger import Ledger


class Hold(NamedTuple):
    name: str
    until: float


class Audience:
    def __init__(self, room: str, now: float) -> None:
        self.room = room
        self.seated: dict[int, Client] = {}
        self.watchers: list[Client] = []
        self.holds: dict[Client, Hold] = {}
        self.absent_since: dict[int, float] = {}
        self.away: set[int] = set()
        """Absent for so long that the game goes on without them."""
        self.awake = False
        self.awake_changed = now
        self.seats: list[messages.SeatView] = []
        self._keys: dict[int, str] = {}

    def everyone(self) -> list[Client]:
        return [*self.seated.values(), *self.watchers]

    def broadcast(self, message: Message) -> None:
        for client in self.everyone():
            client.link.send(message)

    def tell(self, told: Told) -> None:
        for seat, message in told:
            if seat == EVERYONE:
                self.broadcast(message)
            elif client := self.seated.get(seat):
                client.link.send(message)

    def notify(self, game: AnyGame, notice: wire.Notice[State]) -> None:
        for message in game.protocol.tell(notice):
            self.broadcast(message)

    def ticket(self, client: Client) -> messages.Ticket:
        return messages.Ticket(self.room, client.seat, identity.token(self.room, client.secret))

    def remove(self, client: Client) -> None:
        if self.seated.get(client.seat) is client:
            del self.seated[client.seat]
        elif client in self.watchers:
            self.watchers.remove(client)
        self.holds.pop(client, None)
        client.room, client.seat = None, 0

    def turn_away(self, client: Client, reason: Refused) -> None:
        """Somebody who held a place is greeted anew, so that their client starts over."""
        held = client in self.holds
        self.remove(client)
        client.warn(reason)
        if held:
            client.notify(wire.Connected())

    def drop_holds(self, reason: Refused) -> None:
        for client in list(self.holds):
            self.turn_away(client, reason)

    def follow(self, ledger: Ledger, now: float) -> None:
        """Catch up with the ledger's seats, which may have been renumbered."""
        keys = {seat: person.key for seat, person in ledger.people().items()}
        seat_of = {key: seat for seat, key in keys.items()}
        for client in list(self.seated.values()):
            if client.key not in seat_of:
                self.remove(client)
        self.seated = {seat_of[client.key]: client for client in self.seated.values()}
        for seat, client in self.seated.items():
            if client.seat != seat:
                client.seat = seat
                client.link.send(messages.Seat(self.ticket(client)))

        since = {self._keys[seat]: time for seat, time in self.absent_since.items()}
        absent = [seat for seat in keys if seat not in self.seated]
        self.absent_since = {seat: since.get(keys[seat], now) for seat in absent}
        self.away.intersection_update(absent)
        self._keys = keys
        if self.awake != bool(self.seated):
            self.awake, self.awake_changed = not self.awake, now
        self.seats = [
            messages.SeatView(each.name, bool(each.bot), seat in self.seated or bool(each.bot))
            if each
            else messages.SeatView(None, False, False)
            for seat, each in ledger.seats.items()
        ]
