import asyncio
import random
import re

from playwright.async_api import expect

from tests.browser.phones import DESKTOP, assert_accessible, result
from tests.browser.sketching import (
    BLACK,
    BLUE,
    RED,
    TOUCH_PHONE,
    WHITE,
    WORDS,
    Page,
    at,
    button,
    draw,
    hand_on,
    handed,
    on_screen,
    opened,
    paper,
    received,
    replace_draft,
    seen,
    two_teams,
)
from tests.browser.waiting import catches_up


async def word_of(page):
    await expect(paper(page)).to_be_visible()
    return await page.locator(".sk-brief h2").inner_text()


async def answer(page, text):
    await expect(page.get_by_label("Your answer")).to_be_focused()
    await page.keyboard.type(text)
    await page.keyboard.press("Enter")


async def test_six_phones_behind_one_address_draw_to_the_result_and_vote(night, phones):
    words = [*WORDS, "fork"]  # one is left to deal, so the answers stay on show
    room = await night.create("sketch", options={"words": words, "rotate": True, "seed": 1})
    ann = await phones.join(room, "Ann", "A")
    bo = await phones.join(room, "Bo", "A", has_touch=True)
    cy = await phones.join(room, "W" * 24, "A")
    di = await phones.join(room, "Di", "B", viewport=DESKTOP)
    ed = await phones.join(room, "Ed", "B")
    flo = await phones.join(room, "Flo", "B")
    everyone = [ann, bo, cy, di, ed, flo]
    for page, role in zip(everyone, ["Draw", "Redraw", "Guess"] * 2, strict=True):
        await expect(page.locator(".sk-lineup li", has_text="You")).to_contain_text(role)
    await expect(flo.locator(".sk-count")).to_have_text(re.compile("^[321]$"))
    await assert_accessible(ann)
    await night.advance(3)

    passed = await word_of(ann)
    await button(ann, "Pass").press("Enter")
    await expect(ann.locator(".sk-brief h2")).not_to_have_text(passed)
    word_a, word_b = await word_of(ann), await word_of(di)
    await expect(ann.get_by_role("timer")).to_have_accessible_name(re.compile(r"\d+ seconds left"))
    await expect(bo.get_by_text("You are next")).to_be_visible()
    await assert_accessible(cy)

    await ann.get_by_role("radio", name="Black").press("ArrowRight")
    await draw(ann, (0.1, 0.2), (0.9, 0.2))
    await button(ann, "Eraser").click()
    await draw(ann, (0.7, 0.1), (0.7, 0.3))
    await ann.get_by_role("radio", name="Blue").check()
    await ann.get_by_role("radio", name="Thick").check()
    await draw(ann, (0.1, 0.5), (0.9, 0.5))
    await draw(ann, (0.1, 0.8), (0.9, 0.8))
    await button(ann, "Undo").click()
    await button(ann, "Clear").click()
    assert at(await seen(paper(ann)), 0.3, 0.5) == WHITE
    await button(ann, "Undo").click()
    await assert_accessible(ann)
    await button(ann, "Hand on").press("Enter")
    first = await received(bo)
    assert first.size == (640, 640)
    assert [at(first, 0.3, y) for y in (0.2, 0.215, 0.515, 0.8)] == [RED, WHITE, BLUE, WHITE]
    assert at(first, 0.7, 0.2) == WHITE
    await expect(ann.locator(".sk-stage")).to_be_focused()

    await button(bo, "Enlarge the picture").click()
    assert at(await seen(paper(bo)), 0.3, 0.5) == BLUE
    await assert_accessible(bo)
    await button(bo, "Back to your drawing").tap()
    await draw(bo, (0.5, 0.1), (0.5, 0.9), tool="touch")
    await button(bo, "Hand on").tap()
    second = await received(cy)
    assert [at(second, x, 0.5) for x in (0.3, 0.5)] == [WHITE, BLACK]
    await assert_accessible(cy)
    await answer(cy, word_a.upper())
    await expect(flo.get_by_role("region", name="Team A")).to_contain_text(f"Got {word_a}")
    await expect(paper(ann)).to_be_visible()
    await expect(paper(ann).locator("path")).to_have_count(0)

    await draw(di, (0.1, 0.3), (0.9, 0.3), tool="pen", force=0.1)
    await draw(di, (0.1, 0.6), (0.9, 0.6), tool="pen", force=1)
    await button(di, "Hand on").click()
    pressed = await received(ed)
    assert [at(pressed, 0.5, y) for y in (0.3, 0.31, 0.61)] == [BLACK, WHITE, BLACK]
    await draw(ed, (0.2, 0.2), (0.8, 0.8))
    await button(ed, "Hand on").click()
    await answer(flo, "<i>moon</i>")
    await expect(bo.get_by_role("region", name="Team B")).to_contain_text(f"Missed {word_b}")
    await assert_accessible(bo)

    await night.advance(100)
    for page in everyone:
        await expect(result(page)).to_contain_text("Team A wins 1–0")
    relays = result(ed).get_by_role("list", name="Relays").get_by_role("listitem")
    await expect(relays.get_by_role("heading")).to_have_text(
        [f"Team A {word_a}", f"Team B {word_b}"]
    )
    await expect(relays).to_contain_text([f"Right: {word_a.upper()}", "Wrong: <i>moon</i>"])
    await expect(relays.locator("img")).to_have_count(4)
    for picture in await relays.locator("img").all():
        await expect(picture).to_have_js_property("naturalWidth", 640)
    await assert_accessible(ed)

    await asyncio.gather(*(button(page, "Yes").click() for page in everyone))
    await expect(bo.locator(".sk-lineup li").first).to_contain_text("You")
    await night.advance(103)
    await expect(result(ann)).to_contain_text("A draw")
    await button(ann, "No").click()
    await expect(result(flo).get_by_role("status", name="Votes")).to_contain_text("No: Ann")

    await button(ed, "Scoreboard").click()
    await button(ed, "Gallery").last.click()
    gallery = ed.get_by_role("dialog", name="Gallery")
    await expect(gallery.get_by_role("img", name=f"{word_a}, drawn by Ann")).to_be_visible()
    await assert_accessible(ed)


