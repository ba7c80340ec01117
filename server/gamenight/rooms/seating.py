"""Jobs that put people into a room and take them out of it."""

import msgspec

from gamenight.kit import protocol as wire
from gamenight.kit.errors import Refused, quoted
from gamenight.kit.game import AnyGame
from gamenight.kit.rules import Leave, Presence
from gamenight.rooms import identity, ledger, matches, messages
from gamenight.rooms.audience import Hold
from gamenight.rooms.client import Client
from gamenight.rooms.ledger import Occupant
from gamenight.rooms.room import Room
from gamenight.rooms.views import view_for


def names_in(room: Room, besides: Client | None = None) -> list[str]:
    held = [hold.name for client, hold in room.audience.holds.items() if client is not besides]
    return [*held, *(each.name for each in room.ledger.occupants().values())]


def check_place(room: Room, client: Client | None, name: str | None = None) -> None:
    if room.ledger.moved_to:
        raise Refused("no_such_room", "That group has moved to another game.")
    if room.ledger.phase == "playing":
        raise Refused("room_full", f"The match in room {room.code} has started.")
    if len(names_in(room, besides=client)) >= len(room.ledger.seats):
        raise Refused("room_full", f"Room {room.code} is full.")
    if name and identity.is_taken(name, names_in(room, besides=client)):
        raise Refused("name_taken", f"Somebody in this room is already called {name}.")


def hold(room: Room, client: Client, name: str) -> None:
    check_place(room, client, name)

    def keep_place() -> None:
        _enter(room, client, wants_views=False)
        until = room.house.clock.now() + room.house.limits.name_hold_seconds
        room.audience.holds[client] = Hold(name, until)
        client.notify(wire.PlaceHeld())

    room.step.then.append(keep_place)


def sit(room: Room, client: Client, name: str | None, team: str | None, wants_views: bool) -> None:
    check_place(room, client, name)
    given_team, seat = _team_with_room(room, team), room.ledger.free_seats()[0]
    name = name or identity.numbered("Player", seat, names_in(room))
    secret = identity.new_id()
    occupant = Occupant(name, client.id, identity.key_of(secret), team=given_team)
    place(room, seat, occupant)
    if room.ledger.phase == "over" and not wants_views:
        # Nothing will ask this client about a rematch, and the others would wait for it.
        room.record(ledger.Voted(seat, yes=True))

    def welcome() -> None:
        _take_seat(room, client, secret, wants_views)
        client.notify(wire.Seated(team if team != given_team else None))

    room.step.then.append(welcome)
    matches.start_if_due(room)


def place(room: Room, seat: int, occupant: Occupant) -> None:
    joined = 1 + max((each.joined for each in room.ledger.occupants().values()), default=0)
    room.record(ledger.Seated(seat, msgspec.structs.replace(occupant, joined=joined)))
    if room.ledger.host is None and occupant.person:
        room.record(ledger.HostChanged(seat))
    room.step.roster_changed = True


def _open_teams(room: Room) -> list[str]:
    """Teams with a place left, the emptiest first."""
    teams = [each.team for each in room.ledger.occupants().values()]
    size = len(room.ledger.seats) // len(room.game.teams)
    return sorted((team for team in room.game.teams if teams.count(team) < size), key=teams.count)


def _team_with_room(room: Room, wanted: str | None) -> str | None:
    if wanted is not None and wanted not in room.game.teams:
        raise Refused("bad_request", f"{room.game.title} has no team {quoted(wanted)}.")
    if not room.game.teams:
        return None
    teams = _open_teams(room)
    return wanted if wanted in teams else teams[0]


def change_team(room: Room, seat: int, team: str) -> None:
    if room.ledger.phase != "waiting":
        raise Refused("illegal_move", "Teams can change only before the start.")
    if team != room.ledger.occupant(seat).team:
        if team not in _open_teams(room):
            raise Refused("room_full", f"Team {team} is full.")
        room.record(ledger.TeamChosen(seat, team))
        room.step.roster_changed = True


def check_bot(game: AnyGame, bot: str) -> None:
    if bot not in game.bots:
        offer = ", ".join(game.bots) or "none"
        raise Refused("bad_request", f"There is no bot {quoted(bot)}; this game has: {offer}.")


def add_bot(room: Room, bot: str | None, seat: int = 0) -> None:
    bot = next(iter(room.game.bots), "random") if bot is None else bot
    check_bot(room.game, bot)
    check_place(room, None)
    name = identity.numbered(f"{bot.title()} bot", 1, names_in(room))
    place(room, seat or room.ledger.free_seats()[-1], Occupant(name, identity.new_id(), bot=bot))


