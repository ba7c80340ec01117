"""Building `room:view`."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import asdict, replace

from gamenight.kit.errors import GameBug, Refused
from gamenight.kit.rules import NOBODY, Seat
from gamenight.rooms.client import Client
from gamenight.rooms.context import RoomContext
from gamenight.rooms.messages import Result, RoomView, SeatView, StandIn, View, WaitingState
from gamenight.rooms.services import server_failed
from gamenight.rooms.state import Match
from gamenight.rooms.watchdog import Overran, Watch, report

_encode = msgspec.json.Encoder().encode


class Sight(NamedTuple):
    """The fields of one seat's view that the game makes, as JSON: so they are sure to travel."""

    state: Any
    legal: Any
    table: Any


class ViewTooLarge(GameBug):
    def __init__(self, limit: int) -> None:
        super().__init__(f"A view has at most {limit} bytes.")
        self.refusal = Refused("too_large", str(self), "view_too_large", {"limit": limit})


def refusal_for(bug: Exception) -> Refused:
    return bug.refusal if isinstance(bug, ViewTooLarge) else server_failed()


def seat_views(room: RoomContext) -> list[SeatView]:
    absent = room.presence.absent_since
    return [
        SeatView(each.name, bool(each.bot), not each.left and each.key not in absent)
        if each
        else SeatView(None, False, False)
        for each in room.state.seats.values()
    ]


def result_of(match: Match) -> Result:
    return Result(match.state.winners or [], list(match.names.values()), match.reason)


def sights_of(room: RoomContext, seats: Iterable[Seat]) -> dict[Seat, Sight]:
    """Made before a move is committed, so that one which leaves a player blind is refused."""
    return {seat: _sight(room, seat) for seat in seats if seat}


def send_views(room: RoomContext, clients: Sequence[Client], sights: dict[Seat, Sight]) -> None:
    """All who have no seat share one. If a view fails, only those who it was for hear of it."""
    shared, views = _shared_view(room), dict[Seat, View | Refused]()
    news = []
    for client in clients:
        seat = client.seat
        if seat not in views:
            views[seat] = _view(shared, seat, sights.get(seat) or _sight_or_refusal(room, seat))
        if isinstance(view := views[seat], Refused):
            client.warn(view)
        elif shared.phase == "playing":
            room.services.backlog.send(client, view)
        else:
            news.append((client, view))
    room.services.backlog.spread(news)  # a finished match may be long to show, as with a gallery


def _view(shared: RoomView, seat: Seat, sight: Sight | Refused) -> View | Refused:
    if isinstance(sight, Refused):
        return sight
    state, legal, table = sight
    return View(replace(shared, you=seat or None, state=state, legal=legal, table=table))


def _sight_or_refusal(room: RoomContext, seat: Seat) -> Sight | Refused:
    if seat in room.endless_views:
        return server_failed()
    try:
        with Watch():
            return _sight(room, seat)
    except Exception as error:
        report("a view failed", room.state.game, error, room=room.code)
        if isinstance(error, Overran):
            room.endless_views.add(seat)
        return refusal_for(error)


def _sight(room: RoomContext, seat: Seat) -> Sight:
    state, game, match = room.state, room.state.game, room.state.match
    if match is None:
        players = room.scene.players
        teams = [players[each].team if each in players else None for each in state.seats]
        return Sight(WaitingState(teams, _votes(room)), [], None)
    # Somebody who takes a seat after the match does not inherit its secrets.
    seen = game.view(match.state, seat if seat and state.occupant(seat).dealt_in else NOBODY)
    legal = [game.protocol.spell(move, seen, room.code, seat) for move in seen.legal]
    table = game.table(match.state, seen, match.names)
    shown: object = seen
    if match.state.winners is not None:
        shown = _with_votes(type(seen))(**asdict(seen) | {"rematch": _votes(room)})
    parts = _encode(shown), _encode(legal), _encode(table) if table else b""
    if sum(map(len, parts)) > (limit := room.services.limits.view_bytes):
        raise ViewTooLarge(limit)
    return Sight(*(msgspec.Raw(part) if part else None for part in parts))


def _votes(room: RoomContext) -> list[Seat]:
    state = room.state
    return sorted(filter(None, (state.seat_of(key) for key, yes in state.votes.items() if yes)))


def _shared_view(room: RoomContext) -> RoomView:
    """What is the same for everybody."""
    state, left = room.state, room.clock.left(room.services.clock.now())
    made_for, phase = state.match.made_for if state.match else None, state.phase
    return RoomView(
        room=room.code,
        game=state.game.id,
        match=state.match.id if state.match else None,
        seq=room.view_seq,
        phase=phase,
        you=None,
        host=room.host_seat,
        seats=room.seat_views,
        people=room.people_views,
        seconds_left=None if left is None else round(left, 2),
        state=None,
        legal=[],
        result=result_of(state.match) if state.match and phase == "over" else None,
        made_for=list(made_for.values()) if made_for else None,
        stand_ins=_stand_ins(room) if room.bots.residents or room.bots.broken else None,
    )


def _stand_ins(room: RoomContext) -> list[StandIn] | None:
    bots, stand_ins = room.bots, []
    faults = bots.broken | bots.faults if room.state.phase == "playing" else {}
    for seat, occupant in room.state.occupants().items():
        if seat in bots.residents and not room.services.residents.playing(
            room.state.game, occupant
        ):
            stand_ins.append(StandIn(seat, "offline"))
        elif occupant.bot and seat in faults:
            stand_ins.append(StandIn(seat, faults[seat]))
    return stand_ins or None


@cache
def _with_votes(view: type[msgspec.Struct]) -> type[msgspec.Struct]:
    """The same view with one more field, which spares copying all that it holds into a dict."""
    votes = ("rematch", list[Seat], msgspec.field(name="rematch"))
    return msgspec.defstruct(view.__name__, [votes], bases=(view,), kw_only=True)
