"""Relay Sketch's paper: its size, its tools, and that nothing is drawn, sent or lost unasked."""

import math

from playwright.async_api import expect

from tests.browser.fingers import Finger
from tests.browser.layout import LONG_NAMES, SCREENS
from tests.browser.phones import assert_accessible
from tests.browser.sketching import (
    BLACK,
    BLUE,
    LONGEST_WORDS,
    RED,
    WHITE,
    Page,
    at,
    button,
    draw,
    guess,
    hand_on,
    handed,
    leave_and_return,
    marks,
    opened,
    paper,
    raise_keyboard,
    seen,
    two_teams,
)

SQUARE = [(0.2, 0.2), (0.8, 0.2), (0.8, 0.8), (0.2, 0.8), (0.2, 0.2)]
SMALL_PHONE = {"viewport": {"width": 320, "height": 500}, "has_touch": True}


def circle(radius, samples):
    angles = [math.tau * step / samples for step in range(samples + 1)]
    return [(0.5 + radius * math.cos(angle), 0.5 + radius * math.sin(angle)) for angle in angles]


async def choose(page, name):
    await page.get_by_role("radio", name=name).click()


async def sent(page, receiver):
    await button(page, "Hand on").click()
    _, picture = await receiver.next("ARECEIVE")
    return opened(picture)


async def assert_large_paper(page):
    await expect(paper(page)).to_be_visible()
    for width, height in [(375, 553), *SCREENS]:
        await page.set_viewport_size({"width": width, "height": height})
        box = await paper(page).bounding_box()
        assert min(box["width"], box["height"]) >= 0.8 * min(width, height), (width, height)
        for needed in (paper(page), page.get_by_role("timer"), button(page, "Hand on")):
            await expect(needed).to_be_in_viewport(ratio=0.99)


async def test_both_drawers_paper_takes_four_fifths_of_the_shorter_side(night, phones):
    ann, bo, cy = LONG_NAMES[:3]
    drawer, redrawer, guesser, _ = await two_teams(
        night, phones, Page(ann), Page(bo), cy, words=LONGEST_WORDS
    )
    await leave_and_return(phones, redrawer)
    await draw(drawer, *SQUARE)
    await button(drawer, "Hand on").click()
    await assert_large_paper(redrawer)
    await draw(redrawer, *SQUARE)
    await button(redrawer, "Hand on").click()
    # The longest verdict is on the screen while the next word is drawn.
    await guess(guesser, "no idea at all " * 6)
    await assert_large_paper(drawer)


async def test_a_fill_stays_inside_its_line_and_leaves_no_halo(night, phones):
    page, guesser, _ = await two_teams(night, phones, Page("Ann"), "Bo")
    await choose(page, "Thin")
    for radius in (0.4, 0.15):
        await draw(page, *circle(radius, 16), steps=1)
    await button(page, "Fill").click()
    await choose(page, "Blue")
    await draw(page, (0.5, 0.25))
    picture = await sent(page, guesser)

    assert [at(picture, 0.5, y) for y in (0.05, 0.1, 0.25, 0.5)] == [WHITE, BLACK, BLUE, WHITE]
    # From the middle of one line to the middle of the other, nothing has more red than they have.
    ring = [spot for radius in range(97, 256) for spot in circle(radius / 640, 360)]
    assert max(at(picture, *spot)[0] for spot in ring) <= BLACK[0] + 8


async def test_fills_can_be_undone_outlive_a_reload_and_do_not_wear_a_line_away(night, phones):
    page, guesser, _ = await two_teams(night, phones, Page("Ann"), "Bo")
    await choose(page, "Thin")
    await draw(page, *circle(0.3, 16), steps=1)
    await button(page, "Fill").click()
    for colour in ["Red", "Blue"] * 5:
        await choose(page, colour)
        await paper(page).click()
    # Fills that are hidden do not pile up to slow the paper down.
    await expect(marks(page)).to_have_count(2)
    # Filling with the colour that is there already leaves nothing to undo.
    await paper(page).click()
    await page.reload()
    assert at(await seen(paper(page)), 0.5, 0.5) == BLUE
    await button(page, "Undo").click()
    picture = await sent(page, guesser)

    assert [at(picture, 0.5, y) for y in (0.1, 0.5)] == [WHITE, RED]
    assert {at(picture, *spot) for spot in circle(0.3, 16)} == {BLACK}


async def test_a_line_across_a_fill_makes_two_areas_of_it(night, phones):
    page, guesser, _ = await two_teams(night, phones, Page("Ann"), "Bo")
    await button(page, "Fill").click()
    await choose(page, "Red")
    await paper(page).click()
    await button(page, "Fill").click()
    await choose(page, "Black")
    await draw(page, (0.001, 0.5), (0.999, 0.5))
    await button(page, "Fill").click()
    await choose(page, "Blue")
    await draw(page, (0.5, 0.2))
    picture = await sent(page, guesser)

    assert [at(picture, 0.5, y) for y in (0.01, 0.5, 0.99)] == [BLUE, BLACK, RED]


