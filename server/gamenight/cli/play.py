"""`gamenight play`."""

import asyncio
from contextlib import suppress
from typing import Annotated

import typer

from gamenight.cli.options import (
    GameArgument,
    GameOptionsOption,
    LanguageOption,
    PasswordOption,
    RoomOption,
    UrlOption,
    named_values,
)
from gamenight_client.client import DEFAULT_URL, Client
from gamenight_client.errors import GameNightError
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
    assignments: GameOptionsOption = None,
    password: PasswordOption = None,
    language: LanguageOption = None,
) -> None:
    """Play in this terminal; without --room, choose a room from a menu."""
    check_playable(game_named(game))
    if room and assignments:
        raise GameNightError("--option is for a room that you open, so it cannot go with --room.")
    with suppress(Quit):
        options = named_values(assignments or [])
        asyncio.run(_run(Client(game, url, password=password), room, name, language, options))


async def _run(
    client: Client,
    room: str | None,
    name: str | None,
    language: str | None,
    options: dict[str, object],
) -> None:
    async with client:
        screen = Screen()
        try:
            if room:
                await sit(client, screen, room, name, language)
            else:
                await find_seat(client, screen, name, language, options)
            await Session(client, screen).run()
        finally:
            screen.end_prompt()
