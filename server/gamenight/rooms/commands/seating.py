"""Seats: taking one, giving one to a bot, and giving one up."""

from collections.abc import Sequence

from msgspec.structs import replace

from gamenight.adapters.actions import Leave
from gamenight.adapters.messages import Record
from gamenight.kit.errors import Refused
from gamenight.kit.rules import Seat
from gamenight.rooms.base import identity
from gamenight.rooms.client import Client
from gamenight.rooms.commands import playing
from gamenight.rooms.live import lineup
from gamenight.rooms.live.context import RoomContext
from gamenight.rooms.requests import SEATS_CHANGE, SOMEBODY_GOES, Command, Decision, Request
from gamenight.rooms.residents import BotId
from gamenight.rooms.state import facts, stalling, teams
from gamenight.rooms.state.party import Key, Person
from gamenight.rooms.state.state import Occupant, bot_stem
from gamenight.rooms.tell import effects


class LeaveRoom(Command, tag="room:leave"):
    """Give up your place, or stop watching."""

    who = "anyone"
    triggers = SOMEBODY_GOES

    def decide(self, room: RoomContext, client: Client) -> Decision:
        if client.key and room.state.stalled:  # a spectator may still go
            raise stalling.not_while_stalled()
        if client.key:
            yield from remove(room, client.key)
        yield effects.Dismiss(client)
        if client in room.presence.holds:
            yield effects.FollowUp(Recheck())


class BotRequest(Record):
    bot: str | None = None


class AddBot(Command, tag="room:add_bot"):
    """Host: give an empty seat to a bot from `GET /api/games`."""

    request: BotRequest | None = None

    who = "host"
    phases = {"waiting", "over"}
    triggers = SEATS_CHANGE
    changes_seats = True

    def decide(self, room: RoomContext, client: Client) -> Decision:
        game, wanted = room.state.game, self.request.bot if self.request else None
        bot = next(iter(game.bots)) if wanted is None else wanted
        chosen = room.services.bot(game, bot)
        if not has_free_seat(room):
            raise no_free_seat(room)
        return place_bot(room, room.state.free_seats()[-1], chosen)


class GiveUpPlace(Request):
    """For somebody who has entered another room, or will not be back."""

    key: Key

    triggers = SOMEBODY_GOES
    changes_seats = True

    def decide(self, room: RoomContext) -> Decision:
        if self.key in room.state.party.people and self.key not in room.presence.online:
            yield from remove(room, self.key)


class FreeSeat(Request):
    """A waiting room has kept it for long enough for somebody who is offline."""

    key: Key

    phases = {"waiting"}
    triggers = SOMEBODY_GOES

    def decide(self, room: RoomContext) -> Decision:
        seat = room.state.seat_of(self.key)
        return bench(seat) if room.state.party.people[self.key].bench else vacate(room, seat)


class Recheck(Request):
    """Somebody has come or gone, which may have made a transition due."""

    triggers = {"latecomers", *SOMEBODY_GOES}

    def decide(self, room: RoomContext) -> Decision:
        return iter(())


def names_in(room: RoomContext, besides: Client | None = None) -> list[str]:
    """A bot that plays on under a leaver's name does not keep them from coming back."""
    state = room.state
    held = [hold.name for client, hold in room.presence.holds.items() if client is not besides]
    stand_ins = state.match.left if state.match else {}
    bots = [
        each.name for seat, each in state.occupants().items() if each.bot and seat not in stand_ins
    ]
    return [*held, *bots, *state.party.names()]


def check_name(name: str, taken: list[str]) -> None:
    if identity.is_taken(name, taken):
        raise Refused(
            "name_taken",
            f"Somebody in this room is already called {name}.",
            "name_in_use",
            {"name": name},
        )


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
    yield facts.SeatTaken(seat, replace(occupant, joined=joined))
    yield effects.ShowRoster()


