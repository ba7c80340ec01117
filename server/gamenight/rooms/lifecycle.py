"""A room's life: its phases, who is host, who is waited for, and when a match starts.

A room is *waiting* for a match, *playing* one, or the match is *over*; in the end it is *closed*.
`TRANSITIONS` has a row for each request: who may make it, and, for each phase, the phases that the
room may be in afterwards. Where that is `NO`, the request is refused.

`decide` checks a request against its row and hands it to its handler, which changes only what was
asked for. What follows from that is decided here, as far as the row allows: a new host, the start
of a match, the end of the room.
"""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from gamenight.kit.errors import Refused
from gamenight.kit.protocol import RematchDeclined
from gamenight.kit.rules import NOBODY, Begin, Move, Presence, Seat
from gamenight.rooms import chat, effects, entering, facts, identity, moves, seating, switching
from gamenight.rooms import requests as ask
from gamenight.rooms.context import RoomContext
from gamenight.rooms.effects import Decision
from gamenight.rooms.parsing import not_seated

WAIT, PLAY, OVER, CLOSE = ({"waiting"}, {"playing"}, {"over"}, {"closed"})
NO: set[str] = set()
ANY = WAIT | PLAY | OVER | CLOSE


class Row(NamedTuple):
    who: Literal["anyone", "person", "player", "host", "server"]
    waiting: set[str]
    playing: set[str]
    over: set[str]


# fmt: off
TRANSITIONS: dict[type[ask.Request], Row] = {
    #                    who       waiting      playing              over
    ask.Open:        Row("server", WAIT | PLAY, NO,                  NO),
    ask.Join:        Row("anyone", WAIT | PLAY, PLAY,                OVER | PLAY | WAIT),
    ask.Watch:       Row("anyone", WAIT,        PLAY,                OVER),
    ask.Resume:      Row("anyone", WAIT,        PLAY,                OVER),
    ask.Leave:       Row("anyone", ANY,         PLAY | OVER | CLOSE, ANY),
    ask.Chat:        Row("person", WAIT,        PLAY,                OVER),
    ask.Play:        Row("player", NO,          PLAY | OVER,         NO),
    ask.PickTeam:    Row("player", WAIT,        NO,                  NO),
    ask.Ready:       Row("player", WAIT | PLAY, NO,                  NO),
    ask.Vote:        Row("player", NO,          NO,                  OVER | PLAY | WAIT),
    ask.Start:       Row("host",   PLAY,        NO,                  PLAY),
    ask.AddBot:      Row("host",   WAIT | PLAY, NO,                  OVER | PLAY | WAIT),
    ask.Kick:        Row("host",   WAIT | PLAY, NO,                  OVER | PLAY | WAIT),
    ask.Switch:      Row("host",   WAIT | PLAY, NO,                  WAIT | PLAY),
    ask.Disconnect:  Row("server", WAIT,        PLAY,                OVER),
    ask.GiveUpPlace: Row("server", ANY,         PLAY | OVER | CLOSE, ANY),
    ask.GoOnWithout: Row("server", WAIT,        PLAY,                OVER | PLAY | WAIT),
    ask.PassHost:    Row("server", WAIT,        PLAY,                OVER),
    ask.MoveFor:     Row("server", NO,          PLAY | OVER,         NO),
    ask.EndTime:     Row("server", NO,          PLAY | OVER,         NO),
    ask.Review:      Row("server", ANY,         PLAY | CLOSE,        ANY),
    ask.Expire:      Row("server", CLOSE,       CLOSE,               CLOSE),
}
# fmt: on

_NOT_NOW = {
    "waiting": "The game has not started yet.",
    "playing": "That cannot be done during a match.",
    "over": "The game is over.",
}


def decide(room: RoomContext, request: ask.Request) -> Decision:
    state, row = room.state, TRANSITIONS[type(request)]
    if isinstance(request, ask.FromClient):
        _check_sender(room, request, row)
    before = state.phase
    allowed: set[str] = getattr(row, before)
    if not allowed:
        raise Refused("illegal_move", _NOT_NOW[before])

    yield from _HANDLERS[type(request)](room, request)

    if state.party.host not in state.party.people and (state.party.host or state.party.people):
        yield from _pass_host(room)
    if "closed" in allowed and not state.closed and _is_deserted(room):
        yield facts.Closed()
    elif before != "playing" and "playing" in allowed and not state.closed:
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
        raise Refused("not_host", "Only the host can do that.")


# Opening and closing


