"""A room's life: its phases, who is host, who is waited for, and when a match starts.

A room is *waiting* for a match, *playing* one, or the match is *over*; in the end it is *closed*.
`TRANSITIONS` has a row for each request: who may make it, and, for each phase, the phases that the
room may be in afterwards. Where that is `NO`, the request is refused.

`decide` checks a request against its row and hands it to its handler, which changes only what was
asked for. What follows from that is decided here, as far as the row allows: a new host, a seat for
somebody on the bench, the start of a match, the end of the room. `lineup` orders the claims to a
seat, and `deadlines` says when time makes which request.
"""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from gamenight.adapters.protocol import RematchDeclined
from gamenight.kit.errors import Refused
from gamenight.kit.people import Begin
from gamenight.kit.rules import Move, Seat
from gamenight.rooms import requests as ask
from gamenight.rooms.base import identity
from gamenight.rooms.commands import chat, entering, hosting, seating, switching, teams
from gamenight.rooms.commands import playing as moves
from gamenight.rooms.commands.parsing import not_seated
from gamenight.rooms.live import lineup
from gamenight.rooms.live.context import RoomContext
from gamenight.rooms.services import counts
from gamenight.rooms.state import facts, published, stalling
from gamenight.rooms.state.party import Key
from gamenight.rooms.state.state import Occupant, Phase
from gamenight.rooms.tell import effects
from gamenight.rooms.tell.effects import Decision

WAIT, PLAY, OVER, CLOSE = ({"waiting"}, {"playing"}, {"over"}, {"closed"})
NO: set[str] = set()
ANY = WAIT | PLAY | OVER | CLOSE

CLOSED_BY_OPERATOR = "The server's operator has closed this room."


class Row(NamedTuple):
    who: Literal["anyone", "person", "player", "host", "server"]
    waiting: set[str]
    playing: set[str]
    over: set[str]


# fmt: off
TRANSITIONS: dict[type[ask.Request], Row] = {
    #                    who       waiting      playing              over
    ask.Open:        Row("server", WAIT | PLAY, NO,                  NO),
    ask.Join:        Row("anyone", WAIT | PLAY, PLAY,                OVER),
    ask.Watch:       Row("anyone", WAIT,        PLAY,                OVER),
    ask.Resume:      Row("anyone", WAIT,        PLAY,                OVER),
    ask.Leave:       Row("anyone", ANY,         PLAY | OVER | CLOSE, ANY),
    ask.LeaveAbsent: Row("anyone", ANY,         PLAY | OVER | CLOSE, ANY),
    ask.Chat:        Row("person", WAIT,        PLAY,                OVER),
    ask.Play:        Row("player", NO,          PLAY | OVER,         NO),
    ask.PickTeam:    Row("player", WAIT,        NO,                  NO),
    ask.Ready:       Row("player", WAIT | PLAY, NO,                  NO),
    ask.Vote:        Row("person", WAIT | PLAY, PLAY,                OVER | PLAY | WAIT),
    ask.SitOut:      Row("person", WAIT | PLAY, PLAY,                OVER | PLAY | WAIT),
    ask.PassOver:    Row("person", WAIT,        PLAY,                OVER),
    ask.Back:        Row("person", WAIT,        PLAY,                OVER),
    ask.EndPause:    Row("host",   NO,          PLAY | OVER,         NO),
    ask.Start:       Row("host",   PLAY,        NO,                  PLAY),
    ask.Shuffle:     Row("host",   WAIT | PLAY, NO,                  OVER),
    ask.AddBot:      Row("host",   WAIT | PLAY, NO,                  OVER | PLAY | WAIT),
    ask.Switch:      Row("host",   WAIT | PLAY, NO,                  WAIT | PLAY),
    ask.Kick:        Row("host",   WAIT | PLAY, PLAY | OVER,         OVER | PLAY | WAIT),
    ask.Allow:       Row("host",   WAIT,        PLAY,                OVER),
    ask.Lock:        Row("host",   WAIT,        PLAY,                OVER),
    ask.Mute:        Row("host",   WAIT,        PLAY,                OVER),
    ask.HandOver:    Row("host",   WAIT,        PLAY,                OVER),
    ask.Disconnect:  Row("server", WAIT,        PLAY,                OVER),
    ask.FallSilent:  Row("server", WAIT,        PLAY,                OVER),
    ask.GiveUpPlace: Row("server", ANY,         PLAY | OVER | CLOSE, ANY),
    ask.FreeSeat:    Row("server", ANY,         NO,                  NO),
    ask.GoOnWithout: Row("server", WAIT,        PLAY,                OVER),
    ask.PassHost:    Row("server", WAIT,        PLAY,                OVER),
    ask.MoveFor:     Row("server", NO,          PLAY | OVER,         NO),
    ask.EndTime:     Row("server", NO,          PLAY | OVER,         NO),
    ask.Review:      Row("server", ANY,         PLAY | CLOSE,        ANY),
    ask.ShowResidents: Row("server", WAIT,      PLAY,                OVER),
    ask.Abandon:     Row("server", WAIT,        PLAY,                OVER),
    ask.Rest:        Row("server", WAIT,        PLAY,                OVER),
    ask.Expire:      Row("server", CLOSE,       CLOSE,               CLOSE),
    ask.Close:       Row("server", CLOSE,       CLOSE,               CLOSE),
}
# fmt: on

