"""Decisions about seats: taking one, bots, teams, and giving one up."""

from collections.abc import Sequence

from msgspec.structs import replace

from gamenight.kit.errors import Refused, quoted
from gamenight.kit.rules import Leave, Seat
from gamenight.rooms import effects, facts, identity, moves, requests
from gamenight.rooms.client import Client
from gamenight.rooms.context import RoomContext
from gamenight.rooms.effects import Decision
from gamenight.rooms.services import check_bot
from gamenight.rooms.state import Occupant


def names_in(room: RoomContext, besides: Client | None = None) -> list[str]:
    held = [hold.name for client, hold in room.presence.holds.items() if client is not besides]
    return [*held, *(each.name for each in room.state.occupants().values())]


def check_place(room: RoomContext, client: Client | None, name: str | None = None) -> None:
    if room.state.phase == "playing":
        raise Refused("room_full", f"The match in room {room.code} has started.")
    if len(names_in(room, besides=client)) >= len(room.state.seats):
        raise Refused("room_full", f"Room {room.code} is full.")
    if name and identity.is_taken(name, names_in(room, besides=client)):
        raise Refused("name_taken", f"Somebody in this room is already called {name}.")


def place(room: RoomContext, seat: Seat, occupant: Occupant) -> Decision:
    joined = 1 + max((each.joined for each in room.state.occupants().values()), default=0)
    yield facts.Seated(seat, replace(occupant, joined=joined))
    yield effects.ShowRoster()


def _open_teams(room: RoomContext) -> list[str]:
    """Teams with a place left, the emptiest first."""
    state = room.state
    teams = [each.team for each in state.occupants().values()]
    size = len(state.seats) // len(state.game.teams)
    return sorted((team for team in state.game.teams if teams.count(team) < size), key=teams.count)


def team_with_room(room: RoomContext, wanted: str | None = None) -> str | None:
    game = room.state.game
    if wanted is not None and wanted not in game.teams:
        raise Refused("bad_request", f"{game.title} has no team {quoted(wanted)}.")
    if not game.teams:
        return None
    teams = _open_teams(room)
    return wanted if wanted in teams else teams[0]


def pick_team(room: RoomContext, request: requests.PickTeam) -> Decision:
    seat, team = request.client.seat, request.team
    if team != room.state.occupant(seat).team:
        if team not in _open_teams(room):
            raise Refused("room_full", f"Team {team} is full.")
        yield facts.TeamChosen(seat, team)
        yield effects.ShowRoster()


def add_bot(room: RoomContext, request: requests.AddBot) -> Decision:
    game = room.state.game
    bot = next(iter(game.bots)) if request.bot is None else request.bot
    check_bot(game, bot)
    check_place(room, None)
    return place_bot(room, room.state.free_seats()[-1], bot)


def place_bot(room: RoomContext, seat: Seat, bot: str) -> Decision:
    name = identity.numbered(f"{bot.title()} bot", 1, names_in(room))
    return place(room, seat, Occupant(name, identity.new_id(), bot=bot))


def place_bots(room: RoomContext, bots: Sequence[str]) -> Decision:
    """In the last seats."""
    for seat, bot in enumerate(bots, len(room.state.seats) - len(bots) + 1):
        yield from place_bot(room, seat, bot)


def leave(room: RoomContext, request: requests.Leave) -> Decision:
    client = request.client
    if client.seat:
        yield from vacate(room, client.seat)
    yield effects.Dismiss(client)
    if client in room.presence.holds:
        yield effects.Next(requests.Review())


def kick(room: RoomContext, request: requests.Kick) -> Decision:
    seat = request.seat
    if seat not in room.state.occupants():
        raise Refused("bad_request", f"Nobody is in seat {quoted(seat)}.")
    if seat == request.client.seat:
        raise Refused("bad_request", "The host leaves with room:leave.")
    yield from vacate(room, seat)
    if client := room.presence.seated.get(seat):
        yield effects.Dismiss(client, Refused("kicked", "The host has removed you from the room."))


def give_up_place(room: RoomContext, request: requests.GiveUpPlace) -> Decision:
    if request.key in room.state.party.people and request.key not in room.presence.online:
        yield from vacate(room, room.state.seat_of(request.key))


def vacate(room: RoomContext, seat: Seat) -> Decision:
    game, playing = room.state.game, room.state.phase == "playing"
    if playing and not (game.leave or game.presence):
        yield facts.Left(seat, stand_in=next(iter(game.bots)))
        return
    yield facts.Left(seat)
    yield effects.ShowRoster()
    if playing:
        yield from moves.act(room, seat, Leave())