def _open(room: RoomContext, request: ask.Open) -> Decision:
    yield facts.Opened(request.setup, request.seats)
    yield from seating.place_bots(room, request.bots)
    if request.opener:
        yield from decide(room, request.opener)
    if request.move:
        yield from _first_move(room, 1, request.move)


def _is_deserted(room: RoomContext) -> bool:
    state = room.state
    invited = state.setup.by_invitation and state.phase == "waiting"
    return not (state.party.people or invited or room.presence.holds)


def _expire(room: RoomContext, request: ask.Expire) -> Decision:
    yield facts.Closed()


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


def _go_on_without(room: RoomContext, request: ask.GoOnWithout) -> Decision:
    state = room.state
    if state.phase == "playing" and state.game.presence and (seat := state.seat_of(request.key)):
        yield from moves.act(room, seat, Presence(here=False))
    yield effects.MarkAway(request.key)


def _pass_host(room: RoomContext, request: ask.PassHost | None = None) -> Decision:
    """To whoever came first, of those who are online if any is."""
    online_first = sorted(room.state.party.people, key=lambda key: key not in room.presence.online)
    yield facts.HostChosen(next(iter(online_first), None))


# Starting a match


def _ready(room: RoomContext, request: ask.Ready) -> Decision:
    if request.client.key not in room.state.votes:
        yield facts.Voted(request.client.seat, yes=True)


def _vote(room: RoomContext, request: ask.Vote) -> Decision:
    client = request.client
    if not request.yes:
        yield facts.Voted(client.seat, yes=False)
        yield effects.Notify(RematchDeclined())
    elif client.key not in room.state.votes:
        yield facts.Voted(client.seat, yes=True)
    if request.move:
        yield from _start_if_due(room)
        yield from _first_move(room, room.state.seat_of(client.key), request.move)


def _first_move(room: RoomContext, seat: Seat, move: Move) -> Decision:
    if room.state.phase != "playing":
        raise Refused("illegal_move", _NOT_NOW[room.state.phase])
    return moves.act(room, seat, move)


def _start_if_due(room: RoomContext) -> Decision:
    state = room.state
    people = state.seated_people().keys()
    if state.moved_to:
        return
    if state.phase == "waiting":
        all_ready = people and people <= state.votes and not room.presence.holds
        if (not state.free_seats() or all_ready) and not _obstacle_to_start(room):
            yield from _start(room)
    elif state.phase == "over":
        online = people & room.presence.online.keys()
        if online and online <= state.votes:
            yield from [facts.Reopened()] if _obstacle_to_start(room) else _start(room)


def _obstacle_to_start(room: RoomContext) -> str | None:
    game, count = room.state.game, len(room.state.occupants())
    if count not in game.seats:
        needed = " or ".join(map(str, game.seats))
        return f"{game.title} takes {needed} players, and there are {count}."
    teams = [player.team for player in room.state.players().values() if not player.left]
    if len({teams.count(team) for team in game.teams}) > 1:
        return "The teams must be of equal size."
    return None


def _start(room: RoomContext, request: ask.Start | None = None) -> Decision:
    """With those who are there, dropping the empty seats."""
    if obstacle := _obstacle_to_start(room):
        raise Refused("illegal_move", obstacle)
    state, players = room.state, room.state.players()
    seats = [replace(o, team=players[n].team, dealt_in=True) for n, o in state.occupants().items()]
    number, previous = state.matches_begun, state.match.state if state.match else state.previous
    room.reseed()
    yield facts.Started(identity.new_id(), number, state.setup, seats, party=state.party.copy())
    yield from moves.act(room, NOBODY, Begin(list(state.players().values()), number, previous))
    too_late = Refused("room_full", f"The match in room {room.code} has started.")
    yield effects.ReleaseHolds(too_late)


_HANDLERS: dict[type[ask.Request], Callable[[RoomContext, Any], Decision]] = {
    ask.Open: _open,
    ask.Join: entering.join,
    ask.Watch: entering.watch,
    ask.Resume: entering.resume,
    ask.Leave: seating.leave,
    ask.Chat: chat.say,
    ask.Play: moves.play,
    ask.PickTeam: seating.pick_team,
    ask.Ready: _ready,
    ask.Vote: _vote,
    ask.Start: _start,
    ask.AddBot: seating.add_bot,
    ask.Kick: seating.kick,
    ask.Switch: switching.switch,
    ask.Disconnect: _disconnect,
    ask.GiveUpPlace: seating.give_up_place,
    ask.GoOnWithout: _go_on_without,
    ask.PassHost: _pass_host,
    ask.MoveFor: moves.move_for,
    ask.EndTime: moves.end_time,
    ask.Review: _review,
    ask.Expire: _expire,
}