_LET_IN = (ask.Review, ask.SitOut, ask.Vote)
_CHANGE_SEATS = (
    *(ask.Leave, ask.LeaveAbsent, ask.GiveUpPlace, ask.Kick, ask.SitOut),
    *(ask.PickTeam, ask.Shuffle, ask.AddBot, ask.Ready),
)
"""A room that is `stalling` refuses these."""


def _not_now(phase: Phase) -> Refused:
    if phase == "waiting":
        return Refused("illegal_move", "The game has not started yet.", "not_started")
    if phase == "playing":
        return Refused("illegal_move", "That cannot be done during a match.", "during_match")
    return Refused("illegal_move", "The game is over.", "game_over")


def decide(room: RoomContext, request: ask.Request) -> Decision:
    state, row = room.state, TRANSITIONS[type(request)]
    if isinstance(request, ask.FromClient):
        _check_sender(room, request, row)
    before = state.phase
    allowed: set[str] = getattr(row, before)
    if not allowed:
        raise _not_now(before)
    watching = isinstance(request, ask.Leave) and not request.client.key
    if state.stalled and isinstance(request, _CHANGE_SEATS) and not watching:
        raise stalling.not_while_stalled()

    yield from _HANDLERS[type(request)](room, request)

    if state.party.host not in state.party.people and (state.party.host or state.party.people):
        yield from _pass_host(room)
    if state.phase == "playing" and state.game.late_joins and isinstance(request, _LET_IN):
        yield from seating.seat_latecomers(room)
    if "playing" in allowed and state.phase == "over":
        yield from seating.dismiss_stand_ins(room)
    if "closed" in allowed and not state.closed and _is_deserted(room):
        yield facts.Closed()
    elif before != "playing" and "playing" in allowed and not (state.closed or state.stalled):
        yield from _fill_seats(room)
        yield from _start_if_due(room)

    after = "closed" if state.closed else state.phase
    # Whatever starts a match or reaches its rules may also end it: that is up to the game.
    assert after in allowed or (after == "over" and "playing" in allowed), (request, before, after)


def _check_sender(room: RoomContext, request: ask.FromClient, row: Row) -> None:
    client = request.client
    if row.who == "anyone":
        return
    if not (client.seat if row.who == "player" else client.key):
        raise not_seated()
    if row.who == "host" and client.key != room.state.party.host:
        raise Refused("not_host", "Only the host can do that.", "host_only")


# Opening and closing


def _open(room: RoomContext, request: ask.Open) -> Decision:
    yield facts.Opened(request.setup, request.seats, request.position)
    yield from seating.place_bots(room, request.bots)
    if request.opener:
        yield from decide(room, request.opener)
    if request.move:
        yield from _first_move(room, 1, request.move)


def _is_deserted(room: RoomContext) -> bool:
    state = room.state
    invited = state.setup.by_invitation and state.phase == "waiting"
    return not (state.party.people or invited or room.presence.holds)


def _abandon(room: RoomContext, request: ask.Abandon) -> Decision:
    yield facts.AccessChanged(replace(room.state.party.access, abandoned=True))


def _rest(room: RoomContext, request: ask.Rest) -> Decision:
    yield effects.Pack()


def _expire(room: RoomContext, request: ask.Expire) -> Decision:
    yield facts.Closed()


def _close(room: RoomContext, request: ask.Close) -> Decision:
    yield facts.Closed()
    for client in room.presence.connections():
        yield effects.Dismiss(
            client, Refused("no_such_room", CLOSED_BY_OPERATOR, "closed_by_operator")
        )


def _review(room: RoomContext, request: ask.Review) -> Decision:
    return iter(())


