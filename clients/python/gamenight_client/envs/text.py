"""`render_mode="ansi"`: the table as the terminal player draws it."""

from io import StringIO

from rich.console import Console

from gamenight.kit import Seat
from gamenight_client.envs.episodes import Episodes
from gamenight_client.terminal import tables

RENDER_MODES = ["ansi"]


def check_render_mode(mode: str | None) -> str | None:
    if mode not in (None, *RENDER_MODES):
        raise ValueError(f'render_mode= is "ansi" or None, not {mode!r:.80}.')
    return mode


def render(episodes: Episodes, viewer: Seat) -> str:
    simulation = episodes.current.simulation
    game, state, view = episodes.game, simulation._match.state, simulation.view(viewer)
    names = {seat: f"player_{seat - 1}" for seat in state.every_seat()}
    table = game.table(state, view, names)
    text = StringIO()
    console = Console(file=text, width=80, force_terminal=True, highlight=False, markup=False)
    console.print(tables.render(game, view, table, list(names.values()), viewer))
    return text.getvalue()
