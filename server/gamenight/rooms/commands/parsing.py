"""From a client's message to a request."""

from gamenight.adapters import protocol
from gamenight.adapters.messages import Message
from gamenight.kit.errors import Refused
from gamenight.rooms import messages, requests
from gamenight.rooms.base.identity import primary_subtag
from gamenight.rooms.client import Call
from gamenight.rooms.live.context import RoomContext

Entry = requests.Join | requests.Watch | requests.Resume
Door = Entry | protocol.Open | protocol.ListRooms | protocol.Ignore

_ROOM_EVENTS = frozenset(messages.INCOMING)


def not_seated() -> Refused:
    return Refused("not_seated", "You have no seat: join a room first.", "no_seat")


def seat_lost() -> Refused:
    return Refused("unknown_token", "That seat is no longer yours.", "seat_lost")


def door(call: Call, message: Message) -> Door | None:
    """What an event asks that needs no place in a room; None for any other."""
    client = call.client
    if type(message) not in _ROOM_EVENTS:
        own = client.game.protocol.door(message, bool(client.key))
        if isinstance(own, protocol.Enter):
            return requests.Join(
                client, own.room, own.name, own.team, own.hold, False, own.defaults
            )
        return own
    match message:
        case messages.Join(asked):
            room = None if asked.room == "" else asked.room
            return requests.Join(
                client,
                room,
                asked.name,
                asked.team,
                wants_views=True,
                bench=asked.bench,
                device=asked.device,
                language=primary_subtag(asked.language),
            )
        case messages.Watch(watched):
            return requests.Watch(client, watched.room, watched)
        case messages.Resume(resumed):
            code, _, secret = resumed.token.partition(".")
            kind = requests.LeaveAbsent if resumed.leave else requests.Resume
            wants_views, language = call.wants_views is not False, primary_subtag(resumed.language)
            return kind(client, code, secret, wants_views, resumed.bench, language)
        case messages.Ping():
            return protocol.Ignore()
    return None


def interpret(room: RoomContext, event: requests.Event) -> requests.Request:
    client, message = event.client, event.message
    if client.room != room.code:
        raise not_seated()
    if type(message) in _ROOM_EVENTS:
        return _room_request(event)
    hold = None if client.seat else room.presence.holds.get(client)
    if not (client.seat or hold):
        raise not_seated()
    action = room.state.game.protocol.interpret(message, room.scene, client.seat)
    if not isinstance(action, protocol.RoomOperation):
        return requests.Play(client, action, event.picture_checked)
    match action:
        case protocol.PickTeam(team) if hold:
            return requests.Join(client, room.code, hold.name, team)
        case protocol.PickTeam(team):
            return requests.PickTeam(client, team)
        case protocol.Quit():
            return requests.Leave(client)
        case protocol.Ready():
            return requests.Ready(client)
        case protocol.Vote(yes, move):
            return requests.Vote(client, yes, move)


def _room_request(event: requests.Event) -> requests.Request:
    client = event.client
    match event.message:
        case messages.Leave():
            return requests.Leave(client)
        case messages.Say(said):
            return requests.Chat(client, said.text)
        case messages.Rematch():
            return requests.Vote(client, yes=True)
        case messages.Decline():
            return requests.Vote(client, yes=False)
        case messages.SitOut(out):
            return (
                requests.SitOut(client, out.out, out.name) if out else requests.SitOut(client, True)
            )
        case messages.PassOver(named):
            return requests.PassOver(client, named.name)
        case messages.Back():
            return requests.Back(client)
        case messages.Next(asked):
            return requests.EndPause(client, asked.number if asked else None)
        case messages.ChooseTeam(team):
            return requests.PickTeam(client, team.team)
        case messages.Start():
            return requests.Start(client)
        case messages.Shuffle():
            return requests.Shuffle(client)
        case messages.AddBot(wanted):
            return requests.AddBot(client, wanted.bot if wanted else None)
        case messages.Kick(kicked):
            return requests.Kick(client, kicked.name or "" if kicked.seat is None else kicked.seat)
        case messages.Allow(named):
            return requests.Allow(client, named.name)
        case messages.Lock(lock):
            return requests.Lock(client, lock.locked)
        case messages.Mute(mute):
            return requests.Mute(client, mute.name, mute.muted)
        case messages.HandOver(named):
            return requests.HandOver(client, named.name)
        case messages.Switch(chosen):
            return requests.Switch(client, chosen.game, chosen.seats, chosen.options)
    raise AssertionError("a door's event is never queued as one from inside")
