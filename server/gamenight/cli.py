"""The `gamenight` command."""

from importlib.metadata import version
from typing import Annotated

import typer

from gamenight import serve_command

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
app.command(cls=serve_command.OneLineErrors)(serve_command.serve)


def show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"gamenight {version('gamenight')}")
        raise typer.Exit


@app.callback()
def gamenight(
    _: Annotated[
        bool,
        typer.Option("--version", callback=show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """A self-hosted server for Mankomania, UNO, Relay Sketch and tic-tac-toe."""


def main() -> None:
    app(prog_name="gamenight")
