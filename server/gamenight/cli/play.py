"""`gamenight play`."""

import asyncio
from contextlib import suppress
from typing import Annotated

import typer

from gamenight.cli.options import GameArgument, RoomOption, UrlOption
from gamenight_client.client import DEFAULT_URL, Client
from gamenight_client.games import game_named
from gamenight_client.terminal.menu import find_seat, sit
from gamenight_client.terminal.screen import Quit, Screen
from gamenight_client.terminal.session import Session, check_playable


def play(
    game: GameArgument,
    url: UrlOption = DEFAULT_URL,
    room: RoomOption = None,
    name: Annotated[
        str | None, typer.Option(help="Your name; asked for if not given.", show_default=False)
    ] = None,
) -> None:
    """Play in this terminal; without --room, choose a room from a menu."""
    check_playable(game_named(game))
    with suppress(Quit):
        asyncio.run(_run(game, url, room, name))


async def _run(game: str, url: str, room: str | None, name: str | None) -> None:
    async with Client(game, url) as client:
        screen = Screen()
        try:
            await (sit(client, screen, room, name) if room else find_seat(client, screen, name))
            await Session(client, screen).run()
        finally:
            screen.end_prompt()
