"""The room's chat."""

from gamenight.kit.errors import Refused
from gamenight.rooms import effects, facts, identity, requests
from gamenight.rooms.context import RoomContext
from gamenight.rooms.effects import Decision
from gamenight.rooms.party import ChatLine


def say(room: RoomContext, request: requests.Chat) -> Decision:
    client, match, limit = request.client, room.state.match, room.services.limits.chat_length
    text = identity.clean_text(request.text.replace("\n", " "), "message", limit)
    if match and not match.state.chat_is_open():
        raise Refused("chat_blocked", "Chat is closed until the match is over.", "chat_closed")
    person = room.state.party.people[client.key]
    if person.muted:
        raise Refused("chat_blocked", "The host has muted you.", "muted")
    if not (room.services.settings.testing or room.chatter.has_one(room.services.clock.now())):
        raise Refused("rate_limited", "Too much is being said. Try again shortly.", "chat_limit")
    line = ChatLine(client.seat or None, person.name, text)
    yield facts.Said(line)
    yield effects.Say(line)