# Presence and the host


def _disconnect(room: RoomContext, request: ask.Disconnect) -> Decision:
    """Records nothing itself, so that it holds even while commits fail."""
    client = request.client
    if client.room != room.code:
        return
    # A client of a published protocol knows no token, so it will not be back.
    for_good = client.key and not client.wants_views and room.state.phase == "waiting"
    yield effects.Dismiss(client, request.reason)
    yield effects.Next(ask.GiveUpPlace(client.key) if for_good else ask.Review())


def _fall_silent(room: RoomContext, request: ask.FallSilent) -> Decision:
    if request.client.room == room.code and request.client.key:
        yield effects.MarkSilent(request.client.key)


def _show_residents(room: RoomContext, request: ask.ShowResidents) -> Decision:
    yield effects.ShowViews()


def _pass_over(room: RoomContext, request: ask.PassOver) -> Decision:
    state, sender, players = room.state, request.client, room.scene.players
    key = hosting.person_named(room, request.name).key
    sides = {players[seat].team if seat else None for seat in (sender.seat, state.seat_of(key))}
    team_mates = len(sides) == 1 and None not in sides
    patience = room.services.limits.away_seconds
    stood_still = room.services.clock.now() >= room.committed_at + patience
    if not (sender.key == state.party.host or team_mates or stood_still):
        raise Refused(
            "not_host",
            f"Only the host can do that before {patience:g} s have passed.",
            "host_only_so_soon",
            {"seconds": patience},
        )
    yield effects.MarkIdle(key)


def _go_on_without(room: RoomContext, request: ask.GoOnWithout) -> Decision:
    yield from moves.tell_rules(room, room.state.seat_of(request.key), "away")
    yield effects.MarkAway(request.key)
    yield effects.Next(ask.Review())


def _back(room: RoomContext, request: ask.Back) -> Decision:
    if request.client.key in room.presence.away:
        yield from moves.tell_rules(room, request.client.seat, "back")
    yield effects.MarkBack(request.client.key)
    yield from entering.welcome_back(room)


def _pass_host(room: RoomContext, request: ask.PassHost | None = None) -> Decision:
    """To whoever came first, of those who are there if any is."""
    attentive = room.presence.attentive()
    best_first = sorted(room.state.party.people, key=lambda key: key not in attentive)
    yield facts.HostChosen(next(iter(best_first), None))


# Starting a match


def _ready(room: RoomContext, request: ask.Ready) -> Decision:
    if request.client.key not in room.state.votes:
        yield facts.Answered(request.client.key, yes=True)


def _vote(room: RoomContext, request: ask.Vote) -> Decision:
    state, client = room.state, request.client
    person = state.party.people[client.key]
    # From the bench, a yes that comes late still says "count me in".
    if state.phase != "over" and not (person.bench and request.yes):
        raise Refused(
            "illegal_move", "There is a vote on playing again only after a match.", "no_vote_now"
        )
    if request.yes and person.sitting_out:
        yield facts.PersonChanged(replace(person, sitting_out=False))
    if state.phase != "over":
        return
    if not (request.yes or person.bench):
        # They cannot step aside, so there is no rematch.
        yield facts.Voted(client.seat, yes=False)
        yield effects.Notify(RematchDeclined())
    elif state.votes.get(client.key) != request.yes:
        yield facts.Answered(client.key, request.yes)
    if request.move:
        yield from _start_if_due(room)
        yield from _first_move(room, state.seat_of(client.key), request.move)


def _first_move(room: RoomContext, seat: Seat, move: Move) -> Decision:
    if room.state.phase != "playing":
        raise _not_now(room.state.phase)
    return moves.act(room, seat, move)


def _fill_seats(room: RoomContext) -> Decision:
    """In a waiting room, nobody who is there and willing stays on the bench beside a free seat."""
    state = room.state
    if state.phase != "waiting" or len(state.party.people) == len(state.seated_people()):
        return
    for person in lineup.claims(room):
        benched = not state.seat_of(person.key) and person.key in room.presence.attentive()
        if benched and (seating.has_free_seat(room) or seating.table_can_grow(room)):
            yield from seating.seat_person(room, person)


