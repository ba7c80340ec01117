"""The `gamenight` command. It imports only the sub-command that it runs."""

import gc
import io
import sys
from importlib import import_module
from typing import Annotated, Any, NoReturn

import typer
from typer.core import TyperCommand, TyperGroup

# Each is the function of that name in the module of that name, with its docstring's first line.
COMMANDS = {
    "serve": "Host the games until Ctrl+C.",
    "backup": "Copy the data to one file, also while a server is using it, and verify the copy.",
    "restore": "Verify a backup, and put it into an empty data folder or Redis.",
    "rooms": "List a server's rooms, private ones too; close one; or delete a finished match.",
    "schema": "Print the protocol as an AsyncAPI 3 document.",
    "bot": "Seat bots at a live server; without --room, wherever a public room is waiting.",
    "play": "Play in this terminal; without --room, choose a room from a menu.",
    "arena": "Play bots against each other with no server, and say which is better.",
    "tournament": "Rate many bots in a round robin, each in its own process and with a time limit.",
    "replay": "Step through a match.",
    "check": "Test a client, in any language, against scripted opponents.",
    "load": "Play real games against your server, and report its speed and errors.",
}
SECRET_FLAGS = ("--password", "--admin-token")
# Typer's tables give a flag a value that it does not take, and cut long names short.
PLAIN_HELP = None
# Named, not imported: an error whose module was never loaded cannot have been raised.
EXPECTED_ERRORS = [
    ("gamenight.settings", "CannotStart"),
    ("gamenight.storage.journal", "StorageError"),
    ("gamenight_client.errors", "GameNightError"),
]


def expected_errors() -> tuple[type[Exception], ...]:
    loaded = sys.modules
    return tuple(getattr(loaded[at], name) for at, name in EXPECTED_ERRORS if at in loaded)


def fail(reason: str) -> NoReturn:
    from gamenight.kit.errors import escaped

    # A file name or a value may hold a line break or a terminal escape.
    typer.echo(f"gamenight: {escaped(reason)}", err=True)
    raise typer.Exit(1)


class OneLineErrors(TyperCommand):
    """A bad value, or a reason not to go on, is one line and no traceback."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        # Click would quote the extra ones, which may be the rest of a secret with spaces.
        ctx.allow_extra_args |= any(each.startswith(SECRET_FLAGS) for each in args)
        try:
            extra = super().parse_args(ctx, args)
        except typer.BadParameter as error:
            fail(error.format_message())
        if extra and not (self.allow_extra_args or ctx.resilient_parsing):
            fail("There are too many arguments. Put a secret that has spaces in quotes.")
        return extra

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except expected_errors() as reason:
            fail(str(reason))


def load_command(name: str) -> Any:
    alone = typer.Typer(add_completion=False, rich_markup_mode=PLAIN_HELP)
    # Imports leave little garbage, and looking for it would take a seventh of the start.
    gc.disable()
    try:
        module = import_module(f"gamenight.cli.{name}")
    finally:
        gc.enable()
    alone.command(cls=OneLineErrors)(getattr(module, name))
    # Or each full collection, and the one at exit, would walk through all that was just imported.
    gc.freeze()
    return typer.main.get_command(alone)


class LazyCommands(TyperGroup):
    """Help, completion and "did you mean" see stand-ins; only a chosen command is loaded."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        for name, summary in COMMANDS.items():
            self.add_command(TyperCommand(name, help=summary, short_help=summary))

    def resolve_command(self, ctx: Any, args: list[str]) -> tuple[str | None, Any, list[str]]:
        name, _, rest = super().resolve_command(ctx, args)
        return name, load_command(name) if name else None, rest


app = typer.Typer(
    cls=LazyCommands,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=PLAIN_HELP,
)


def show_version(context: typer.Context, asked: bool) -> None:
    if asked and not context.resilient_parsing:  # which is how completion parses
        from importlib.metadata import version

        typer.echo(f"gamenight {version('gamenight')}")
        raise typer.Exit


@app.callback()
def gamenight(
    _: Annotated[
        bool,
        typer.Option("--version", callback=show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """A self-hosted server for board, card and party games."""


def main() -> None:
    # A name need not fit the output's encoding, which is cp1252 in many a Windows pipe.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    app(prog_name="gamenight")
