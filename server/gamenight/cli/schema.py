"""`gamenight schema`."""

import typer

from gamenight.cli.options import GameFilesOption
from gamenight.schema.asyncapi import document_text
from gamenight_client.games import known_games


def schema(files: GameFilesOption = None) -> None:
    """Print the protocol as an AsyncAPI 3 document."""
    typer.echo(document_text(known_games(files or ())))
