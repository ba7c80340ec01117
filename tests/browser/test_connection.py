"""A signal that goes silent, in the middle of a move or before a button."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.phones import assert_accessible
from tests.browser.roaming import (
    SET_HIDDEN,
    against_bo,
    centre,
    follow,
    hosted,
    notices,
    pending,
    people,
    quick_match,
    reconnecting,
    returns,
    stop_clock,
    title,
)
from tests.browser.sketching import BLACK, at, button, draw, paper, seen
from tests.rooms.helpers import sync
from tests.support.programs import ROOT

NOT_MADE = "The connection dropped, and your move was not made."
UNREACHABLE = "The server cannot be reached."


@pytest.fixture
async def night(serve):
    return await serve(games=(ROOT / "server/examples/connect_four.py",))


async def test_a_move_into_silence_shows_at_once_and_is_plainly_not_made(night, roaming, signal):
    page, bo = await against_bo(night, roaming, "tictactoe")
    await expect(centre(page)).to_be_enabled()
    await stop_clock(page)
    signal.go_silent()
    await centre(page).click()
    await expect(centre(page)).to_have_attribute("aria-busy", "true")
    await expect(centre(page).locator("svg")).to_have_css("opacity", "0.6")
    await notices(page)

    await returns(page, signal)
    await expect(page.get_by_role("alert")).to_have_text(NOT_MADE)
    await expect(pending(page)).to_have_count(0)
    signal.deliver_late()
    await night.eventually(lambda: len(night.server.hub.clients) == 2)
    await sync(bo)
    assert not any(bo.view["state"]["cells"])
    await centre(page).click()
    await bo.sees(lambda view: view["state"]["cells"][4])


async def test_a_move_whose_answer_is_lost_is_made_once(night, roaming, signal):
    page, bo = await against_bo(night, roaming, "uno", seed=6)
    pile = page.get_by_role("button", name=re.compile("in the pile"))
    await expect(pile).to_be_enabled()
    before = bo.view
    signal.go_silent(up=False)
    await pile.click()
    await expect(pile).to_have_attribute("aria-busy", "true")
    drawn = await bo.sees(lambda view: view["seq"] > before["seq"])
    await notices(page)
    await returns(page, signal)
    await expect(pending(page)).to_have_count(0)
    assert await page.get_by_role("alert").count() == 0
    await expect(page.get_by_role("region", name="Your hand").get_by_role("button")).to_have_count(
        8
    )
    await sync(bo)
    assert bo.view["state"] == drawn["state"]


async def test_a_move_that_the_clock_made_is_not_taken_for_your_own(night, roaming, signal):
    page, bo = await against_bo(night, roaming, "tictactoe")
    await expect(centre(page)).to_be_enabled()
    signal.go_silent()
    await centre(page).click()
    await night.advance(60)
    await bo.sees(lambda view: view["legal"])
    await notices(page)
    await returns(page, signal)
    await expect(page.get_by_role("alert")).to_have_text(NOT_MADE)


@pytest.mark.parametrize(
    ("game", "taps", "shown"),
    [
        ("connect4", ["[data-playable=true]"], "td"),
        ("mankomania", [".manko-ticker", ".manko-ticker", "text=Take these shares"], ".primary"),
        ("uno", [".uno-hand button:has-text('Wild')", "dialog .uno-picker button"], ".uno-card"),
    ],
)
async def test_a_tap_shows_at_once_at_every_table(night, roaming, signal, game, taps, shown):
    page, _ = await against_bo(night, roaming, game, seed=6)
    await expect(page).to_have_title(re.compile("Your turn"))
    await stop_clock(page)
    signal.go_silent()
    for selector in taps:
        await page.locator(selector).first.click()
    ringed = page.locator("[aria-busy=true], [aria-busy=true] > *").and_(page.locator(shown))
    await expect(ringed).to_have_css("outline-style", "dashed")


async def test_the_others_see_a_silent_phone_within_ten_seconds(night, roaming, signal):
    page, bo = await against_bo(night, roaming, "tictactoe")
    signal.go_silent()
    for _ in range(10):
        until = night.silence_clock.now() + 1
        while night.silence_clock.fire_next(until):
            pass
        for _ in range(2):  # Bo answers the server's ping meanwhile
            await sync(bo)
    await bo.sees(lambda view: not people(view)["Ann"])
    await notices(page)
    await returns(page, signal)
    await bo.sees(lambda view: people(view)["Ann"])


async def test_attempts_that_vanish_are_given_up_for_new_ones(night, roaming, signal):
    page, _ = await against_bo(night, roaming, "tictactoe")
    await stop_clock(page)
    signal.go_silent()
    await notices(page)
    before = await page.evaluate("sockets")
    await page.clock.run_for(30_000)
    assert 3 <= await page.evaluate("sockets") - before <= 5
    signal.come_back()
    await page.clock.run_for(5000)
    await page.clock.resume()
    await expect(reconnecting(page)).to_have_count(0)


async def test_a_hidden_page_keeps_its_connection_and_checks_it_on_waking(night, roaming, signal):
    page, _ = await against_bo(night, roaming, "tictactoe")
    await stop_clock(page)
    await page.evaluate(SET_HIDDEN, True)
    signal.go_silent()
    before = await page.evaluate("sockets")
    await page.clock.run_for(20_000)
    assert await page.evaluate("sockets") == before
    assert await reconnecting(page).count() == 0
    await page.evaluate(SET_HIDDEN, False)
    await notices(page)
    await returns(page, signal)


async def test_a_resume_that_arrives_late_does_not_turn_the_page_out(night, roaming, signal):
    page, bo = await against_bo(night, roaming, "tictactoe")
    signal.go_silent_at(b"room:resume")
    signal.cut()
    await night.eventually(lambda: signal.silent)
    await notices(page, seconds=7)
    await returns(page, signal)
    await bo.sees(lambda view: people(view)["Ann"])

    before = await page.evaluate("sockets")
    signal.deliver_late()
    await page.wait_for_function("(before) => sockets > before", arg=before)
    await centre(page).click()
    await bo.sees(lambda view: view["state"]["cells"][4])


async def sketching(night, roaming):
    """The page draws for team A, and Bo guesses."""
    room = await night.create("sketch", seats=4, options={"countdown": 0, "words": ["cat", "sun"]})
    page = await roaming(room, press="Join team A")
    bo = await night.join("sketch", room, "Bo", team="A")
    for name in ("Cy", "Di"):
        await night.join("sketch", room, name, team="B")
    await draw(page, (0.2, 0.5), (0.8, 0.5))
    return page, bo


async def test_a_picture_gets_longer_and_survives_a_drop(night, roaming, signal):
    page, bo = await sketching(night, roaming)
    signal.go_silent_at(b"ACANVAS")
    await button(page, "Hand on").click()
    await expect(button(page, "Hand on")).to_have_attribute("aria-busy", "true")
    await night.eventually(lambda: signal.silent)
    await page.clock.run_for(6000)
    assert await reconnecting(page).count() == 0
    await notices(page, seconds=10)

    await returns(page, signal)
    await expect(page.get_by_role("alert")).to_have_text(NOT_MADE)
    assert at(await seen(paper(page)), 0.5, 0.5) == BLACK
    await button(page, "Hand on").click()
    await bo.sees(lambda view: view["state"]["task"] == "guess")


async def test_handing_on_goes_on_after_its_first_half_lost_its_answer(night, roaming, signal):
    page, bo = await sketching(night, roaming)
    seq = bo.view["seq"]
    signal.go_silent(up=False)
    await button(page, "Hand on").click()
    await bo.sees(lambda view: view["seq"] > seq)
    await notices(page)
    await returns(page, signal)
    await bo.sees(lambda view: view["state"]["task"] == "guess")


@pytest.mark.parametrize("reload", [False, True])
async def test_leaving_with_no_network_is_done_when_it_is_back(night, roaming, signal, reload):
    room, host = await hosted(night)
    page = await roaming(room)
    signal.go_silent()
    if reload:
        await notices(page)
    await button(page, "Settings").click()
    await button(page, "Leave the room").click()
    await expect(quick_match(page, "UNO")).to_be_visible()
    await host.ok("room:switch", {"game": "tictactoe"})
    host = await follow(night, host)
    assert "Ann" in people(host.view)
    if reload:
        await page.goto("about:blank")
    signal.come_back()
    signal.cut()
    if reload:
        await page.goto(signal.url)
    await host.sees(lambda view: "Ann" not in people(view))
    await page.wait_for_function("() => localStorage['gamenight.leaving'] === '[]'")
    assert await page.evaluate("localStorage['gamenight.seats']") == "[]"


@pytest.mark.parametrize("name", ["Quick match", "Play now against bots"])
async def test_a_lobby_button_with_no_network_says_so_and_does_no_more(
    night, roaming, signal, name
):
    page = await roaming()
    await expect(page.get_by_text("None yet")).to_be_visible()
    signal.go_silent()
    await page.get_by_role("region", name="UNO").get_by_role("button", name=name).click()
    await expect(pending(page)).to_contain_text(name)
    await page.clock.run_for(6000)
    await expect(page.get_by_role("alert")).to_have_text(UNREACHABLE)
    await expect(pending(page)).to_have_count(0)
    await assert_accessible(page)

    signal.come_back()
    signal.deliver_late()
    await page.clock.run_for(20_000)
    await quick_match(page, "Tic-tac-toe").click()
    await expect(title(page)).to_have_text("Tic-tac-toe")
    _, listed = await night.get("/api/rooms")
    assert [each["game"] for each in listed["rooms"]] == ["tictactoe"]
