"""The room's chat."""

from msgspec.structs import replace

from gamenight.adapters.messages import Record
from gamenight.kit.errors import Refused
from gamenight.rooms.base import identity
from gamenight.rooms.client import Client
from gamenight.rooms.commands import hosting
from gamenight.rooms.live.context import RoomContext
from gamenight.rooms.messages import Name
from gamenight.rooms.requests import Command, Decision
from gamenight.rooms.state import facts
from gamenight.rooms.state.party import ChatLine
from gamenight.rooms.tell import effects


class ChatRequest(Record):
    text: str


class Chat(Command, tag="room:chat"):
    """Say something to the room."""

    request: ChatRequest

    def decide(self, room: RoomContext, client: Client) -> Decision:
        limit = room.services.limits.chat_length
        text = identity.clean_text(self.request.text.replace("\n", " "), "message", limit)
        if (phase := room.state.game_phase) and not phase.chat:
            raise Refused("chat_blocked", "Chat is closed for now.", "chat_closed")
        person = room.state.party.people[client.key]
        if person.muted:
            raise hosting.is_muted()
        if not (room.services.settings.testing or room.chatter.has_one(room.services.clock.now())):
            raise Refused(
                "rate_limited", "Too much is being said. Try again shortly.", "chat_limit"
            )
        line = ChatLine(client.seat or None, person.name, text)
        yield facts.Said(line)
        yield effects.PassOnChat(line)


class MuteRequest(Record):
    name: Name
    muted: bool = True


class Mute(Command, tag="room:mute"):
    """Host: keep somebody from chatting."""

    request: MuteRequest

    who = "host"

    def decide(self, room: RoomContext, client: Client) -> Decision:
        person = hosting.person_named(room, self.request.name)
        if person.muted != self.request.muted:
            yield facts.PersonChanged(replace(person, muted=self.request.muted))
