"""`gamenight tournament`."""

import json
import signal
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from math import comb, isfinite
from pathlib import Path
from typing import Annotated

import typer
from rich.cells import cell_len
from rich.console import Console
from rich.progress import Progress

from gamenight.adapters.terminal import harmless, plural
from gamenight.cli.options import GameArgument, GameOptionsOption, named_values
from gamenight_client.arena.contest import read_options
from gamenight_client.errors import GameFailed, GameNightError
from gamenight_client.games import game_named
from gamenight_client.tournament.entrant import Limits
from gamenight_client.tournament.pairing import Terms, sides
from gamenight_client.tournament.ratings import Rating
from gamenight_client.tournament.report import report as html_report
from gamenight_client.tournament.round_robin import Results, play_all
from gamenight_client.tournament.specs import check_specs, distinct_names
from gamenight_client.tournament.standings import Standing, fault_summary, ranked, standings


def _seconds(value: float) -> float:
    if not (isfinite(value) and value > 0):
        raise typer.BadParameter(f"it takes a number of seconds above 0, not {value:g}.")
    return value


def tournament(
    game: GameArgument,
    bots: Annotated[
        list[str],
        typer.Argument(help="Each is one of the game's bots, file.py:function or cmd:COMMAND."),
    ],
    games: Annotated[
        int | None,
        typer.Option(
            min=1, help="Games a pairing.", show_default="100; 4 if played against the clock"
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
    assignments: GameOptionsOption = None,
) -> None:
    """Rate many bots in a round robin, each in its own process and with a time limit.

    This is no sandbox against hostile code: bots run as you, with your files and your network.
    """
    if sys.platform == "win32":
        raise GameNightError("A tournament needs Linux or macOS. On Windows, use WSL.")
    with redirect_stdout(sys.stderr):  # a game's own code may print
        rules = game_named(game)
        sides(rules)
        check_specs(rules, bots)
        given = named_values(assignments or [])
        terms = Terms(
            rules, read_options(rules, given), games or (4 if rules.is_timed else 100), seed
        )
        if report:
            _check_report(report)
        results = _play(game, bots, terms, Limits(move_seconds, load_seconds), jobs)
    table = standings(distinct_names(bots), results)
    title, about = f"{rules.title} tournament", _about(len(bots), terms, move_seconds, assignments)
    if as_json:
        typer.echo(json.dumps({"bots": [_entry(bots[each.bot], each) for each in table]}))
    else:
        typer.echo(f"{title}. {about}\n")
        _print_table(ranked(table))
    _print_faults(table, as_json)
    if report:
        with redirect_stdout(sys.stderr):
            page = html_report(title, about, table, results.games)
        try:
            report.write_text(page, encoding="utf-8")
        except OSError as error:
            raise _cannot_write(report, error) from None
        typer.echo(f"\nThe report is in {harmless(str(report))}.", err=as_json)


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


def _play(game: str, bots: list[str], terms: Terms, limits: Limits, jobs: int | None) -> Results:
    # As on Ctrl-C, the command then waits for the bots to end.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    bar = Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty())
    try:
        with bar:
            task = bar.add_task("Playing", total=terms.games * comb(len(bots), 2))
            return play_all(game, bots, terms, limits, jobs, lambda: bar.advance(task))
    except GameFailed as failure:
        typer.echo(failure.details, err=True)
        raise


def _about(bots: int, terms: Terms, move_seconds: float, options: list[str] | None) -> str:
    facts = [f"{bots} bots", f"{plural(terms.games, 'game')} a pairing"]
    facts += [f"{move_seconds:g} s a move", f"seed {terms.seed}", *(options or [])]
    return harmless(f"{', '.join(facts)}.")


def _entry(spec: str, each: Standing) -> dict[str, object]:
    figures = each.rating._asdict() if each.rating else dict.fromkeys(Rating._fields)
    return {"name": spec, "rank": each.rank, **figures, "faults": len(each.faults)}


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
