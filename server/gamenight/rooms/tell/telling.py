"""After the commit: connections take their places, and everybody hears what has happened.

Telling changes only who is connected to this room, and what they have been shown.
"""

import msgspec

from gamenight.adapters.protocol import Notice, PlaceHeld, RosterChanged
from gamenight.kit.errors import Refused
from gamenight.kit.rules import State
from gamenight.rooms import messages, requests
from gamenight.rooms.base import identity
from gamenight.rooms.client import Client
from gamenight.rooms.live.context import RoomContext
from gamenight.rooms.live.presence import Claim, Hold
from gamenight.rooms.state.facts import MovedItself
from gamenight.rooms.tell import crowd, effects
from gamenight.rooms.tell.effects import Outcome
from gamenight.rooms.tell.party_view import people_views, send_party, wants_party
from gamenight.rooms.tell.secrecy import let_in, secret_phase
from gamenight.rooms.tell.sights import Sights
from gamenight.rooms.tell.views import seat_views, send_views


def tell(room: RoomContext, outcome: Outcome) -> None:
    state, presence, info = room.state, room.presence, room.info
    for effect in outcome.effects:
        _carry_out(room, effect, outcome)
    if outcome.restates and state.game.follows_people:
        presence.away -= state.seated_people().keys()  # new rules have yet to hear who is away
    if outcome.people_changed:
        follow_state(room)
    if outcome.effects and effects.ShowRoster() in outcome.effects:
        _notify_room(room, RosterChanged(info))
    if outcome.moves:
        presence.tell(state.game.protocol.announce(info, outcome.moves))
    if outcome.changes_views or (outcome.people_changed and room.services.journal.owns_rooms()):
        _show_change(room, outcome)
    elif not outcome.is_aside:
        send_party(room, presence.audience)
    if sender := outcome.sender:
        room.services.backlog.flush(sender)  # an ack follows what it has caused


def _show_change(room: RoomContext, outcome: Outcome) -> None:
    presence = room.presence
    if outcome.people_changed or not outcome.moves or room.party_owed:
        send_party(room, outcome.first_of(presence.audience))
        room.party_owed = outcome.in_a_crowd
    if not presence.viewers:
        return
    viewers, sights = outcome.first_of(presence.viewers), outcome.sights or Sights(room)
    if secret_phase(room):
        viewers = _in_on_it(room, outcome, viewers, sights)
    send_views(room, viewers, sights)
    if len(viewers) == len(presence.viewers):
        room.views_owed_at = None
    elif outcome.in_a_crowd and room.views_owed_at is None:
        room.views_owed_at = crowd.shown_at(room)


def _in_on_it(
    room: RoomContext, outcome: Outcome, viewers: list[Client], sights: Sights
) -> list[Client]:
    """A view that arrives as somebody taps their phone would give them away. So a move in a secret
    phase is shown only to its sender, and to those whose view it changes."""
    sender, phase = outcome.sender, secret_phase(room)
    moved = any(isinstance(fact, MovedItself) for fact in outcome.facts)
    changed = {each for each in viewers if each.secret_view != (phase, sights.of(each))}
    if sender and moved:
        let_in(room, sender)
    if outcome.people_changed:
        return viewers
    for client in changed if outcome.moves else ():
        let_in(room, client)
    return [each for each in viewers if each is sender or each in changed]


def follow_state(room: RoomContext) -> None:
    now = room.services.clock.now()
    for client in room.presence.follow(room.state, now):
        client.link.send(messages.SeatGiven(_ticket(room, client)))
    room.host_seat = room.state.seat_of(room.state.party.host) or None
    room.seat_views, room.people_views = seat_views(room), people_views(room)
    _watch_for_silence(room)


def _watch_for_silence(room: RoomContext) -> None:
    """Only where somebody would notice: it costs a ping every few seconds."""
    if room.state.game.follows_people or room.presence.viewers:
        for client in room.presence.online.values():
            if not client.watched:
                client.watched = True
                client.link.watch_closely()


