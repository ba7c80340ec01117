from playwright.async_api import expect

from tests.browser.phones import DESKTOP
from tests.browser.sketching import button


async def left_after_a_move(night):
    _, (first, second) = await night.table("tictactoe", 2)
    await first.ok(*(await first.sees(lambda view: view["legal"]))["legal"][0])
    await second.ok("room:leave")
    return (await first.sees(lambda view: view["result"]))["match"]


async def test_it_says_who_left_and_play_at_the_end_starts_over(night, phones):
    page = await phones.open("/healthz")
    await page.clock.install()
    await page.goto(f"{night.url}/?match={await left_after_a_move(night)}")
    await page.get_by_role("slider").press("End")
    await expect(page.locator(".room-status b")).to_have_text("P1 wins: P2 left")
    await expect(page.locator(".room-ticker")).to_have_text("P2 left.")

    await page.clock.pause_at(await page.evaluate("Date.now() / 1000 + 60"))
    await button(page, "Play").click()
    await expect(page.get_by_text("Move 0 of 2")).to_be_visible()
    await page.clock.resume()
    await expect(page.get_by_text("Move 2 of 2")).to_be_visible()
    await expect(button(page, "Play")).to_be_visible()


async def test_it_says_that_a_bot_played_on(night, phones):
    options = {"seed": 801, "bot_delay": 0}
    _, (first, second) = await night.table("mankomania", 2, options=options)
    await second.ok("room:leave")
    while not (view := await first.sees(lambda view: view["legal"] or view["result"]))["result"]:
        await first.ok(*view["legal"][0])
        await night.advance(0)
    page = await phones.open(f"/?match={view['match']}", viewport=DESKTOP)
    await page.get_by_role("slider").press("End")
    await expect(page.get_by_role("log")).to_contain_text("P2 left, and a bot played on.")


async def test_a_failed_request_can_be_tried_again(night, phones):
    page = await phones.open()
    await page.route("**/api/matches/**", lambda route: route.abort(), times=1)
    await page.goto(f"{night.url}/?match={await left_after_a_move(night)}")
    await expect(page.get_by_role("heading")).to_have_text("The server cannot be reached.")
    await button(page, "Try again").click()
    await expect(page.get_by_text("Move 0 of 2")).to_be_visible()
