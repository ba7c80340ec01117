"""What the built-in party games do not have: pickers, pictures and people to choose, quotes."""

from tests.browser.parties import FILES, Party, crowd


async def moments(serve, phones):
    phones.night = await serve(games=FILES)
    show = await Party(phones, "show").start(crowd(7))
    page = show.page
    inputs = page.locator(".generic-ask").locator("input:visible, button:visible")
    for phase in ("write", "draw", "guess", "vote"):
        await show.others_move()
        if phase in ("guess", "vote"):
            yield phase, page, inputs if phase == "guess" else None
        await show.run_out()
        if phase == "write":
            yield "quotes", page, page.locator(".room-status button")
        await show.run_out()

    party = await Party(phones, "werewolf").start(crowd(16))
    await party.skip_to("vote")
    yield "werewolf", party.page, party.page.locator("button.generic-choice").first
