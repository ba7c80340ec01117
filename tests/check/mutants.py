"""The example clients, and copies of them that mishandle one event."""

import re
import time
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

from gamenight.check import referee
from gamenight.check.judging import judge
from gamenight.check.scenarios import fault_trials_of, trials_of
from gamenight.check.stage import Stage
from gamenight_client.games import game_named
from tests.support.programs import ROOT, require

TIMEOUT = 20
EXAMPLES = ROOT / "clients/js/examples"
FLAWS = ("deaf", "throws", "strays")


def example(game):
    return [require("node"), str(EXAMPLES / f"{game}.js")]


def from_source(source):
    """The command that runs this client from any folder."""
    library = (ROOT / "node_modules/socket.io-client/build/esm/index.js").as_uri()
    source = source.replace('"socket.io-client"', f'"{library}"')
    return [require("node"), "--input-type=module", "--eval", source]


def mutant(game, flaw, event):
    node, file = example(game)
    return [node, "--import", Path(__file__).with_name("mutant.js").as_uri(), file, flaw, event]


def lines_naming(event, report):
    """The labels of those lines of a failure's cause that name the event. `It sent` counts only
    for what a move followed, and the list of last events does not count."""
    name = rf"{re.escape(event)}(?![\w:])"
    patterns = {
        "headline": rf"\AFAIL .*(after|answer to|token from|got an) {name}",
        "After": rf"After: +{name}",
        "Earlier": rf"Earlier: +(.*, )?{name}",
        "It sent": rf"It sent: .* on {name}",
        "Expected": rf"Expected: .* from {name}",
    }
    return [label for label, pattern in patterns.items() if re.search(pattern, report)]


@contextmanager
def hurried():
    """Each time that a connected client has dealt with everything and nothing happens, a second
    passes for the referee. So silence is found quickly, and a busy machine is not taken for it."""
    skipped, act = 0, Stage.act

    async def act_or_skip(stage):
        nonlocal skipped
        if await act(stage):
            return True
        if not stage.room.busy:
            for client in stage.connections():
                stage.wires[client]._unconfirmed = True  # so that it is pinged again
                skipped += 1
        return False

    clock = SimpleNamespace(monotonic=lambda: time.monotonic() + skipped)
    with patch.object(Stage, "act", act_or_skip), patch.object(referee, "time", clock):
        yield


async def verdict_on(command, name, scenario):
    game = game_named(str(name))
    trials = {each.scenario.name: each for each in (*trials_of(game), *fault_trials_of(game))}
    with hurried():
        return await judge(game, trials[scenario], command, TIMEOUT)
