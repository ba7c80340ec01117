"""Four long names. The page has seat 2, and the others' loaded dice lead it past everything."""

from playwright.async_api import expect

from tests.browser.mankomania import NAMES, OUTCOME, Table, button
from tests.browser.phones import result

# The exchange moves a stock that the page holds, and the clock takes it to the auction.
SEED = 4
TURN_SECONDS = 60


async def moments(serve, phones):
    night, text = phones.night, phones.text
    table = await Table.open(night, phones, 2, {"seed": SEED, "turn_seconds": TURN_SECONDS})
    await table.skip_beats()
    page, notices = table.page, table.notices
    actions = page.locator(".manko-dock button, .manko-scene button, .manko-balance")

    yield "shares", page, actions
    await table.others_take_shares()
    await night.advance(TURN_SECONDS)
    for seat in (1, 3, 4):
        await table.roll(seat, 11 if seat == 1 else 3)
    await table.settled()
    await expect(notices).to_contain_text(text("room.lateYou"))
    yield "opening-roll", page, actions
    await table.roll(2, 3)

    await table.turns(6)
    await table.hold_at(OUTCOME)
    # The page comes to the race at the fork at 31. The clock rolls, so that there is a notice.
    table.state.next_dice = ((5, 5),)
    await night.advance(TURN_SECONDS)
    await table.held()
    await expect(notices).to_contain_text(text("room.lateYou"))
    yield "race", page, actions
    await table.resume()
    await table.turns(2)
    await table.settled()
    await table.hold_at(OUTCOME)
    await table.turns(3)
    await table.held()
    yield "exchange", page, actions
    await table.resume()

    await table.turns(2, 2)
    await night.advance(TURN_SECONDS)
    await table.settled()
    await expect(notices).to_contain_text(text("room.lateYou"))
    yield "bids", page, actions
    await table.hold_at(OUTCOME)
    await table.click(page.locator(".manko-lots button").last)
    await table.held()
    yield "sale", page, actions
    await table.resume()

    await table.turns(2, 2, 11, 11, 10, 2, 6)
    await table.settled()
    await expect(notices).to_contain_text(NAMES[0])
    yield "turn", page, actions
    await button(page, text("mankomania.wholeBoard")).click()
    await page.get_by_role("listbox").press("Enter")
    await expect(page.locator(".manko-field-text q")).not_to_be_empty()
    yield "field", page, actions
    await button(page, text("mankomania.follow")).click()

    await table.turns(10, 10, 2, 4)
    await night.advance(TURN_SECONDS)
    await table.settled()
    await expect(button(page, text("mankomania.shortcut"))).to_be_enabled()
    await expect(notices.get_by_role("button")).to_be_visible()
    yield "fork", page, actions

    await button(page, text("room.rules")).click()
    yield "rules", page, button(page, text("close"))
    await button(page, text("close")).click()

    while not table.state.winners:
        await night.advance(TURN_SECONDS)
    await table.others[1].ok("room:back")  # or the news of a new host would cover the result
    await page.reload()  # Quicker than watching all those turns.
    await expect(result(page)).to_be_visible()
    yield "result", page, button(result(page), text("room.yes"))