async def test_a_fill_covers_what_was_erased_and_runs_through_the_gap(night, phones):
    page, guesser, _ = await two_teams(night, phones, Page("Ann"), "Bo")
    await draw(page, *SQUARE)
    await button(page, "Eraser").click()
    await draw(page, (0.5, 0.1), (0.5, 0.3))
    await button(page, "Fill").click()
    await choose(page, "Red")
    await draw(page, (0.5, 0.5))
    picture = await sent(page, guesser)

    assert max(math.dist(at(picture, x / 640, 0.15), RED) for x in range(640)) < 8
    assert [at(picture, x, 0.2) for x in (0.3, 0.5)] == [BLACK, RED]


async def test_with_few_samples_a_square_keeps_its_corners_and_a_circle_is_round(night, phones):
    page, guesser, _ = await two_teams(night, phones, Page("Ann"), "Bo", has_touch=True)
    await draw(page, *SQUARE, tool="touch", steps=1)
    await draw(page, *circle(0.25, 8), tool="touch", steps=1)
    picture = await sent(page, guesser)

    along = [0.2 + 0.05 * step for step in range(13)]
    sides = [spot for a in along for edge in (0.2, 0.8) for spot in ((a, edge), (edge, a))]
    assert {at(picture, *spot) for spot in sides} == {BLACK}
    # Straight lines would miss these by 12 pixels.
    assert {at(picture, *spot) for spot in circle(0.25, 32)} == {BLACK}


async def test_closing_the_enlarged_picture_or_the_palette_leaves_no_dot(night, phones):
    drawer, page, _, _ = await two_teams(night, phones, "Ann", Page("Bo"), "Flo", **SMALL_PHONE)
    await hand_on(drawer)
    enlarged = button(page, "Back to your drawing")
    for close in (enlarged.tap, enlarged.click):
        await button(page, "Enlarge the picture").tap()
        await expect(enlarged.locator("img")).to_have_js_property("naturalWidth", 16)
        assert at(await seen(paper(page)), 0.5, 0.5) == (255, 0, 0)
        await close()
        await expect(enlarged).to_be_hidden()
    finger = await Finger.on(page)
    await finger.tap(button(page, "Enlarge the picture"))
    await finger.twice(enlarged)
    await page.evaluate("window.hasty = false")

    colours = page.get_by_role("radiogroup", name="Colour")
    await button(page, "Colour and thickness").tap()
    await assert_accessible(page)
    await draw(page, (0.5, 0.1), tool="touch")
    await expect(colours).to_be_hidden()
    await button(page, "Colour and thickness").tap()
    await page.get_by_role("radio", name="Blue").tap()
    await expect(colours).to_be_hidden()
    await expect(marks(page)).to_have_count(0)

    await draw(page, (0.1, 0.5), (0.9, 0.5), tool="touch")
    assert at(await seen(paper(page)), 0.5, 0.5) == BLUE


async def test_a_blank_page_is_handed_on_only_after_a_question(night, phones):
    page, guesser, _ = await two_teams(night, phones, Page("Ann"), "Bo")
    question = page.get_by_role("dialog", name="Hand on a blank page?")
    await button(page, "Hand on").click()
    await expect(question).to_be_visible()
    await button(page, "Keep drawing").click()

    await draw(page, (0.4, 0.5), (0.6, 0.5))
    await button(page, "Eraser").click()
    await draw(page, (0.3, 0.5), (0.7, 0.5))
    await button(page, "Hand on").click()
    await expect(question).to_be_visible()
    await night.settle()
    assert guesser.all("ARECEIVE") == []
    await button(page, "Hand it on").click()
    _, picture = await guesser.next("ARECEIVE")
    assert opened(picture).getcolors() == [(640 * 640, WHITE)]


async def test_pass_asks_before_it_throws_a_drawing_away(night, phones):
    page, _, _ = await two_teams(night, phones, Page("Ann"), "Bo")
    await draw(page, (0.1, 0.5), (0.9, 0.5))
    word = await page.locator(".sk-word").inner_text()
    await button(page, "Pass").click()
    await button(page, "Keep drawing").click()
    await night.settle()
    await expect(page.locator(".sk-word")).to_have_text(word)
    await expect(marks(page)).to_have_count(1)

    await button(page, "Pass").click()
    await button(page, "Pass anyway").click()
    await expect(page.locator(".sk-word")).not_to_have_text(word)
    await expect(marks(page)).to_have_count(0)


async def test_the_guessers_picture_and_answer_stay_in_sight_above_the_keyboard(night, phones):
    drawer, page, _ = await two_teams(night, phones, "Ann", Page("Bo"))
    await hand_on(drawer)
    field = page.get_by_label("Your answer")
    await field.fill("ca")
    for width, height, keyboard, least in [(375, 553, 260, 220), (740, 360, 230, 110)]:
        await page.set_viewport_size({"width": width, "height": height})
        await raise_keyboard(page, keyboard)
        needed = [handed(page), field, button(page, "Answer"), page.get_by_role("timer")]
        for box in [await each.bounding_box() for each in needed]:
            assert keyboard <= box["y"] <= height - box["height"]
        assert (await handed(page).bounding_box())["height"] >= least

    await page.keyboard.type("t\n")
    view = await drawer.sees(lambda view: view["state"]["answered"])
    assert view["state"]["gallery"][0]["answer"] == "cat"
