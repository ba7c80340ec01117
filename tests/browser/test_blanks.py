"""The inputs for a move's blanks: a text field, number pickers and the canvas."""

import io

import pytest
from PIL import Image
from playwright.async_api import expect

from tests.browser.layout import TWO_FRAMES
from tests.browser.parties import FILES, Party, crowd
from tests.browser.phones import assert_accessible
from tests.browser.sketching import button, draw, paper, raise_keyboard

NAMES = ["Ann", "Bo", "Cy"]
SCRIPTS = "performance.getEntriesByType('resource').map((each) => each.name)"


@pytest.fixture
async def night(serve):
    return await serve(games=FILES)


@pytest.fixture
async def show(phones):
    return await Party(phones, "show").start(NAMES)


async def test_a_text_field_keeps_its_text_until_it_is_sent(show):
    page = show.page
    field = page.get_by_label("Your answer")
    await button(page, "Send").click()
    await expect(page.get_by_text("Write something first.")).to_be_visible()
    await button(page, "No idea").click()
    await expect(field).to_have_value("A walrus at the dentist")
    await field.fill("🐘" * 81)
    await expect(page.locator(".generic-counter")).to_have_text("81/80")
    await field.press("Enter")
    await expect(page.get_by_text("Write at most 80 characters.")).to_be_visible()

    await field.fill("<b>Half</b>")
    await show.others_move()
    await page.keyboard.type(" a thought")
    await page.reload()
    await expect(field).to_have_value("<b>Half</b> a thought")
    await assert_accessible(page)
    await field.press("Enter")
    await expect(page.get_by_role("figure").last).to_have_text("<b>Half</b> a thoughtAnn")


async def test_the_canvas_is_there_before_its_phase_but_not_the_code_that_saves(show):
    page = show.page
    await page.wait_for_function(f"() => {SCRIPTS}.some((name) => name.includes('/Tools-'))")
    await page.route("**/assets/*", lambda route: route.abort())
    await show.skip_to("draw")
    await expect(paper(page)).to_be_visible()
    assert [name for name in await page.evaluate(SCRIPTS) if "poster" in name] == []


async def test_the_field_and_its_button_stay_above_the_keyboard(show):
    page = show.page
    for width, height, keyboard in [(360, 560, 290), (740, 360, 230)]:
        await page.set_viewport_size({"width": width, "height": height})
        await page.get_by_label("Your answer").focus()
        await raise_keyboard(page, keyboard)
        timer = page.locator(".generic-ask").get_by_role("timer")
        await expect(timer).to_be_visible()
        for part in (page.get_by_label("Your answer"), button(page, "Send"), timer):
            await expect(part).to_be_in_viewport(ratio=1)
            box = await part.bounding_box()
            assert keyboard <= box["y"] <= height - box["height"]


async def test_a_drawing_outlives_a_reload_and_reaches_the_others(night, show):
    page = show.page
    await show.skip_to("draw")
    await button(page, "Send").click()
    await expect(page.get_by_text("Draw something first.")).to_be_visible()
    await draw(page, (0.1, 0.5), (0.9, 0.5))
    await show.others_move(1)
    await page.reload()
    await expect(paper(page).locator("path")).to_have_count(1)
    await assert_accessible(page)
    await button(page, "Send").click()
    await expect(page.get_by_text("Done. Waiting for the others…")).to_be_visible()
    await show.others_move()
    await expect(page.get_by_alt_text("A drawing")).to_have_attribute("data-status", "loaded")
    async with night.http.get(show.others[0].view["state"]["pictures"]["1"]["url"]) as response:
        picture = Image.open(io.BytesIO(await response.read())).convert("L")
    assert picture.getpixel((320, 320)) < 100 < picture.getpixel((320, 100))


async def test_two_numbers_are_two_pickers(show):
    page = show.page
    await show.skip_to("guess")
    dice, face = (page.get_by_role("spinbutton", name=name) for name in ("Dice", "Face"))
    await expect(page.locator(".generic-dock").get_by_role("button")).to_have_count(5)
    await button(page, "Dice: less").click()
    await expect(dice).to_have_value("1")
    await button(page, "Face: more").click(click_count=7)
    await expect(face).to_have_value("6")
    await button(page, "Send").click()
    await expect(page.get_by_text("Say at least 6.")).to_be_visible()
    await assert_accessible(page)
    await dice.fill("40")
    await button(page, "Send").click()
    await show.others[0].sees(lambda view: view["state"]["points"]["1"] == 100)


async def test_what_is_typed_counts_when_time_runs_out(night, show):
    page = show.page
    await page.get_by_label("Your answer").fill("Not quite fini")
    await night.advance(599)
    await show.others_move()  # whose views have one second left
    view = await show.others[0].sees(lambda view: view["state"]["lines"])
    assert view["state"]["lines"]["1"] == "Not quite fini"


async def test_a_page_that_slept_through_the_deadline_sends_nothing(night, show):
    page = show.page
    await page.clock.install()
    await page.get_by_label("Your answer").fill("Too late")
    await night.advance(580)
    await show.others_move()
    await page.clock.fast_forward(25_000)
    # The server's clock has stood still, so it would have taken the first text.
    await page.get_by_label("Your answer").fill("By hand")
    await button(page, "Send").click()
    view = await show.others[0].sees(lambda view: view["state"]["lines"])
    assert view["state"]["lines"]["1"] == "By hand"


async def test_a_hurried_drawing_goes_out_early_with_the_stroke_under_way(night, phones):
    party = await Party(phones, "telephone").start(crowd(5), rounds=2, seconds=100)
    page = party.page
    await party.others_move()
    await party.run_out()
    box = await paper(page).bounding_box()
    assert box["width"] >= 310
    await page.clock.install()
    await page.clock.pause_at(await page.evaluate("Date.now() / 1000 + 2"))
    await page.mouse.move(box["x"] + 20, box["y"] + 20)
    await page.mouse.down()
    await page.mouse.move(box["x"] + 200, box["y"] + 200, steps=4)
    await party.others_move()
    await page.clock.run_for(100)
    await expect(page.get_by_role("alert")).to_have_text("Hurry! Nearly everybody is done.")
    assert await paper(page).bounding_box() == box
    await page.clock.fast_forward(int(party.others[0].view["seconds_left"] - 3) * 1000)
    await party.others[0].sees(lambda view: view["state"]["phase"] == "reveal")


async def test_a_picture_stays_above_the_keyboard_with_the_field_that_describes_it(phones):
    party = await Party(phones, "telephone").start(crowd(5))
    page = party.page
    for _ in range(2):
        await party.others_move()
        await party.run_out()
    field, picture = page.get_by_label("Your sentence"), page.get_by_alt_text("A drawing")
    for width, height, keyboard, least in [(360, 560, 290, 170), (740, 360, 230, 90)]:
        await page.set_viewport_size({"width": width, "height": height})
        await field.focus()
        await raise_keyboard(page, keyboard)
        await expect(page.locator(".generic-ask").get_by_role("timer")).to_be_visible()
        await page.evaluate(TWO_FRAMES)
        for part in (picture, field, button(page, "Send")):
            await expect(part).to_be_in_viewport(ratio=1)
            assert (await part.bounding_box())["y"] >= keyboard
        assert (await picture.bounding_box())["height"] >= least
    await button(page, "Send").click()
    await expect(field).to_be_focused()  # an empty text is refused, and the keyboard stays
