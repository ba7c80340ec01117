"""A match in Firefox. Chromium has the other files."""

import json

from tests.browser.controls import CONTROLS
from tests.rooms.helpers import sync

NEXT_CONTROL = f"{json.dumps(CONTROLS)}.map((each) => document.querySelector(each)).find(Boolean)"
FITS = """(() => {
  const {right, bottom, height} = document.querySelector(".ttt-board").getBoundingClientRect();
  return right <= innerWidth && bottom <= innerHeight && height > 250;
})()"""


async def test_from_the_door_to_a_result(night, firefox):
    room = await night.create("tictactoe", options={"seed": 1, "wins": 1, "turn_seconds": 0})
    await firefox.go_to(f"{night.url}/?room={room}")
    await firefox.click("document.querySelector('form input')")
    await firefox.type("Ann")
    await firefox.click("document.querySelector('form .primary')")
    await firefox.until("Boolean(document.querySelector('[data-phase=waiting]'))")
    bob = await night.join("tictactoe", room, "Bob")
    while not (view := await sync(bob))["result"]:
        if view["legal"]:
            await bob.ok(*view["legal"][0])
            continue
        await firefox.until(f"document.querySelector('[data-seq]').dataset.seq == {view['seq']}")
        assert await firefox.run(FITS)
        await firefox.click(NEXT_CONTROL)
        await bob.sees(lambda newer, seen=view: newer["seq"] > seen["seq"])
    winner = await firefox.until("document.querySelector('dialog[open] .room-winner')?.innerText")
    assert "You win" in winner
