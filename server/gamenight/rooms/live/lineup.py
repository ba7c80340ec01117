"""Who plays next.

People on the bench take bots' seats first. Then those who have sat out longest replace those who
have played longest. Whoever cannot wait on the bench always plays. In a room that strangers met in,
those who want to play again keep their seats.
"""

from collections.abc import Collection

from msgspec.structs import replace

from gamenight.rooms.base import identity
from gamenight.rooms.live.context import RoomContext
from gamenight.rooms.state import published, teams
from gamenight.rooms.state.party import Key, Person
from gamenight.rooms.state.state import Occupant


def claims(room: RoomContext, with_away: bool = True, seated_first: bool = False) -> list[Person]:
    """Everybody who is not sitting out, the best claim to a seat first."""
    away, seated = room.presence.away, room.state.seated_people()

    def rank(each: Person) -> tuple[int, ...]:
        waits = (each.key in away, -each.waited, each.streak, each.played, each.key not in seated)
        return (each.bench, seated_first and each.key not in seated, *waits)

    people = room.state.party.people.values()
    willing = (each for each in people if not each.is_out)
    return sorted((p for p in willing if with_away or not (p.bench and p.key in away)), key=rank)


def occupant_for(room: RoomContext, person: Person, team: str | None = None) -> Occupant:
    client = room.presence.online.get(person.key)
    return Occupant(person.name, client.id if client else identity.new_id(), person.key, team=team)


def next_seats(
    room: RoomContext,
    with_away: bool = False,
    with_unheard: bool = False,
    without: Collection[Key] = (),
) -> list[Occupant] | None:
    """The seats of another match of this game; None if no number that can play is there. Nobody
    comes off the bench without a yes, unless `with_unheard`."""
    state, game, seated = room.state, room.state.game, room.state.seated_people()

    def is_willing(person: Person) -> bool:
        return not person.bench or state.votes.get(person.key, with_unheard or person.key in seated)

    in_order = claims(room, with_away, not state.setup.by_invitation)
    people = [each for each in in_order if is_willing(each) and each.key not in without]
    bots = [seat for seat, each in state.occupants().items() if each.bot]
    # A match that started short of the room's size leaves those seats to latecomers.
    asked_for = max(game.seats) if game.late_joins else state.setup.seats
    most = min(max(len(state.seats), min(asked_for, len(people))), len(people) + len(bots))
    sizes = published.table_sizes(state, people)
    size = max((size for size in sizes if size <= most), default=0)
    if not (size and people) or sum(not each.bench for each in people) > size:
        return None

    playing = {each.key: each for each in people[:size]}
    staying_bots = bots[: size - len(playing)]
    joined = max((each.joined for each in state.occupants().values()), default=0)
    entrants = [
        replace(occupant_for(room, each), joined=joined + number)
        for number, each in enumerate(playing.values(), 1)
        if each.key not in seated
    ]
    # Those who stay keep their places, and an entrant takes the first that is given up.
    seats = []
    for seat, each in state.seats.items():
        if each and (seat in staying_bots or (each.key in playing and not each.left)):
            seats.append(each)
        elif entrants:
            seats.append(entrants.pop(0))
    return teams.evened_out(game, seats + entrants)
