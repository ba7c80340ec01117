"""`gamenight check`."""

import asyncio
import math
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from gamenight.check import report
from gamenight.check.coverage import exercised
from gamenight.check.judging import judge_all
from gamenight.check.scenarios import Trial, fault_trials_of, trials_of
from gamenight.cli.options import GameArgument
from gamenight.engine.game import AnyGame
from gamenight.kit.errors import quoted
from gamenight.settings import CannotStart
from gamenight_client.games import game_named

INTERRUPTED = 130
NO_FAULTS = "The network never failed: --faults adds drops, a restart, races and refusals."


def check(
    game: GameArgument,
    command: Annotated[list[str], typer.Argument(help="What starts the client, after --.")],
    scenario: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Run only this one. Repeatable.")
    ] = None,
    timeout: Annotated[
        float,
        typer.Option(metavar="SECONDS", help="How long the client may take to start or move."),
    ] = 10,
    junit: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write the report as JUnit XML.")
    ] = None,
    faults: Annotated[
        bool, typer.Option("--faults", help="Also drop connections, restart and race moves.")
    ] = False,
    skip: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Leave this one out. Repeatable.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
) -> None:
    """Test a client, in any language, against scripted opponents.

    COMMAND runs once for each scenario, with GAMENIGHT_URL and GAMENIGHT_ROOM set.
    """
    rules = game_named(game)
    chosen = _choose(rules, scenario or [], skip or [], faults)
    if not 0 < timeout < math.inf:
        raise CannotStart("--timeout takes a number of seconds above 0.")
    if junit:
        _write(junit, "")  # fails early, and leaves no older report to be taken for this one
    try:
        verdicts = asyncio.run(_run(rules, chosen, command, timeout, quiet=as_json))
    except (KeyboardInterrupt, asyncio.CancelledError):
        raise typer.Exit(INTERRUPTED) from None
    events = exercised(rules, (verdict.coverage for verdict in verdicts))
    not_run = [trial.scenario.name for trial in chosen[len(verdicts) :]]
    if as_json:
        typer.echo(report.as_json(rules.id, verdicts, not_run, events))
    else:
        if not not_run:
            typer.echo(f"\n{report.coverage_lines(events)}")
        if not (faults or scenario or not_run):
            typer.echo(NO_FAULTS)
        typer.echo(f"\n{report.summary(verdicts, not_run)}")
    if junit:
        _write(junit, report.as_junit(rules.id, verdicts, not_run, events))
    if any(verdict.failure for verdict in verdicts):
        raise typer.Exit(1)


def _choose(game: AnyGame, only: list[str], skip: list[str], faults: bool) -> list[Trial]:
    usual = {trial.scenario.name: trial for trial in trials_of(game)}
    known = usual | {trial.scenario.name: trial for trial in fault_trials_of(game)}
    for name in (*only, *skip):
        if name not in known:
            raise CannotStart(f"There is no scenario {quoted(name)}; there are {', '.join(known)}.")
    wanted = dict.fromkeys(only or (known if faults else usual))
    chosen = [known[name] for name in wanted if name not in skip]
    if not chosen:
        raise CannotStart("--skip leaves no scenario to run.")
    return chosen


def _write(file: Path, text: str) -> None:
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")
    except OSError as error:
        raise CannotStart(f"Cannot write {file}: {error.strerror}.") from None


async def _run(
    game: AnyGame, trials: Sequence[Trial], command: Sequence[str], timeout: float, quiet: bool
) -> list[report.Verdict]:
    # The client has a process group of its own, which these signals would not reach.
    if sys.platform != "win32" and (task := asyncio.current_task()):
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            asyncio.get_running_loop().add_signal_handler(number, task.cancel)
    verdicts = []
    try:
        async for verdict in judge_all(game, trials, command, timeout):
            verdicts.append(verdict)
            if not quiet:
                typer.echo(report.as_lines(verdict))
    finally:
        # asyncio closes this pipe while signals still write to it, and the watchdog's keep coming.
        signal.set_wakeup_fd(-1)
    return verdicts
