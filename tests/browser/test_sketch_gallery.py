"""Relay Sketch's pictures once they are handed on: loading them, and saving the gallery."""

from collections import Counter
from urllib.parse import urlsplit

from playwright.async_api import expect

from tests.browser.layout import LONG_NAMES
from tests.browser.phones import result
from tests.browser.posters import NOTE_WRITING, assert_written, saved
from tests.browser.sketching import (
    LONGEST_WORDS,
    Page,
    button,
    draw,
    guess,
    hand_on,
    handed,
    two_teams,
)
from tests.browser.waiting import shows_a_match
from tests.rooms.helpers import png

PICTURES = "**/api/pictures/*"
ARABIC_NAME = "عبد الرحمن بن محمد الطيب"
# Notes where each line of text lands on a canvas.
FAKE_SHARE_SHEET = """() => {
    window.shared = [];
    navigator.canShare = () => true;
    navigator.share = async ({ files: [file] }) => {
        shared.push([file.name, file.type]);
        if (window.refusal) throw new DOMException("", refusal);
    };
}"""


def shade(number):
    """A colour that nothing else in the gallery has."""
    return (0, 100 + number, 7)


async def relay(team, answer, *colours):
    *drawers, guesser = team
    for drawer, colour in zip(drawers, colours, strict=True):
        await hand_on(drawer, png(colour))
    await guess(guesser, answer)


def shades_in(picture):
    """The numbers of the shades that fill a tile."""
    tiles = [colour for area, colour in picture.getcolors(2**16) if area > 150 * 150]
    return {number for number in range(150) if shade(number) in tiles}


async def test_a_picture_whose_request_fails_still_loads_wherever_it_is_shown(night, phones):
    ann, bo, flo, rivals = await two_teams(night, phones, "Ann", Page("Bo"), Page("Flo"))
    asked = Counter()

    async def fail_the_first(route):
        picture = (route.request.frame, urlsplit(route.request.url).path)
        asked[picture] += 1
        await (route.abort() if asked[picture] == 1 else route.continue_())

    for page in (bo, flo):
        await page.route(PICTURES, fail_the_first)
    await hand_on(ann)
    await expect(handed(bo)).to_have_js_property("naturalWidth", 16)
    await draw(bo, (0.1, 0.5), (0.9, 0.5))
    await button(bo, "Hand on").click()
    await expect(handed(flo)).to_have_js_property("naturalWidth", 640)

    await relay(rivals, "moon", shade(1), shade(2))
    await expect(bo.locator(".sk-relay img").last).to_have_js_property("naturalWidth", 16)
    await night.advance(100)
    await expect(result(flo).locator("img").last).to_have_js_property("naturalWidth", 16)
    asked.clear()
    assert shades_in(await saved(flo, button(flo, "Save as a picture"))) == {1, 2}


async def test_the_gallery_is_saved_over_plain_http_now_and_from_the_scoreboard(serve, phones):
    night = phones.night = await serve(public_url="http://lan.test")
    names = [ARABIC_NAME, "W" * 24, *LONG_NAMES[:4]]
    lan = f"http://lan.test:{night.server.port}"
    *drawers, page, rivals = await two_teams(
        night, phones, *names[:2], Page(names[2]), words=LONGEST_WORDS, rivals=names[3:], base=lan
    )
    word = (await drawers[0].next("GIVEWORD"))[0]
    await relay(rivals, "W" * 100, shade(1), shade(2))
    await relay(rivals, "", shade(3), shade(4))
    for drawer, number in zip(drawers, (5, 6), strict=True):
        await hand_on(drawer, png(shade(number)))
    await page.get_by_label("Your answer").fill(word)
    await button(page, "Answer").click()
    await drawers[0].next("ANSWERCORRECT")
    await night.advance(100)
    assert not await page.evaluate("isSecureContext")

    await page.evaluate(NOTE_WRITING)
    poster = await saved(page, button(result(page), "Save as a picture"))
    assert shades_in(poster) == {1, 2, 3, 4, 5, 6}
    await assert_written(page, "Team A wins 1–0", word, "W" * 100, "No idea", *names)

    await button(page, "Scoreboard").click()
    await button(page, "Gallery").click()
    past = page.get_by_role("dialog", name="Gallery")
    assert (await saved(page, button(past, "Save as a picture"))).tobytes() == poster.tobytes()


async def played_by_two(night, phones, relays):
    """Two clients play as one team, and a page watches to the end."""
    room = await night.create("sketch", seats=2, options={"countdown": 0})
    team = [await night.join("sketch", room, name) for name in ("Ann", "Bo")]
    for number in range(relays):
        view = await team[0].sees(lambda view, done=number: view["state"]["answered"] == done)
        drawing_first = team if view["state"]["task"] else team[::-1]
        await relay(drawing_first, f"guess {number}", shade(number))
    page = await phones.open(f"/?room={room}")
    await page.get_by_label("Your name").fill("Flo")
    await button(page, "Watch").click()
    await shows_a_match(page)
    await night.advance(100)
    return page


async def test_a_very_long_gallery_is_saved_in_parts_that_hold_every_picture(night, phones):
    page = await played_by_two(night, phones, relays=73)
    parts = [await saved(page, button(page, f"Save part {part} of 2")) for part in (1, 2)]
    assert [shades_in(part) for part in parts] == [set(range(72)), {72}]
    assert max(parts[0].size) <= 4096


async def test_one_teams_gallery_goes_to_the_share_sheet_or_else_is_downloaded(night, phones):
    page = await played_by_two(night, phones, relays=2)
    save, downloads = button(page, "Save as a picture"), []
    page.on("download", lambda download: downloads.append(download))
    await expect(result(page).get_by_role("list", name="Relays")).not_to_contain_text("Team")
    await page.evaluate(NOTE_WRITING)
    await page.evaluate(FAKE_SHARE_SHEET)
    for times, refusal in enumerate([None, "AbortError"], start=1):
        await page.evaluate("name => window.refusal = name", refusal)
        await save.click()
        await page.wait_for_function("times => shared.length === times", arg=times)
    assert await page.evaluate("shared[0]") == ["relay-sketch.png", "image/png"]
    assert "Team" not in await assert_written(page, "No points", "Ann", "Bo", "guess 1")

    await page.evaluate("refusal = 'NotAllowedError'")
    assert shades_in(await saved(page, save)) == {0, 1}
    assert len(downloads) == 1


async def test_a_gallery_is_not_saved_with_a_picture_missing(night, phones):
    page = await played_by_two(night, phones, relays=1)
    await page.route(PICTURES, lambda route: route.abort())
    await page.reload()
    await button(page, "Save as a picture").click()
    await expect(result(page).get_by_role("alert")).to_contain_text("a picture did not load")
    await page.unroute(PICTURES)
    assert shades_in(await saved(page, button(page, "Save as a picture"))) == {0}
