"""A state from a view. Nothing is hidden but the stocks that others have just chosen."""

from collections.abc import Sequence
from copy import copy

from gamenight.games.mankomania.board import BOARD
from gamenight.games.mankomania.rules import LOT_PRICES, poorest
from gamenight.games.mankomania.state import MankomaniaOptions, State
from gamenight.games.mankomania.view import PORTFOLIOS, View
from gamenight.kit import Chance


def sample(view: View, seen: Sequence[object], chance: Chance) -> State:
    players = {seat: copy(player) for seat, player in enumerate(view.players, 1)}
    state = State(
        options=MankomaniaOptions(money=view.start_money),
        seats=len(players),
        turn=view.turn,
        players=players,
        stage=view.stage,
        waiting_for=view.waiting_for[:],
        duellists=view.duellists[:],
        steps_left=view.steps_left,
        log=view.events[:],
        log_starts_at=view.first_event,
        last_moved_at=dict.fromkeys(players, 0),
    )
    if not view.waiting_for:
        state.winners = [poorest(state, view.turn)]
    elif view.stage == "path":
        state.offer = list(BOARD[players[view.turn].position].leads_to)
    elif view.stage == "lot":
        state.offer = list(LOT_PRICES)
    elif view.stage == "stocks":
        for seat, player in players.items():
            if seat != view.seat and seat not in view.waiting_for:
                player.stocks = chance.choice(PORTFOLIOS)
    return state
