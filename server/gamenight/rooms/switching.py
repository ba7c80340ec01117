"""The decision to play another game in the same room."""

from msgspec.structs import replace

from gamenight.kit.errors import Refused
from gamenight.rooms import effects, facts, identity, requests, seating
from gamenight.rooms.context import RoomContext
from gamenight.rooms.effects import Decision
from gamenight.rooms.state import Occupant


def switch(room: RoomContext, request: requests.Switch) -> Decision:
    state, game = room.state, room.services.game(request.game)
    people = sorted(state.party.people.values(), key=lambda each: each.key != state.party.host)
    most = max(game.seats)
    if len(people) > most:
        raise Refused("room_full", f"{game.title} seats {most}; you are {len(people)}.")
    old_bots = [each.bot for each in state.occupants().values() if each.bot]
    bots = [bot if bot in game.bots else next(iter(game.bots)) for bot in old_bots]
    del bots[most - len(people) :]
    seats = min(size for size in game.seats if size >= len(people) + len(bots))
    setup = replace(state.setup, options=room.services.options(game, {}))

    # First, so that nobody hears the new game's events on the old one's namespace.
    yield effects.SendOn()
    yield facts.Switched(game.id, state.matches_begun, setup, seats, state.party.copy())
    for seat, person in enumerate(people, 1):
        team = seating.team_with_room(room)
        yield from seating.place(
            room, seat, Occupant(person.name, identity.new_id(), person.key, team=team)
        )
    yield from seating.place_bots(room, bots)
