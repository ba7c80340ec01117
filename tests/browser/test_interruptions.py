"""A pause, a match that is ended, and what a person has in hand when the evening moves on."""

import pytest
from playwright.async_api import expect

from tests.browser.controls import CONTROLS
from tests.browser.mankomania import button
from tests.browser.parties import TELEVISION
from tests.browser.phones import DESKTOP
from tests.browser.roaming import centre, follow, reconnecting, returns
from tests.browser.uno import banner, deal, dealing, plays
from tests.browser.waiting import catches_up, shows_a_match
from tests.rooms.helpers import move, party, sync

PAUSED = "Paused by the host"


async def as_guest(night, phones, game, **page_options):
    """The host has seat 1, and the page seat 2."""
    room, (host,) = await party(night, game, 1, seats=2)
    return host, await phones.join(room, "Ann", **page_options)


async def test_a_pause_stops_the_clock_keeps_a_draft_and_lets_the_host_go_on(night, phones):
    room, (first, _) = await party(night, "quips", 2, seconds=600)
    page = await phones.join(room, "Ann")
    screen = await phones.open(f"/?screen={room}", viewport=TELEVISION)
    await page.clock.install()
    await first.ok("room:start")
    answer = page.locator(".generic-text input")
    await answer.fill("Half a tho")
    await night.advance(100)
    await first.ok("room:pause", {})
    await first.ok("room:host", {"name": "Ann"})

    await expect(banner(page)).to_have_text(PAUSED)
    await expect(screen.get_by_role("heading", level=1)).to_have_text(PAUSED)
    await page.clock.run_for(1200)
    for each in (page, screen):
        await expect(each.locator("[role=timer]").first).to_have_text("500 s")
    await button(page.locator(".generic-ask"), "Send").click(force=True)
    await expect(page.get_by_role("alert")).to_have_text("The host has paused the match.")

    await button(page, "Go on").click()
    await expect(banner(page)).to_have_text("Your turn")
    await expect(page.get_by_role("alert")).to_have_count(0)
    await expect(answer).to_have_value("Half a tho")
    await page.clock.run_for(1200)
    await expect(page.locator("[role=timer]").first).not_to_have_text("500 s")


@pytest.mark.parametrize("game", ["uno", "mankomania", "tictactoe"])
async def test_nothing_looks_playable_in_a_pause_or_once_the_match_is_ended(night, phones, game):
    host, page = await as_guest(night, phones, game, pace="normal")
    await host.ok("room:start")
    while (await sync(host))["legal"]:
        await move([host])
    playable = page.locator(", ".join([*CONTROLS, "[data-fits=true]", ".room-status.yours"]))
    await expect(page.locator(".room-status.yours")).to_be_visible()

    await host.ok("room:pause", {})
    await expect(banner(page)).to_have_text(PAUSED)
    await expect(playable).to_have_count(0)
    await expect(button(page, "Go on")).to_have_count(0)
    await page.locator(".room-table button[aria-disabled=true]:visible").last.click(force=True)
    await expect(page.get_by_role("alert")).to_have_text("The host has paused the match.")

    await host.ok("room:pause", {"paused": False})
    await expect(page.locator(".room-status.yours")).to_be_visible()
    await host.ok("room:end")
    await expect(page.locator("[data-phase=over]")).to_be_visible()
    await expect(playable).to_have_count(0)
    await expect(page.locator(".room-table [aria-current=true], [role=timer]")).to_have_count(0)


async def test_an_uno_match_that_is_ended_asks_for_no_catch_or_challenge(night, phones):
    room, (host,) = await party(night, "uno", 1, seats=2, catch=True, challenge=True)
    page = await phones.join(room, "Ann")
    with dealing(deal("W-F R-1", "G-7 G-2")):
        await host.ok("room:start")
    await plays(host, "G-F")
    await expect(button(page, "Challenge")).to_be_enabled()
    await host.ok("room:end")
    await expect(page.locator(".uno-hint")).to_have_text("2 cards")
    await expect(page.locator(".uno-answer, .uno-catch[aria-disabled=false]")).to_have_count(0)


async def test_a_sheet_makes_way_and_the_half_typed_line_survives_everything(night, phones, signal):
    host, page = await as_guest(night, phones, "tictactoe", base=signal.url)
    sheet = page.get_by_role("dialog")
    line = sheet.get_by_label("Message")

    async def is_still_there():
        await button(page, "Chat").click()
        await expect(line).to_have_value("Half a li")

    await button(page, "Chat").click()
    await line.fill("Half a li")
    await host.ok("room:start")
    await expect(sheet).to_have_count(0)
    await is_still_there()
    await line.focus()
    await page.evaluate("const now = performance.now(); void (performance.now = () => now)")
    await move([host])
    await expect(sheet).to_have_count(0)
    await centre(page).click()  # It was meant for a key.
    await expect(page.get_by_role("alert")).to_contain_text("while you were typing")
    await page.evaluate("const then = performance.now(); void (performance.now = () => then + 600)")

    await centre(page).click()
    await button(page, "People").click()
    await host.sees(lambda view: view["legal"])
    await move([host])
    await expect(sheet).to_have_count(0)

    await is_still_there()
    signal.go_silent()
    signal.cut()
    await expect(reconnecting(page)).to_be_visible()
    await returns(page, signal)
    await expect(line).to_have_value("Half a li")
    await host.ok("room:end")
    await host.call("room:switch", {"game": "uno"})
    host = await follow(night, host)
    await expect(page.get_by_role("heading", level=1)).to_have_text("UNO")
    await night.drop(host)
    await page.reload()
    await is_still_there()
    await line.press("Enter")
    await expect(sheet.get_by_role("log", name="Chat")).to_contain_text("Half a li")
    await expect(line).to_have_value("")


async def test_the_chat_is_apart_from_the_moves_which_go_with_their_match(night, phones):
    host, page = await as_guest(night, phones, "tictactoe", viewport=DESKTOP)
    moves, chat = (page.get_by_role("log", name=name).locator("p") for name in ("Log", "Chat"))
    await host.ok("room:chat", {"text": "Good luck"})
    await host.ok("room:start")
    await move([host])
    await expect(moves).to_have_text(["P1 took the top left."])
    await expect(chat).to_have_text(["P1 Good luck"])

    await host.ok("room:end")
    await host.ok("room:start")
    await catches_up(page, host)
    await shows_a_match(page)
    await expect(moves).to_have_count(0)
    await expect(page.locator(".room-ticker")).not_to_contain_text("took")
    await expect(chat).to_have_text(["P1 Good luck"])
