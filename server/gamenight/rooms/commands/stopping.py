"""The host stops a match: for a while, or for good."""

from gamenight.adapters.messages import Record
from gamenight.kit.rules import Stopped
from gamenight.rooms.client import Client
from gamenight.rooms.live.context import RoomContext
from gamenight.rooms.requests import Command, Decision, Request
from gamenight.rooms.state import facts
from gamenight.rooms.tell import effects


class PauseRequest(Record):
    paused: bool = True


class Pause(Command, tag="room:pause"):
    """Host: stop the clocks and bots, or let them go on. Meanwhile a move is refused, unless it
    comes from a published client, which cannot be told."""

    request: PauseRequest | None = None

    who = "host"
    phases = {"playing"}

    def decide(self, room: RoomContext, client: Client) -> Decision:
        return _set_paused(room, (self.request or PauseRequest()).paused)


class LiftPause(Request):
    """The host has left, and the new one's client knows of no pause."""

    phases = {"playing"}

    def decide(self, room: RoomContext) -> Decision:
        return _set_paused(room, False)


def _set_paused(room: RoomContext, paused: bool) -> Decision:
    if paused != room.state.paused:
        yield facts.Paused(paused)
        yield effects.RestartAbsences()


class End(Command, tag="room:end"):
    """Host: end the match. It has no winners, and counts for nobody."""

    who = "host"
    phases = {"playing"}

    def decide(self, room: RoomContext, client: Client) -> Decision:
        yield facts.EndedEarly("ended")
        yield Stopped([])
