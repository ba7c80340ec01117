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
from gamenight.check.referee import judge
from gamenight.check.scenarios import scenarios_of
from gamenight.cli.options import GameArgument
from gamenight.kit.errors import quoted
from gamenight.kit.game import AnyGame
from gamenight.kit.rules import State
from gamenight.kit.scenario import Scenario
from gamenight.settings import CannotStart
from gamenight_client.games import game_named

INTERRUPTED = 130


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
) -> None:
    """Test a client, in any language, against scripted opponents.

    COMMAND runs once for each scenario, with GAMENIGHT_URL and GAMENIGHT_ROOM set.
    """
    rules = game_named(game)
    chosen = _choose(rules, scenario or [])
    if not 0 < timeout < math.inf:
        raise CannotStart("--timeout takes a number of seconds above 0.")
    if junit:
        _write(junit, "")  # fails early, and leaves no older report to be taken for this one
    try:
        verdicts = asyncio.run(_run(rules, chosen, command, timeout))
    except (KeyboardInterrupt, asyncio.CancelledError):
        raise typer.Exit(INTERRUPTED) from None
    typer.echo(report.summary(verdicts))
    if junit:
        _write(junit, report.as_junit(rules.id, verdicts))
    if any(verdict.failure for verdict in verdicts):
        raise typer.Exit(1)


def _choose(game: AnyGame, names: list[str]) -> list[Scenario[State]]:
    known = {each.name: each for each in scenarios_of(game)}
    for name in names:
        if name not in known:
            raise CannotStart(f"There is no scenario {quoted(name)}; there are {', '.join(known)}.")
    return [known[name] for name in dict.fromkeys(names or known)]


def _write(file: Path, text: str) -> None:
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")
    except OSError as error:
        raise CannotStart(f"Cannot write {file}: {error.strerror}.") from None


async def _run(
    game: AnyGame, scenarios: Sequence[Scenario[State]], command: Sequence[str], timeout: float
) -> list[report.Verdict]:
    # The client has a process group of its own, which these signals would not reach.
    if sys.platform != "win32" and (task := asyncio.current_task()):
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            asyncio.get_running_loop().add_signal_handler(number, task.cancel)
    verdicts = []
    for scenario in scenarios:
        verdicts.append(await judge(game, scenario, command, timeout))
        typer.echo(report.as_lines(verdicts[-1]))
    return verdicts
