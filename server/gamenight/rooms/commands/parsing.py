"""From a client's message to a request."""

from gamenight.adapters import protocol
from gamenight.adapters.messages import Catalog, Message, event_name
from gamenight.kit.errors import Refused
from gamenight.rooms import requests
from gamenight.rooms.client import Call

# Importing a module declares its commands.
from gamenight.rooms.commands import (  # noqa: F401
    absence,
    chat,
    claiming,
    hiding,
    hosting,
    stopping,
    switching,
    voting,
)
from gamenight.rooms.commands.entering import Door, Entry, Joining
from gamenight.rooms.commands.playing import Play
from gamenight.rooms.commands.teams import ChooseTeam
from gamenight.rooms.live.context import RoomContext
from gamenight.rooms.requests import Command, Event, Request, Sent

_ORDER = (
    *("join", "resume", "claim", "watch", "leave", "chat", "rename", "rematch", "decline"),
    *("sit_out", "pass_over", "back", "ping", "team", "aim", "next", "hide", "start", "pause"),
    *("end", "shuffle", "add_bot", "switch", "approve", "kick", "allow", "lock", "mute", "host"),
)
"""Of the commands in the manual. One that is not named here comes last."""


def incoming() -> list[type[Command]]:
    """The commands that every game's namespace takes."""
    places = {f"room:{name}": place for place, name in enumerate(_ORDER)}
    events = (kind for kind in requests.COMMANDS if kind.on_the_wire and kind is not Door)
    return sorted(events, key=lambda kind: places.get(event_name(kind), len(places)))


def not_seated() -> Refused:
    return Refused("not_seated", "You have no seat: join a room first.", "no_seat")


Outside = Entry | protocol.Open | protocol.ListRooms


def door(call: Call, message: Message) -> Outside | None:
    """What an event asks that needs no place in a room; None for any other."""
    client = call.client
    if isinstance(message, Door):
        return message.entry(client, call.wants_views is not False)
    if isinstance(message, Command):
        return None
    own = client.game.protocol.door(message, bool(client.key))
    if isinstance(own, protocol.Enter):
        return Joining(client, own.room, own.name, own.team, own.hold, False, own.defaults)
    return own


def interpret(room: RoomContext, event: Event) -> Request:
    client, message = event.client, event.message
    if client.room != room.code:
        raise not_seated()
    if isinstance(message, Command):
        return Sent(client, message)
    hold = None if client.seat else room.presence.holds.get(client)
    if not (client.seat or hold):
        raise not_seated()
    action = room.state.game.protocol.interpret(message, room.info, client.seat)
    if not isinstance(action, protocol.RoomOperation):
        if hold:
            raise not_seated()
        return Play(client, action, event.sent_at, event.picture_checked)
    command = Catalog(requests.COMMANDS).parse([action.command, *action.arguments])
    assert isinstance(command, Command)
    if hold and isinstance(command, ChooseTeam):
        return Joining(client, room.code, hold.name, command.request.team)
    return Sent(client, command, action.first_move)
