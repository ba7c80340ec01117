"""A double tap is one action."""

import re

from playwright.async_api import expect

from tests.browser.roaming import (
    HOSTED,
    against_bo,
    pending,
    stop_clock,
)
from tests.browser.sketching import button
from tests.rooms.helpers import png, sync

DRAWS_A_FITTING_CARD = 1  # a seed


async def double_tap(page, control, answered):
    """Two taps while the event is under way, and one more just after its answer."""
    await expect(control).to_be_enabled()
    await stop_clock(page)
    await control.evaluate(
        "(control) => { window.control = control; control.click(); control.click(); }"
    )
    await answered()
    await expect(pending(page)).to_have_count(0)
    await page.clock.run_for(200)
    await page.evaluate("control.click()")
    await expect(pending(page)).to_have_count(0)
    assert await page.get_by_role("alert").count() == 0
    await page.clock.resume()


async def test_a_double_tap_adds_one_bot(night, roaming):
    room = await night.create("uno", options=HOSTED)
    page, bo = await roaming(room), await night.join("uno", room, "Bo")

    def bots(view):
        return sum(seat["bot"] for seat in view["seats"])

    await double_tap(page, button(page, "Add a bot"), lambda: bo.sees(bots))
    await sync(bo)
    assert bots(bo.view) == 1
    await page.clock.run_for(300)
    await button(page, "Add a bot").click()
    await bo.sees(lambda view: bots(view) == 2)


async def test_a_double_tap_on_draw_does_not_pass(night, roaming):
    page, bo = await against_bo(night, roaming, "uno", seed=DRAWS_A_FITTING_CARD)
    pile = page.get_by_role("button", name=re.compile("in the pile"))
    await double_tap(page, pile, lambda: expect(page.get_by_text("8 cards").first).to_be_visible())
    await expect(pile).to_contain_text("Pass")
    await sync(bo)
    assert not bo.view["legal"]
    await pile.click()
    await bo.sees(lambda view: view["state"]["turn"] == 2)


async def test_a_double_tap_on_no_idea_is_one_answer(night, roaming):
    room = await night.create("sketch", seats=4, options={"countdown": 0})
    bo = await night.join("sketch", room, "Bo", team="A")
    page = await roaming(room, press="Join team A")
    for name in ("Cy", "Di"):
        await night.join("sketch", room, name, team="B")
    await bo.ok("send")
    await bo.ok("ACANVAS", len(png()), png())
    await double_tap(
        page, button(page, "No idea"), lambda: bo.sees(lambda view: view["state"]["answered"])
    )
    assert bo.view["state"]["answered"] == 1
