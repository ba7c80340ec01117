"""Decisions about seats: taking one, bots, teams, and giving one up."""

from collections.abc import Sequence

from msgspec.structs import replace

from gamenight.adapters.actions import Leave
from gamenight.kit.errors import Refused
from gamenight.kit.rules import Seat
from gamenight.rooms import requests
from gamenight.rooms.base import identity
from gamenight.rooms.client import Client
from gamenight.rooms.commands import playing as moves
from gamenight.rooms.commands import teams
from gamenight.rooms.live import lineup
from gamenight.rooms.live.context import RoomContext
from gamenight.rooms.residents import Bot
from gamenight.rooms.state import facts
from gamenight.rooms.state.party import Key, Person
from gamenight.rooms.state.state import Occupant
from gamenight.rooms.tell import effects
from gamenight.rooms.tell.effects import Decision


def names_in(room: RoomContext, besides: Client | None = None) -> list[str]:
    """A bot that plays on under a leaver's name does not keep them from coming back."""
    state = room.state
    held = [hold.name for client, hold in room.presence.holds.items() if client is not besides]
    stand_ins = state.match.left if state.match else {}
    bots = [
        each.name for seat, each in state.occupants().items() if each.bot and seat not in stand_ins
    ]
    return [*held, *bots, *state.party.names()]


def has_free_seat(room: RoomContext, besides: Client | None = None) -> bool:
    held = len(room.presence.holds) - (besides in room.presence.holds)
    taking_people = room.state.phase != "playing" and not room.state.stalled
    return taking_people and len(room.state.free_seats()) > held


def table_can_grow(room: RoomContext) -> bool:
    """A game that takes latecomers gets a seat more for each."""
    state = room.state
    is_fixed = state.stalled or state.position is not None
    return state.game.late_joins and len(state.seats) < max(state.game.seats) and not is_fixed


def next_seat(room: RoomContext) -> Seat:
    free = [] if room.state.phase == "playing" else room.state.free_seats()
    return free[0] if free else len(room.state.seats) + 1


def seat_late(room: RoomContext, occupant: Occupant) -> Decision:
    seat, team = next_seat(room), teams.smallest_team(room.state)
    yield from place(room, seat, replace(occupant, team=team, dealt_in=True))
    yield from moves.tell_rules(room, seat, "joined")


def seat_latecomers(room: RoomContext) -> Decision:
    """Those on the bench who are there and willing."""
    state = room.state
    assert state.match
    playing = {each.key for each in state.match.people.values()}
    for person in lineup.claims(room):
        if (
            person.key not in playing
            and person.key in room.presence.attentive()
            and table_can_grow(room)
        ):
            yield from seat_late(room, lineup.occupant_for(room, person))


def no_free_seat(room: RoomContext) -> Refused:
    if room.state.phase == "playing":
        return Refused(
            "room_full",
            f"The match in room {room.code} has started.",
            "match_started",
            {"room": room.code},
        )
    return Refused("room_full", f"Room {room.code} is full.", "no_free_seat", {"room": room.code})


def place(room: RoomContext, seat: Seat, occupant: Occupant) -> Decision:
    joined = 1 + max((each.joined for each in room.state.occupants().values()), default=0)
    yield facts.Seated(seat, replace(occupant, joined=joined))
    yield effects.ShowRoster()


def seat_person(room: RoomContext, person: Person, team: str | None = None) -> Decision:
    """In the first free seat, or a new one."""
    occupant = lineup.occupant_for(room, person, teams.team_with_room(room, team))
    return place(room, next_seat(room), occupant)


def add_bot(room: RoomContext, request: requests.AddBot) -> Decision:
    game = room.state.game
    bot = next(iter(game.bots)) if request.bot is None else request.bot
    chosen = room.services.bot(game, bot)
    if not has_free_seat(room):
        raise no_free_seat(room)
    return place_bot(room, room.state.free_seats()[-1], chosen)


def place_bot(room: RoomContext, seat: Seat, bot: Bot) -> Decision:
    name = bot_name(room, bot.name, names_in(room))
    return place(room, seat, Occupant(name, identity.new_id(), bot=bot.name, owner=bot.owner))


def bot_name(room: RoomContext, bot: str, taken: list[str]) -> str:
    """A resident's name stays as its author spelt it."""
    stem = bot.title() if bot in room.state.game.bots else bot
    return identity.numbered(f"{stem} bot", 1, taken)


def dismiss_stand_ins(room: RoomContext) -> Decision:
    """Nobody has asked for them, so they play only the match that was left."""
    assert room.state.match
    for seat, each in room.state.occupants().items():
        if each.bot and each.dealt_in and seat in room.state.match.left:
            yield facts.Left(seat)


def place_bots(room: RoomContext, bots: Sequence[Bot]) -> Decision:
    """In the last seats."""
    for seat, bot in enumerate(bots, len(room.state.seats) - len(bots) + 1):
        yield from place_bot(room, seat, bot)


def leave(room: RoomContext, request: requests.Leave) -> Decision:
    client = request.client
    if client.key:
        yield from remove(room, client.key)
    yield effects.Dismiss(client)
    if client in room.presence.holds:
        yield effects.Next(requests.Review())


def give_up_place(room: RoomContext, request: requests.GiveUpPlace) -> Decision:
    if request.key in room.state.party.people and request.key not in room.presence.online:
        yield from remove(room, request.key)


def free_seat(room: RoomContext, request: requests.FreeSeat) -> Decision:
    seat = room.state.seat_of(request.key)
    return bench(seat) if room.state.party.people[request.key].bench else vacate(room, seat)


def bench(seat: Seat) -> Decision:
    yield facts.Benched(seat)
    yield effects.ShowRoster()


def remove(room: RoomContext, key: Key, for_good: bool = False) -> Decision:
    if seat := room.state.seat_of(key):
        yield from vacate(room, seat, for_good)
    else:
        yield facts.Departed(key)


def vacate(room: RoomContext, seat: Seat, for_good: bool = False) -> Decision:
    game, playing = room.state.game, room.state.phase == "playing"
    if playing and not (game.leave or game.people):
        if room.state.match and seat in room.state.match.left:
            raise Refused(
                "illegal_move", "That bot stands in until the match is over.", "needed_stand_in"
            )
        is_bot = room.state.occupant(seat).bot
        yield facts.Left(seat, stand_in="random" if is_bot else next(iter(game.bots)))
        return
    yield facts.Left(seat, for_good=for_good)
    yield effects.ShowRoster()
    if playing:
        if game.leave:
            yield from moves.act(room, seat, Leave())
        else:
            yield from moves.tell_rules(room, seat, "left")
        if room.state.phase == "over":
            yield facts.EndedEarly("left")
