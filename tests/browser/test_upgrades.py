"""The server gets another build of the app while pages are open."""

import itertools
import re
import shutil

import msgspec
import pytest
from playwright.async_api import expect

from gamenight.transport.http import pages
from tests.browser.sketching import button
from tests.browser.test_tictactoe import cell, open_cells
from tests.rooms.helpers import party

BUILD = re.compile(r'(?<=name="build" content=")\w+')
# Counts the page's own requests for itself that have been answered.
LOOKS = """window.looks = 0;
const parse = DOMParser.prototype.parseFromString;
DOMParser.prototype.parseFromString = function (...given) {
  looks++;
  return parse.apply(this, given);
};"""


@pytest.fixture
def next_build(tmp_path, monkeypatch):
    """Installs a build whose scripts all have other names, and returns the two pages."""

    def install():
        old = (pages.STATIC / "index.html").read_text()
        static = tmp_path / "static"
        shutil.copytree(pages.STATIC, static, ignore=shutil.ignore_patterns("*.gz"))
        scripts = list(static.glob("assets/*.js"))
        names = re.compile("|".join(re.escape(script.name) for script in scripts))
        for file in (*scripts, static / "index.html"):
            file.write_text(BUILD.sub("next", names.sub(r"next-\g<0>", file.read_text())))
        for script in scripts:
            script.rename(script.with_name(f"next-{script.name}"))
        monkeypatch.setattr(pages, "STATIC", static)
        return old, (static / "index.html").read_text()

    return install


async def restart(night):
    night.settings = msgspec.structs.replace(night.settings, port=night.server.port)
    await night.restart()


async def runs_next_build(page):
    await expect(page.locator("meta[name=build]")).to_have_attribute("content", "next")


async def on_a_clock(phones, path, **options):
    page = await phones.open("/healthz", **options)
    await page.clock.install()
    await page.add_init_script(LOOKS)
    await page.goto(phones.night.url + path)
    return page


async def joined(phones, room):
    page = await on_a_clock(phones, f"/?room={room}")
    await page.get_by_label("Your name").fill("Ann")
    await button(page, "Join").click()
    # The last file that a waiting room needs.
    await expect(page.get_by_role("img", name="QR code")).to_be_visible()
    return page


async def stays_for(page, minutes):
    await page.evaluate("window.isSame = true")
    for _ in range(minutes):
        await page.clock.fast_forward(61_000)
        # Requests that the page has started are answered before this one.
        await page.evaluate("async () => { for (const _ of '1234') await fetch('healthz'); }")
    assert await page.evaluate("window.isSame")


async def test_a_player_renews_after_the_move_and_a_big_screen_at_once(night, phones, next_build):
    room = await night.create("tictactoe", options={"turn_seconds": 0})
    ann = await joined(phones, room)
    bob = await phones.join(room, "Bob")
    screen = await phones.open(f"/?screen={room}")
    await expect(screen.locator(".ttt")).to_be_visible()

    next_build()
    await restart(night)
    for page in (screen, bob):
        await runs_next_build(page)
        await expect(page.locator(".ttt")).to_be_visible()
    assert screen.url == f"{night.url}/?screen={room}"
    await ann.wait_for_function("() => looks >= 3")
    await stays_for(ann, 1)

    await cell(ann, 4).click()
    await runs_next_build(ann)
    await cell(bob, 0).click()
    await expect(open_cells(ann)).to_have_count(7)


async def test_it_waits_for_a_finger_and_for_text_that_is_not_sent(night, phones, next_build):
    page = await on_a_clock(phones, "/")
    await page.get_by_label("Your name").fill("Ann")
    code = page.locator("[inputmode=numeric]")
    await code.fill("1234")
    next_build()
    await stays_for(page, 2)
    assert await page.evaluate("looks") >= 3

    await page.mouse.move(3, 3)
    await page.mouse.down()
    await code.fill("")
    await stays_for(page, 1)
    await page.mouse.up()
    await runs_next_build(page)
    await expect(page.get_by_label("Your name")).to_have_value("Ann")


async def test_a_drawing_is_not_interrupted(night, phones, next_build):
    room = await night.create("sketch", seats=2, options={"countdown": 0, "seconds": 3600})
    page = await joined(phones, room)
    await night.join("sketch", room, "Bob")
    await page.locator(".drawing-paper").drag_to(page.locator(".sk-head"))
    next_build()
    await page.clock.fast_forward(61_000)
    await page.wait_for_function("() => looks >= 3")
    await stays_for(page, 1)
    await button(page, "Hand on").click()
    await runs_next_build(page)
    await expect(page.locator("[data-phase=playing]")).to_be_visible()


async def test_a_file_that_has_gone_renews_the_page_even_on_its_turn(night, phones, next_build):
    room, (host,) = await party(night, "uno", 1)
    page = await joined(phones, room)
    await page.route("**/assets/*", lambda route: route.continue_())  # turns the cache off
    next_build()
    await host.ok("room:switch", {"game": "sketch", "options": {"countdown": 0}})
    await runs_next_build(page)
    await expect(page.locator("[data-phase]")).to_be_visible()


async def test_a_tab_that_has_lost_its_place_does_not_take_it_back(night, phones, next_build):
    room, _ = await party(night, "uno", 1)
    first = await joined(phones, room)
    next_build()
    second = await first.context.new_page()
    await second.goto(first.url)
    await expect(button(first, phones.text("door.playHere"))).to_be_visible()
    await stays_for(first, 2)
    assert await first.evaluate("looks") >= 3


async def test_a_cache_that_keeps_the_old_page_is_passed(night, phones, next_build):
    page = await on_a_clock(phones, "/")
    await expect(page.locator(".lobby")).to_be_visible()
    old, _ = next_build()
    await page.route(
        f"{night.url}/", lambda route: route.fulfill(body=old, content_type="text/html")
    )
    await page.clock.fast_forward(61_000)
    await runs_next_build(page)
    await expect(page.locator(".lobby")).to_be_visible()


async def two_versions(phones, next_build, answer):
    """A page behind nodes that have the files of both builds. Returns it, and its loads."""
    page = await on_a_clock(phones, "/")
    await expect(page.locator(".lobby")).to_be_visible()
    static = pages.STATIC
    both = next_build()
    shutil.copytree(static / "assets", pages.STATIC / "assets", dirs_exist_ok=True)
    loads = []
    page.on("load", loads.append)
    await page.route(
        re.compile(r"/\?fresh="),
        lambda route: route.fulfill(body=both[answer(route.request)], content_type="text/html"),
    )
    return page, loads


async def test_it_stays_while_nodes_of_two_versions_take_turns(phones, next_build):
    turns = itertools.count()
    page, _ = await two_versions(phones, next_build, lambda request: next(turns) % 2)
    await stays_for(page, 6)
    assert next(turns) >= 6


async def test_it_gives_up_on_a_build_that_never_arrives(phones, next_build):
    page, loads = await two_versions(
        phones, next_build, lambda request: not request.is_navigation_request()
    )
    for _ in range(4):
        async with page.expect_event("load"):
            await page.clock.fast_forward(3_601_000)
        await expect(page.locator(".lobby")).to_be_visible()
    await page.clock.fast_forward(3_601_000)
    await stays_for(page, 2)
    assert len(loads) == 4
