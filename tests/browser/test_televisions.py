"""The big screen in browsers of 2022 to 2024. SCREENSHOTS=FOLDER saves a sheet for each game."""

import io
import os
from pathlib import Path

import pytest
from PIL import Image
from playwright.async_api import expect

from tests.browser.layout import TWO_FRAMES
from tests.browser.televised import GAMES, scenes
from tests.browser.test_big_screen import HIDDEN, TELEVISION
from tests.rooms.helpers import finish, move, party, playing
from tests.support.own_games import CONNECT_FOUR

# The part of the table's box that is taken by what stands in it.
FILLED = """(() => {
  const table = document.querySelector(".big-table");
  const boxes = [...table.querySelectorAll("*")].filter((each) => !each.children.length)
    .map((each) => each.getBoundingClientRect()).filter((box) => box.width && box.height);
  const edges = boxes.flatMap((box) => [box.top, box.bottom]);
  const extent = Math.max(...edges) - Math.min(...edges);
  return boxes.length && extent / table.getBoundingClientRect().height;
})()"""
BOXES = """() => [...document.querySelectorAll(".big *")]
  .filter((each) => !each.closest("svg *, .room-time"))
  .map((each) => [each.getAttribute("class") ?? each.tagName, each.getBoundingClientRect()])
  .map(([name, {x, y, width, height}]) => [name, [x, y, width, height]])"""
FOCUSED = "document.querySelector('button:focus')"
LACKS_108 = """for (const name of ["toSorted", "toReversed", "toSpliced", "with"]) {
  delete Array.prototype[name];
}"""
LACKS_94 = f"""{LACKS_108}
delete Array.prototype.findLast; delete Array.prototype.findLastIndex;
delete window.structuredClone; delete AbortSignal.timeout;
const supports = CSS.supports;
CSS.supports = (feature) => !/:has|cq|dvh/.test(feature) && supports(feature);"""


@pytest.fixture
async def night(serve):
    return await serve(games=(CONNECT_FOUR,))


def shows(view):
    """An expression for whether the page has caught up, its pictures too."""
    has_winners = view["result"] and view["result"]["winners"]
    scene = ".big-over" if has_winners else "main"
    return f"""Boolean(document.querySelector('[data-seq="{view["seq"]}"] {scene}'))
      && !document.querySelector('[data-status=loading], .room-qr:empty')"""


def save_sheet(name, screenshots):
    width, height = 960, 540
    sheet = Image.new("RGB", (2 * width + 10, -(-len(screenshots) // 2) * (height + 10)))
    for number, png in enumerate(screenshots):
        at = (number % 2 * (width + 10), number // 2 * (height + 10))
        sheet.paste(Image.open(io.BytesIO(png)).resize((width, height), Image.LANCZOS), at)
    sheet.save(Path(os.environ["SCREENSHOTS"], f"chromium-87-{name}.png"))


@pytest.mark.parametrize("game", GAMES)
async def test_every_scene_of_a_game_in_chromium_87(night, television, game):
    screenshots, is_on, faults = [], False, []
    async for name, view in scenes(night, game):
        if name is None:
            await television.leave()
        elif not is_on:
            await television.open(f"{night.url}/?screen={view['room']}")
        if not (is_on := name is not None):
            continue
        await television.until(shows(view))
        await television.run(TWO_FRAMES)
        faults += [f"{name}: {each} is cut" for each in await television.run(f"({HIDDEN})()")]
        if view["phase"] == "playing" and await television.run(FILLED) < 0.15:
            faults.append(f"{name}: the table is empty")
        if "SCREENSHOTS" in os.environ:
            screenshots.append(await television.screenshot())
    if screenshots:
        save_sheet(game, screenshots)
    assert faults == []


async def test_a_remote_finds_the_big_screen_in_chromium_87(night, television):
    room, _ = await party(night, "uno", 2)
    await television.open(night.url)
    await television.until("Boolean(document.querySelector('.lobby [inputmode=numeric]'))")
    await television.run("document.querySelector('[inputmode=numeric]').focus()")
    television.press(*room)
    await television.until(f"document.activeElement.value === '{room}'")
    screenshots = [await television.screenshot()]
    television.press("Return")
    await television.until("document.body.innerText.includes('This is the big screen')")
    assert await television.run("document.documentElement.scrollWidth <= innerWidth")
    screenshots.append(await television.screenshot())
    while "big screen" not in await television.run(f"{FOCUSED}?.innerText ?? ''"):
        await television.run("(window.before = document.activeElement, true)")
        television.press("Down")
        await television.until("document.activeElement !== before")
    television.press("Return")
    await television.until("Boolean(document.querySelector('.big-waiting'))")
    if "SCREENSHOTS" in os.environ:
        save_sheet("door", screenshots)


async def test_moves_at_a_slower_pace_in_chromium_87(night, television):
    room, players = await playing(night, "tictactoe", wins=1)
    await television.open(f"{night.url}/?screen={room}", pace="quick")
    await television.until(shows(players[0].view))
    await finish(players)
    await television.until("document.querySelector('h1').innerText.includes('P1 wins')")


async def test_a_script_error_in_chromium_87_fails_the_test(night, television):
    room, players = await playing(night, "tictactoe", wins=1)
    await television.open(f"{night.url}/?screen={room}")
    await television.until(shows(players[0].view))
    await television.run("delete Array.prototype.findLast")
    await move(players)
    with pytest.raises(AssertionError, match="findLast"):
        await television.until("false")
    await television.go_to("about:blank")


async def lacking(phones, script, path):
    page = await phones.open("/healthz", viewport=TELEVISION)
    await page.add_init_script(script)
    await page.goto(phones.night.url + path)
    return page


@pytest.mark.parametrize("game", ["uno", "tictactoe", "sketch", "quiz"])
async def test_chromium_94_lays_a_table_out_as_108_does(night, phones, game):
    """Both by taking away what they lack. The first gets the lowered styles."""
    pages = []
    async for name, view in scenes(night, game):
        if name is None:
            break
        path = f"/?screen={view['room']}"
        pages = pages or [await lacking(phones, each, path) for each in (LACKS_94, LACKS_108)]
        for page, sheet in zip(pages, ("lowered", "style"), strict=True):
            await page.wait_for_function(f"() => {shows(view)}")
            await page.evaluate(TWO_FRAMES)
            assert f"/{sheet}-" in await page.evaluate("document.styleSheets[0].href")
        old, new = [await page.evaluate(BOXES) for page in pages]
        assert old == [[what, pytest.approx(box, abs=3)] for what, box in new], name


async def test_a_browser_that_is_too_old_gets_a_sentence(night, phones):
    page = await phones.open()
    await expect(page.locator(".lobby")).to_be_visible()
    await expect(page.get_by_text("too old")).to_be_hidden()

    async def as_if_unknown(route):
        styles = await (await route.fetch()).text()
        await route.fulfill(body=styles.replace("(inset:", "(unknown:"), content_type="text/css")

    # It does not understand the styles, and cannot read the scripts.
    await page.route("**/*.css", as_if_unknown)
    await page.route("**/*.js", lambda route: route.abort())
    await page.reload()
    await expect(page.get_by_role("heading")).to_contain_text("This browser is too old")

    page = await lacking(phones, "delete window.HTMLDialogElement", "/")
    await expect(page.get_by_role("heading")).to_contain_text("This browser is too old")


async def test_a_browser_without_javascript_gets_a_sentence(phones):
    page = await phones.open(java_script_enabled=False)
    await expect(page.get_by_role("heading")).to_contain_text("needs JavaScript")
