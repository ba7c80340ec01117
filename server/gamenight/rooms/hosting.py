"""Jobs that only a room's host may ask for."""

from msgspec.structs import replace

from gamenight.kit.errors import Refused, quoted
from gamenight.kit.messages import Message
from gamenight.rooms import identity, matches, messages, seating
from gamenight.rooms.client import Client
from gamenight.rooms.directory import Directory, Plan
from gamenight.rooms.ledger import Switched
from gamenight.rooms.room import Room


def command(directory: Directory, room: Room, client: Client, message: Message) -> None:
    if client.seat != room.ledger.host:
        raise Refused("not_host", "Only the host can do that.")
    if room.ledger.phase == "playing":
        raise Refused("illegal_move", "The host cannot do that during a match.")
    match message:
        case messages.Start():
            matches.start(room)
        case messages.AddBot(request):
            seating.add_bot(room, request.bot if request else None)
            matches.start_if_due(room)
        case messages.Kick(request):
            kick(room, request.seat)
        case messages.Switch(request):
            switch(directory, room, client, request.game)


def kick(room: Room, seat: int) -> None:
    if seat not in room.ledger.occupants():
        raise Refused("bad_request", f"Nobody is in seat {quoted(seat)}.")
    if seat == room.ledger.host:
        raise Refused("bad_request", "The host leaves with room:leave.")
    seating.vacate(room, seat)
    if client := room.audience.seated.get(seat):
        kicked = Refused("kicked", "The host has removed you from the room.")
        room.step.then.append(lambda: client.warn(kicked))


def switch(directory: Directory, room: Room, host: Client, game_id: str) -> None:
    game, ledger = directory.game(game_id), room.ledger
    people = sorted(ledger.people().values(), key=lambda person: person.key != host.key)
    if len(people) > max(game.seats):
        raise Refused("room_full", f"{game.title} seats {max(game.seats)}; you are {len(people)}.")
    usual = next(iter(game.bots), None)
    wanted = [o.bot if o.bot in game.bots else usual for o in ledger.occupants().values() if o.bot]
    bots = [bot for bot in wanted if bot][: max(game.seats) - len(people)]
    seats = min(size for size in game.seats if size >= len(people) + len(bots))

    def seat_everyone(new: Room) -> None:
        for seat, person in enumerate(people, 1):
            team = game.teams[(seat - 1) % len(game.teams)] if game.teams else None
            seating.place(
                new, seat, replace(person, id=identity.new_id(), team=team, dealt_in=False)
            )
        matches.start_if_due(new)

    # Both rooms write in this turn of the loop, so the journal commits both or neither.
    new = directory.open(
        Plan(game.id, seats, ledger.setup.private, bots), host.address, seat_everyone
    )
    room.record(Switched(new.code, game.id))

    def send_on() -> None:
        for client in [*room.audience.everyone(), *room.audience.holds]:
            secret = client.secret if client.seat else None
            client.link.send(seating.destination((new.code, game.id), secret))
            room.audience.remove(client)

    room.step.then.append(send_on)
    room.step.reply.update(room=new.code, game=game.id)
