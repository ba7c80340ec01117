"""For pages whose signal comes and goes."""

import re
from datetime import datetime, timedelta

from playwright.async_api import expect

HOSTED = {"start": "host"}

# A headless page is never hidden, and has no screen to keep on.
SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
  document.dispatchEvent(new Event("visibilitychange"));
}"""
COUNT_SOCKETS = """
  window.sockets = 0;
  window.WebSocket = class extends WebSocket {
    constructor(...given) { super(...given); sockets++; }
  };
"""


def inside(page):
    return page.locator("[data-phase]")


def title(page):
    return page.get_by_role("heading", level=1)


def reconnecting(page):
    return page.get_by_text("Reconnecting")


def pending(page):
    return page.locator("[aria-busy=true]")


def centre(page):
    return page.get_by_role("button", name=re.compile("^centre:"))


def quick_match(page, game):
    return page.get_by_role("region", name=game).get_by_role("button", name="Quick match")


def room_of(page):
    return page.url.partition("room=")[2]


def people(view):
    return {each["name"]: each["online"] for each in view["people"]}


async def notices(page, seconds=5):
    await page.clock.run_for(seconds * 1000)
    await expect(reconnecting(page)).to_be_visible()


async def returns(page, signal):
    signal.come_back()
    await page.evaluate("dispatchEvent(new Event('online'))")
    await expect(reconnecting(page)).to_have_count(0)


async def stop_clock(page):
    now = datetime.fromtimestamp(await page.evaluate("Date.now()") / 1000)
    await page.clock.pause_at(now + timedelta(seconds=10))


async def against_bo(night, roaming, game, **options):
    """The page has seat 1."""
    room = await night.create(game, seats=2, options=options)
    return await roaming(room), await night.join(game, room, "Bo")


async def follow(night, player):
    (moved,) = await player.next("room:moved")
    there = await night.connect(moved["game"])
    await there.ok("room:resume", {"token": moved["token"]})
    return there


async def hosted(night):
    room = await night.create("uno", options=HOSTED)
    return room, await night.join("uno", room, "Host", bench=True)
