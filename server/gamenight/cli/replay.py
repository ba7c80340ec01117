"""`gamenight replay`."""

from typing import Annotated

import typer

from gamenight.cli.options import GameFilesOption, LanguageOption
from gamenight_client.arena import recording
from gamenight_client.games import known_games


def replay(
    match: Annotated[str, typer.Argument(help="A saved match's file, or a match's URL.")],
    seat: Annotated[int, typer.Option(min=0, help="Whose view to show; 0 is a spectator's.")] = 0,
    files: GameFilesOption = None,
    language: LanguageOption = None,
) -> None:
    """Step through a match."""
    loaded = recording.load(match, seat, known_games(files or ()), language)
    from gamenight_client.arena.stepping import step_through

    step_through(loaded)
