"""Decisions about teams. They differ in size by one at most."""

from collections import Counter
from collections.abc import Mapping
from math import ceil

from msgspec.structs import replace

from gamenight.engine.game import AnyGame
from gamenight.kit.errors import Refused, quoted
from gamenight.kit.rules import Seat
from gamenight.rooms import requests
from gamenight.rooms.live.context import RoomContext
from gamenight.rooms.state import facts
from gamenight.rooms.state.state import Occupant, RoomState
from gamenight.rooms.tell import effects
from gamenight.rooms.tell.effects import Decision

SHUFFLES = 50
"""The tries at finding other teams than the present ones. With two people there are none."""


def check_team(room: RoomContext, wanted: str | None) -> None:
    game = room.state.game
    if wanted is not None and wanted not in game.teams.names:
        raise Refused("bad_request", f"{game.title} has no team {quoted(wanted)}.")


def _open_teams(state: RoomState) -> list[str]:
    """Teams with a place left, the emptiest first."""
    names = state.game.teams.at(len(state.seats))
    taken = [each.team for each in state.occupants().values()]
    most = ceil(len(state.seats) / len(names))
    return sorted((team for team in names if taken.count(team) < most), key=taken.count)


def team_with_room(room: RoomContext, wanted: str | None = None) -> str | None:
    if not room.state.game.teams.names:
        return None
    teams = _open_teams(room.state)
    return wanted if wanted in teams else teams[0]


def smallest_team(state: RoomState) -> str | None:
    """For somebody who joins a match late."""
    taken = [each.team for each in state.occupants().values()]
    return min(filter(taken.count, state.game.teams.names), key=taken.count, default=None)


def pick_team(room: RoomContext, request: requests.PickTeam) -> Decision:
    state, seat, team = room.state, request.client.seat, request.team
    if team == state.occupant(seat).team:
        return
    if team not in state.game.teams.at(len(state.seats)):
        raise _one_team(state)
    if team not in _open_teams(state):
        raise Refused("room_full", f"Team {team} is full.")
    yield facts.TeamChosen(seat, team)
    yield effects.ShowRoster()


def shuffle(room: RoomContext, request: requests.Shuffle) -> Decision:
    """Spreads the people evenly. Bots fill up."""
    state, chance = room.state, room.chance(f"teams {room.seq}")
    names = state.game.teams.at(len(state.seats))
    if len(names) < 2:
        raise _one_team(state)
    seats = list(state.seated_people().values())
    before = {seat: state.occupant(seat).team for seat in seats}
    for _ in range(SHUFFLES):
        chance.shuffle(seats)
        after = {seat: names[place % len(names)] for place, seat in enumerate(seats)}
        if _mates(after) != _mates(before):
            break
    for seat in state.occupants():
        yield facts.TeamChosen(seat, after.get(seat))
    yield effects.ShowRoster()


def _mates(teams: Mapping[Seat, str | None]) -> set[frozenset[Seat]]:
    return {frozenset(seat for seat in teams if teams[seat] == team) for team in teams.values()}


def _one_team(state: RoomState) -> Refused:
    if not state.game.teams.names:
        return Refused(
            "bad_request", f"{state.game.title} has no teams.", "no_teams", {"game": state.game.id}
        )
    return Refused(
        "illegal_move",
        f"With {len(state.seats)} seats, all play in one team.",
        "one_team",
        {"seats": len(state.seats)},
    )


def are_even(state: RoomState) -> bool:
    sizes = Counter(each.team for each in state.players().values() if not each.left)
    counts = [sizes[team] for team in state.game.teams.at(sizes.total())]
    return max(counts, default=0) - min(counts, default=0) <= 1


def evened_out(game: AnyGame, seats: list[Occupant]) -> list[Occupant]:
    """People keep their team while it has a place."""
    names = game.teams.at(len(seats))
    if not names:
        return seats
    wishes = Counter(each.team for each in seats)
    size, spare = divmod(len(seats), len(names))
    larger = sorted(names, key=lambda team: -wishes[team])[:spare]
    places = {team: size + (team in larger) for team in names}
    kept = {}
    for index, each in sorted(enumerate(seats), key=lambda item: bool(item[1].bot)):
        if each.team and places.get(each.team):
            places[each.team] -= 1
            kept[index] = each.team
    free = [team for team, count in places.items() for _ in range(count)]
    return [replace(each, team=kept.get(n) or free.pop(0)) for n, each in enumerate(seats)]
