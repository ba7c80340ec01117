"""The screens around the table, for a party of 100 and for games in which all act at once."""

import os
import re
from pathlib import Path

from playwright.async_api import expect

from gamenight.rooms.tell.crowd import CROWD_SECONDS
from tests.browser.crowds import ONE_QUESTION, Crowd
from tests.browser.parties import SMALL_PHONE, Party
from tests.browser.phones import assert_accessible, result
from tests.browser.sketching import button
from tests.browser.test_big_screen import HIDDEN
from tests.browser.waiting import shows_a_match
from tests.rooms.helpers import arrive

SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll(".big-fit")].map(
    (box) => parseFloat(box.style.fontSize) * box.getBoundingClientRect().width / box.offsetWidth
))"""


async def assert_readable(screen, moment):
    if folder := os.environ.get("SCREENSHOTS"):
        await screen.screenshot(path=Path(folder, f"crowd-big-{moment}.png"))
    assert await screen.evaluate(HIDDEN) == []
    assert await screen.evaluate(SMALLEST_TEXT) >= 16


async def test_a_quiz_for_100_from_the_waiting_room_to_the_next_game(night, phones):
    crowd = await Crowd(phones).gather("quiz", 100, **ONE_QUESTION)
    page, screen = crowd.page, await crowd.big_screen()
    sheet = page.get_by_role("dialog").last
    await expect(screen.locator(".big-group li")).to_have_count(100)
    await assert_readable(screen, "waiting")
    await button(page, "Show all 100").click()
    await sheet.get_by_label("Find a name").fill("schlég95")
    await expect(sheet.get_by_role("listitem")).to_have_text([re.compile("Leopoldine.*95")])
    await assert_accessible(page)
    await button(page, "Close").click()

    connected = len(night.server.hub.clients)
    await crowd.guests.pop().raw.ws.close()  # and still it starts in one tap
    await night.eventually(lambda: len(night.server.hub.clients) < connected)
    await night.advance(CROWD_SECONDS)
    await expect(screen.get_by_text("offline")).to_have_count(1)
    await crowd.play_a_question()
    await crowd.vote(yes=15, no=4)
    await expect(result(page)).to_contain_text("Yes: 15")
    await expect(screen.locator(".big-tally")).to_contain_text("Yes: 15 of 100")
    await assert_readable(screen, "result")

    replay = await phones.open(await page.get_by_role("link", name="Replay").get_attribute("href"))
    for each in (page, replay):
        async with each.expect_download() as download:
            await each.get_by_role("link", name="Scores as CSV").click()
        _, *rows = (await (await download.value).path()).read_text().splitlines()
        assert len(rows) == 100
        assert "Bartholomew" in rows[0]

    await button(page, "Scoreboard").click()
    await expect(sheet.locator("tbody tr")).to_have_count(5)
    await button(page, "Show all 100").click()
    await expect(sheet.locator("tbody tr")).to_have_count(100)
    await page.keyboard.press("Escape")

    await button(page, "Change game").click()
    await expect(page.locator(".party-games button")).to_contain_text(
        ["Quiz Everyone plays", "Telephone 32 play, 67 wait", "Quips 32 play, 67 wait"]
    )
    await sheet.get_by_role("button", name="UNO").click()
    await expect(page.get_by_text("Everyone could play: Quiz.")).to_be_visible()
    await expect(screen.get_by_role("heading", level=1)).to_have_text("Next: UNO")
    await assert_readable(screen, "bench")
    for tap in ("Start now", "Start anyway"):  # the guests have not followed
        await button(page, tap).click()
    await shows_a_match(screen)
    await assert_readable(screen, "bench-in-a-match")


async def test_what_is_next_puts_first_the_games_in_which_everybody_plays(night, phones):
    room = await night.create("uno", options={"start": "host"})
    page = await phones.join(room, "Ann", viewport=SMALL_PHONE)
    for number in range(7):
        await arrive(night, "uno", room, f"P{number}")
    await expect(page.get_by_text("8 people here")).to_be_visible()
    await button(page, "Change game").click()
    await expect(page.locator(".party-games button")).to_contain_text(
        [
            *(f"{title} Everyone plays All at once" for title in ("Telephone", "Quips", "Quiz")),
            *(f"{title} Everyone plays" for title in ("UNO", "Relay Sketch")),
            "Mankomania 4 play, 4 wait",
            "Tic-tac-toe 2 play, 6 wait",
        ]
    )


async def test_one_tap_opens_a_room_whose_options_are_its_pace(night, phones):
    page = await phones.open(viewport=SMALL_PHONE)
    await button(page.get_by_role("region", name="Quips"), "Play with friends").click()
    await expect(page.get_by_role("img", name="QR code")).to_be_in_viewport(ratio=1)
    await button(page, "Options").click()
    form = page.get_by_role("dialog")
    await expect(form.get_by_label(re.compile("Seats|Seconds a turn"))).to_have_count(0)
    await form.get_by_label("Seconds to answer").fill("30")
    await form.get_by_label("Seconds for each reveal").fill("3")
    await form.get_by_label("A reveal stays until the host goes on").check()
    await form.get_by_label("Shorten the time once most are done").uncheck()
    await button(page, "Save").click()
    await expect(form).to_have_count(0)
    (room,) = night.server.hub.rooms.values()
    pace = {"seconds": 30, "reveal_seconds": 3, "host_paced": True, "hurry": False}
    assert room.state.setup.options.items() >= pace.items()


async def test_a_game_that_nobody_can_win_ends_on_its_table(night, phones):
    party = await Party(phones, "telephone").start(["Ann", "Bo", "Cy"], rounds=1, reveal_seconds=0)
    page, screen = party.page, await party.big_screen()
    await screen.clock.install()
    await party.others_move()
    await night.advance(700)
    await page.reload()
    await expect(page.get_by_role("region", name="Status")).to_contain_text("Game over")
    await expect(page.get_by_role("dialog")).to_have_count(0)

    await button(page, "What now?").click()
    await expect(page.get_by_role("link", name="Scores as CSV")).to_have_count(0)
    await button(page, "Yes").click()
    await expect(screen.locator(".big-heading")).to_contain_text("Play again? Yes: 1 of 3")
    await screen.clock.run_for(4000)
    await expect(screen.get_by_role("heading", level=1)).to_have_text("Game over")
    await expect(screen.locator(".big-table")).to_contain_text("A walrus")
    await button(page, "Scoreboard").click()
    await expect(page.get_by_role("region", name="Matches")).to_contain_text("Telephone 3 players")
