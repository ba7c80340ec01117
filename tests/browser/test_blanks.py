"""The inputs for a move's blanks: a text field, number pickers and the canvas."""

import io

import pytest
from PIL import Image
from playwright.async_api import expect

from tests.browser.parties import FILES, Party
from tests.browser.phones import assert_accessible
from tests.browser.sketching import button, draw, paper, raise_keyboard

NAMES = ["Ann", "Bo", "Cy"]
SCRIPTS = "performance.getEntriesByType('resource').filter((e) => e.name.endsWith('.js')).length"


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
    assert await page.evaluate(SCRIPTS) == 1  # the canvas has not been needed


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
