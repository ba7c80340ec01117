"""`gamenight schema`."""

import typer

from gamenight.schema.asyncapi import document_text


def schema() -> None:
    """Print the protocol as an AsyncAPI 3 document."""
    typer.echo(document_text())
