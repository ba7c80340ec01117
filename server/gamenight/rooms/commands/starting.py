"""Starting a match: by itself at a full table, or when the host says so."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from gamenight.adapters.messages import Record
from gamenight.kit.errors import Refused
from gamenight.kit.people import Begin
from gamenight.rooms.base import identity
from gamenight.rooms.client import Client
from gamenight.rooms.commands import playing, seating
from gamenight.rooms.live import lineup
from gamenight.rooms.live.context import RoomContext
from gamenight.rooms.requests import Command, Decision
from gamenight.rooms.services import counts
from gamenight.rooms.state import facts, published, teams
from gamenight.rooms.state.party import Key
from gamenight.rooms.state.state import Occupant
from gamenight.rooms.tell import effects


def if_ready(room: RoomContext) -> Decision:
    state, presence = room.state, room.presence
    if state.stalled:
        return
    yield from seating.fill_seats(room)
    seated = state.seated_people().keys()
    all_here = seated and seated.isdisjoint(presence.absent_since)
    all_ready = seated <= state.votes.keys() and not presence.holds
    due = state.options.start == "full" and all_here and (all_ready or not state.free_seats())
    if due and not _obstacle_to_start(room):
        yield from start(room, _as_seated(room))


class Ready(Command, tag="ready"):
    """The match starts with free seats, once all who are seated have said so."""

    on_the_wire = False
    who = "player"
    phases = {"waiting"}
    triggers = {"start"}
    changes_seats = True

    def decide(self, room: RoomContext, client: Client) -> Decision:
        if client.key not in room.state.votes:
            yield facts.Answered(client.key, yes=True)


class StartRequest(Record):
    only_willing: bool = False


class Start(Command, tag="room:start"):
    """Host: start, dropping the empty seats, if that many can play and any teams are even. Seats
    are renumbered. After a match, `only_willing` leaves out of the next one those who can wait on
    the bench and have not voted."""

    request: StartRequest | None = None

    who = "host"
    phases = {"waiting", "over"}

    def decide(self, room: RoomContext, client: Client) -> Decision:
        if room.state.phase == "over":
            left_out = _unheard(room, client) if self.request and self.request.only_willing else []
            next_seats = partial(lineup.next_seats, room, with_unheard=True, without=left_out)
            seats = next_seats() or next_seats(with_away=True)
            if seats is None:
                game, willing = room.state.game, lineup.claims(room)
                sizes = published.table_sizes(room.state, willing)
                raise Refused(
                    "illegal_move",
                    f"{game.title} takes {counts(sizes)} players.",
                    "too_few_willing",
                    {"game": game.id, "sizes": _joined(sizes)},
                )
            for key in left_out:
                yield facts.Answered(key, yes=False)
        elif obstacle := _obstacle_to_start(room):
            raise obstacle
        else:
            seats = _as_seated(room)
        yield from start(room, seats)


def _unheard(room: RoomContext, host: Client) -> list[Key]:
    heard = {host.key, *room.state.votes}
    return [key for key, each in room.state.party.people.items() if each.bench and key not in heard]


def start(room: RoomContext, seats: list[Occupant]) -> Decision:
    state = room.state
    seats = [replace(each, dealt_in=True) for each in seats]
    number, previous = state.matches_begun, state.match.state if state.match else state.previous
    position = None if state.position is None else state.game.read_position(state.position)
    if state.phase == "over" and state.game.late_joins:
        yield from sit_out_decliners(room)  # or they would be seated as latecomers
    party = state.party.without_history()
    started = facts.Started(identity.new_id(), number, state.setup, seats, party=party)
    yield from facts.restating(started, state, state.other_options)
    players, best = list(state.players().values()), state.party.best_scores.get(state.game.id, {})
    turns = state.party.turns_had.get(state.game.id, [])
    yield from playing.begin(
        room, Begin(players, number, previous, best, turns_had=turns), position
    )
    yield effects.ReleaseHolds(Refused("room_full", f"The match in room {room.code} has started."))


def sit_out_decliners(room: RoomContext) -> Decision:
    state = room.state
    for key in [key for key, yes in state.votes.items() if not yes]:
        if (person := state.party.people[key]).bench:
            yield facts.PersonChanged(replace(person, declined=True))


def _obstacle_to_start(room: RoomContext) -> Refused | None:
    state, game, count = room.state, room.state.game, len(room.state.occupants())
    if count not in game.seats:
        return Refused(
            "illegal_move",
            f"{game.title} takes {counts(game.seats)} players, and there are {count}.",
            "wrong_player_count",
            {"game": game.id, "sizes": _joined(game.seats), "count": count},
        )
    if state.position is not None and state.free_seats():
        return Refused(
            "illegal_move",
            f"The position is for {len(state.seats)} players, and there are {count}.",
            "position_not_filled",
            {"seats": len(state.seats), "count": count},
        )
    if not teams.are_even(state):
        return Refused(
            "illegal_move", "The teams must be of equal size, or differ by one.", "uneven_teams"
        )
    seated = (state.party.people[key] for key in state.seated_people())
    return published.obstacle(game, count, state.options, seated)


def _joined(sizes: Sequence[int]) -> str:
    return ",".join(map(str, sizes))


def _as_seated(room: RoomContext) -> list[Occupant]:
    state, players = room.state, room.state.players()
    seats = [replace(each, team=players[seat].team) for seat, each in state.occupants().items()]
    return teams.evened_out(state.game, seats)
