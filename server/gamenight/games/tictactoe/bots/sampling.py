"""A state from a view, which hides nothing but the boards before the last."""

from collections.abc import Sequence

from gamenight.games.tictactoe.rules import Options, State, View, series_winners
from gamenight.kit import Chance, Seat


def sample(view: View, seen: Sequence[object], chance: Chance) -> State:
    state = State(
        options=Options(wins=view.wins_needed),
        seats=2,
        turn=view.turn,
        x=view.marks.index("x") + 1,
        cells=view.cells[:],
        results=[view.last_match] if view.last_match else [],
        earlier_winners=_earlier_winners(view),
        wants_restart=view.wants_restart[:],
        log=view.events[:],
        log_starts_at=view.first_event,
    )
    state.solo = _shows_solo(state)
    state.winners = series_winners(state)
    if state.winners is None and view.seat == view.turn and not view.legal:
        state.winners = [view.seat]  # the other has left
    return state


def _earlier_winners(view: View) -> tuple[Seat | None, ...]:
    winners = [1] * view.wins[0] + [2] * view.wins[1] + [None] * view.ties
    if view.last_match:
        winners.remove(view.last_match.winner)
    return tuple(winners)


def _shows_solo(state: State) -> bool:
    """Whether x has opened a board that would otherwise have been o's to open."""
    if state.x == 2 or not state.results:
        return state.x == 2
    if state.matches_played() % 2:
        return state.cells.count("x") - state.cells.count("o") == (state.turn != state.x)
    last = state.results[-1]
    x_is_ahead = last.cells.count("x") > last.cells.count("o")
    o_is_ahead = last.cells.count("o") > last.cells.count("x")
    return x_is_ahead or (not o_is_ahead and last.winner != state.x)