def seat_newcomer(room: RoomContext, occupant: Occupant, wanted_team: str | None) -> Decision:
    """In the first free seat, or a new one. During a match they are dealt in."""
    seat, late = next_seat(room), room.state.phase == "playing"
    team = teams.for_newcomer(room.state, seat, wanted_team)
    yield from place(room, seat, replace(occupant, team=team, dealt_in=late))
    yield from playing.tell_rules(room, seat, "joined")


def seat_person(room: RoomContext, person: Person, team: str | None = None) -> Decision:
    return seat_newcomer(room, lineup.occupant_for(room, person), team)


def seat_late(room: RoomContext) -> Decision:
    """A running match that takes latecomers gets those on the bench who are there and willing."""
    match = room.state.match
    if match and table_can_grow(room):
        dealt_in = {each.key for each in match.people.values()}
        waiting = set(room.presence.attentive()) - dealt_in
        for person in lineup.claims(room):
            if person.key in waiting and room.state.phase == "playing" and table_can_grow(room):
                yield from seat_person(room, person)


def fill_seats(room: RoomContext) -> Decision:
    """In a waiting room, nobody who is there and willing stays on the bench beside a free seat."""
    state = room.state
    if state.phase != "waiting" or len(state.party.people) == len(state.seated_people()):
        return
    for person in lineup.claims(room):
        benched = not state.seat_of(person.key) and person.key in room.presence.attentive()
        if benched and (has_free_seat(room) or table_can_grow(room)):
            yield from seat_person(room, person)


def keys_holding_up(room: RoomContext) -> list[Key]:
    """Who is offline at a full table of strangers, the longest first. They may have closed their
    tab, so quick match gives their seat to the next comer."""
    state, absent = room.state, room.presence.absent_since
    if not absent or state.phase != "waiting" or state.setup.by_invitation or state.free_seats():
        return []
    return sorted(filter(state.seat_of, absent), key=absent.__getitem__)


def place_bot(room: RoomContext, seat: Seat, bot: BotId) -> Decision:
    name = bot_name(room, bot.name, names_in(room))
    return place(room, seat, Occupant(name, identity.new_id(), bot=bot.name, owner=bot.owner))


def bot_name(room: RoomContext, bot: str, taken: list[str]) -> str:
    """A resident's name stays as its author spelt it."""
    stem = bot.title() if bot in room.state.game.bots else bot
    return identity.numbered(bot_stem(stem), 1, taken)


def place_bots(room: RoomContext, bots: Sequence[BotId]) -> Decision:
    """In the last seats."""
    for seat, bot in enumerate(bots, len(room.state.seats) - len(bots) + 1):
        yield from place_bot(room, seat, bot)


def dismiss_stand_ins(room: RoomContext) -> Decision:
    """Nobody has asked for them, so they play only the match that was left."""
    assert room.state.match
    for seat, each in room.state.occupants().items():
        if each.bot and each.dealt_in and seat in room.state.match.left:
            yield facts.Left(seat)


def bench(seat: Seat) -> Decision:
    yield facts.Benched(seat)
    yield effects.ShowRoster()


def remove(room: RoomContext, key: Key, for_good: bool = False) -> Decision:
    if seat := room.state.seat_of(key):
        yield from vacate(room, seat, for_good)
    else:
        yield facts.Departed(key)


def vacate(room: RoomContext, seat: Seat, for_good: bool = False) -> Decision:
    game, running = room.state.game, room.state.phase == "playing"
    if running and not (game.leave or game.follows_people):
        if room.state.match and seat in room.state.match.left:
            raise Refused(
                "illegal_move", "That bot stands in until the match is over.", "needed_stand_in"
            )
        is_bot = room.state.occupant(seat).bot
        yield facts.Left(seat, stand_in="random" if is_bot else next(iter(game.bots)))
        return
    yield facts.Left(seat, for_good=for_good)
    yield effects.ShowRoster()
    if running:
        if game.leave:
            yield from playing.act(room, seat, Leave())
        else:
            yield from playing.tell_rules(room, seat, "left")
        if room.state.phase == "over":
            yield facts.EndedEarly("left")