async def test_enter_that_confirms_an_input_methods_candidate_sends_nothing(night, phones):
    words = ["ねこ", "いぬ", "うし", "くま", "さる"]
    drawer, page, _ = await two_teams(night, phones, "Ann", Page("Bo"), words=words)
    word = (await drawer.next("GIVEWORD"))[0]
    await hand_on(drawer)
    field = page.get_by_label("Your answer")
    await expect(field).to_be_focused()

    keyboard = await page.context.new_cdp_session(page)
    candidate = {"text": word[0], "selectionStart": 1, "selectionEnd": 1}
    await keyboard.send("Input.imeSetComposition", candidate)
    confirm = {"key": "Enter", "code": "Enter", "windowsVirtualKeyCode": 229, "text": "\r"}
    await keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", **confirm})
    await keyboard.send("Input.insertText", {"text": word[0]})
    await page.keyboard.insert_text(word[1])
    await expect(field).to_have_value(word)
    await page.keyboard.press("Enter")

    # Had the first Enter sent half of the word, this answer would be wrong.
    view = await drawer.sees(lambda view: view["state"]["answered"])
    assert [(r["answer"], r["correct"]) for r in view["state"]["gallery"]] == [(word, True)]
    await hand_on(drawer)
    await catches_up(page, drawer)
    await button(page, "No idea").click()
    view = await drawer.sees(lambda view: view["state"]["answered"] > 1)
    assert [relay["answer"] for relay in view["state"]["gallery"]] == [word, ""]


