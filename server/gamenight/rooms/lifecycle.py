"""A room's life.

A room is *waiting* for a match, *playing* one, or the match is *over*. In the end it is *closed*.

             start              the rules
    waiting ───────► playing ◄─────────────► over
       ▲                         rematch      │
       └──────────────────────────────────────┘
          too few for a rematch, or a switch

`decide` checks a request against the terms that its class declares, and lets it decide. That
changes only what was asked for: a leaver's seat is free, a vote is counted. What follows from it
is in `TRANSITIONS`. The rows that the request names as its `triggers` are tried in order, and each
step does nothing unless it is due. So no command has to know when a match starts or a room closes.

Three changes of phase need no row. The game's rules end a match, the host starts one or switches
games, and time or the operator closes the room.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from gamenight.kit.errors import Refused
from gamenight.kit.rules import Move, Seat
from gamenight.rooms.commands import closing, hosting, playing, seating, starting, voting
from gamenight.rooms.commands.entering import Joining
from gamenight.rooms.commands.parsing import not_seated
from gamenight.rooms.live.context import RoomContext
from gamenight.rooms.requests import Decision, Request, Sent, Trigger
from gamenight.rooms.residents import BotId
from gamenight.rooms.state import facts, stalling
from gamenight.rooms.state.state import RoomPhase, Setup


class Transition(NamedTuple):
    trigger: Trigger
    before: set[str]
    after: set[str]
    """Or as before, if the step was not due."""
    step: Callable[[RoomContext], Decision]


WAITING, PLAYING, OVER, CLOSED = {"waiting"}, {"playing"}, {"over"}, {"closed"}

# Any step that reaches a game's rules may find the match over at once.
# fmt: off
TRANSITIONS = (
    #          trigger       before                    after                     step
    Transition("latecomers", PLAYING,                  PLAYING | OVER,           seating.seat_late),
    Transition("close",      WAITING | PLAYING | OVER, CLOSED,                   closing.if_empty),
    Transition("start",      WAITING,                  PLAYING | OVER,           starting.if_ready),
    Transition("rematch",    OVER,                     WAITING | PLAYING | OVER, voting.if_all_in),
)
# fmt: on


def decide(room: RoomContext, request: Request) -> Decision:
    state, before = room.state, room.state.phase
    sent = request if isinstance(request, Sent) else None
    terms = sent.command if sent else request
    if sent:
        _check_sender(room, sent)
    if before not in terms.phases:
        raise _not_now(before)
    if state.stalled and terms.changes_seats:
        raise stalling.not_while_stalled()

    yield from sent.command.decide(room, sent.client) if sent else request.decide(room)

    if state.party.host not in state.party.people and (state.party.host or state.party.people):
        yield from hosting.pass_host(room)
    if before == "playing" and state.phase == "over":
        yield from seating.dismiss_stand_ins(room)
    for row in TRANSITIONS if terms.triggers else ():
        if row.trigger in terms.triggers:
            yield from _follow(room, row)
    if sent and sent.first_move:
        yield from _first_move(room, state.seat_of(sent.client.key), sent.first_move)


def _follow(room: RoomContext, row: Transition) -> Decision:
    state = room.state
    if state.phase in row.before and not state.closed:
        yield from row.step(room)
        assert ("closed" if state.closed else state.phase) in row.before | row.after, row


class OpenRoom(Request):
    """A room's first request. `opener` sits down and makes `move`, so all commits or nothing."""

    setup: Setup
    bots: Sequence[BotId]
    opener: Joining | None = None
    move: Move | None = None
    position: Mapping[str, Any] | None = None

    def decide(self, room: RoomContext) -> Decision:
        yield facts.Opened(self.setup, self.setup.seats, self.position)
        yield from seating.place_bots(room, self.bots)
        if self.opener:
            yield from decide(room, self.opener)
        if self.move:
            yield from _first_move(room, 1, self.move)


def _first_move(room: RoomContext, seat: Seat, move: Move) -> Decision:
    if room.state.phase != "playing":
        raise _not_now(room.state.phase)
    return playing.act(room, seat, move)


def _check_sender(room: RoomContext, sent: Sent) -> None:
    client, who = sent.client, sent.command.who
    if who != "anyone" and not (client.seat if who == "player" else client.key):
        raise not_seated()
    if who == "host" and client.key != room.state.party.host:
        raise hosting.not_host()


def _not_now(phase: RoomPhase) -> Refused:
    if phase == "waiting":
        return Refused("illegal_move", "The game has not started yet.", "not_started")
    if phase == "playing":
        return Refused("illegal_move", "That cannot be done during a match.", "during_match")
    return Refused("illegal_move", "The game is over.", "game_over")