def resume(room: Room, client: Client, secret: str) -> None:
    book, protocol = room.ledger, room.game.protocol
    seat = book.seat_of(identity.key_of(secret))
    may_return = room.game.presence and not room.game.leave and book.phase == "playing"
    if not seat or (book.occupant(seat).left and not may_return):
        raise Refused("unknown_token", "That seat is no longer yours.")
    if book.moved_to:
        client.link.send(destination(book.moved_to, secret))
        raise Refused("unknown_token", "The group has moved to another game.")
    if client.room is room and client.seat not in (0, seat):
        raise Refused("already_seated", f"You already have seat {client.seat} in this room.")

    before, step = book.occupant(seat), room.step
    if before.left or (
        before.id != client.id and protocol.tell(wire.IdChanged(before.id, client.id))
    ):
        room.record(ledger.Returned(seat, client.id))
    if book.phase == "playing" and room.game.presence:
        matches.play(room, seat, Presence(here=True))
    step.people_changed, step.roster_changed = True, before.left

    def welcome_back() -> None:
        older = room.audience.seated.get(seat)
        if older and older is not client:
            room.audience.remove(older)
            older.warn(Refused("replaced", "This seat was taken over by a newer connection."))
        _take_seat(room, client, secret, not step.call or step.call.wants_views is not False)
        if before.id != client.id:
            room.audience.notify(room.game, wire.IdChanged(before.id, client.id))
        if book.state:
            # What this very step announces to the seat would otherwise reach it twice.
            told = protocol.announce(room.scene, step.moves) if step.moves else ()
            coming = [message for to, message in told if to == seat]
            position = [each for each in protocol.position(room.scene, seat) if each not in coming]
        else:
            position = list(protocol.tell(wire.RosterChanged(room.scene)))
        for message in position:
            client.link.send(message)

    step.then.append(welcome_back)


def destination(moved_to: tuple[str, str], secret: str | None) -> messages.Moved:
    code, game = moved_to
    return messages.Moved(messages.Destination(code, game, secret and identity.token(code, secret)))


def watch(room: Room, client: Client) -> None:
    if room.ledger.moved_to:
        raise Refused("no_such_room", "That group has moved to another game.")
    limit = room.house.limits.spectators
    if len(room.audience.watchers) >= limit and client not in room.audience.watchers:
        raise Refused("room_full", f"Room {room.code} has its {limit} spectators.")

    def admit() -> None:
        _enter(room, client, wants_views=True)
        room.audience.watchers.append(client)
        client.link.send(view_for(room, 0, room.clock.left(room.house.clock.now())))

    room.step.reply["room"] = room.code
    room.step.then.append(admit)


def _take_seat(room: Room, client: Client, secret: str, wants_views: bool) -> None:
    _enter(room, client, wants_views)
    client.secret, client.key = secret, identity.key_of(secret)
    client.seat = room.ledger.seat_of(client.key)
    room.audience.seated[client.seat] = client
    ticket = room.audience.ticket(client)
    client.link.send(messages.Seat(ticket))
    room.step.reply.update(msgspec.structs.asdict(ticket))


def _enter(room: Room, client: Client, wants_views: bool) -> None:
    """Entering a room leaves the last one, but only once the entry has succeeded."""
    if client.room is room:
        room.audience.remove(client)
    step_out(client)
    client.room, client.wants_views = room, wants_views


def step_out(client: Client) -> None:
    """Leave the present room, if any, from outside its queue."""
    room, key = client.room, client.key if client.seat else None
    if room:
        room.audience.remove(client)
        room.submit(lambda: _leave_by_key(room, key))


def _leave_by_key(room: Room, key: str | None) -> None:
    seat = room.ledger.seat_of(key) if key else 0
    if seat in room.ledger.people() and seat not in room.audience.seated:
        vacate(room, seat)
    else:
        close_if_deserted(room)


def leave(room: Room, client: Client) -> None:
    if client.seat:
        vacate(room, client.seat)
    else:
        close_if_deserted(room, besides=client)
    room.step.then.append(lambda: room.audience.remove(client))


def vacate(room: Room, seat: int) -> None:
    book, game = room.ledger, room.game
    playing = book.phase == "playing"
    stand_in = next(iter(game.bots)) if playing and not (game.leave or game.presence) else None
    room.record(ledger.Left(seat, stand_in))
    room.step.roster_changed = not stand_in
    if playing and not stand_in:
        matches.play(room, seat, Leave())
    if book.host == seat:
        pass_host(room)
    close_if_deserted(room)
    if not room.step.closes_room:
        matches.start_if_due(room)


def pass_host(room: Room) -> None:
    people = room.ledger.people()
    online_first = sorted(people, key=lambda s: (s not in room.audience.seated, people[s].joined))
    room.record(ledger.HostChanged(next(iter(online_first), None)))


def close_if_deserted(room: Room, besides: Client | None = None) -> None:
    book = room.ledger
    invited = book.setup.by_invitation and book.phase == "waiting"
    if not (book.people() or invited or set(room.audience.holds) - {besides}):
        room.record(ledger.Closed())


def drop(room: Room, client: Client) -> None:
    """The connection is gone. This records nothing, so it holds even while commits fail."""
    seat = client.seat
    gives_up_seat = seat and room.ledger.phase == "waiting" and not client.wants_views
    room.step.people_changed = bool(seat)
    room.step.then.append(lambda: room.audience.remove(client))
    if gives_up_seat or not seat:
        room.submit(lambda: _leave_by_key(room, client.key if seat else None), first=True)
    elif room.ledger.votes:
        room.submit(lambda: matches.start_if_due(room), first=True)
