"""`gamenight replay`."""

from typing import Annotated

import typer

from gamenight_client.arena import recording


def replay(
    match: Annotated[str, typer.Argument(help="A saved match's file, or a match's URL.")],
    seat: Annotated[int, typer.Option(min=0, help="Whose view to show; 0 is a spectator's.")] = 0,
) -> None:
    """Step through a match."""
    loaded = recording.load(match, seat)
    from gamenight_client.arena.stepping import step_through

    step_through(*loaded)
