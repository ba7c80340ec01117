"""What a phone fetches on its way to a seat, and what happens when a table does not arrive."""

import asyncio
import json

from playwright.async_api import expect

from gamenight.transport.http import pages
from tests.browser.sketching import button
from tests.rooms.helpers import party

ARRIVED = "performance.getEntries().filter((each) => each.encodedBodySize)"
HAS_ALL = (
    "(files) => files.every((file) => performance.getEntriesByName(new URL(file, location))[0])"
)
TABLES = "**/assets/play-*"


async def table_files(page):
    return json.loads(await page.locator("meta[name=tables]").get_attribute("content"))


async def shows_tictactoe(page):
    await expect(page.locator(".ttt")).to_have_css("display", "grid")


async def test_the_door_fetches_its_own_table_alone_and_stays_small(night, phones):
    page = await phones.open(f"/?room={await night.create('quiz')}", locale="ko")
    tables = await table_files(page)
    await page.wait_for_function(HAS_ALL, arg=tables["generic"])
    sizes = dict(await page.evaluate(f"{ARRIVED}.map((each) => [each.name, each.encodedBodySize])"))
    assert sum(sizes.values()) < 150_000
    fetched = {name.replace(night.url, ".") for name in sizes}
    assert [game for game, files in tables.items() if fetched >= set(files)] == ["generic"]


async def test_the_doors_requests_do_not_wait_for_the_apps_code_and_are_made_once(night, phones):
    room = await night.create("uno")
    page = await phones.open("/healthz")
    held, asked = [], []
    await page.route("**/assets/main-*", lambda route: held.append(route))
    page.on("request", lambda request: asked.append(request.url))
    async with page.expect_response("**/api/games?*"), page.expect_response("**/api/rooms/*"):
        await page.goto(f"{night.url}/?room={room}", wait_until="commit")
    await held[0].continue_()
    await expect(button(page, "Join")).to_be_visible()
    assert len([url for url in asked if "/api/" in url]) == 2


async def test_the_next_games_table_is_there_before_the_switch(
    night, phones, monkeypatch, tmp_path
):
    room, (host,) = await party(night, "uno", 1)
    page = await phones.open("/healthz")
    arrived = asyncio.Queue()
    page.on("requestfinished", lambda request: arrived.put_nowait(request))
    await page.clock.install()
    await page.goto(f"{night.url}/?room={room}")
    await page.get_by_label("Your name").fill("Ann")
    await button(page, "Join").click()
    await expect(page.get_by_role("img", name="QR code")).to_be_visible()
    await page.clock.fast_forward(3000)
    missing = set((await table_files(page))["tictactoe"])
    while missing:
        missing.discard((await arrived.get()).url.replace(night.url, "."))
    monkeypatch.setattr(pages, "STATIC", tmp_path)  # the server has no files from here on
    await host.ok("room:switch", {"game": "tictactoe", "options": {"start": "full"}})
    await shows_tictactoe(page)


async def test_a_table_that_does_not_arrive_is_asked_for_again(night, phones):
    room, (host,) = await party(night, "uno", 1)
    page = await phones.open("/healthz")
    await page.clock.install()
    await page.route(TABLES, lambda route: route.abort())
    await page.goto(f"{night.url}/?room={room}")
    await page.evaluate("window.isSame = true")
    await page.get_by_label("Your name").fill("Ann")
    await button(page, "Join").click()
    await expect(page.get_by_text("The server cannot be reached.")).to_be_visible()
    await page.unroute(TABLES)
    await button(page, "Join").click()
    await expect(page.locator("[data-phase=waiting]")).to_be_visible()

    await page.route(TABLES, lambda route: route.abort())
    await host.ok("room:switch", {"game": "tictactoe", "options": {"start": "full"}})
    await expect(page.get_by_role("heading", name="UNO").first).to_be_visible()
    while not await page.locator(".room-offline").count():
        await page.clock.fast_forward(3000)
    await page.unroute(TABLES)
    await page.clock.fast_forward(2000)
    await shows_tictactoe(page)
    assert await page.evaluate("window.isSame")


async def test_a_failed_import_that_the_browser_remembers_loads_the_page_again(night, phones):
    room = await night.create("tictactoe", bots=["random"])
    await night.join("tictactoe", room, "Bo")
    page = await phones.open("/healthz")
    failed = []

    # With a route there is no cache, so the import asks the server too.
    async def fail_the_first_import(route):
        if route.request.resource_type == "script" and not failed:
            failed.append(route)
            await route.abort()
        else:
            await route.continue_()

    await page.route(TABLES, fail_the_first_import)
    await page.goto(f"{night.url}/?screen={room}")
    await shows_tictactoe(page)
    assert failed
