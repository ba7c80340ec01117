"""`gamenight tournament`."""

import json
import signal
import sys
from collections.abc import Sequence
from contextlib import ExitStack, closing, redirect_stdout
from math import isfinite
from pathlib import Path
from typing import Annotated

import typer
from rich.cells import cell_len
from rich.console import Console
from rich.progress import Progress

from gamenight.adapters.terminal import harmless, plural
from gamenight.cli.options import GameArgument, GameOptionsOption, named_values
from gamenight.engine.game import AnyGame
from gamenight.rooms.services import counts
from gamenight_client.arena.contest import read_options
from gamenight_client.errors import GameFailed, GameNightError
from gamenight_client.games import game_named
from gamenight_client.programs.program import Limits
from gamenight_client.tournament.entries import Entry, read_entries
from gamenight_client.tournament.pairing import TRIAL, Played, Terms
from gamenight_client.tournament.ratings import Rating
from gamenight_client.tournament.report import report as html_report
from gamenight_client.tournament.round_robin import Results, play_all
from gamenight_client.tournament.saving import INDEX, SavedGames
from gamenight_client.tournament.schedule import seating, table_sizes
from gamenight_client.tournament.standings import (
    Standing,
    fault_summary,
    ranked,
    standings,
    verdicts,
)


def _seconds(value: float) -> float:
    if not (isfinite(value) and value > 0):
        raise typer.BadParameter(f"it takes a number of seconds above 0, not {value:g}.")
    return value


def tournament(
    game: GameArgument,
    bots: Annotated[
        list[str],
        typer.Argument(
            help="Each is one of the game's bots, file.py:function or cmd:COMMAND. "
            "NAME=BOT gives it a name."
        ),
    ],
    seats: Annotated[
        int | None,
        typer.Option(help="Seats at a table.", show_default="two bots at the smallest table"),
    ] = None,
    games: Annotated[
        int | None,
        typer.Option(
            min=1,
            help="Games in which every two bots meet; on average, where more share a table.",
            show_default="100; 4 if played against the clock",
        ),
    ] = None,
    move_seconds: Annotated[
        float, typer.Option(callback=_seconds, help="The time limit for a move.")
    ] = 1,
    load_seconds: Annotated[
        float, typer.Option(callback=_seconds, help="The time limit for a bot to start and load.")
    ] = 30,
    seed: Annotated[int, typer.Option(help="The same seed gives the same result.")] = 0,
    jobs: Annotated[
        int | None,
        typer.Option(min=1, help="Games at once, up to one a core.", show_default="one a core"),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE.html", help="Also write a report for a browser.")
    ] = None,
    save: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Save every game there, with what the bots printed."),
    ] = None,
    assignments: GameOptionsOption = None,
) -> None:
    """Rate many bots in a round robin, each in its own process and with a time limit.

    This is no sandbox against hostile code: bots run as you, with your files and your network.
    """
    if sys.platform == "win32":
        raise GameNightError("A tournament needs Linux or macOS. On Windows, use WSL.")
    with redirect_stdout(sys.stderr), ExitStack() as stack:  # a game's own code may print
        rules = game_named(game)
        _check_seats(rules, seats)
        entries = read_entries(rules, bots)
        names = [entry.name for entry in entries]
        options = read_options(rules, named_values(assignments or []))
        terms = Terms(rules, options, games or (4 if rules.is_timed else 100), seed, seats)
        # First, since the report may go into that folder.
        saved = stack.enter_context(closing(SavedGames(save, names))) if save else None
        if report:
            _check_report(report)
        results = _play(game, entries, terms, Limits(move_seconds, load_seconds), jobs, saved)
    table = standings(names, results)
    title = f"{rules.title} tournament"
    about = _about(len(bots), terms, results, move_seconds, assignments)
    if as_json:
        as_given = sorted(zip(entries, table, strict=True), key=lambda each: each[0].place)
        typer.echo(json.dumps({"bots": [_as_json(*each) for each in as_given]}))
    else:
        typer.echo(f"{title}. {about}\n")
        _print_table(ranked(table))
        if neighbours := verdicts(table):
            typer.echo("".join(f"\n{verdict}" for verdict in neighbours))
    _print_faults(table, as_json)
    if save and saved:
        where = f"{harmless(str(save))}: {saved.count:,}"
        typer.echo(f"\nGames saved in {where}. {INDEX} lists them.", err=as_json)
    if report:
        with redirect_stdout(sys.stderr):
            page = html_report(title, about, table, results.games)
        try:
            report.write_text(page, encoding="utf-8")
        except OSError as error:
            raise _cannot_write(report, error) from None
        typer.echo(f"\nThe report is in {harmless(str(report))}.", err=as_json)


