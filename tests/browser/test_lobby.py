import re

import msgspec
from playwright.async_api import expect

from tests.browser.phones import assert_accessible
from tests.browser.waiting import shows_a_match
from tests.support.programs import ROOT

TITLES = ("UNO", "Relay Sketch", "Mankomania", "Tic-tac-toe", "Telephone", "Quips", "Quiz")


def card(page, title):
    return page.get_by_role("region", name=title, exact=True)


def room_of(page):
    return re.search(r"room=(\d{8})", page.url)[1]


async def test_one_click_starts_each_game_against_bots(phones):
    page = await phones.open()
    for title in TITLES:
        await card(page, title).get_by_role("button", name="Play now against bots").click()
        await shows_a_match(page)
        await page.get_by_role("button", name="Rules").click()
        await expect(page.get_by_role("dialog", name=f"How to play {title}")).to_be_visible()
        await page.keyboard.press("Escape")
        await page.go_back()
    await expect(page.get_by_role("button", name="Return:")).to_have_count(len(TITLES))
    await assert_accessible(page)


async def test_the_list_is_live_and_a_typed_code_finds_its_room(night, phones):
    page = await phones.open()
    await expect(page.get_by_text("None yet")).to_be_visible()
    room = await night.create("uno", seats=3)
    await night.advance(0.5)
    await expect(page.get_by_role("region", name="Open rooms")).to_contain_text("0 of 3")

    await page.get_by_label("Room code").fill("1111")
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("alert")).to_have_text("There is no room '1111'.")
    await page.get_by_label("Room code").fill(f"{room[:4]} {room[4:]}")
    await page.keyboard.press("Enter")
    await expect(page.get_by_text("0 of 3 seats taken")).to_be_visible()
    await assert_accessible(page)
    await page.get_by_label("Your name").fill("Ann")
    await page.keyboard.press("Enter")
    await expect(page.get_by_text("Waiting for 2 more players")).to_be_visible()


async def test_a_new_room_gets_its_options(night, phones):
    page = await phones.open()
    await card(page, "Relay Sketch").get_by_role("button", name="New room").click()
    await page.get_by_label("Seats").select_option("4")
    await page.get_by_label("Category").select_option("food")
    await page.get_by_label("Private").check()
    await assert_accessible(page)
    await page.get_by_role("button", name="Create room").click()
    await expect(page.get_by_text("Waiting for 1 more player")).to_be_visible()
    setup = night.server.hub.rooms[room_of(page)].state.setup
    assert setup.options["start"] == "host"
    assert (setup.private, setup.options["category"], setup.options["rotate"]) == (
        True,
        "food",
        "auto",
    )

    await page.get_by_role("button", name="Change to B").click()
    await expect(page.get_by_role("region", name="Team B")).to_contain_text("host")
    await assert_accessible(page)


async def test_quick_match_brings_two_strangers_together(phones):
    pages = [await phones.open(), await phones.open()]
    for page, name in zip(pages, ("Ann", "Bo"), strict=True):
        await page.get_by_label("Your name").fill(name)
        await card(page, "Tic-tac-toe").get_by_role("button", name="Quick match").click()
        await expect(page.locator("[data-phase]")).to_be_visible()
    await shows_a_match(pages[0])
    await expect(pages[0]).to_have_title("Your turn! · Tic-tac-toe · Game Night")
    await expect(pages[1]).to_have_title("Tic-tac-toe · Game Night")


async def test_the_first_load_is_small_and_under_a_strict_policy(phones):
    page = await phones.open()
    await expect(page.get_by_text("None yet")).to_be_visible()
    loaded = await page.evaluate(
        "performance.getEntries().filter((e) => e.encodedBodySize).map((e) => e.encodedBodySize)"
    )
    assert len(loaded) >= 3
    assert sum(loaded) < 150_000
    policy = (await page.reload()).headers["content-security-policy"]
    assert policy.startswith("default-src 'none'")
    assert "unsafe" not in policy


async def test_a_server_out_of_reach_at_first_is_asked_again(phones):
    page = await phones.open()
    await page.route("**/api/games?*", lambda route: route.abort())
    await page.reload()
    await expect(page.get_by_role("alert")).to_have_text(
        "The server cannot be reached. Trying again…"
    )
    await assert_accessible(page)
    await page.unroute("**/api/games?*")
    await expect(card(page, "UNO")).to_be_visible()


async def test_the_lobby_follows_a_server_restarted_with_another_game(night, phones):
    page = await phones.open()
    await expect(page.get_by_text("None yet")).to_be_visible()
    await expect(page.locator(".lobby-game h2")).to_have_text(TITLES)
    added = (ROOT / "server/examples/connect_four.py",)
    night.settings = msgspec.structs.replace(night.settings, port=night.server.port, games=added)
    await night.restart()
    await expect(page.locator(".lobby-game h2")).to_have_text([*TITLES, "Connect Four"])
    await night.create("connect4")
    await night.advance(0.5)
    await expect(page.get_by_role("button", name="Join: Connect Four")).to_be_visible()
