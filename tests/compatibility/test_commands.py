"""The `gamenight` command, and the files that its arena has saved."""

import json
from pathlib import Path

from tests.compatibility import surface
from tests.compatibility.released import RELEASED, assert_nothing_lost

SAVED = Path(__file__).with_name("sample")


def test_commands_keep_their_arguments_flags_and_variables():
    assert_nothing_lost("commands", surface.commands(RELEASED["commands"]))


def test_the_arena_keeps_the_keys_of_its_json():
    assert_nothing_lost("arena", surface.arena())


def test_saved_matches_replay_to_the_same_winners():
    cases = [(file, seat) for file in sorted(SAVED.glob("*/game-*.json")) for seat in (0, 1)]
    assert cases
    replays = surface.outputs(["replay", file, "--seat", seat] for file, seat in cases)
    for (file, seat), replay in zip(cases, replays, strict=True):
        match = json.loads(file.read_bytes())
        verdict = replay.strip().splitlines()[-1]
        named = [n for n, sitter in enumerate(match["seats"], 1) if sitter["name"] in verdict]
        assert named == match["result"]["winners"], (file, seat, verdict)
