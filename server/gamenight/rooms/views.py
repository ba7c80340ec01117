"""Building `room:view`."""

from typing import TYPE_CHECKING, Any

import msgspec

from gamenight.kit.rules import NOBODY
from gamenight.rooms.messages import Result, RoomView, View, WaitingState

if TYPE_CHECKING:
    from gamenight.rooms.room import Room


def view_for(room: "Room", seat: int, seconds_left: float | None) -> View:
    ledger, game = room.ledger, room.game
    legal, result, table = [], None, None
    names = {seat: player.name for seat, player in room.scene.players.items()}
    state: Any
    if ledger.state is None:
        players = room.scene.players
        teams = [players[each].team if each in players else None for each in ledger.seats]
        state = WaitingState(teams, sorted(ledger.votes))
    elif ledger.state.winners is None:
        state = game.view(ledger.state, seat)
        legal = [game.protocol.spell(move, state, room.code, seat) for move in state.legal]
        table = game.table(ledger.state, state, names)
    else:
        # Somebody who takes a seat after the match does not inherit its secrets.
        viewer = seat if seat and ledger.occupant(seat).dealt_in else NOBODY
        seen = game.view(ledger.state, viewer)
        state, table = msgspec.to_builtins(seen), game.table(ledger.state, seen, names)
        state["rematch"] = sorted(ledger.votes)
        result = Result(ledger.state.winners)
    return View(
        RoomView(
            room=room.code,
            game=game.id,
            match=ledger.match,
            seq=room.seq,
            phase=ledger.phase,
            you=seat or None,
            host=ledger.host,
            seats=room.audience.seats,
            seconds_left=None if seconds_left is None else round(seconds_left, 2),
            state=state,
            legal=legal,
            result=result,
            table=table,
        )
    )
