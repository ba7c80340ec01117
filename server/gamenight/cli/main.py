"""The `gamenight` command."""

from importlib.metadata import version
from typing import Annotated, Any, NoReturn

import typer
from typer.core import TyperCommand

from gamenight.cli.arena import arena
from gamenight.cli.backup import backup
from gamenight.cli.bot import bot
from gamenight.cli.check import check
from gamenight.cli.load import load
from gamenight.cli.play import play
from gamenight.cli.replay import replay
from gamenight.cli.schema import schema
from gamenight.cli.serve import serve
from gamenight.kit.errors import escaped
from gamenight.settings import CannotStart
from gamenight.storage.journal import StorageError
from gamenight_client.errors import GameNightError


def fail(reason: str) -> NoReturn:
    # A file name or a value may hold a line break or a terminal escape.
    typer.echo(f"gamenight: {escaped(reason)}", err=True)
    raise typer.Exit(1)


class OneLineErrors(TyperCommand):
    """A bad value, or a reason not to go on, is one line and no traceback."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except typer.BadParameter as error:
            fail(error.format_message())

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except (CannotStart, GameNightError, StorageError) as reason:
            fail(str(reason))


app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
for command in (serve, backup, schema, bot, play, arena, replay, check, load):
    app.command(cls=OneLineErrors)(command)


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
