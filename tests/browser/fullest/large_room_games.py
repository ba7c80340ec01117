"""What is around the table, in a room of 100."""

from tests.browser.crowds import ONE_QUESTION, Crowd


async def moments(serve, phones):
    crowd = await Crowd(phones).gather("quiz", 100, **ONE_QUESTION)
    page = crowd.page
    sheet = page.get_by_role("dialog").last
    yield "waiting", page, page.locator(".party-dock button")
    await crowd.button("room.showAll", count=100).click()
    yield "people", page, sheet.locator(".party-tabs button")
    await page.keyboard.press("Escape")
    await crowd.button("room.changeGame").click()
    yield "next-game", page, sheet.locator(".party-games button").first
    await page.keyboard.press("Escape")

    await crowd.play_a_question()
    await crowd.vote(yes=3, no=4)
    yield "result", page, page.locator(".party-vote > .row button")
    await crowd.button("room.scoreboard").click()
    yield "scoreboard", page, sheet.locator(".party-tabs button")
