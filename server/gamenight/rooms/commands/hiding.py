"""Taking what a player has written or drawn off every screen."""

from gamenight.adapters.messages import Record
from gamenight.kit.blanks import Picture
from gamenight.kit.errors import Refused
from gamenight.kit.hiding import Hidden, works_in
from gamenight.rooms.client import Client
from gamenight.rooms.live.context import RoomContext
from gamenight.rooms.requests import Command, Decision
from gamenight.rooms.tell import effects


class HideRequest(Record):
    text: str = ""
    picture: str = ""


class Hide(Command, tag="room:hide"):
    """Host: hide a player's `text`, or the `picture` with that URL, from everybody and in the
    replay. It cannot be undone. The table marks what can be hidden as `made`."""

    request: HideRequest

    who = "host"
    phases = {"playing", "over"}

    def decide(self, room: RoomContext, client: Client) -> Decision:
        assert room.state.match
        rules, fact = room.state.match.state, Hidden(self.request.text, self.request.picture)
        if bool(fact.text) == bool(fact.picture):
            raise Refused("bad_request", "Name either a text or a picture.")
        if room.state.game.layout is None or fact.work not in works_in(rules):
            message = "Nobody has written or drawn that in this match."
            raise Refused("illegal_move", message, "nothing_to_hide")
        if not rules.is_hidden(fact.work):
            yield fact
            if fact.picture:
                yield effects.ErasePicture(Picture(fact.picture).id)
