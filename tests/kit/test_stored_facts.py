"""Facts of the kit and the party games, as in journals that later releases have to open."""

import json
import re

import pytest

from gamenight.engine.texts import Reader
from gamenight.games.registry import built_in_games, game_in
from gamenight.kit import Quote
from gamenight.rooms.tell.replay import match_json
from tests.support.own_games import TUG
from tests.support.programs import ROOT

STORED = [
    b'{"type":"kit.teamed","teams":{"1":"Red","2":"Blue"}}',
    b'{"type":"kit.phase","name":"pull","seats":[1,2],"seconds":20,"secret":true,"chat":false}',
    b'{"type":"kit.done","seat":2}',
    b'{"type":"kit.teamed","teams":{"3":"Red"}}',
    b'{"type":"kit.seat_added"}',
    b'{"type":"kit.say","key":"standings","values":{"name":1},"to":[3]}',
    b'{"type":"kit.absence","seat":2,"kind":"left"}',
    b'{"type":"kit.absence","seat":3,"kind":"away"}',
    b'{"type":"kit.hurried","seconds":12.5}',
    b'{"type":"kit.hidden","text":"Rude"}',
]


def test_they_fold_as_they_did():
    game = game_in(TUG)
    state = game.new_state(game.options(), 2)
    for stored in STORED:
        game.read_fact(stored).apply(state)
    phase = state.kit.phase
    assert (state.seats, state.members("Red"), list(state.awaited())) == (3, [1, 3], [1])
    assert (phase.name, phase.seconds, phase.secret, phase.chat) == ("pull", 12.5, True, False)
    assert (state.present(), state.remaining(), state.is_hidden(Quote("Rude"))) == (
        [1],
        [1, 3],
        True,
    )
    logs = [game.texts.log(state, Reader(seat), {1: "Ann"}) for seat in (1, 3)]
    assert logs == [([], 0), (["The standings"], 1)]


@pytest.mark.parametrize(
    ("game", "winners", "scores", "reason", "texts"),
    [
        ("quiz", [1], [975, 950, 925], None, []),
        ("quips", [1], [2, 1, 0], None, ["Text 1", "Text 2", "Text 3"]),
        ("telephone", [], None, "ended", ["Text 1", "Text 3"]),
    ],
)
async def test_a_stored_party_game_replays(game, winners, scores, reason, texts):
    """In each a pause, a rename and a claim came first. Telephone's second text was hidden."""
    stored = (ROOT / f"tests/reliability/sample/party-games/{game}.archive").read_bytes()
    replay = json.loads(b"".join(await match_json(stored, built_in_games(), Reader())))
    names = ["P1", "Bo", "P3"]
    assert replay["result"] == {
        "winners": winners,
        "names": names,
        "reason": reason,
        "scores": scores,
    }
    shown = json.dumps([step["table"] for step in replay["steps"]])
    assert sorted(set(re.findall(r"Text \d", shown))) == texts
