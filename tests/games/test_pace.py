"""Bots wait for as long as the app shows the last move."""

import json

import pytest

from gamenight.games.mankomania import state as mankomania
from gamenight.games.uno import state as uno
from tests.games.uno.positions import seated
from tests.rooms.helpers import sync
from tests.support.programs import ROOT


@pytest.mark.parametrize(("game", "state"), [("uno", uno), ("mankomania", mankomania)])
def test_the_server_has_the_apps_times(game, state):
    assert json.loads((ROOT / f"web/src/games/{game}/beat-times.json").read_text()) == state.BEAT_MS


@pytest.mark.parametrize(("bot_delay", "seconds"), [(0.8, 1.55), (3, 3), (0.4, 0.775), (0, 0)])
async def test_a_bot_waits_out_a_draw_two_and_its_cards(night, bot_delay, seconds):
    hands = ("R-T R-1 R-2", "B-1 B-2", "R-3 R-4 R-6")
    room, (ann, _) = await seated(night, *hands, bots=["random"], bot_delay=bot_delay)
    await ann.ok("SC", f"{room}-1-R-T-0")
    if seconds:
        await night.advance(seconds - 0.01)
        assert (await sync(ann))["state"]["turn"] == 3
    await night.advance(0.02 if seconds else 0)
    assert (await sync(ann))["state"]["turn"] == 1


async def test_a_bot_waits_out_a_walk_in_mankomania(night):
    position = {"players": [{"field": 1}, {"field": 2}], "dice": [[1, 2]]}
    room = await night.create("mankomania", position=position, bots=["random"])
    ann = await night.join("mankomania", room, "Ann")
    await ann.ok(*(await sync(ann))["legal"][0])
    await night.advance(2.8)  # The dice, three steps and the field's line take 2.81 s.
    assert (await sync(ann))["state"]["players"][1]["position"] == 2
    await night.advance(0.02)
    assert (await sync(ann))["state"]["players"][1]["position"] != 2
