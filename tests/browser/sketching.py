"""Drawing on the Relay Sketch table as a person does, and looking at what came of it."""

import io
from itertools import pairwise

from PIL import Image
from playwright.async_api import expect

from tests.browser.messages import PSEUDO
from tests.browser.waiting import shows_a_match
from tests.rooms import helpers

WHITE, BLACK, RED, BLUE = (255, 255, 255), (38, 31, 61), (224, 49, 63), (31, 122, 224)
WORDS = ["cat", "ice cream", "<b>kite</b>", "sun", "boat"]
# As long as a word may be.
LONGEST_WORDS = [
    f"{animal} who is walking a tightrope between two snowy mountain peaks"[:60]
    for animal in ("Woodpecker", "Hippopotamus", "Mammoth", "Chimpanzee", "Wombat")
]
TOUCH_PHONE = {"device_scale_factor": 3, "has_touch": True, "is_mobile": True}


class Page(str):
    """The name of a player who uses the app. Any other name plays through a socket client."""


def typed(phones, text):
    """A player's word. In the pseudo-language it has no plain letter, so it is no stray message."""
    if phones.language != PSEUDO:
        return text
    return "".join(chr(ord(each) + 0xFEE0) if each.isalpha() else each for each in text)


async def two_teams(
    night, phones, *players, words=WORDS, rivals=("Cy", "Di", "Ed"), options=None, **page_options
):
    """Starts a match. Returns team A's `players` in their order, and then a list of team B's."""
    options = {"countdown": 0, "words": words, "seed": 1, **(options or {})}
    room = await night.create("sketch", seats=2 * len(players), options=options)
    others = [await night.join("sketch", room, name, team="B") for name in rivals[: len(players)]]
    ours = [
        await phones.join(room, player, "A", **page_options)
        if isinstance(player, Page)
        else await night.join("sketch", room, player, team="A")
        for player in players
    ]
    for player, page in zip(players, ours, strict=True):
        if isinstance(player, Page):
            await shows_a_match(page)
    return *ours, others


async def hand_on(player, picture=None):
    """For a socket client, once it is its turn."""
    await player.sees(lambda view: view["state"]["task"] == "draw")
    await helpers.hand_on(player, picture or helpers.png())


async def guess(player, text):
    view = await player.sees(lambda view: view["state"]["task"] == "guess")
    await player.ok(f"{view['state']['team']}answer", text)


def paper(page):
    return page.locator(".drawing-paper")


def handed(page):
    return page.locator(".sk-model img, .sk-answer img")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


async def on_screen(page, corners, steps=4):
    """Points along a line through `corners`, which are fractions of the paper."""
    await expect(paper(page)).to_be_visible()
    box = await paper(page).bounding_box()
    line = [corners[0]] + [
        (x + (to_x - x) * step / steps, y + (to_y - y) * step / steps)
        for (x, y), (to_x, to_y) in pairwise(corners)
        for step in range(1, steps + 1)
    ]
    return [{"x": box["x"] + x * box["width"], "y": box["y"] + y * box["height"]} for x, y in line]


def marks(page):
    return paper(page).locator("path")


async def draw(page, *corners, tool="mouse", force=0.5, steps=4):
    first, *rest = points = await on_screen(page, corners, steps)
    device = await page.context.new_cdp_session(page)
    if tool == "touch":
        touches = [("touchStart", [first]), *(("touchMove", [p]) for p in rest), ("touchEnd", [])]
        for kind, touching in touches:
            await device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touching})
    else:
        held = {"button": "left", "buttons": 1, "clickCount": 1, "force": force}
        kinds = ["mousePressed", *["mouseMoved"] * len(rest), "mouseReleased"]
        for kind, point in zip(kinds, [*points, points[-1]], strict=True):
            event = {"type": kind, "pointerType": tool, **held, **point}
            await device.send("Input.dispatchMouseEvent", event)
    await device.detach()


async def leave_and_return(phones, page):
    """A notice then says that this player is back in the relay."""
    link = page.url
    await button(page, phones.text("room.settings")).click()
    await button(page, phones.text("room.leaveRoom")).click()
    await button(page, phones.text("room.leave")).click()
    await expect(page.locator(".lobby")).to_be_visible()
    await page.goto(link)
    await expect(page.get_by_label(phones.text("room.notices"))).to_be_visible()


async def replace_draft(page, marks):
    """For what would take minutes to draw. The page must have drawn something."""
    await page.evaluate(
        """marks => {
            const key = Object.keys(localStorage).find(key => key.includes("sketch.draft"));
            localStorage[key] = JSON.stringify({...JSON.parse(localStorage[key]), marks});
        }""",
        marks,
    )
    await page.reload()


async def raise_keyboard(page, height):
    """As a phone does it: the keyboard covers the page, which is scrolled but keeps its size."""
    await page.evaluate(
        """height => {
            const covered = {height: innerHeight - height, offsetTop: height};
            for (const [name, value] of Object.entries(covered)) {
                Object.defineProperty(visualViewport, name, {value, configurable: true});
            }
            visualViewport.dispatchEvent(new Event("resize"));
        }""",
        height,
    )


def opened(png):
    return Image.open(io.BytesIO(png)).convert("RGB")


async def seen(locator):
    """The pixels that the screen shows there."""
    return opened(await locator.screenshot())


async def received(page):
    """The PNG that this player was handed."""
    response = await page.request.get(await handed(page).evaluate("image => image.src"))
    return opened(await response.body())


def at(picture, x, y):
    return picture.getpixel((int(x * picture.width), int(y * picture.height)))
