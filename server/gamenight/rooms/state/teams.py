"""Which team somebody joins. Teams differ in size by one at most."""

from collections import Counter
from math import ceil

from msgspec.structs import replace

from gamenight.engine.game import AnyGame
from gamenight.kit.errors import Refused, quoted
from gamenight.kit.rules import Seat
from gamenight.rooms.state.state import Occupant, RoomState


def check_name(game: AnyGame, wanted: str | None) -> None:
    if wanted is not None and wanted not in game.teams.names:
        raise Refused("bad_request", f"{game.title} has no team {quoted(wanted)}.")


def with_a_place(state: RoomState, seats: int) -> list[str]:
    """At a table of so many seats, the emptiest first."""
    names = state.game.teams.at(seats)
    taken = [each.team for each in state.occupants().values()]
    most = ceil(seats / len(names))
    return sorted((team for team in names if taken.count(team) < most), key=taken.count)


def for_newcomer(state: RoomState, seat: Seat, wanted: str | None) -> str | None:
    """`seat` may be one that the table is about to gain."""
    if not state.game.teams.names:
        return None
    if state.phase == "playing":
        choice = _smallest_in_play(state)
    else:
        choice = with_a_place(state, max(seat, len(state.seats)))
    return wanted if wanted in choice else choice[0]


def _smallest_in_play(state: RoomState) -> list[str]:
    """A team whose players have all left is still in play."""
    dealt = {each.team for each in state.seats.values() if each}
    sizes = Counter(each.team for each in state.occupants().values())
    names = [team for team in state.game.teams.names if team in dealt]
    return [team for team in names if sizes[team] == min(sizes[each] for each in names)]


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
