"""Walks through every screen and sheet around the tables, in any language.

It yields `(name, page)` at each. The tables themselves are in `fullest/`.
"""

from playwright.async_api import expect

from tests.browser.layout import LONG_NAMES
from tests.browser.phones import result
from tests.browser.waiting import shows_a_match
from tests.games.uno.positions import ALL_RULES
from tests.rooms.helpers import GAMES, arrive, follow, party

SMALL = {"width": 320, "height": 500}
TELEVISION = {"width": 1280, "height": 720}


def named(page, phones, id):
    return page.get_by_role("button", name=phones.text(id), exact=True)


def sheet(page):
    return page.locator("dialog[open]").last


async def opened(name, page, button):
    """The sheet behind a button, with each of its tabs and all that it folds away."""
    before = await page.locator("dialog[open]").count()
    await button.click()
    await expect(page.locator("dialog[open]")).to_have_count(before + 1)
    await page.evaluate("document.querySelectorAll('details').forEach((d) => (d.open = true))")
    yield name, page
    for number, tab in enumerate((await sheet(page).locator(".party-tabs button").all())[1:], 2):
        await tab.click()
        yield f"{name}-{number}", page
    await page.keyboard.press("Escape")
    await expect(page.locator("dialog[open]")).to_have_count(before)


async def sheets(page, phones, *buttons):
    for name in buttons:
        button = page.get_by_role("button", name=phones.text(f"room.{name}"))
        async for stop in opened(name, page, button):
            yield stop


async def lobby(night, phones):
    await night.create("uno")
    page = await phones.open(viewport=SMALL)
    await expect(page.locator(".lobby-rooms li")).to_have_count(1)
    yield "lobby", page
    for number, button in enumerate(await named(page, phones, "lobby.newRoom").all()):
        async for stop in opened(f"new-room-{number}", page, button):
            yield stop
    await page.goto(f"{night.url}/?room=11111111")
    await expect(page.locator("h1")).not_to_have_text(phones.text("door.finding"))
    yield "no-such-room", page
    await page.goto(f"{night.url}/?room={await night.create('sketch')}")
    await expect(page.locator(".door-teams li")).to_have_count(2)
    yield "door", page
    room, (host, gone) = await party(night, "uno", 2)
    await gone.ok("room:rename", {"to": LONG_NAMES[0]})
    await night.drop(gone)
    await host.ok("room:lock", {"locked": True})
    await page.goto(f"{night.url}/?room={room}")
    await expect(named(page, phones, "door.thatsMe")).to_be_visible()
    yield "locked-door", page
    await named(page, phones, "door.thatsMe").click()
    yield "claiming", page
    await page.goto(f"{night.url}/?inspect=")
    await expect(page.get_by_role("status")).to_have_text(phones.text("inspector.live"))
    yield "inspector", page


async def evening(night, phones):
    """The page is host of a party that looks at each game, and then plays one."""
    room = await night.create("uno", seats=3, options={"start": "host"})
    page = await phones.join(room, LONG_NAMES[0], viewport=SMALL)
    screen = await phones.open(f"/?screen={room}", viewport=TELEVISION)
    yield "alone", page
    async for stop in sheets(page, phones, "options", "otherBots", "changeGame", "settings"):
        yield stop
    friends = [await arrive(night, "uno", room, name) for name in LONG_NAMES[1:4]]
    await expect(page.get_by_text(LONG_NAMES[3]).first).to_be_visible()
    yield "crowded", page
    manage = page.get_by_role("button", name=phones.text("room.manage", name=LONG_NAMES[1]))
    async for stop in opened("manage", page, manage):
        yield stop
    yield "big-waiting", screen

    await named(page, phones, "room.changeGame").click()
    await sheet(page).get_by_role("button", name=phones.text("tictactoe.title")).click()
    await expect(page.locator("h1")).to_have_text(phones.text("tictactoe.title"))
    rival, *_ = await follow(night, friends)
    await expect(page.get_by_text(phones.text("room.tagOffline"))).to_have_count(0)
    await named(page, phones, "room.startNow").click()
    await expect(screen.locator(".big-playing")).to_be_visible()
    yield "big-playing", screen
    await shows_a_match(page)
    async for stop in sheets(page, phones, "openChat"):
        yield stop
    await named(page, phones, "room.settings").click()
    async for stop in sheets(page, phones, "endFirst", "leaveRoom"):
        yield stop
    await page.keyboard.press("Escape")

    match = (await rival.sees(lambda view: view["match"]))["match"]
    await rival.ok("room:leave")
    await expect(result(page)).to_be_visible()
    yield "result", page
    await page.keyboard.press("Escape")
    async for stop in sheets(page, phones, "openParty"):
        yield stop
    await expect(screen.locator(".big-over")).to_be_visible()
    yield "big-over", screen
    await page.goto(f"{night.url}/?match={match}")
    await page.get_by_role("slider").press("End")
    await expect(page.locator("[data-phase=over]")).to_be_visible()
    yield "replay", page


async def rule_sheets(night, phones):
    page = await phones.open("/healthz", viewport=SMALL)
    for game in GAMES:
        room = await night.create(game, options=ALL_RULES if game == "uno" else {})
        await page.goto(f"{night.url}/?room={room}")
        await named(page, phones, "door.watch").click()
        async for stop in opened(f"rules-{game}", page, named(page, phones, "room.rules")):
            yield stop


async def tour(phones):
    for part in (lobby, evening, rule_sheets):
        async for stop in part(phones.night, phones):
            yield stop
