"""Between them, a game's scenarios deliver every event and demand every move."""

import random
from xml.etree import ElementTree

import msgspec
import pytest

from gamenight.adapters.messages import event_name
from gamenight.engine.simulation import Simulation
from gamenight.games.registry import built_in_games
from gamenight.rooms import messages
from tests.check.mutants import example
from tests.rooms.helpers import GAMES
from tests.support.process import gamenight
from tests.support.programs import ROOT, require

pytestmark = pytest.mark.slow

# It gets what the examples cannot: they leave at the end, ask for team A, and use no room events.
VIEWER = """
import { io } from "socket.io-client";
const { GAMENIGHT_URL, GAMENIGHT_ROOM: room } = process.env;
const socket = io(GAMENIGHT_URL + process.argv[1]);
const team = process.argv[1] === "/sketch" ? "B" : undefined;
socket.emit("room:join", { name: "Viewer", room, bench: true, team });
const dot = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg==",
  "base64",
);
socket.on("room:view", ({ legal: [move] }) => {
  if (move) socket.emit(...move, ...(move[0].endsWith("CANVAS") ? [dot.length, dot] : []));
});
socket.on("room:moved", () => socket.close());
"""
HOUSE_RULES = ["draw-and-swap", "challenge-and-catch"]
FOR_THE_VIEWER = {"uno": HOUSE_RULES, "sketch": ["middle"]}
EVERY_RULE = {"uno": {"auto_draw": False, "challenge": True, "catch": True, "seven_zero": True}}


def checked(game, junit, *arguments):
    """The scenarios that were not reached, and the report's lists of events."""
    result = gamenight("check", game, "--junit", junit, *arguments)
    assert (result.returncode, result.stderr) == (0, ""), result.stdout
    suite = ElementTree.parse(junit)
    lists = {each.get("name"): each.get("value").split(", ") for each in suite.iter("property")}
    assert all(name in result.stdout for names in lists.values() for name in names)
    skipped = [case.get("name") for case in suite.iter("testcase") if len(case)]
    return skipped, {heading: set(names) - {""} for heading, names in lists.items()}


def owed_events(game):
    """Those that a seat which the game waits for is offered first, in random matches."""
    owed, chance = set(), random.Random(1)
    for seed in range(20):
        seats = 6 if game.teams.names else min(3, max(game.seats))
        match = Simulation.new_game(game, seats, EVERY_RULE.get(game.id), seed)
        while match.awaited and not (game.slow_bots and seed):
            seat = chance.choice(match.awaited)
            view = match.view(seat)
            spelt = game.protocol.spell_all(view.legal[0], view, "1", seat)
            owed |= {msgspec.to_builtins(event)[0] for event in spelt}
            match.play(seat, game.bots["random"](view, chance, {}))
    return owed


@pytest.mark.parametrize("id", GAMES)
def test_the_example_passes_with_faults_and_no_event_lacks_a_scenario(id, tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    game, junit = built_in_games()[id], tmp_path / "report.xml"
    skipped, by_example = checked(id, junit, "--faults", "--", *example(id))
    assert skipped == (HOUSE_RULES if id == "uno" else [])

    chosen = [f"--scenario={name}" for name in ("company", *FOR_THE_VIEWER.get(id, ()))]
    viewer = require("node"), "--input-type=module", "--eval", VIEWER, game.namespace
    skipped, by_viewer = checked(id, junit, *chosen, "--", *viewer)
    assert skipped == []

    # An event that came about one side only is listed with that side, and so would be missing.
    delivered = by_example["Delivered"] | by_viewer["Delivered"]
    events = {event_name(kind) for kind in (*game.protocol.outgoing, *messages.OUTGOING)}
    assert events - delivered == {"room:change"}  # it counts as the event that it stands for
    owed = owed_events(game)
    assert owed and owed - by_example["Sent"] - by_viewer["Sent"] == set()
    assert {"room:moved", "room:party"} <= by_example["Not delivered"]
