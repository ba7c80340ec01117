"""Relay Sketch for whoever holds the relay, and its gallery, with the longest words and names."""

from playwright.async_api import expect

from tests.browser.layout import LONG_NAMES
from tests.browser.phones import result
from tests.browser.sketching import (
    LONGEST_WORDS,
    Page,
    button,
    draw,
    guess,
    hand_on,
    handed,
    leave_and_return,
    paper,
    two_teams,
    typed,
)
from tests.browser.waiting import is_answered

HOUSE = [(0.2, 0.45), (0.5, 0.15), (0.8, 0.45), (0.8, 0.85), (0.2, 0.85), (0.2, 0.45), (0.8, 0.45)]
LONGEST_ANSWER = ("Perhaps a house on a hill, or else a letter " * 3)[:100]


def to_hand(page):
    return page.locator(".sk-easel").locator("h2, button:visible, input:visible, .drawing-paper")


async def moments(serve, phones):
    night, text = phones.night, phones.text
    ann, bo, cy, rivals = await two_teams(
        night,
        phones,
        *map(Page, LONG_NAMES[:3]),
        words=[typed(phones, word) for word in LONGEST_WORDS],
        rivals=LONG_NAMES[3:],
        options={"second_try": True},
    )
    for drawer in rivals[:2]:
        await hand_on(drawer)
    await guess(rivals[2], typed(phones, LONGEST_ANSWER))
    await draw(ann, *HOUSE, steps=1)
    await button(ann, text("drawing.fill")).click()
    await ann.get_by_role("radio", name=text("drawing.red")).click()
    await draw(ann, (0.5, 0.3))
    yield "word", ann, to_hand(ann)
    word = await ann.locator(".sk-word").inner_text()

    await button(ann, text("sketch.pass")).click()
    yield "question", ann, ann.get_by_role("dialog").get_by_role("button")
    await button(ann, text("sketch.keepDrawing")).click()
    await leave_and_return(phones, bo)
    await button(ann, text("sketch.handOn")).click()
    await expect(handed(bo)).to_have_js_property("naturalWidth", 640)
    yield "redraw-with-notice", bo, to_hand(bo)

    await button(bo, text("sketch.enlarge")).click()
    yield "enlarged", bo, button(bo, text("sketch.backToDrawing"))
    await button(bo, text("sketch.backToDrawing")).click()
    await draw(bo, *HOUSE[:5], steps=1)
    await bo.set_viewport_size({"width": 320, "height": 500})
    await button(bo, text("drawing.colourAndThickness")).click()
    yield "palette", bo, bo.get_by_role("radio").or_(button(bo, text("sketch.handOn")))

    await button(bo, text("sketch.handOn")).click()
    await expect(handed(cy)).to_have_js_property("naturalWidth", 640)
    await cy.locator(".sk-answer input").fill(word[:-1])
    await cy.keyboard.press("Enter")
    await expect(cy.locator(".sk-close")).to_be_visible()
    await is_answered(cy)
    yield "second-try", cy, cy.locator(".sk-answer").locator("button, input, img, .sk-close")

    await button(cy, text("sketch.noIdea")).click()
    await expect(paper(ann)).to_be_visible()
    await night.advance(100)
    await expect(result(cy).locator("img").last).to_have_js_property("naturalWidth", 640)
    yield "result", cy, button(cy, text("room.yes"))

    await button(cy, text("room.scoreboard")).click()
    await button(cy, text("sketch.gallery")).click()
    gallery = cy.get_by_role("dialog", name=text("sketch.gallery"))
    await expect(gallery.locator("img").last).to_have_js_property("naturalWidth", 640)
    yield "gallery", cy, button(gallery, text("sketch.save"))