def _carry_out(room: RoomContext, effect: requests.Effect, outcome: Outcome) -> None:
    presence, now = room.presence, room.services.clock.now()
    match effect:
        case effects.Admit(client, by_approval=True) if client not in presence.claims:
            pass  # it has entered another room while the approval was being stored
        case effects.Admit():
            _admit(room, effect, outcome)
        case effects.AdmitWatcher(client, asked):
            _enter(room, client, wants_views=True)
            client.watching = asked
            presence.add_watcher(client, bool(room.state.party.access.removed))
            _watch_for_silence(room)
            _show_chat(room, client)
            send_party(room, [client])
            send_views(room, [client], Sights(room))
            outcome.reply["room"] = room.code
        case effects.HoldPlace(client, name):
            _enter(room, client, wants_views=False)
            until = now + room.services.limits.name_hold_seconds
            presence.holds[client] = Hold(name, until)
            client.notify(PlaceHeld())
        case effects.AdmitClaimant(client, key, asked):
            _enter(room, client, wants_views=False)
            client.claiming = asked
            presence.claims[client] = Claim(key, now + room.services.limits.claim_seconds)
            outcome.reply["room"] = room.code
        case effects.TellOfClaim(name):
            for client in presence.audience:
                if wants_party(room, client):
                    client.link.send(messages.Claimed(messages.Named(name)))
        case effects.RestartAbsences():
            presence.resumed_at = now
        case effects.Dismiss(client, reason) if client.room == room.code:
            outcome.people_changed |= bool(client.key)
            presence.turn_away(client, reason) if reason else presence.remove(client)
        case effects.ReleaseHolds(reason):
            for client in list(presence.holds):
                presence.turn_away(client, reason)
        case effects.MoveToNewGame():
            _move_to_new_game(room, outcome)
        case effects.MarkAway(key):
            presence.away.add(key)
        case effects.MarkSilent(key):
            presence.silent.add(key)
            outcome.people_changed = True
        case effects.MarkIdle(key):
            presence.mark_idle(key, now)
        case effects.CountTimeout(key, countdown):
            presence.count_timeout(key, countdown, now)
        case effects.MarkBack(key):
            outcome.people_changed |= key in presence.silent
            room.party_owed |= key in presence.away
            presence.mark_back(key)
        case effects.NoteAim(client, match, number):
            client.next_aim = match, number
        case effects.PassOnChat(line):
            room.chatter.take(now)
            for client in presence.audience:
                if presence.hears_chat(client, room.state.party.access):
                    client.link.send(messages.ChatHeard(line))
        case effects.Notify(notice, client):
            client.notify(notice) if client else _notify_room(room, notice)
        case effects.ShowViews():
            outcome.people_changed = True
        case effects.ShowOwedViews():
            if room.party_owed:
                send_party(room, presence.audience)
            room.views_owed_at, room.party_owed = None, False
            send_views(room, presence.viewers, outcome.sights or Sights(room))
        case effects.ShowPosition(client) if client.room == room.code:
            _show_position(room, client, outcome)


def _enter(room: RoomContext, client: Client, wants_views: bool) -> None:
    if client.room == room.code:
        room.presence.remove(client)
    client.room, client.room_info, client.wants_views = room.code, room.info, wants_views
    client.party_shown, client.secret_view = (), None
    room.services.backlog.discard(client)


def _admit(room: RoomContext, effect: effects.Admit, outcome: Outcome) -> None:
    client, key, presence = effect.client, identity.key_of(effect.secret), room.presence
    older = presence.online.get(key)
    if older and older is not client:
        presence.turn_away(
            older, Refused("replaced", "A newer connection has taken your place.", "taken_over")
        )
    _enter(room, client, effect.wants_views)
    client.secret, client.key, client.seat = effect.secret, key, room.state.seat_of(key)
    presence.add(client)
    ticket = _ticket(room, client)
    client.link.send(messages.SeatGiven(ticket))
    outcome.people_changed = True
    # The answer to an approval goes to somebody else, who must not get the token.
    reply = {} if effect.by_approval else outcome.reply
    reply.update(msgspec.structs.asdict(ticket))
    if wants_party(room, client):
        _show_chat(room, client)
        if room.state.match and client.seat in room.state.match.last_moves:
            reply["last_move"] = room.state.match.last_moves[client.seat]


def _show_chat(room: RoomContext, client: Client) -> None:
    if room.state.chat and room.presence.hears_chat(client, room.state.party.access):
        client.link.send(messages.ChatSoFar(room.state.chat))


def _ticket(room: RoomContext, client: Client) -> messages.Ticket:
    return messages.Ticket(room.code, client.seat or None, identity.token(room.code, client.secret))


def _move_to_new_game(room: RoomContext, outcome: Outcome) -> None:
    game = room.state.game.id
    for client in room.presence.connections():
        token = identity.token(room.code, client.secret) if client.key else None
        client.link.send(messages.Moved(messages.Destination(room.code, game, token)))
        room.presence.remove(client)
    outcome.reply.update(room=room.code, game=game)


def _notify_room(room: RoomContext, notice: Notice[State]) -> None:
    for message in room.state.game.protocol.tell(notice):
        room.presence.broadcast(message)


def _show_position(room: RoomContext, client: Client, outcome: Outcome) -> None:
    protocol, info = room.state.game.protocol, room.info
    if info.state is None:
        client.notify(RosterChanged(info))
        return
    # What this very outcome announces to the seat would otherwise reach it twice.
    told = protocol.announce(info, outcome.moves) if outcome.moves else ()
    coming = [message for seat, message in told if seat == client.seat]
    for message in protocol.position(info, client.seat):
        if message not in coming:
            client.link.send(message)
