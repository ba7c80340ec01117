from playwright.async_api import expect

from tests.browser.layout import LONG_NAMES
from tests.rooms.helpers import arrive


async def moments(serve, phones):
    night = phones.night
    room = await night.create("tictactoe", options={"turn_seconds": 30})
    page = await phones.join(room, LONG_NAMES[0])
    other = await night.join("tictactoe", room, LONG_NAMES[1])
    free_cells = page.locator(".ttt-board button[aria-disabled=false]")
    await expect(free_cells).to_have_count(9)
    await night.advance(30)
    await other.ok(*(await other.sees(lambda view: view["legal"]))["legal"][0])
    await other.ok("RESTART")
    await expect(page.get_by_role("button", name=phones.text("tictactoe.decline"))).to_be_visible()
    await expect(page.locator(".room-notices")).to_be_visible()
    yield "asked-to-restart", page, free_cells.or_(page.locator(".ttt-controls button"))

    await night.drop(await arrive(night, "tictactoe", room, LONG_NAMES[2]))
    claimant = await night.connect("tictactoe")
    await page.get_by_role("button", name=phones.text("room.openParty")).click()
    await expect(page.get_by_text(phones.text("room.tagOffline"))).to_be_visible()
    await claimant.ok("room:claim", {"room": room, "name": LONG_NAMES[2]})
    answers = page.locator(".party-claim button:enabled:not(.icon)")
    await expect(answers).to_have_count(4)
    yield "hosting", page, page.get_by_role("dialog").locator(answers)
    await page.keyboard.press("Escape")
    yield "asked-for-a-place", page, free_cells.or_(answers)
