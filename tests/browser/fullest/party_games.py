from playwright.async_api import expect

from tests.browser.parties import FILES, Party, crowd


async def moments(serve, phones):
    phones.night = await serve(games=FILES)
    show = await Party(phones, "show").start(crowd(7))
    page = show.page
    inputs = page.locator(".generic-ask").locator("input:visible, button:visible, .drawing-paper")
    for phase in ("write", "draw", "guess", "vote"):
        await show.others_move()
        if phase == "draw":
            await expect(page.locator(".drawing-paper")).to_be_visible()
        yield phase, page, None if phase == "vote" else inputs
        await show.run_out()
        if phase in ("write", "guess"):
            yield f"{phase}-reveal", page, page.locator(".room-status button")
        await show.run_out()

    for game, count in (("werewolf", 16), ("trivia", 18)):
        party = await Party(phones, game).start(crowd(count))
        await party.skip_to("vote" if game == "werewolf" else "question")
        yield game, party.page, party.page.locator("button.generic-choice").first
