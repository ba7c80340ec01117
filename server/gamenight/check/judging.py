"""Runs the client through one trial, and once more to find the cause if it fails."""

import time
from collections.abc import AsyncIterator, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from gamenight.check.causes import with_last_words
from gamenight.check.program import Program
from gamenight.check.referee import Referee
from gamenight.check.report import Verdict
from gamenight.check.scenarios import Trial
from gamenight.check.stage import Stage
from gamenight.engine.game import AnyGame


async def judge_all(
    game: AnyGame, trials: Sequence[Trial], command: Sequence[str], timeout: float
) -> AsyncIterator[Verdict]:
    """Stops at a client that has never had a seat, since it would fail the rest alike."""
    got_in = False
    for trial in trials:
        verdict = await judge(game, trial, command, timeout)
        yield verdict
        got_in |= verdict.got_in
        if verdict.failure and not (got_in or trial.scenario.hinders_entry):
            return


async def judge(game: AnyGame, trial: Trial, command: Sequence[str], timeout: float) -> Verdict:
    verdict = await _run(game, trial, command, timeout, stepwise=False)
    failure = verdict.failure
    if not (failure and failure.lead_up and failure.lead_up.after) or failure.kind == "silence":
        return verdict
    # Events come in bursts, so any of the last few may be the one that the client tripped over.
    # Only the first run decides, since it has a real server's pace.
    again = await _run(game, trial, command, timeout, stepwise=True)
    seconds = verdict.seconds + again.seconds
    if again.failure and again.failure.kind == failure.kind:
        return replace(again, seconds=seconds, coverage=verdict.coverage)
    return replace(verdict, seconds=seconds, failure=replace(failure, lead_up=None))


async def _run(
    game: AnyGame, trial: Trial, command: Sequence[str], timeout: float, stepwise: bool
) -> Verdict:
    began, scenario = time.monotonic(), trial.scenario
    with TemporaryDirectory(prefix="gamenight-check-") as data:
        stage = Stage(game, scenario, Path(data), stepwise)
        incident = trial.incident(stage)
        referee = Referee(stage, incident, timeout)
        try:
            await stage.open()
            await incident.before()
            room = "" if scenario.hides_room else stage.room.code
            program = Program(command, {"GAMENIGHT_URL": stage.server.url, "GAMENIGHT_ROOM": room})
            output = None
            try:
                await referee.follow(program)
                failure = referee.failure
                if failure and failure.kind in ("silence", "turn"):
                    output = program.output  # what it prints from here on would only confuse
                    cause = await referee.turns.off_by_one(was_silent=failure.kind == "silence")
                    failure = replace(failure, cause=cause or failure.cause)
            finally:
                program.end()
        finally:
            await stage.server.stop()
    output = program.output if output is None else output
    if failure and failure.kind == "exit":
        failure = replace(failure, cause=with_last_words(failure.cause, output))
    if failure:
        avoided = None
    elif referee.unsuited:
        avoided = scenario.unsuited
    else:
        avoided = incident.missed if scenario.reached(stage.match) else scenario.avoided
    seconds, coverage = time.monotonic() - began, stage.transcript.coverage
    return Verdict(
        scenario.name, scenario.about, seconds, failure, avoided, output, coverage, referee.got_in
    )
