"""`gamenight bot`."""

import asyncio
import math
import signal
import sys
import traceback
from contextlib import AsyncExitStack, ExitStack, suppress
from functools import partial
from typing import Annotated

import typer

from gamenight.cli.options import GameArgument, PasswordOption, RoomOption, UrlOption
from gamenight.engine.game import AnyBot
from gamenight.kit.errors import escaped
from gamenight_client.bots import close_bot, short_name
from gamenight_client.client import DEFAULT_URL, Client
from gamenight_client.errors import BotFailed
from gamenight_client.games import game_named
from gamenight_client.live_bot import MOVE_SECONDS, load_live, try_out
from gamenight_client.resident import Resident
from gamenight_client.resident_secret import secret_for
from gamenight_client.runner import STANDS_IN, MatchResult, play, sit_down


def bot(
    game: GameArgument,
    bot: Annotated[
        str, typer.Argument(help="One of the game's bots, file.py:function or cmd:COMMAND.")
    ],
    url: UrlOption = DEFAULT_URL,
    room: RoomOption = None,
    count: Annotated[int, typer.Option(min=1, help="How many of it to seat.")] = 1,
    matches: Annotated[int, typer.Option(min=1, help="How many matches each plays.")] = 1,
    resident: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Stay until Ctrl+C, for hosts to seat by this name."),
    ] = None,
    move_seconds: Annotated[
        float, typer.Option(min=0, help="The time limit for a cmd: bot's move; 0 for none.")
    ] = MOVE_SECONDS,
    password: PasswordOption = None,
) -> None:
    """Seat bots at a live server; without --room, wherever a public room is waiting."""
    if resident is not None and (room or count != 1 or matches != 1):
        reason = "hosts seat it, so it takes no --room, --count or --matches."
        raise typer.BadParameter(reason, param_hint="--resident")
    if math.isnan(move_seconds):
        raise typer.BadParameter("it takes a number of seconds.", param_hint="--move-seconds")
    with ExitStack() as loaded:
        bots = []
        for _ in range(count):
            bots.append(load_live(game_named(game), bot, move_seconds or math.inf))
            loaded.callback(close_bot, bots[-1])
        if resident is not None:
            asyncio.run(_reside(game, bots[0], url, resident, password))
            return
        try:
            asyncio.run(_run(game, bots, short_name(bot), url, room, matches, password))
        except BotFailed as failure:
            if failure.__cause__:
                traceback.print_exception(failure.__cause__)
            raise


async def _reside(game: str, bot: AnyBot, url: str, name: str, password: str | None) -> None:
    await try_out(bot)
    try:
        secret = secret_for(url)
    except (OSError, RuntimeError) as error:  # a home folder that is read-only, or none
        secret = None
        _say(f"No secret can be kept, so a later run will not get this one's seats: {error}")
    resident = Resident(game, bot, name, url, _say, password=password, secret=secret)
    running = asyncio.create_task(resident.run())
    # So that being stopped gives the name up, as Ctrl+C does. Windows has only that.
    with suppress(NotImplementedError):
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, running.cancel)
    with suppress(asyncio.CancelledError):
        await running


def _say(line: str) -> None:
    print(escaped(line), flush=True)


async def _run(
    game: str,
    bots: list[AnyBot],
    stem: str,
    url: str,
    room: str | None,
    matches: int,
    password: str | None,
) -> None:
    await try_out(bots[0])
    async with AsyncExitStack() as seats:
        playing = []
        for each in bots:
            client = await seats.enter_async_context(Client(game, url, password=password))
            view = await sit_down(client, stem, room)
            name = view.seats[(view.you or 0) - 1].name
            print(f"{name} has seat {view.you} in {client.url}/?room={view.room}", flush=True)
            reports = partial(_report, client, name), partial(_report_stand_in, name)
            task = asyncio.create_task(play(client, each, matches, *reports))
            seats.callback(task.cancel)
            playing.append(task)
        await asyncio.gather(*playing)


def _report_stand_in(name: str | None, failure: BotFailed) -> None:
    print(escaped(f"{name}: {failure}"), STANDS_IN, sep="\n", file=sys.stderr, flush=True)


def _report(client: Client, name: str | None, result: MatchResult) -> None:
    outcome = "won" if result.won else "lost" if result.winners else "drew"
    print(f"{name} {outcome}: {client.url}/?match={result.match}", flush=True)