async def test_a_line_from_corner_to_corner_on_a_phone_is_so_on_a_wide_screen(night, phones):
    room = await night.create("sketch", seats=4, options={"countdown": 0})
    for name in ("Cy", "Di"):
        await night.join("sketch", room, name, team="B")
    phone = await phones.join(room, "Ann", "A", **TOUCH_PHONE)
    screen = await phones.join(room, "Bo", "A", viewport={"width": 1920, "height": 1080})
    await draw(phone, (0.005, 0.005), (0.995, 0.995), tool="touch")
    await button(phone, "Hand on").tap()

    await expect(handed(screen)).to_have_js_property("naturalWidth", 640)
    shown = await seen(handed(screen))
    assert shown.width > 600
    assert abs(shown.width - shown.height) <= 1
    assert {at(shown, along, along) for along in (0.01, 0.25, 0.5, 0.75, 0.99)} == {BLACK}
    assert {at(shown, along, 1 - along) for along in (0.02, 0.45, 0.55, 0.98)} == {WHITE}


async def test_three_strokes_survive_a_turn_of_the_phone_and_a_reload(night, phones):
    page, _, _ = await two_teams(night, phones, Page("Ann"), "Bo", **TOUCH_PHONE)
    for y in (0.2, 0.5, 0.8):
        await draw(page, (0.1, y), (0.9, y), tool="touch")

    async def stripes():
        shown = await seen(paper(page))
        return [at(shown, 0.5, y) for y in (0.2, 0.35, 0.5, 0.65, 0.8)]

    await page.set_viewport_size({"width": 740, "height": 360})
    assert await stripes() == [BLACK, WHITE, BLACK, WHITE, BLACK]
    await expect(paper(page)).to_be_in_viewport(ratio=0.99)
    await page.reload()
    assert await stripes() == [BLACK, WHITE, BLACK, WHITE, BLACK]


async def test_the_other_teams_moves_do_not_break_a_stroke(night, phones):
    page, _, (cy, di) = await two_teams(night, phones, Page("Ann"), "Bo", pace="normal")
    points = await on_screen(page, [(0.1, 0.5), (0.9, 0.5)])
    await page.mouse.move(**points[0])
    await page.mouse.down()
    await page.mouse.move(**points[1])
    await hand_on(cy)
    await di.ok("Banswer", "moon")
    await expect(page.locator(".room-ticker")).to_contain_text("moon")
    await page.mouse.move(**points[-1], steps=4)
    await page.mouse.up()

    shown = await seen(paper(page))
    assert {at(shown, x, 0.5) for x in (0.15, 0.3, 0.5, 0.85)} == {BLACK}


async def test_a_reload_between_send_and_the_picture_still_hands_it_on(night, phones):
    page, guesser, _ = await two_teams(night, phones, Page("Ann"), "Bo")
    await draw(page, (0.1, 0.5), (0.9, 0.5))
    # The page is lost before the picture leaves it, on either transport.
    await page.evaluate("""() => {
        for (const wire of [WebSocket.prototype, XMLHttpRequest.prototype]) {
            const send = wire.send;
            wire.send = function (data) {
                window.cut ||= String(data).includes("ACANVAS");
                if (!window.cut) send.call(this, data);
            };
        }
    }""")
    await button(page, "Hand on").click()
    await page.wait_for_function("() => window.cut")
    assert guesser.all("ARECEIVE") == []
    await page.reload()

    _, picture = await guesser.next("ARECEIVE")
    assert at(opened(picture), 0.5, 0.5) == BLACK


async def test_a_scribble_too_dense_for_the_size_limit_is_handed_on_smaller(night, phones):
    page, guesser, _ = await two_teams(night, phones, Page("Ann"), "Bo")
    await draw(page, (0.1, 0.5), (0.9, 0.5))
    chance = random.Random(1)
    marks = [
        {
            "colour": f"#{chance.randbytes(3).hex()}",
            "size": 6,
            "points": [[chance.randrange(640), chance.randrange(640), 0.5] for _ in range(8)],
        }
        for _ in range(150)
    ]
    await replace_draft(page, marks)
    await button(page, "Hand on").click()

    _, picture = await guesser.next("ARECEIVE")
    assert opened(picture).size == (320, 320)
