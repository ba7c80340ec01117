"""What is left of a room that an earlier release's switch moved to a new code."""

from gamenight.rooms.base import identity
from gamenight.rooms.client import Caller
from gamenight.rooms.commands.closing import Expire
from gamenight.rooms.commands.entering import Resuming, seat_lost
from gamenight.rooms.messages import Moved
from gamenight.rooms.requests import Request
from gamenight.rooms.room import Room
from gamenight.rooms.time.deadlines import Deadline


class Signpost(Room):
    """Nobody can find it by its code. It sends its people's tokens on, until it expires."""

    def card(self) -> None:
        return None

    def next_deadline(self) -> Deadline:
        return self.presence.awake_changed + self.services.limits.empty_room_seconds, Expire()

    def submit(self, request: Request, caller: Caller | None = None) -> None:
        if not (isinstance(request, Resuming) and caller and self.state.moved_to):
            super().submit(request, caller)
        elif identity.key_of(request.secret) in self.state.party.people:
            refusal = request.moved_on(*self.state.moved_to)
            request.client.link.send(Moved(refusal.destination))
            caller.refuse(refusal)
        else:
            caller.refuse(seat_lost())
