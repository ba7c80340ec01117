"""The room's chat."""

from gamenight.kit.errors import Refused
from gamenight.rooms import requests
from gamenight.rooms.base import identity
from gamenight.rooms.live.context import RoomContext
from gamenight.rooms.state import facts
from gamenight.rooms.state.party import ChatLine
from gamenight.rooms.tell import effects
from gamenight.rooms.tell.effects import Decision


def say(room: RoomContext, request: requests.Chat) -> Decision:
    client, limit = request.client, room.services.limits.chat_length
    text = identity.clean_text(request.text.replace("\n", " "), "message", limit)
    if (phase := room.state.game_phase) and not phase.chat:
        raise Refused("chat_blocked", "Chat is closed for now.", "chat_closed")
    person = room.state.party.people[client.key]
    if person.muted:
        raise Refused("chat_blocked", "The host has muted you.", "muted")
    if not (room.services.settings.testing or room.chatter.has_one(room.services.clock.now())):
        raise Refused("rate_limited", "Too much is being said. Try again shortly.", "chat_limit")
    line = ChatLine(client.seat or None, person.name, text)
    yield facts.Said(line)
    yield effects.Say(line)
