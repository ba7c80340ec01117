"""`gamenight arena`."""

import json
import math
import os
import sys
from contextlib import closing
from itertools import combinations
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import Progress

from gamenight.cli.options import GameArgument, GameOptionsOption, named_values
from gamenight.rooms.services import counts
from gamenight_client.arena.contest import MOVE_SECONDS, Contest, Outcome, read_options
from gamenight_client.arena.pool import Pool
from gamenight_client.arena.scores import score, verdict
from gamenight_client.errors import GameFailed, GameNightError
from gamenight_client.games import game_named


def arena(
    game: GameArgument,
    bots: Annotated[
        list[str],
        typer.Argument(help="Each is one of the game's bots, file.py:function or cmd:COMMAND."),
    ],
    games: Annotated[
        int | None,
        typer.Option(
            min=1, help="How many to play.", show_default="1000; 20 if played against the clock"
        ),
    ] = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same result.")] = 0,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="Processes to use.", show_default="one a core")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
    save: Annotated[Path | None, typer.Option(help="A folder to save games in.")] = None,
    which: Annotated[
        str, typer.Option(help="Games to save: all, losses (the first bot's), faults or a number.")
    ] = "all",
    assignments: GameOptionsOption = None,
    move_seconds: Annotated[
        float, typer.Option(min=0, help="A bot that takes longer forfeits; 0 for no limit.")
    ] = MOVE_SECONDS,
) -> None:
    """Play bots against each other with no server, and say which is better."""
    rules = game_named(game)
    games = games or (20 if rules.is_timed else 1000)
    sizes = (len(rules.teams.names),) if rules.teams.names else rules.seats
    if len(bots) not in sizes:
        raise GameNightError(f"{rules.title} takes {counts(sizes)} bots, not {len(bots)}.")
    if which not in ("all", "losses", "faults") and which not in map(str, range(1, games + 1)):
        raise GameNightError(f"--which is all, losses, faults or a number from 1 to {games}.")
    if which != "all" and not save:
        raise GameNightError("--which needs --save FOLDER.")
    if math.isnan(move_seconds):
        raise GameNightError("--move-seconds is a number of seconds, or 0 for no limit.")
    options = named_values(assignments or [])
    read_options(rules, options)

    names = [f"{bot} (#{n})" if bots.count(bot) > 1 else bot for n, bot in enumerate(bots, 1)]
    contest = Contest(game, tuple(bots), seed, save, which, options, move_seconds)
    try:
        outcomes = _play(contest, names, games, jobs or os.cpu_count() or 1)
    except GameFailed as failure:
        typer.echo(failure.details, err=True)
        raise
    winners = [outcome.winner for outcome in outcomes]
    if as_json:
        scores = [score(winners, len(bots), bot)._asdict() for bot in range(len(bots))]
        entries = [{"name": name, **each} for name, each in zip(bots, scores, strict=True)]
        typer.echo(json.dumps({"games": games, "bots": entries}))
    else:
        typer.echo(f"{rules.title}, seed {seed}. Games: {games:,}.")
        _print_scores(winners, names)
    _print_faults(outcomes, names, as_json)
    if save:
        saved = sum(outcome.saved for outcome in outcomes)
        typer.echo(f"Games saved in {save}: {saved:,}.", err=as_json)


def _play(contest: Contest, names: list[str], games: int, jobs: int) -> list[Outcome]:
    bar = Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty())

    def tell(bot: int, news: str) -> None:
        bar.console.out(f"{names[bot]} {news}", highlight=False)

    with bar, closing(Pool(contest, games, jobs, tell).run()) as outcomes:
        return list(bar.track(outcomes, games, description="Playing"))


def _print_scores(winners: list[int | None], names: list[str]) -> None:
    width = max(map(len, ["bot", *names]))
    typer.echo(f"\n{'bot':{width}} {'wins':>9} {'rate':>7}  95% interval")
    for bot, name in enumerate(names):
        wins, rate, low, high = score(winners, len(names), bot)
        typer.echo(f"{name:{width}} {wins:9,} {rate:7.1%}  {low:.1%} to {high:.1%}")
    if ties := winners.count(None):
        typer.echo(f"Nobody won {ties:,} outright.")
    typer.echo()
    for one, other in combinations(range(len(names)), 2):
        typer.echo(verdict(winners, names, one, other))


def _print_faults(outcomes: list[Outcome], names: list[str], to_stderr: bool) -> None:
    faults = [(n, fault) for n, outcome in enumerate(outcomes, 1) for fault in outcome.faults]
    for bot, name in enumerate(names):
        if own := [(number, fault.text) for number, fault in faults if fault.bot == bot]:
            number, text = own[0]
            heading = f"{name} lost {len(own):,} by a fault of its own."
            typer.echo(f"\n{heading} The first was game {number}:\n{text}", err=to_stderr)
