"""`gamenight replay`."""

from typing import Annotated

import typer

from gamenight.cli.options import GameFilesOption, LanguageOption
from gamenight_client.arena import recording
from gamenight_client.errors import GameNightError
from gamenight_client.games import known_games


def replay(
    match: Annotated[str, typer.Argument(help="A saved match's file, or a match's URL.")],
    seat: Annotated[int, typer.Option(min=0, help="Whose view to show; 0 is a spectator's.")] = 0,
    app: Annotated[
        bool, typer.Option("--app", help="Show a saved match in the browser, until Ctrl+C.")
    ] = False,
    files: GameFilesOption = None,
    language: LanguageOption = None,
) -> None:
    """Step through a match."""
    if app and match.startswith(recording.ON_A_SERVER):
        raise GameNightError("--app takes a file. A server shows its own matches at /?match=ID.")
    if app and language:
        raise GameNightError("--app speaks the browser's language, so it takes no --language.")
    games = known_games(files or ())
    loaded = recording.load(match, seat, games, language)
    if app:
        from gamenight.cli.replay_app import show_in_app

        show_in_app(loaded, lambda seat, language: recording.load(match, seat, games, language))
    else:
        from gamenight_client.arena.stepping import step_through

        step_through(loaded)
