"""A room that nobody uses: off the list, at rest, and closed."""

from msgspec.structs import replace

from gamenight.kit.errors import Refused
from gamenight.rooms.live.context import RoomContext
from gamenight.rooms.requests import Decision, Request
from gamenight.rooms.state import facts
from gamenight.rooms.tell import effects

CLOSED_BY_OPERATOR = "The server's operator has closed this room."


def if_empty(room: RoomContext) -> Decision:
    state = room.state
    invited = state.setup.by_invitation and state.phase == "waiting"
    if not (state.party.people or invited or room.presence.holds):
        yield facts.Closed()


class Abandon(Request):
    """Nobody has been online for a while, so strangers are not sent to this room."""

    def decide(self, room: RoomContext) -> Decision:
        yield facts.AccessChanged(replace(room.state.party.access, abandoned=True))


class Rest(Request):
    """A party is on a long break, and need not take up memory."""

    def decide(self, room: RoomContext) -> Decision:
        yield effects.Pack()


class Expire(Request):
    """Nobody has been online for too long, or for longest when the server is full."""

    def decide(self, room: RoomContext) -> Decision:
        yield facts.Closed()


class Close(Request):
    """The server's operator ends the room."""

    def decide(self, room: RoomContext) -> Decision:
        yield facts.Closed()
        for client in room.presence.connections():
            yield effects.Dismiss(
                client, Refused("no_such_room", CLOSED_BY_OPERATOR, "closed_by_operator")
            )
