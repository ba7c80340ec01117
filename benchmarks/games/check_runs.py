"""How long `gamenight check` takes on each example client, and whether its verdict ever changes.

python -m benchmarks.games.check_runs [RUNS] [FLAG ...]
"""

import re
import sys
import time

from gamenight.games.registry import built_in_games
from tests.check.mutants import example
from tests.support.process import gamenight

MOST_SECONDS = 30


def steady_and_quick(game: str, runs: int, flags: list[str]) -> bool:
    verdicts, seconds = set(), []
    for _ in range(runs):
        began = time.monotonic()
        result = gamenight("check", game, *flags, "--", *example(game))
        seconds.append(time.monotonic() - began)
        verdicts.add(tuple(re.findall(r"^(?:PASS|SKIP|FAIL)  [\w-]+", result.stdout, re.MULTILINE)))
        if result.returncode:
            print(result.stdout, result.stderr)
            return False
    print(f"{game}: {min(seconds):.1f} to {max(seconds):.1f} s, {len(verdicts)} set of verdicts")
    return len(verdicts) == 1 and max(seconds) < MOST_SECONDS


if __name__ == "__main__":
    runs, *flags = sys.argv[1:] or ["20"]
    published = [id for id, game in built_in_games().items() if game.protocol.scenarios]
    results = [steady_and_quick(game, int(runs), flags) for game in published]
    sys.exit(not all(results))
