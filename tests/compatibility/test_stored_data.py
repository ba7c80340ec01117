"""What releases have stored. tests/reliability/test_stored_sample.py opens the servers' samples."""

import json
from hashlib import sha256
from pathlib import Path

import pytest

from tests.support.process import gamenight
from tests.support.programs import ROOT

HERE = Path(__file__).parent


def test_the_samples_keep_their_bytes():
    """`sha256sum FILE >> tests/compatibility/SHA256SUMS` adds one."""
    pinned = [line.split() for line in (HERE / "SHA256SUMS").read_text().splitlines()]
    assert pinned
    for digest, file in pinned:
        assert sha256((ROOT / file).read_bytes()).hexdigest() == digest, file


@pytest.mark.slow
@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("game", ["mankomania", "sketch", "tictactoe", "uno"])
def test_a_saved_match_replays_to_the_same_winners(game, seat):
    [file] = (HERE / "sample" / game).glob("game-*.json")
    match, replay = json.loads(file.read_bytes()), gamenight("replay", file, "--seat", seat)
    assert replay.returncode == 0, replay.stderr
    verdict = replay.stdout.strip().splitlines()[-1]
    named = [n for n, sitter in enumerate(match["seats"], 1) if sitter["name"] in verdict]
    assert named == match["result"]["winners"], verdict
