"""Plants bugs in clients, then spoils each example for each event in turn, and sees whether
`gamenight check` names the cause.

python -m benchmarks.games.check_mutants [GAME ...]
"""

import asyncio
import sys
from collections import Counter
from pathlib import Path

from gamenight.adapters.messages import event_name
from gamenight.check import report
from gamenight.check.judging import judge
from gamenight.check.scenarios import Trial, fault_trials_of, trials_of
from gamenight.engine.game import AnyGame
from gamenight.games.registry import built_in_games
from gamenight.rooms import messages
from tests.check.mutants import FLAWS, TIMEOUT, example, hurried, lines_naming, mutant
from tests.check.planted import BUGS

# Mutants that pass although the example has a handler, and why each still plays properly.
HARMLESS = {
    ("mankomania", "deaf", "WINNER"): "it only prints the result",
    ("uno", "deaf", "GO"): "it only prints the result",
    ("uno", "deaf", "ERROR"): "it tries again on IN",
    ("tictactoe", "deaf", "SCORE"): "it only prints the tally",
    ("sketch", "deaf", "OUT"): "it only prints the result",
    **{
        ("sketch", "strays", event): "it comes only on the client's turn, so the move is legal"
        for event in ("GIVEWORD", "SEND", "START")
    },
}


async def trials_by_event(game: AnyGame) -> dict[str, list[Trial]]:
    """Up to a flaw's first effect a mutant is the example, so only these trials can tell."""
    found: dict[str, list[Trial]] = {}
    for trial in (*trials_of(game), *fault_trials_of(game)):
        verdict = await judge(game, trial, example(game.id), TIMEOUT)
        assert verdict.failure is None, report.as_lines(verdict)
        for name in {name for name, _ in verdict.coverage.delivered}:
            found.setdefault(name, []).append(trial)
    return found


async def fate(game: AnyGame, flaw: str, event: str, trials: list[Trial]) -> str:
    if not trials:
        return "never sent to this client"
    if flaw == "deaf" and f'socket.on("{event}"' not in Path(example(game.id)[1]).read_text():
        return "unchanged: the example has no handler"
    for trial in trials:
        with hurried():
            verdict = await judge(game, trial, mutant(game.id, flaw, event), TIMEOUT)
        if verdict.failure:
            if lines := lines_naming(event, report.as_lines(verdict)):
                return f"failed, named under {lines[0]}"
            print(report.as_lines(verdict))
            return "MISNAMED"
    return "passed, and breaks no play" if (game.id, flaw, event) in HARMLESS else "SURVIVED"


async def planted_fate(name: str) -> str:
    verdict = await BUGS[name].verdict()
    print(f"{name}: {report.as_lines(verdict).splitlines()[0]}", flush=True)
    if verdict.failure is None:
        return "SURVIVED"
    named = all(words in report.headline(verdict.failure) for words in BUGS[name].cause)
    return "planted, and the headline has its cause" if named else "MISNAMED"


async def main(ids: list[str]) -> bool:
    fates: Counter[str] = Counter()
    fates.update([await planted_fate(name) for name, bug in BUGS.items() if bug.game in ids])
    for id in ids:
        game = built_in_games()[id]
        if not game.protocol.scenarios:  # it has no example
            continue
        trials = await trials_by_event(game)
        for kind in (*game.protocol.outgoing, *messages.OUTGOING):
            for flaw in FLAWS:
                event = event_name(kind)
                end = await fate(game, flaw, event, trials.get(event, []))
                print(f"{id} {flaw} {event}: {end}", flush=True)
                fates[end] += 1
    for end, count in fates.most_common():
        print(f"{count:4} {end}")
    return "SURVIVED" in fates or "MISNAMED" in fates


if __name__ == "__main__":
    sys.exit(asyncio.run(main(sys.argv[1:] or list(built_in_games()))))
