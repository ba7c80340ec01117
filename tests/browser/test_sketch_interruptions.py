"""What is on the paper or in the answer's field when somebody drops, or the host steps in."""

from playwright.async_api import expect

from tests.browser.phones import result
from tests.browser.sketching import BLACK, WHITE, at, button, draw, guess, hand_on, paper, seen
from tests.rooms.helpers import party, resume


async def lines(page):
    shown = await seen(paper(page))
    return [at(shown, 0.5, y) for y in (0.3, 0.7)]


async def test_a_draft_outlasts_anybodys_drop(night, phones):
    room, (ann,) = await party(night, "sketch", 1, seats=3, take_turns="always")
    page = await phones.join(room, "Bo")
    cy = await night.join("sketch", room, "Cy")
    await ann.ok("room:start")

    async def sleep(other):
        link = page.url
        await page.goto("about:blank")
        await other.sees(lambda view: not view["seats"][1]["online"])
        await night.advance(10)
        await page.goto(link)
        await expect(page.get_by_label("Since your last move")).to_contain_text("work is kept")

    await hand_on(ann)
    await draw(page, (0.1, 0.3), (0.9, 0.3))
    await night.drop(cy)
    await night.advance(10)
    await expect(page.locator(".room-ticker")).to_have_text("Cy is away.")
    assert await lines(page) == [BLACK, WHITE]
    cy = await resume(night, "sketch", cy.token)

    # Another picture comes in between, on clean paper.
    await sleep(ann)
    await hand_on(ann)
    await draw(page, (0.1, 0.7), (0.9, 0.7))
    assert await lines(page) == [WHITE, BLACK]
    await button(page, "Hand on").click()
    await expect(paper(page)).to_be_hidden()
    await guess(cy, "")
    assert await lines(page) == [BLACK, WHITE]

    await button(page, "Hand on").click()
    await page.wait_for_function("() => !Object.keys(localStorage).join().includes('sketch.draft')")


async def test_a_typed_answer_outlasts_the_drawers_drop_a_reload_and_ones_own(night, phones):
    room, (ann,) = await party(night, "sketch", 1, seats=2)
    page = await phones.join(room, "Bo")
    await ann.ok("room:start")
    await hand_on(ann)
    field, link = page.get_by_label("Your answer"), page.url
    await field.fill("volc")
    await page.goto("about:blank")
    await ann.sees(lambda view: not view["seats"][1]["online"])
    await night.advance(30)
    await page.goto(link)
    await expect(field).to_have_value("volc")

    await night.drop(ann)
    await night.advance(10)
    await expect(page.locator(".room-ticker")).to_have_text("P1 is away.")
    await page.keyboard.type("ano")
    await page.reload()
    await expect(field).to_have_value("volcano")
    await button(page, "Answer").click()
    await expect(page.locator(".sk-guess")).to_contain_text("volcano")


async def test_a_pause_stops_the_clocks_and_an_end_names_no_winner(night, phones, roaming):
    room, (ann,) = await party(night, "sketch", 1, seats=2, countdown=30, take_turns="always")
    page = await roaming(room, name="Bo")

    async def stands_still(clock, shown):
        await night.advance(4)
        await ann.ok("room:pause")
        await expect(clock).to_have_text(shown)
        await page.clock.run_for(1200)
        assert await clock.text_content() == shown
        await ann.ok("room:pause", {"paused": False})

    await ann.ok("room:start")
    await stands_still(page.locator(".sk-count"), "26")
    await night.advance(26)
    await hand_on(ann)
    await page.get_by_label("Your answer").fill(ann.all("GIVEWORD")[0][0])
    await button(page, "Answer").click()
    await draw(page, (0.1, 0.3), (0.9, 0.3))
    await stands_still(page.locator(".sk-seconds"), "96 s")
    assert await lines(page) == [BLACK, WHITE]

    await ann.ok("room:end")
    await expect(result(page)).to_contain_text("Ended by the host")
    for untrue in ("A first best", "Time is up"):
        await expect(page.locator("body")).not_to_contain_text(untrue)
