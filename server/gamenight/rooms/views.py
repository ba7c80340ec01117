"""Building `room:view`."""

from collections.abc import Iterable
from typing import Any

import msgspec

from gamenight.kit.rules import NOBODY
from gamenight.rooms.client import Client
from gamenight.rooms.context import RoomContext
from gamenight.rooms.messages import Result, RoomView, SeatView, View, WaitingState
from gamenight.rooms.state import Match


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


def send_views(room: RoomContext, clients: Iterable[Client]) -> None:
    clients = [client for client in clients if client.wants_views]
    if not clients:
        return
    state, game, match, code = room.state, room.state.game, room.state.match, room.code
    phase, host = state.phase, state.seat_of(state.party.host) or None
    left = room.clock.left(room.services.clock.now())
    left = None if left is None else round(left, 2)
    voters = (state.seat_of(key) for key, yes in state.votes.items() if yes)
    votes = sorted(filter(None, voters)) if state.votes else []
    seen: Any
    for client in clients:
        seat, legal, result, table = client.seat, [], None, None
        if match is None:
            players = room.scene.players
            teams = [players[each].team if each in players else None for each in state.seats]
            seen = WaitingState(teams, votes)
        elif match.state.winners is None:
            seen = game.view(match.state, seat)
            legal = [game.protocol.spell(move, seen, code, seat) for move in seen.legal]
            table = game.table(match.state, seen, match.names) if game.layout else None
        else:
            # Somebody who takes a seat after the match does not inherit its secrets.
            seen = game.view(
                match.state, seat if seat and state.occupant(seat).dealt_in else NOBODY
            )
            table, result = game.table(match.state, seen, match.names), result_of(match)
            seen = msgspec.to_builtins(seen) | {"rematch": votes}
        view = RoomView(
            room=code,
            game=game.id,
            match=match.id if match else None,
            seq=room.seq,
            phase=phase,
            you=seat or None,
            host=host,
            seats=room.seat_views,
            people=room.people_views,
            seconds_left=left,
            state=seen,
            legal=legal,
            result=result,
            table=table,
        )
        client.link.send(View(view))
