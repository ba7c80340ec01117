"""`gamenight bot`."""

import asyncio
import traceback
from contextlib import AsyncExitStack
from functools import partial
from typing import Annotated

import typer

from gamenight.cli.options import GameArgument, RoomOption, UrlOption
from gamenight_client.bots import load_bot, short_name
from gamenight_client.client import DEFAULT_URL, Client
from gamenight_client.errors import BotFailed
from gamenight_client.games import game_named
from gamenight_client.runner import MatchResult, play, sit_down


def bot(
    game: GameArgument,
    bot: Annotated[str, typer.Argument(help="One of the game's bots, or file.py:function.")],
    url: UrlOption = DEFAULT_URL,
    room: RoomOption = None,
    count: Annotated[int, typer.Option(min=1, help="How many of it to seat.")] = 1,
    matches: Annotated[int, typer.Option(min=1, help="How many matches each plays.")] = 1,
) -> None:
    """Seat bots at a live server; without --room, wherever a public room is waiting."""
    try:
        asyncio.run(_run(game, bot, url, room, count, matches))
    except BotFailed as failure:
        if failure.__cause__:
            traceback.print_exception(failure.__cause__)
        raise


async def _run(game: str, spec: str, url: str, room: str | None, count: int, matches: int) -> None:
    bots = [load_bot(game_named(game), spec) for _ in range(count)]
    async with AsyncExitStack() as seats:
        playing = []
        for each in bots:
            client = await seats.enter_async_context(Client(game, url))
            view = await sit_down(client, short_name(spec), room)
            name = view.seats[(view.you or 0) - 1].name
            print(f"{name} has seat {view.you} in {client.url}/?room={view.room}", flush=True)
            task = asyncio.create_task(play(client, each, matches, partial(_report, client, name)))
            seats.callback(task.cancel)
            playing.append(task)
        await asyncio.gather(*playing)


def _report(client: Client, name: str | None, result: MatchResult) -> None:
    outcome = "won" if result.won else "lost" if result.winners else "drew"
    print(f"{name} {outcome}: {client.url}/?match={result.match}", flush=True)
