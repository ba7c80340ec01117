"""`gamenight schema`."""

from typing import Annotated

import typer

from gamenight.cli.options import GameFilesOption
from gamenight.schema.asyncapi import document_text
from gamenight.schema.typescript import declarations
from gamenight_client.games import known_games


def schema(
    files: GameFilesOption = None,
    typescript: Annotated[
        bool, typer.Option("--typescript", help="Print TypeScript types instead.")
    ] = False,
) -> None:
    """Print the protocol as an AsyncAPI 3 document."""
    games = known_games(files or ())
    typer.echo(declarations(games).rstrip() if typescript else document_text(games))