def _check_seats(game: AnyGame, seats: int | None) -> None:
    sizes = table_sizes(game)
    if not sizes:
        raise GameNightError(f"{game.title} has no opponents, so it has no tournament.")
    if seats is not None and seats not in sizes:
        raise GameNightError(
            f"A tournament of {game.title} has {counts(sizes)} seats, not {seats}."
        )


def _check_report(report: Path) -> None:
    """Before the games, not after them."""
    if report.suffix.lower() not in (".html", ".htm"):
        raise GameNightError(f"--report takes a FILE.html, not {report}.")
    try:
        existed = report.exists()
        report.open("a").close()
        if not existed:
            report.unlink()
    except OSError as error:
        raise _cannot_write(report, error) from None


def _cannot_write(report: Path, error: OSError) -> GameNightError:
    return GameNightError(f"Cannot write {report}: {error.strerror}.")


def _play(
    game: str,
    entries: Sequence[Entry],
    terms: Terms,
    limits: Limits,
    jobs: int | None,
    saved: SavedGames | None,
) -> Results:
    # As on Ctrl-C, the command then waits for the bots to end.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    bar = Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty())
    task = bar.add_task("Playing", total=None)

    def after_game(played: Played, total: int) -> None:
        if saved:
            saved.add(played)
        bar.update(task, total=total, advance=1)

    try:
        with bar:
            return play_all(game, [each.spec for each in entries], terms, limits, jobs, after_game)
    except GameFailed as failure:
        typer.echo(failure.details, err=True)
        raise


def _about(
    bots: int, terms: Terms, results: Results, move_seconds: float, options: list[str] | None
) -> str:
    table = seating(terms.game, bots, terms.seats)
    facts = [f"{bots} bots", *[f"{table.seats} seats"] * (table.seats > 2)]
    if table.bots == 2:
        facts.append(f"{plural(terms.games, 'game')} a pairing")
    else:
        games = sum(game.number != TRIAL for game in results.games)
        facts += [f"{games:,} games", f"{games * table.bots // bots:,} for each bot"]
    facts += [f"{move_seconds:g} s a move", f"seed {terms.seed}", *(options or [])]
    return harmless(f"{', '.join(facts)}.")


def _as_json(entry: Entry, each: Standing) -> dict[str, object]:
    figures = each.rating._asdict() if each.rating else dict.fromkeys(Rating._fields)
    return {"name": entry.given_name, "rank": each.rank, **figures, "faults": len(each.faults)}


def _print_table(order: Sequence[Standing]) -> None:
    width = max(cell_len(name) for name in ["bot", *(each.name for each in order)])
    typer.echo(f"rank  {'bot':{width}}  rating   95% interval     won   drawn    lost  faults")
    for each in order:
        name = each.name + " " * (width - cell_len(each.name))
        figures = "retired"
        if each.rating:
            rating, low, high = each.rating
            interval = f"{low:.0f} to {high:.0f}"
            figures = f"{rating:7.0f} {interval:>14}" + "".join(f"{n:8,}" for n in each.record)
        typer.echo(f"{each.rank:4}  {name} {figures:46}{len(each.faults):8,}")


def _print_faults(table: Sequence[Standing], to_stderr: bool) -> None:
    names = [each.name for each in table]
    for each in table:
        if each.faults:
            sentence, first = fault_summary(each, names)
            indented = first.replace("\n", "\n    ")
            typer.echo(f"\n{each.name} {sentence}\n    {indented}", err=to_stderr)