def _start_if_due(room: RoomContext) -> Decision:
    state, presence = room.state, room.presence
    seated = state.seated_people().keys()
    if state.phase == "waiting" and state.options.start == "full" and not state.moved_to:
        all_here = seated.isdisjoint(presence.absent_since)
        all_ready = seated <= state.votes.keys() and not presence.holds
        due = seated and all_here and (all_ready or not state.free_seats())
        if due and not _obstacle_to_start(room):
            yield from _start(room, _as_seated(room))
    elif state.phase == "over" and _vote_is_complete(room):
        for key in [key for key in seated if state.votes.get(key) is False]:
            if not state.party.people[key].bench:  # they said no, and have gone away
                yield from seating.remove(room, key)
        seats = lineup.next_seats(room)
        yield from _start(room, seats) if seats else _reopen(room)


def _vote_is_complete(room: RoomContext) -> bool:
    """Somebody who is there wants to play, and no seated person is still to be heard."""
    state, away = room.state, room.presence.away

    def answered(key: Key) -> bool:
        person, vote = state.party.people[key], state.votes.get(key)
        return key in away or person.sitting_out or (vote is not None and (vote or person.bench))

    willing = [key for key, yes in state.votes.items() if yes and key in room.presence.online]
    return bool(willing) and all(map(answered, state.seated_people()))


def _reopen(room: RoomContext) -> Decision:
    """Too few are willing for a rematch, so the room waits for more."""
    state = room.state
    declined = [key for key, yes in state.votes.items() if not yes]
    yield facts.Reopened()
    for key in declined:
        yield facts.PersonChanged(replace(state.party.people[key], sitting_out=True))
    for key, seat in state.seated_people().items():
        if state.party.people[key].sitting_out:
            yield from seating.bench(seat)
    yield from _fill_seats(room)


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


def _host_starts(room: RoomContext, request: ask.Start) -> Decision:
    if room.state.phase == "over":
        seats = lineup.next_seats(room) or lineup.next_seats(room, with_away=True)
        if seats is None:
            game, willing = room.state.game, lineup.claims(room)
            sizes = published.table_sizes(room.state, willing)
            raise Refused(
                "illegal_move",
                f"{game.title} takes {counts(sizes)} players.",
                "too_few_willing",
                {"game": game.id, "sizes": _joined(sizes)},
            )
    elif obstacle := _obstacle_to_start(room):
        raise obstacle
    else:
        seats = _as_seated(room)
    yield from _start(room, seats)


def _start(room: RoomContext, seats: list[Occupant]) -> Decision:
    state = room.state
    seats = [replace(each, dealt_in=True) for each in seats]
    number, previous = state.matches_begun, state.match.state if state.match else state.previous
    position = None if state.position is None else state.game.read_position(state.position)
    room.reseed()
    yield facts.Started(identity.new_id(), number, state.setup, seats, party=state.party.copy())
    if state.chat or state.other_options:
        yield facts.Remembered(state.chat, state.other_options)
    players, best = list(state.players().values()), state.party.best_scores.get(state.game.id, {})
    yield from moves.begin(room, Begin(players, number, previous, best), position)
    yield effects.ReleaseHolds(Refused("room_full", f"The match in room {room.code} has started."))


_HANDLERS: dict[type[ask.Request], Callable[[RoomContext, Any], Decision]] = {
    ask.Open: _open,
    ask.Join: entering.join,
    ask.Watch: entering.watch,
    ask.Resume: entering.resume,
    ask.LeaveAbsent: entering.leave_absent,
    ask.Leave: seating.leave,
    ask.Chat: chat.say,
    ask.Play: moves.play,
    ask.PickTeam: teams.pick_team,
    ask.Shuffle: teams.shuffle,
    ask.Ready: _ready,
    ask.Vote: _vote,
    ask.SitOut: hosting.sit_out,
    ask.PassOver: _pass_over,
    ask.Back: _back,
    ask.Start: _host_starts,
    ask.AddBot: seating.add_bot,
    ask.Kick: hosting.kick,
    ask.Allow: hosting.allow,
    ask.Lock: hosting.lock,
    ask.Mute: hosting.mute,
    ask.HandOver: hosting.hand_over,
    ask.Switch: switching.switch,
    ask.Disconnect: _disconnect,
    ask.GiveUpPlace: seating.give_up_place,
    ask.GoOnWithout: _go_on_without,
    ask.PassHost: _pass_host,
    ask.MoveFor: moves.move_for,
    ask.EndPause: moves.end_pause,
    ask.EndTime: moves.end_time,
    ask.Review: _review,
    ask.FallSilent: _fall_silent,
    ask.ShowResidents: _show_residents,
    ask.FreeSeat: seating.free_seat,
    ask.Abandon: _abandon,
    ask.Rest: _rest,
    ask.Expire: _expire,
    ask.Close: _close,
}
